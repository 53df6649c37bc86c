"""Words as numbers: hashed character n-grams for taggers, and a tuned parser's lexicon."""

import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import count
from typing import TypeVar
from zlib import crc32

import numpy as np

from ilps.corpus.inventory import BLANK
from ilps.features.arrays import Hashes, Ints

# Slots: the word, five suffixes, four prefixes, two inner pairs and the shape.
SLOT_GROUPS = (1, 5, 4, 3)
SLOTS = sum(SLOT_GROUPS)
# For each slot but the shape's: its mark, its part of a word, and the fewest letters that have one.
_NGRAMS = (
    ("=", slice(None), 0),
    *(("$", slice(-size, None), size) for size in range(1, 6)),
    *(("^", slice(size), size) for size in range(1, 5)),
    ("<", slice(1, 3), 3),
    (">", slice(-4, -2), 4),
)

Form = TypeVar("Form", bound=Hashable)


def spellings(distinct: Sequence[str], types: Ints) -> Ints:
    """`[word, 2]`: hashes of the word and of its last two letters, or 0 for a blank form."""
    words = ["" if form == BLANK else form.lower() for form in distinct]
    hashes = map(crc32, map(str.encode, words + [word[-2:] for word in words]))
    return np.fromiter(hashes, np.int64, 2 * len(words)).reshape(2, -1).T.take(types, 0)


def word_types(forms: Sequence[Form]) -> tuple[list[Form], Ints]:
    """The distinct forms, and which of them each word is."""
    numbers: defaultdict[Form, int] = defaultdict(count().__next__)
    types = np.fromiter(map(numbers.__getitem__, forms), np.int64, len(forms))
    return list(numbers), types


def normalize(form: str) -> str:
    """One spelling for all letter cases and Unicode compositions of a word."""
    return unicodedata.normalize("NFC", form).casefold()


def word_keys(form: str) -> tuple[str, ...]:
    word = normalize(form)
    return (f"={word}", f"1{word[-1:]}", f"2{word[-2:]}", f"3{word[-3:]}", f"^{word[:2]}")


class Lexicon:
    """A tuned parser's words and affixes, numbered from 1. Unknown ones are 0."""

    def __init__(self, keys: Sequence[str]) -> None:
        self.keys = keys
        self._numbers = {key: number for number, key in enumerate(keys, 1)}

    def encode(self, forms: Sequence[str], positions: Ints) -> Ints:
        """The keys of the words at `positions`, along a new last axis."""
        words = (forms[at] for at in positions.ravel().tolist())
        numbers = [[self._numbers.get(key, 0) for key in word_keys(word)] for word in words]
        return np.array(numbers).reshape(*positions.shape, -1)


def has_letter(form: str) -> bool:
    return form.isalpha() or any(map(str.isalpha, form))


def shape(form: str) -> str:
    """Letter case, digits and length, which mean something in scripts that no source has."""
    if not has_letter(form):
        return "digits" if any(map(str.isdigit, form)) else "signs"
    case = "upper" if form.isupper() else "title" if form[0].isupper() else "lower"
    has_digit = not form.isalpha() and any(map(str.isdigit, form))
    return f"{case}{'9' * has_digit}.{min(len(form), 8)}"


def ngram_hashes(forms: Sequence[str]) -> Hashes:
    """`[word, slot]`. An n-gram longer than its word is 0."""
    words = [normalize(form).encode("utf-8", "replace").decode() for form in forms]
    slots = [
        [crc32(f"{mark}{word[cut]}".encode()) if len(word) >= fewest else 0 for word in words]
        for mark, cut, fewest in _NGRAMS
    ]
    slots.append([crc32(f"#{shape(form)}".encode()) for form in forms])
    return np.array(slots, np.uint32).T.copy()


def look_up(vocabulary: Hashes, hashes: Hashes) -> Ints:
    """Rows of a sorted vocabulary whose first entry, 0, stands for everything unknown."""
    # In sorted order, the search stays in the processor's cache.
    distinct, places = np.unique(hashes, return_inverse=True)
    rows = np.searchsorted(vocabulary, distinct).clip(max=len(vocabulary) - 1)
    return np.where(vocabulary[rows] == distinct, rows, 0)[places].reshape(hashes.shape)
