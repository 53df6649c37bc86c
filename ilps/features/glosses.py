"""Interlinear glosses: their stems and their Leipzig abbreviations."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ilps.corpus import Sentence
from ilps.corpus.abbreviations import ALSO_WORDS, KNOWN, VARIANTS
from ilps.corpus.cells import gloss_of, misc_value
from ilps.features.layer import Layer

_BOUNDARY = "[-=]"
# A number, or letters with any accents, Indic vowel signs and inner apostrophes.
_PIECE = re.compile(r"\d+|[^\W\d_](?:[^\W\d_]|[\u0300-\u036f\u0900-\u0dff]|['’](?=\w))*")
# Most fonts lack a small capital F, Q, S and X, so people type look-alikes among the others.
_SMALL_CAPITALS = "ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡʏᴢ"
_IN_SMALL_CAPITALS = re.compile(f"[A-Zfǫqsx]*[{_SMALL_CAPITALS}][A-Zfǫqsx{_SMALL_CAPITALS}]*")
_CAPITALS = str.maketrans(_SMALL_CAPITALS + "fǫqsx", "ABCDEFGHIJKLMNOPQRSTUVWYZ" + "FQQSX")
_PERSONS = ("1", "2", "3", "4")
_NUMBERS = ("SG", "PL", "DU")
_CAPITAL_WORDS = ("I", "Я")
_REMEMBERED = 20_000


class Gloss(NamedTuple):
    """A word's gloss: `dog-PL.ERG` has the stem `dog` and the abbreviations `PL` and `ERG`."""

    stems: tuple[str, ...] = ()
    abbreviations: tuple[str, ...] = ()


NO_GLOSS = Gloss()


@dataclass(frozen=True)
class Glosses(Layer):
    """The words' MISC cells, of which some have a `Gloss` or an `MSeg`."""

    cells: NDArray[np.object_]

    @classmethod
    def of(cls, misc: Sequence[str]) -> Self | None:
        text = "".join(misc)
        return cls(np.array(misc, object)) if "Gloss=" in text or "MSeg=" in text else None

    def split(self) -> list[Gloss]:
        return [split_gloss(gloss_of(cell)) for cell in self.cells]

    def stems(self) -> list[list[str]]:
        """Each word's morphemes from `MSeg`, less those that its gloss shows to be affixes."""
        return [stems_of(misc_value(cell, "MSeg"), gloss_of(cell)) for cell in self.cells]


def misc_values(sentence: Sentence, key: str) -> list[str]:
    """Each word's value of a key in MISC, or "" where it has none."""
    return [misc_value(cell, key) for cell in sentence.column("MISC")]


def is_glossed(sentence: Sentence) -> bool:
    """Whether some word has a gloss."""
    return "Gloss=" in "".join(sentence.column("MISC"))


@lru_cache(maxsize=_REMEMBERED)
def split_gloss(gloss: str) -> Gloss:
    """Abbreviations may be in capitals, small capitals or lower case, and come back standard."""
    morphemes = split_morphemes(gloss)
    return Gloss(
        tuple(stem for morpheme in morphemes for stem in morpheme.stems),
        tuple(each for morpheme in morphemes for each in morpheme.abbreviations),
    )


def in_capitals(gloss: str) -> str:
    """With capitals in place of small capitals."""
    return _PIECE.sub(_in_capitals, unicodedata.normalize("NFC", gloss))


def stems_of(segmented: str, gloss: str) -> list[str]:
    """The morphemes, less those that the gloss shows to be affixes."""
    forms, glosses = re.split(_BOUNDARY, segmented), split_morphemes(gloss)
    if len(forms) == len(glosses) and any(each.stems for each in glosses):
        forms = [form for form, each in zip(forms, glosses, strict=True) if each.stems]
    return [form for form in forms if form]


def split_morphemes(gloss: str) -> list[Gloss]:
    """The stems and abbreviations of each morpheme."""
    text = in_capitals(gloss)
    # Where abbreviations are in capitals, what is in lower case is more likely a word.
    has_capitals = any(len(piece) > 1 and piece.isupper() for piece in _PIECE.findall(text))
    morphemes, after_stem = [], False
    for morpheme in re.split(_BOUNDARY, text):
        stems: list[str] = []
        abbreviations: list[str] = []
        is_phrase = "_" in morpheme or " " in morpheme
        for piece, before in _pieces(morpheme):
            in_affix_place = after_stem or (len(piece) == 1 and bool(abbreviations))
            likely = before.isdigit() or (in_affix_place and not (has_capitals or is_phrase))
            if _is_abbreviation(piece, likely):
                abbreviations += _standard(piece.upper())
            else:
                stems.append(piece)
                after_stem = after_stem or piece != "to"  # as in to-sing
        morphemes.append(Gloss(tuple(stems), tuple(abbreviations)))
    return morphemes


def _in_capitals(piece: re.Match[str]) -> str:
    return piece[0].translate(_CAPITALS) if _IN_SMALL_CAPITALS.fullmatch(piece[0]) else piece[0]


def _pieces(morpheme: str) -> Iterator[tuple[str, str]]:
    """Each piece, with the one that it touches on its left. The 2 of `LOC2` is no piece."""
    last, end = "", 0
    for found in _PIECE.finditer(morpheme):
        before = last if found.start() == end else ""
        if not (found[0].isdigit() and before and before.upper() not in (*_NUMBERS, "PRO")):
            yield found[0], before
        last, end = found[0], found.end()


def _is_abbreviation(piece: str, likely: bool) -> bool:
    if piece.isdigit():
        return piece in _PERSONS
    if piece.isupper():
        return piece not in _CAPITAL_WORDS
    return piece.upper() in KNOWN and (likely or piece.upper() not in ALSO_WORDS)


def _standard(abbreviation: str) -> list[str]:
    number, rest = abbreviation[:2], abbreviation[2:]
    if abbreviation not in KNOWN and number in _NUMBERS and rest in KNOWN:  # as in 3SGM
        return [number, VARIANTS.get(rest, rest)]
    return [VARIANTS.get(abbreviation, abbreviation)]
