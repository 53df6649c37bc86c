"""The projected tree as a parser, and how it is merged with the others."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ilps.corpus.inventory import RELATIONS
from ilps.decoding.merging import Mixture, ParserOutput
from ilps.decoding.trees import of_arcs
from ilps.features import Batch, Floats, Ints, LanguageStatistics, Words
from ilps.features.projection import ProjectedTree
from ilps.features.regression import normalized

# A sentence whose projected arcs are all likely to be right gives them this share of the votes.
_MOST_WEIGHT = 0.5
# For each unit of weight: the log-odds that a certain projected head or label adds.
_HEAD_ODDS, _LABEL_ODDS = 3.5, 18.0
_FLOOR = 1e-4


@dataclass(frozen=True)
class ProjectedScores:
    """Votes for heads and labels. A word that nothing translates has next to none."""

    tree: ProjectedTree
    batch: Batch

    @cached_property
    def arcs(self) -> Floats:
        return self._votes(self.tree.heads, self.tree.head_weights, self.batch.length + 1)

    @cached_property
    def _labels(self) -> Floats:
        return self._votes(self.tree.labels, self.tree.label_weights, len(RELATIONS))

    def labels(self, heads: Ints) -> Floats:
        """A label says more of an arc that the translation has too."""
        return self._labels * (0.6 + 0.4 * of_arcs(self.arcs, heads))[..., None]

    def _votes(self, candidates: Ints, weights: Floats, size: int) -> Floats:
        """The trust is squared, since doubtful arcs do more harm than good."""
        at = self.batch.positions.ravel()
        cells = candidates[at] + size * np.arange(len(at))[:, None]
        votes = np.bincount(
            cells.ravel(),
            (weights[at] * self.tree.trust[at, None] ** 2).ravel(),
            size * len(at),
        )
        return (votes.astype(np.float32) + _FLOOR).reshape(len(self.batch), -1, size)


class ProjectedParser:
    def score(self, batch: Batch, statistics: LanguageStatistics | None = None) -> ProjectedScores:
        return ProjectedScores(batch.words.layer(ProjectedTree), batch)


def projection_weights(words: Words) -> Floats:
    """Each sentence's share of the votes follows the predicted accuracy of its projected tree."""
    accuracy = np.add.reduceat(words.layer(ProjectedTree).trust, words.starts) / words.lengths
    weights: Floats = (_MOST_WEIGHT * accuracy).astype(np.float32)
    return weights


class Reweighted(Mixture):
    """The other parsers' probabilities, raised where the projected tree, the first output, agrees.

    A mean would let the translation force an arc that the language cannot have.
    """

    def __init__(self, outputs: Sequence[ParserOutput], weights: Floats) -> None:
        self._projected, self._others = (output.scores for output in outputs)
        self._weight = weights[:, :1, None]

    @cached_property
    def arcs(self) -> Floats:
        return normalized(
            self._others.arcs * np.exp(_HEAD_ODDS * self._weight * self._projected.arcs)
        )

    def labels(self, heads: Ints) -> Floats:
        odds = np.exp(_LABEL_ODDS * self._weight * self._projected.labels(heads))
        return normalized(self._others.labels(heads) * odds)
