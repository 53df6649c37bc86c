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
        self._tables = [_table(hashes, tags, lengths) for hashes in spelt.T]

    def __call__(self, spelt: Ints, tags: Ints, starts: Ints) -> Floats:
        """`[word, USAGE_WIDTH]` for any words of the language. Sentences begin at `starts`."""
        usage = np.zeros((len(tags), USAGE_WIDTH), np.float32)
        for kind, (known, table) in enumerate(self._tables):
            keys = spelt[:, kind] * _SYMBOLS + tags
            rows = np.searchsorted(known, keys)
            rows[known[rows] != keys] = -1
            usage[:, kind * _WIDTH : (kind + 1) * _WIDTH] = table.take(rows, 0)
        # Equal endings suggest agreement or coordination.
        endings = spelt[:, 1]
        for gap in (1, 2):
            usage[gap:, -gap] = (endings[gap:] == endings[:-gap]) & (endings[gap:] > 0)
        usage[starts, -2:] = 0
        usage[np.minimum(starts + 1, len(tags) - 1), -2] = 0
        return usage


def _table(hashes: Ints, tags: Ints, lengths: Ints) -> tuple[Ints, Floats]:
    """The sorted pairs of spelling and tag that recur, and their rows. Others get the last."""
    keys, types, counts = np.unique(
        hashes * _SYMBOLS + tags, return_inverse=True, return_counts=True
    )
    kept = np.flatnonzero((counts > 1) & (keys >= _SYMBOLS))
    uses, size = counts[kept, None], len(keys)
    columns = [np.log1p((uses - 1) * 1000 / (len(tags) + 300)) / 3]
    ends = np.cumsum(lengths)
    for shift, edges in ((1, ends - lengths), (-1, ends - 1)):
        beside, words = np.roll(tags, shift), np.roll(types, shift)
        beside[edges], words[edges] = _EDGE, size
        # How the tags beside this word differ from those beside any word with its tag.
        usual = _count_pairs(tags, beside, len(TAGS))[keys[kept] % _SYMBOLS]
        usual = usual / usual.sum(1, keepdims=True)
        own = (_count_pairs(types, beside, size)[kept] + 3 * usual) / (uses + 3)
        # How many different words stand there.
        pairs = np.sort(types * (size + 1) + words)
        variety = np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] // (size + 1))[kept, None]
        columns += [2 * (np.sqrt(own) - np.sqrt(usual)), np.log(variety / uses) / 2]
    table = np.vstack([np.hstack(columns), np.zeros(_WIDTH)], dtype=np.float32)
    return np.append(keys[kept], np.iinfo(np.int64).max), table


def _count_pairs(rows: Ints, tags: Ints, size: int) -> Ints:
    return np.bincount(rows * _SYMBOLS + tags, minlength=size * _SYMBOLS).reshape(size, _SYMBOLS)
