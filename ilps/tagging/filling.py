"""Giving untagged words a tag, and the parsers a sense of how doubtful it is."""

import numpy as np

from ilps.corpus import Warnings
from ilps.corpus.inventory import BLANK, TAG_INDEX, TAGS, UPOS
from ilps.features import Check, Floats, Words
from ilps.features.spelling import word_types
from ilps.tagging.local import LocalTagger, learn_from_input
from ilps.tagging.multilingual import MultilingualTagger

# Every source language is more familiar than this, and 19 of 20 unseen ones are less.
_UNFAMILIAR = 0.45
_POOR_TAGS = (
    "This language looks unlike any that the tagger knows, so expect about half of the guessed "
    "tags, and most arcs, to be wrong. Supply UPOS tags, or make a profile from a word list or "
    "some tagged sentences with `ilps adapt`."
)


def fill_tags(
    words: Words,
    tagger: MultilingualTagger | None,
    local: LocalTagger | None,
    warnings: Warnings,
    check: Check,
) -> Words:
    """Tags that the input has are kept. A word with neither tag nor form stays untagged."""
    blank = words.tags == TAG_INDEX[BLANK]
    guessable = blank & np.array([tagger is not None and form != BLANK for form in words.forms])
    if left := int((blank & ~guessable).sum()):
        warnings.count(
            "Parsed untagged words without a tag, for lack of one to guess", "word", None, left
        )
    if tagger is None or not guessable.any():
        return words
    warnings.count("Guessed the tags of untagged words", "word", None, int(guessable.sum()))

    guesses, familiarity = tagger(words, check)
    trust, taught = float(np.interp(familiarity, [0.3, 0.6], [0.6, 1])), 0
    if local := local or learn_from_input(words, guesses):
        guesses, taught = local(words, guesses, familiarity), local.size
        trust = max(trust, float(np.interp(taught, [0, 250], [0.6, 0.95])))
    if familiarity < _UNFAMILIAR and taught < 50:
        warnings.add(_POOR_TAGS)
    guesses[~blank] = np.eye(len(UPOS))[words.tags[~blank]]
    guesses = _agree_across_uses(guesses, words)
    probabilities = np.eye(len(TAGS), dtype=np.float32)[words.tags]
    # The parsers have learnt to read the blank tag as "unknown", so distrust goes there.
    probabilities[guessable, : len(UPOS)] = trust * guesses[guessable]
    probabilities[guessable, TAG_INDEX[BLANK]] = 1 - trust
    return words.retagged(np.where(guessable, guesses.argmax(1), words.tags), probabilities)


def _agree_across_uses(guesses: Floats, words: Words) -> Floats:
    """A word's other occurrences are evidence for its tag."""
    forms, types = word_types(words.forms)
    totals = np.zeros((len(forms), len(UPOS)), np.float32)
    np.add.at(totals, types, guesses)
    agreed: Floats = guesses * (totals[types] - guesses + 0.5)
    agreed /= agreed.sum(1, keepdims=True)
    return agreed
