"""The words and affixes that a parser has learnt from a user's own trees."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from ilps.parsers.arrays import Ints
from ilps.parsers.words import Batch


def normalize(form: str) -> str:
    """One spelling for all letter cases and Unicode compositions of a word."""
    return unicodedata.normalize("NFC", form).casefold()


def word_keys(form: str) -> tuple[str, ...]:
    word = normalize(form)
    return (f"={word}", f"1{word[-1:]}", f"2{word[-2:]}", f"3{word[-3:]}", f"^{word[:2]}")


class Lexicon:
    """Numbers its keys from 1. Unknown keys are 0, which the network embeds as nothing."""

    def __init__(self, keys: Sequence[str]) -> None:
        self.keys = keys
        self._numbers = {key: number for number, key in enumerate(keys, 1)}

    def encode(self, batch: Batch) -> Ints:
        forms, number = batch.words.forms, self._numbers.get
        positions = batch.positions.ravel().tolist()
        numbers = [[number(key, 0) for key in word_keys(forms[at])] for at in positions]
        return np.array(numbers).reshape(*batch.positions.shape, -1)
