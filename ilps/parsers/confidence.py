"""The chance that an arc is right: a logistic regression on how sure the parsers were."""

from collections.abc import Sequence

import numpy as np

from ilps.corpus.inventory import TAGS
from ilps.parsers.arrays import Floats, Ints
from ilps.parsers.decoding import of_arcs
from ilps.parsers.words import Batch, Words

ARC_CUES = 13
CUES = ARC_CUES + 4 + len(TAGS)


def arc_cues(batch: Batch, heads: Ints, merged: Floats, mean: Floats, labels: Floats) -> Floats:
    """`[sentence, word, cue]`, from the merged scores and the parsers' mean probabilities."""
    chance = of_arcs(mean, heads)
    above = np.maximum(heads - 1, 0)
    label = labels.max(2)
    cues = np.empty((*heads.shape, ARC_CUES), np.float32)
    cues[..., 0] = chance
    cues[..., 1] = np.log((chance + 0.003) / (1.003 - chance))
    cues[..., 2] = of_arcs(merged, heads)
    cues[..., 3] = np.einsum("swh,swh->sw", mean, mean)
    cues[..., 4] = np.take_along_axis(chance, above, 1)
    cues[..., 5] = np.where(heads == 0, 1, label)
    cues[..., 6] = np.where(heads == 0, 1, np.take_along_axis(label, above, 1))
    cues[..., 7] = heads == 0
    cues[..., 8] = np.where(heads == 0, 0, np.log1p(np.abs(above - np.arange(batch.length))))
    cues[..., 9] = (heads > 0) & (above < np.arange(batch.length))
    cues[..., 10] = chance.mean(1, keepdims=True)
    cues[..., 11] = np.log(min(batch.length, 100))
    cues[..., 12] = chance.min(1, keepdims=True)
    return cues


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
    """A bundle trained without [tune] treebanks has no weights, and gives raw probabilities."""
    odds = cues[:, 1] if weights is None else np.einsum("wc,c->w", word_cues(words, cues), weights)
    chances: Floats = (1 / (1 + np.exp(-odds - shift))).astype(np.float32)
    return chances
