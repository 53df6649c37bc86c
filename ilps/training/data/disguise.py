"""Source languages in disguised spellings, which stand in for languages that no tagger has seen.

With a few letters swapped, a language looks like a close relative. With all, it looks unrelated.
"""

import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from ilps.features.spelling import word_types

_VOWELS = "aeiouyаеиоуыэюяіαεηιουω"
# Yi, a script without letter case that no treebank has.
_UNKNOWN_SCRIPT = range(0xA000, 0xA48D)
# How far a letter's substitute is from it in the order of frequency: a standard deviation.
_RANK_NOISE = 3
# The shares of words that keep their spelling, as loans and names do.
_LOANS = (0, 0.05, 0.2)


def with_letters_swapped(forms: Sequence[str], share: float, random: Generator) -> list[str]:
    """A share of the vowels trade places, and so does that share of the consonants."""
    distinct, types = word_types(forms)
    letters, swaps = _letters(distinct), {}
    for vowels in (False, True):
        kind = [c for c in letters if (unicodedata.normalize("NFD", c)[0] in _VOWELS) == vowels]
        chosen = [letter for letter in kind if random.random() < share]
        order = np.argsort(random.normal(np.arange(len(chosen)), _RANK_NOISE))
        for old, new in zip(order, np.roll(order, 1), strict=True):
            swaps[chosen[old]] = chosen[new]
    capitals = {old.upper(): new.upper() for old, new in swaps.items() if len(old.upper()) == 1}
    table, loans = str.maketrans(capitals | swaps), random.choice(_LOANS)
    disguised = [form if random.random() < loans else form.translate(table) for form in distinct]
    return [disguised[number] for number in types.tolist()]


def in_unknown_script(forms: Sequence[str]) -> list[str]:
    """Letter for letter."""
    table = dict(zip(map(ord, _letters(forms)), _UNKNOWN_SCRIPT, strict=False))
    return [form.lower().translate(table) for form in forms]


def _letters(forms: Sequence[str]) -> list[str]:
    """In lower case, the commonest first."""
    counts = Counter("".join(forms).lower())
    return [letter for letter, _ in counts.most_common() if letter.isalpha()]
