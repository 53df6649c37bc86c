"""A word as the numbers of its character n-grams."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ilps.parsers.arrays import Ints
from ilps.parsers.lexicon import normalize

# Slots: the word, five suffixes, four prefixes, two inner pairs and the shape.
SLOT_GROUPS = (1, 5, 4, 3)
SLOTS = sum(SLOT_GROUPS)


def shape(form: str) -> str:
    """Letter case, digits and length, which mean something in scripts that no source has."""
    if not any(map(str.isalpha, form)):
        return "digits" if any(map(str.isdigit, form)) else "signs"
    case = "upper" if form.isupper() else "title" if form[0].isupper() else "lower"
    return f"{case}{'9' if any(map(str.isdigit, form)) else ''}.{min(len(form), 8)}"


def ngram_hashes(forms: Sequence[str]) -> NDArray[np.uint32]:
    """`[word, slot]`. An n-gram longer than its word is 0."""
    rows = []
    for form in forms:
        word = normalize(form)
        keys = [
            f"={word}",
            *(f"${word[-size:]}" if len(word) >= size else "" for size in range(1, 6)),
            *(f"^{word[:size]}" if len(word) >= size else "" for size in range(1, 5)),
            f"<{word[1:3]}" if len(word) > 2 else "",
            f">{word[-4:-2]}" if len(word) > 3 else "",
            f"#{shape(form)}",
        ]
        rows.append([crc32(key.encode("utf-8", "replace")) for key in keys])
    return np.array(rows, np.uint32)


def look_up(vocabulary: NDArray[np.uint32], hashes: NDArray[np.uint32]) -> Ints:
    """Rows of a sorted vocabulary whose first entry, 0, stands for everything unknown."""
    rows = np.searchsorted(vocabulary, hashes).clip(max=len(vocabulary) - 1)
    return np.where(vocabulary[rows] == hashes, rows, 0)
