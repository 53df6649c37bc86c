"""Giving untagged words a tag, and the parsers a sense of how doubtful it is."""

from collections.abc import Callable

import numpy as np

from ilps.corpus import Notes
from ilps.corpus.inventory import BLANK, TAG_INDEX, TAGS, UPOS
from ilps.parsers.words import Words
from ilps.tagging.local import LocalTagger
from ilps.tagging.multilingual import MultilingualTagger


def fill_tags(
    words: Words,
    tagger: MultilingualTagger | None,
    local: LocalTagger | None,
    notes: Notes,
    check: Callable[[], None],
) -> Words:
    """Tags that the input has are kept."""
    blank = words.tags == TAG_INDEX[BLANK]
    if tagger is None:
        notes.count(
            "Parsed words that have no tag: this bundle has no tagger", "word", None, blank.sum()
        )
        return words
    guessed, _ = tagger(words, check)
    if local:
        guessed = local(words, guessed)
    shares = np.eye(len(TAGS), dtype=np.float32)[words.tags]
    shares[blank] = 0
    shares[blank, : len(UPOS)] = guessed[blank]
    notes.count("Guessed the tags of untagged words", "word", None, int(blank.sum()))
    return words.retagged(shares)
