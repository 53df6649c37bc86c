"""Choosing whole cells of FEATS from the scores of their single values."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ilps.corpus.cells import cell_of, items_of
from ilps.features import Floats
from ilps.features.regression import softmax

Strings = NDArray[np.object_]

_SEEN_CELL = 1.5  # adds to the score of a cell that has been seen with the tag
_SHARPNESS = 0.5  # features are not independent, so their summed scores overstate the evidence


def pairs_by_feature(cell: str) -> dict[str, str]:
    """Such as `{"Case": "Case=Nom"}`."""
    return {pair.partition("=")[0]: pair for pair in items_of(cell) if "=" in pair}


def sorted_cell(pairs: Iterable[str]) -> str:
    return cell_of(sorted((pair for pair in pairs if "=" in pair), key=str.lower))


class TagCells:
    """The cells that words of one tag have had, and the values of their features.

    `pairs` lists each feature's values, as in `Case`, `Case=Acc`, `Case=Nom`. The bare name comes
    first, and stands for having no such feature.
    """

    def __init__(self, pairs: Sequence[str], cells: Iterable[str]) -> None:
        self.pairs = {pair: at for at, pair in enumerate(pairs)}
        self.cells = {cell: at for at, cell in enumerate(cells)}
        features = [pair for pair in pairs if "=" not in pair]
        self._spans = list(pairwise([*map(self.pairs.__getitem__, features), len(pairs)]))
        self._values = np.zeros((len(pairs), len(self.cells)), np.float32)
        for cell, at in self.cells.items():
            own = pairs_by_feature(cell)
            self._values[[self.pairs[own.get(name, name)] for name in features], at] = 1

    def likeliest(self, scores: Floats, bonus: Floats, count: int) -> tuple[Strings, Floats]:
        """Up to `count` cells for each word, in no order, and their probabilities.

        `scores` are `[word, pair]`, and a `bonus` is `[word, cell]`. One new cell competes with
        those seen: that with the best value of each feature.
        """
        best = np.zeros((len(scores), len(self._spans)), int)
        for feature, (start, end) in enumerate(self._spans):
            best[:, feature] = start + scores[:, start:end].argmax(1)
        new, seen = np.take_along_axis(scores, best, 1).sum(1), scores @ self._values
        new[(seen > new[:, None] - 1e-3).any(1)] = -np.inf
        probabilities = softmax(_SHARPNESS * np.column_stack([seen + _SEEN_CELL + bonus, new]))
        count = min(count, probabilities.shape[1])
        chosen = np.argpartition(-probabilities, count - 1, 1)[:, :count]
        cells, pairs = np.array([*self.cells, ""], object)[chosen], np.array([*self.pairs], object)
        for word, place in np.argwhere(chosen == len(self.cells)).tolist():
            cells[word, place] = sorted_cell(pairs[best[word]])
        return cells, np.take_along_axis(probabilities, chosen, 1)
