"""How each word and each ending is used in the input, which shows what a tag alone does not.

A particle that always follows a verb belongs to that verb; an ending that is mostly followed by
a noun marks a modifier. No spelling reaches the network, so it stays free of any one language.
"""

import math

import numpy as np

from ilps.compiled import Kernel
from ilps.features.arrays import Floats, Ints
from ilps.features.words import EDGE, SYMBOLS

_KINDS = np.arange(2)
_WIDTH = 2 * (SYMBOLS + 1) + 1
CONTEXT_WIDTH = 2 * _WIDTH + 2


class WordContexts:
    """The neighbours of each word and each ending that recurs with a tag."""

    def __init__(self, spelt: Ints, tags: Ints, lengths: Ints) -> None:
        size, keys = len(tags), _keys(spelt, tags).ravel()
        # Each word's left and right neighbour. At a sentence's edge, that is one past the last.
        neighbours, usual = np.empty((size, 2), np.int64), np.zeros((SYMBOLS, 2, SYMBOLS))
        _SURVEY.for_work(10 * size)(tags, lengths, neighbours, usual)
        known, table = np.zeros(size, np.int64), np.empty((size, _WIDTH), np.float32)
        _LEARN.for_work(60 * size)(keys, keys.argsort(), neighbours, usual, known, table)
        count = np.count_nonzero(known)
        self._keys, self._table = known[:count].copy(), table[:count].copy()

    def __call__(self, spelt: Ints, tags: Ints, starts: Ints) -> Floats:
        """`[word, CONTEXT_WIDTH]` for any words of the language. Sentences begin at `starts`."""
        contexts, keys = np.zeros((len(tags), CONTEXT_WIDTH), np.float32), _keys(spelt, tags)
        rows = self._keys.searchsorted(keys)
        _LOOK_UP.for_work(CONTEXT_WIDTH * len(tags))(
            keys, rows, self._keys, self._table, starts, contexts
        )
        return contexts


def _keys(spelt: Ints, tags: Ints) -> Ints:
    """`[word, 2]`: each spelling with its tag, and with whether it is a word or an ending."""
    return (2 * spelt + _KINDS) * SYMBOLS + tags[:, None]


def _look_up(
    keys: Ints, rows: Ints, known: Ints, table: Floats, starts: Ints, contexts: Floats
) -> None:
    sentence = 0
    for word in range(len(keys)):
        for kind in range(2):
            row = rows[word, kind]
            if row < len(known) and known[row] == keys[word, kind]:
                found, context = table[row], contexts[word, kind * _WIDTH :]
                for column in range(_WIDTH):
                    context[column] = found[column]
        if sentence + 1 < len(starts) and starts[sentence + 1] == word:
            sentence += 1
        # Equal endings suggest agreement or coordination.
        ending = keys[word, 1] // (2 * SYMBOLS)
        for gap in range(1, min(2, word - starts[sentence]) + 1):
            if ending and ending == keys[word - gap, 1] // (2 * SYMBOLS):
                contexts[word, -gap] = 1


def _survey(tags: Ints, lengths: Ints, neighbours: Ints, usual: Floats) -> None:
    """`usual` counts the tags on each side of each tag."""
    words, start = len(tags), 0
    for length in lengths:
        for word in range(start, start + length):
            neighbours[word, 0] = word - 1 if word > start else words
            neighbours[word, 1] = word + 1 if word + 1 < start + length else words
            for side in range(2):
                other = neighbours[word, side]
                usual[tags[word], side, tags[other] if other < words else EDGE] += 1
        start += length


def _learn(
    keys: Ints, order: Ints, neighbours: Ints, usual: Floats, known: Ints, table: Floats
) -> None:
    """Fill `known` and `table`. `keys` has two for each word, and `order` sorts them."""
    total, counts = len(keys), np.empty(SYMBOLS)
    types = np.zeros(total + 2, np.int64)  # a key's type is where its run begins in `order`
    seen = np.zeros_like(types)
    types[total] = types[total + 1] = total
    for place in range(1, total):
        same = keys[order[place]] == keys[order[place - 1]]
        types[order[place]] = types[order[place - 1]] if same else place

    size = end = 0
    while end < total:
        first, key = end, keys[order[end]]
        while end < total and keys[order[end]] == key:
            end += 1
        uses = end - first
        if uses == 1 or key < 2 * SYMBOLS:
            continue
        known[size], row = key, table[size]
        size += 1
        row[0] = math.log1p((uses - 1) * 1000 / (total / 2 + 300)) / 3
        for side in range(2):
            counts[:], repeats = 0, 0
            for place in range(first, end):
                other = 2 * neighbours[order[place] // 2, side] + order[place] % 2
                counts[keys[other] % SYMBOLS if other < total else EDGE] += 1
                repeats += 1 if seen[types[other]] == 2 * size + side else 0
                seen[types[other]] = 2 * size + side
            _compare(counts, usual[key % SYMBOLS, side], row[1 + side * (SYMBOLS + 1) :])
            # How many different words stand there.
            row[(1 + side) * (SYMBOLS + 1)] = math.log(1 - repeats / uses) / 2


def _compare(counts: Floats, usual: Floats, row: Floats) -> None:
    """How the tags beside a word differ from those beside any word with its tag."""
    uses, total = counts.sum(), usual.sum()
    for symbol in range(SYMBOLS):
        share = usual[symbol] / total
        row[symbol] = 2 * (math.sqrt((counts[symbol] + 3 * share) / (uses + 3)) - math.sqrt(share))


_SURVEY, _LEARN, _LOOK_UP = Kernel(_survey), Kernel(_learn), Kernel(_look_up)
