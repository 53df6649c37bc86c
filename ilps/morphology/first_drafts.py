"""Lemmas and FEATS where nothing has been learnt: what the linguist's own analysis states."""

import re

from ilps.corpus import Sentence
from ilps.corpus.cells import gloss_of, misc_value
from ilps.corpus.columns import COLUMNS
from ilps.corpus.inventory import BLANK
from ilps.features.gloss_feats import GlossMap, glossed_feats
from ilps.features.glosses import stems_of
from ilps.features.spelling import has_letter


def first_drafts(sentence: Sentence, gloss_map: GlossMap) -> dict[str, list[str]]:
    """A guess for every cell of LEMMA and FEATS, whatever the tagged sentence has in them."""
    tags, misc = sentence.tags, sentence.column("MISC")
    lemmas = [
        citation_form(notes) or stem(form, notes) or _longest([form]) or BLANK
        for form, notes in zip(sentence.forms, misc, strict=True)
    ]
    # The capital that begins a sentence is no part of the word.
    first = next((at for at, lemma in enumerate(lemmas) if has_letter(lemma)), None)
    if first is not None and lemmas[first].istitle() and tags[first] != "PROPN":
        lemmas[first] = lemmas[first].lower()
    return {"LEMMA": lemmas, "FEATS": glossed_feats([BLANK] * len(tags), tags, misc, gloss_map)}


def citation_form(misc: str) -> str:
    """The dictionary's headword for the word or for its stem, or "" if MISC has none."""
    return _longest([misc_value(misc, "WordLemma")]) or _stem_in(misc_value(misc, "MLemma"), misc)


def morphemes_of(form: str, misc: str) -> str:
    """`MSeg`, or else a form that was typed with hyphens before its glossed affixes, or ""."""
    parts = len(list(filter(None, re.split("[-=]", form))))
    has_affixes = parts > 1 and len(stems_of(form, gloss_of(misc))) < parts
    return misc_value(misc, "MSeg") or (form if has_affixes else "")


def stem(form: str, misc: str) -> str:
    """The longest morpheme that its gloss does not show to be an affix, or ""."""
    return _stem_in(morphemes_of(form, misc), misc)


def _stem_in(morphemes: str, misc: str) -> str:
    return _longest(stems_of(morphemes, gloss_of(misc))) if morphemes else ""


def _longest(morphemes: list[str]) -> str:
    """Of those that can be a lemma. A tier has `_` or `***` where it has no answer."""
    spelt = (" ".join(morpheme.split()) for morpheme in morphemes if morpheme.strip("_*"))
    return max(filter(COLUMNS["LEMMA"].accepts, spelt), key=len, default="")
