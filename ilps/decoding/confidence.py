"""The probability that an arc is right: a logistic regression on the parsers' scores."""

import math
from collections.abc import Sequence

import numpy as np

from ilps.corpus.inventory import TAGS
from ilps.features import Floats, Ints, Kernel, Words
from ilps.features.regression import logistic

ARC_FEATURES = 13
WORD_FEATURES = ARC_FEATURES + 4 + len(TAGS)


def arc_features(heads: Ints, merged: Floats, mean: Floats, labels: Floats) -> Floats:
    """`[sentence, word, feature]`, from the merged scores and the parsers' mean probabilities."""
    features = np.empty((*heads.shape, ARC_FEATURES), np.float32)
    _KERNEL.for_work(mean.size)(heads, merged, mean, labels.max(2), features)
    return features


def _fill(heads: Ints, merged: Floats, mean: Floats, labels: Floats, features: Floats) -> None:
    """Works in float64, where compiled and interpreted arithmetic agree."""
    length = heads.shape[1]
    for sentence in range(len(heads)):
        rows, total, least = features[sentence], 0.0, math.inf
        for word in range(length):
            head, row = heads[sentence, word], rows[word]
            above = max(head - 1, 0)
            probability, concentration = np.float64(mean[sentence, word, head]), 0.0
            for other in mean[sentence, word]:
                concentration += np.float64(other) * np.float64(other)
            row[0] = probability
            row[1] = math.log((probability + 0.003) / (1.003 - probability))
            row[2] = merged[sentence, word, head]
            row[3] = concentration
            row[4] = mean[sentence, above, heads[sentence, above]]
            row[5] = labels[sentence, word] if head else 1.0
            row[6] = labels[sentence, above] if head else 1.0
            row[7] = 0 if head else 1
            row[8] = math.log(1 + abs(above - word)) if head else 0.0
            row[9] = 1 if 0 < head <= word else 0
            total, least = total + probability, min(least, probability)
        for row in rows:
            row[10], row[11], row[12] = total / length, math.log(min(length, 100)), least


def word_features(words: Words, features: Floats) -> Floats:
    """Add what the whole input shows: the parsers' confidence in this language and in each tag.

    Both are damped for a short input, which shows little.
    """
    doubt = 0.75 - features[:, 0]
    overall = doubt.sum() / (len(words) + 100)
    uses = np.bincount(words.tags, minlength=len(TAGS))
    by_tag = np.bincount(words.tags, doubt, len(TAGS)) / (uses + 30)
    joined = np.zeros((len(words), WORD_FEATURES), np.float32)
    joined[:, :ARC_FEATURES] = features
    joined[:, ARC_FEATURES] = overall
    joined[:, ARC_FEATURES + 1] = by_tag[words.tags]
    joined[:, ARC_FEATURES + 2] = 100 / (len(words) + 100)
    joined[:, ARC_FEATURES + 3] = 1
    joined[np.arange(len(words)), ARC_FEATURES + 4 + words.tags] = 1
    return joined


def confidence(words: Words, arcs: Floats, weights: Sequence[float] | None, shift: float) -> Floats:
    """From each word's `arc_features`. With no `weights`, it is the parsers' own probability."""
    odds = arcs[:, 1]
    if weights is not None:
        odds = np.einsum("wc,c->w", word_features(words, arcs), weights)
    return logistic(odds + shift).astype(np.float32)


_KERNEL = Kernel(_fill)
