"""How each word and each ending is used in the input, which shows what a tag alone does not.

A particle that always follows a verb belongs to that verb; an ending that is mostly followed by
a noun marks a modifier. No spelling reaches the network, so it stays free of any one language.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from zlib import crc32

import numpy as np

from ilps.corpus.inventory import BLANK, TAGS
from ilps.parsers.arrays import Floats, Ints

_EDGE = len(TAGS)
_SYMBOLS = _EDGE + 1
_KINDS = np.arange(2)
_WIDTH = 2 * (_SYMBOLS + 1) + 1
USAGE_WIDTH = 2 * _WIDTH + 2


def spellings(forms: Sequence[str]) -> Ints:
    """`[word, 2]`: hashes of the word and of its last two letters, or 0 for a blank form."""
    distinct, types = word_types(forms)
    words = ["" if form == BLANK else form.lower() for form in distinct]
    columns = (words, [word[-2:] for word in words])
    hashes = [np.fromiter(map(crc32, map(str.encode, column)), np.int64) for column in columns]
    return np.stack(hashes, 1)[types]


def word_types(forms: Sequence[str]) -> tuple[list[str], Ints]:
    """The distinct forms, and which of them each word is."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    types = np.fromiter(map(numbers.__getitem__, forms), np.int64, len(forms))
    return list(numbers), types


class Usage:
    def __init__(self, spelt: Ints, tags: Ints, lengths: Ints) -> None:
        self._known, self._table = _table(spelt, tags, lengths)

    def __call__(self, spelt: Ints, tags: Ints, starts: Ints) -> Floats:
        """`[word, USAGE_WIDTH]` for any words of the language. Sentences begin at `starts`."""
        keys = _keys(spelt, tags)
        rows = self._known.searchsorted(keys)
        rows[self._known[rows] != keys] = -1
        usage = np.zeros((len(tags), USAGE_WIDTH), np.float32)
        usage[:, :-2] = self._table.take(rows, 0).reshape(len(tags), -1)
        # Equal endings suggest agreement or coordination.
        endings = spelt[:, 1]
        for gap in (1, 2):
            usage[gap:, -gap] = (endings[gap:] == endings[:-gap]) & (endings[gap:] > 0)
        usage[starts, -2:] = 0
        usage[np.minimum(starts + 1, len(tags) - 1), -2] = 0
        return usage


def _keys(spelt: Ints, tags: Ints) -> Ints:
    """`[word, 2]`: each spelling with its tag, and with whether it is a word or an ending."""
    return (2 * spelt + _KINDS) * _SYMBOLS + tags[:, None]


def _table(spelt: Ints, tags: Ints, lengths: Ints) -> tuple[Ints, Floats]:
    """The sorted keys that recur, and their rows. Other keys get the last row."""
    keys, types, counts = np.unique(
        _keys(spelt, tags).ravel(), return_inverse=True, return_counts=True
    )
    kept = ((counts > 1) & (keys >= 2 * _SYMBOLS)).nonzero()[0]
    known, table = np.append(keys[kept], 2**62), np.zeros((len(kept) + 1, _WIDTH), np.float32)
    if not len(kept):
        return known, table
    uses, size, ends = counts[kept, None], len(keys), lengths.cumsum()
    columns = [np.log1p((uses - 1) * 1000 / (len(tags) + 300)) / 3]
    for step, edges in ((-1, ends - lengths), (1, ends - 1)):
        neighbours = np.arange(step, len(tags) + step)
        beside = tags.take(neighbours, mode="wrap")
        words = types.reshape(-1, 2).take(neighbours, 0, mode="wrap")
        beside[edges], words[edges] = _EDGE, size
        # How the tags beside this word differ from those beside any word with its tag.
        usual = _count_pairs(tags, beside, len(TAGS))[known[:-1] % _SYMBOLS]
        usual = usual / usual.sum(1, keepdims=True)
        own = (_count_pairs(types, beside.repeat(2), size)[kept] + 3 * usual) / (uses + 3)
        # How many different words stand there.
        pairs = np.sort(types * (size + 1) + words.ravel())
        repeats = np.bincount(pairs[1:][pairs[1:] == pairs[:-1]] // (size + 1), minlength=size)
        columns += [2 * (np.sqrt(own) - np.sqrt(usual)), np.log(1 - repeats[kept, None] / uses) / 2]
    table[:-1] = np.concatenate(columns, 1)
    return known, table


def _count_pairs(rows: Ints, tags: Ints, size: int) -> Ints:
    return np.bincount(rows * _SYMBOLS + tags, minlength=size * _SYMBOLS).reshape(size, _SYMBOLS)
