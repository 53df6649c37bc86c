"""Interlinear glosses: their stems, their Leipzig abbreviations, and the FEATS that these state."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ilps.corpus import Sentence
from ilps.corpus.cells import gloss_of, misc_value
from ilps.corpus.inventory import BLANK
from ilps.features.abbreviations import ALSO_WORDS, FEATURE_OF, KNOWN, VARIANTS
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
_POSSESSOR_FEATURES = ("Gender", "Number", "Person")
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
        return [_stems(misc_value(cell, "MSeg"), gloss_of(cell)) for cell in self.cells]


def misc_values(sentence: Sentence, key: str) -> list[str]:
    """Each word's value of a key in MISC, or "" where it has none."""
    return [misc_value(cell, key) for cell in sentence.column("MISC")]


def is_glossed(sentence: Sentence) -> bool:
    """Whether some word has a gloss."""
    return "Gloss=" in "".join(sentence.column("MISC"))


@lru_cache(maxsize=_REMEMBERED)
def split_gloss(gloss: str) -> Gloss:
    """Abbreviations may be in capitals, small capitals or lower case, and come back standard."""
    morphemes = _morphemes(gloss)
    return Gloss(
        tuple(stem for morpheme in morphemes for stem in morpheme.stems),
        tuple(each for morpheme in morphemes for each in morpheme.abbreviations),
    )


@lru_cache(maxsize=_REMEMBERED)
def gloss_feats(gloss: str) -> str:
    """The FEATS cell that a gloss states.

    A feature with rival values, as on a verb that agrees with two arguments, is left out.
    """
    morphemes = _morphemes(gloss)
    has_stem = any(morpheme.stems for morpheme in morphemes)
    values: dict[str, set[str]] = {}
    for morpheme in morphemes:
        of_possessor = has_stem and not morpheme.stems and "POSS" in morpheme.abbreviations
        for name, value in filter(None, map(FEATURE_OF.get, morpheme.abbreviations)):
            if name == "Case":  # of stacked cases, the outermost gives the word's role
                values[name] = {value}
            elif of_possessor and name in _POSSESSOR_FEATURES:
                values.setdefault(f"{name}[psor]", set()).add(value)
            elif not (of_possessor and name == "Poss"):
                values.setdefault(name, set()).add(value)
    pairs = [f"{name}={min(found)}" for name, found in values.items() if len(found) == 1]
    return "|".join(sorted(pairs, key=str.lower)) or BLANK


def glossed_feats(feats: Sequence[str], misc: Sequence[str]) -> list[str]:
    """The FEATS column, in which blank cells hold what the glosses state."""
    return [
        gloss_feats(gloss_of(notes)) if cell == BLANK and "Gloss=" in notes else cell
        for cell, notes in zip(feats, misc, strict=True)
    ]


def with_gloss_feats(sentence: Sentence) -> Sentence:
    """The sentence, or a copy with its `glossed_feats`."""
    if not is_glossed(sentence):
        return sentence
    return replace(sentence, feats=glossed_feats(sentence.feats, sentence.column("MISC")))


def _stems(segmented: str, gloss: str) -> list[str]:
    forms, glosses = re.split(_BOUNDARY, segmented), _morphemes(gloss)
    if len(forms) == len(glosses) and any(each.stems for each in glosses):
        forms = [form for form, each in zip(forms, glosses, strict=True) if each.stems]
    return [form for form in forms if form]


def _morphemes(gloss: str) -> list[Gloss]:
    text = _PIECE.sub(_in_capitals, unicodedata.normalize("NFC", gloss))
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
