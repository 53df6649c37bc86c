"""A trigram model of UPOS with modified Kneser-Ney smoothing (Chen and Goodman 1998)."""

import numpy as np
from numpy.typing import NDArray

from ilps.features import Ints, Words
from ilps.features.words import EDGE, SYMBOLS

Doubles = NDArray[np.float64]

# For counts of 0, 1, 2 and more. So few tags have too few rare n-grams to estimate these from.
_DISCOUNTS = np.array([0, 0.5, 1, 1.5])


class KneserNey:
    """The model of one treebank's `trigram_counts`. Probabilities are natural logarithms.

    `unigrams[w]`, `bigrams[v, w]` and `trigrams[u, v, w]` are those of `w` after its context.
    `backoffs[u, v]` is what a trigram that was never seen adds to `bigrams[v, w]`.
    `seen[v, w]` says whether a bigram was.
    """

    def __init__(self, counts: Ints) -> None:
        counts = counts.reshape(SYMBOLS, SYMBOLS, SYMBOLS)
        # Lower orders count the different tags that precede. Nothing precedes a sentence's start.
        continuations = (counts > 0).sum(0)
        continuations[EDGE] = counts[EDGE].sum(1)
        self.seen: NDArray[np.bool_] = continuations > 0
        unigrams, _ = _interpolate(self.seen.sum(0), np.full(SYMBOLS, 1 / SYMBOLS))
        bigrams, _ = _interpolate(continuations, unigrams)
        trigrams, backoffs = _interpolate(counts, bigrams)
        self.unigrams: Doubles = np.log(unigrams)
        self.bigrams: Doubles = np.log(bigrams)
        self.trigrams: Doubles = np.log(trigrams)
        self.backoffs: Doubles = np.log(backoffs)


def _interpolate(counts: Ints, lower: Doubles) -> tuple[Doubles, Doubles]:
    """The probabilities along the last axis, and each context's weight of the lower order."""
    discounts, totals = _DISCOUNTS[counts.clip(max=3)], counts.sum(-1, keepdims=True)
    weights = np.where(totals > 0, discounts.sum(-1, keepdims=True) / totals.clip(1), 1)
    return (counts - discounts) / totals.clip(1) + weights * lower, weights[..., 0]


def log_probabilities(trigrams: Doubles, words: Words) -> Doubles:
    """Of each sentence, with its end. Further axes of `trigrams`, as for several models, stay."""
    first = trigrams[EDGE, EDGE, words.tags[words.starts]]
    total: Doubles = first + np.add.reduceat(trigrams[words.tag_trigrams()], words.starts)
    return total
