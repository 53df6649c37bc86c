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
_KINDS = np.arange(2)  # word and ending, or left and right
_STEPS = np.array([-1, 1])
_WIDTH = 2 * (_SYMBOLS + 1) + 1
USAGE_WIDTH = 2 * _WIDTH + 2


def spellings(forms: Sequence[str]) -> Ints:
    """`[word, 2]`: hashes of the word and of its last two letters, or 0 for a blank form."""
    distinct, types = word_types(forms)
    words = ["" if form == BLANK else form.lower() for form in distinct]
    hashes = map(crc32, map(str.encode, words + [word[-2:] for word in words]))
    return np.fromiter(hashes, np.int64, 2 * len(words)).reshape(2, -1).T[types]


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
        rows = _rows(self._known, _keys(spelt, tags))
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
    keys = _keys(spelt, tags).ravel()
    ordered = np.sort(keys)
    spelt_out = ordered[ordered >= 2 * _SYMBOLS]
    known = np.concatenate([_distinct(_repeats(spelt_out)), [2**62]])
    size = len(known)
    table = np.zeros((size, _WIDTH), np.float32)
    if size == 1:
        return known, table
    rows = _rows(known, keys).reshape(-1, 2)
    uses = np.bincount(rows.ravel())[: size - 1, None]

    # Each word's two neighbours, `[word, side]`. At a sentence's edge it is one past the last word.
    words, ends = len(tags), lengths.cumsum()
    neighbours = np.arange(words)[:, None] + _STEPS
    neighbours[ends - lengths, 0] = neighbours[ends - 1, 1] = words
    beside = np.concatenate([tags, [_EDGE]])[neighbours] + _SYMBOLS * _KINDS
    # How the tags beside this word differ from those beside any word with its tag.
    usual = _count_sides(tags[:, None], beside, len(TAGS))[known[:-1] % _SYMBOLS]
    usual = usual / usual.sum(2, keepdims=True)
    own = _count_sides(rows[..., None], beside[:, None], size)[:-1] + 3 * usual
    # How many different words stand there. `[word, kind, side]`
    types = np.concatenate([ordered.searchsorted(keys), [2 * words] * 2]).reshape(-1, 2)
    pairs = (2 * rows[..., None] + _KINDS) * (2 * words + 1) + types[neighbours].swapaxes(1, 2)
    repeated = _repeats(np.sort(pairs, None)) // (2 * words + 1)
    repeats = np.bincount(repeated, minlength=2 * size).reshape(size, 2)[:-1]

    table[:-1, :1] = np.log1p((uses - 1) * 1000 / (words + 300)) / 3
    sides = table[:-1, 1:].reshape(size - 1, 2, -1)
    sides[..., :-1] = 2 * (np.sqrt(own / (uses[..., None] + 3)) - np.sqrt(usual))
    sides[..., -1] = np.log(1 - repeats / uses) / 2
    return known, table


def _rows(known: Ints, keys: Ints) -> Ints:
    rows = known.searchsorted(keys)
    rows[known[rows] != keys] = len(known) - 1
    return rows


def _repeats(ordered: Ints) -> Ints:
    """The values that equal the one before."""
    repeats: Ints = ordered[1:][ordered[1:] == ordered[:-1]]
    return repeats


def _distinct(ordered: Ints) -> Ints:
    return np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])


def _count_sides(rows: Ints, beside: Ints, size: int) -> Ints:
    """`[row, side, symbol]`."""
    cells = (rows * 2 * _SYMBOLS + beside).ravel()
    return np.bincount(cells, minlength=size * 2 * _SYMBOLS).reshape(size, 2, _SYMBOLS)
