"""The probability that an arc is right: a logistic regression on how sure the parsers were."""

import math
from collections.abc import Sequence

import numpy as np

from ilps.corpus.inventory import TAGS
from ilps.features import Floats, Ints, Kernel, Words
from ilps.features.regression import logistic

ARC_CUES = 13
CUES = ARC_CUES + 4 + len(TAGS)


def arc_cues(heads: Ints, merged: Floats, mean: Floats, labels: Floats) -> Floats:
    """`[sentence, word, cue]`, from the merged scores and the parsers' mean probabilities."""
    cues = np.empty((*heads.shape, ARC_CUES), np.float32)
    _KERNEL.for_work(mean.size)(heads, merged, mean, labels.max(2), cues)
    return cues


def _fill_cues(heads: Ints, merged: Floats, mean: Floats, labels: Floats, cues: Floats) -> None:
    """Works in float64, where compiled and interpreted arithmetic agree."""
    length = heads.shape[1]
    for sentence in range(len(heads)):
        own, total, least = cues[sentence], 0.0, math.inf
        for word in range(length):
            head, row = heads[sentence, word], own[word]
            above = max(head - 1, 0)
            probability, focus = np.float64(mean[sentence, word, head]), 0.0
            for other in mean[sentence, word]:
                focus += np.float64(other) * np.float64(other)
            row[0] = probability
            row[1] = math.log((probability + 0.003) / (1.003 - probability))
            row[2] = merged[sentence, word, head]
            row[3] = focus
            row[4] = mean[sentence, above, heads[sentence, above]]
            row[5] = labels[sentence, word] if head else 1.0
            row[6] = labels[sentence, above] if head else 1.0
            row[7] = 0 if head else 1
            row[8] = math.log(1 + abs(above - word)) if head else 0.0
            row[9] = 1 if 0 < head <= word else 0
            total, least = total + probability, min(least, probability)
        for row in own:
            row[10], row[11], row[12] = total / length, math.log(min(length, 100)), least


def word_cues(words: Words, cues: Floats) -> Floats:
    """Add what the whole input shows: how sure the parsers are of this language, and of each tag.

    Both are damped for a short input, which shows little.
    """
    doubt = 0.75 - cues[:, 0]
    overall = doubt.sum() / (len(words) + 100)
    uses = np.bincount(words.tags, minlength=len(TAGS))
    by_tag = np.bincount(words.tags, doubt, len(TAGS)) / (uses + 30)
    joined = np.zeros((len(words), CUES), np.float32)
    joined[:, :ARC_CUES] = cues
    joined[:, ARC_CUES] = overall
    joined[:, ARC_CUES + 1] = by_tag[words.tags]
    joined[:, ARC_CUES + 2] = 100 / (len(words) + 100)
    joined[:, ARC_CUES + 3] = 1
    joined[np.arange(len(words)), ARC_CUES + 4 + words.tags] = 1
    return joined


def confidence(words: Words, cues: Floats, weights: Sequence[float] | None, shift: float) -> Floats:
    """For each word. With no calibration `weights`, it is the parsers' own probability."""
    odds = cues[:, 1] if weights is None else np.einsum("wc,c->w", word_cues(words, cues), weights)
    return logistic(odds + shift).astype(np.float32)


_KERNEL = Kernel(_fill_cues)
