"""On which side of its head a language puts each relation, which trigrams of tags hardly show."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ilps.corpus.inventory import RELATION_INDEX, RELATIONS, universal
from ilps.features import Ints
from ilps.models.kneser_ney import Doubles


def direction_counts(heads: Sequence[int], deprels: Sequence[str]) -> Ints:
    """`[relation, side]`: how many of a tree's words stand before their heads, and after them."""
    counts = np.zeros((len(RELATIONS), 2), np.int64)
    for word, (head, relation) in enumerate(zip(heads, map(universal, deprels), strict=True), 1):
        if head and relation in RELATION_INDEX:
            counts[RELATION_INDEX[relation], int(word > head)] += 1
    return counts


@dataclass(frozen=True)
class DirectionModel:
    """The probability of a side, given the relation.

    `smoothing` is added to each of the `direction_counts`. `weight` multiplies the log
    probabilities, beside those of the trigrams.
    """

    counts: Ints
    weight: float = 1
    smoothing: float = 0.25

    def side_costs(self, deprels: Sequence[str]) -> Doubles:
        """`[word, side]`: the score lost against the likelier side. 0 for a label not UD's."""
        counts = np.full((len(deprels), 2), self.smoothing, float)
        for word, relation in enumerate(map(universal, deprels)):
            if relation in RELATION_INDEX:
                counts[word] += self.counts[RELATION_INDEX[relation]]
        costs: Doubles = self.weight * np.log(counts.max(1, keepdims=True) / counts)
        return costs
