"""Arithmetic on the probabilities of tags, `[word, UPOS]`."""

import numpy as np

from ilps.corpus.inventory import UPOS
from ilps.features import Floats, Words
from ilps.features.spelling import word_types


def normalized(weights: Floats) -> Floats:
    """Scaled to sum to 1 along the last axis."""
    probabilities: Floats = weights / weights.sum(-1, keepdims=True)
    return probabilities


def with_given_tags(probabilities: Floats, words: Words) -> Floats:
    """A copy in which the tags that `words` has are certain."""
    given = words.tags < len(UPOS)
    probabilities = probabilities.copy()
    probabilities[given] = np.eye(len(UPOS))[words.tags[given]]
    return probabilities


def agree_across_uses(probabilities: Floats, words: Words) -> Floats:
    """A word's other occurrences are evidence for its tag."""
    forms, types = word_types(words.forms)
    totals = np.zeros((len(forms), len(UPOS)), np.float32)
    np.add.at(totals, types, probabilities)
    return normalized(probabilities * (totals[types] - probabilities + 0.5))
