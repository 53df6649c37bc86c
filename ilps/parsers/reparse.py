"""Merging parsers. Either way the result is again `Scores`, ready to be decoded."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ilps.cached import cached
from ilps.corpus.inventory import RELATIONS
from ilps.parsers.arrays import Floats, Ints
from ilps.parsers.protocol import Scores
from ilps.parsers.spanning_tree import best_trees


def own_trees(scores: Scores) -> Ints:
    """One parser's most probable trees."""
    return best_trees(np.log(scores.arcs + np.float32(1e-12)))


@dataclass(frozen=True)
class Opinion:
    """One parser's scores for some `rows` of a batch."""

    scores: Scores
    rows: Ints | slice

    @cached
    def heads(self) -> Ints:
        return own_trees(self.scores)

    @cached
    def labels(self) -> Ints:
        labels: Ints = self.scores.labels(self.heads)[..., 1:].argmax(2) + 1
        return np.where(self.heads == 0, 0, labels)


class Votes:
    """Reparsing (Sagae and Lavie 2006): each tree votes for its arcs with its parser's weight.

    `heads` and `labels` are `[parser, sentence, word]`; `weights` is `[sentence, parser]`.
    """

    def __init__(self, heads: Ints, labels: Ints, weights: Floats) -> None:
        self._heads, self._labels = heads, labels
        self._weights = np.broadcast_to(weights.T[..., None], heads.shape)
        self.arcs = _tally(heads, self._weights, heads.shape[2] + 1)

    @classmethod
    def of(cls, opinions: Sequence[Opinion], weights: Floats) -> "Votes":
        heads = np.zeros((len(opinions), len(weights), opinions[0].heads.shape[1]), np.int64)
        labels = np.zeros_like(heads)
        for parser, opinion in enumerate(opinions):
            heads[parser, opinion.rows] = opinion.heads
            labels[parser, opinion.rows] = opinion.labels
        return cls(heads, labels, weights)

    def labels(self, heads: Ints) -> Floats:
        # Parsers that chose another head count only where none chose this one.
        say = self._weights * np.where(self._heads == heads, 1, 1e-6)
        votes = _tally(self._labels, say, len(RELATIONS))
        votes[..., RELATIONS.index("dep")] += 1e-12
        shares: Floats = votes / votes.sum(2, keepdims=True)
        return shares


class Mixture:
    """The weighted mean of the parsers' probabilities. `weights` is `[sentence, parser]`."""

    def __init__(self, opinions: Sequence[Opinion], weights: Floats) -> None:
        self._opinions, self._weights = opinions, weights

    @cached
    def arcs(self) -> Floats:
        if len(self._opinions) == 1:
            return self._opinions[0].scores.arcs
        arcs = np.zeros((len(self._weights), *self._opinions[0].scores.arcs.shape[1:]), np.float32)
        for opinion, weight in zip(self._opinions, self._weights.T, strict=True):
            arcs[opinion.rows] += weight[opinion.rows, None, None] * opinion.scores.arcs
        return arcs

    def labels(self, heads: Ints) -> Floats:
        """The first parser's: it is the generalist, whose labels the others do not improve."""
        return self._opinions[0].scores.labels(heads)


def _tally(choices: Ints, weights: Floats, size: int) -> Floats:
    _, count, length = choices.shape
    cells = choices + size * np.arange(count * length).reshape(count, length)
    votes = np.bincount(cells.ravel(), weights.ravel(), count * length * size)
    return votes.reshape(count, length, size).astype(np.float32)
