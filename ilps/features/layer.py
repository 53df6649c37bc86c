"""What some inputs or methods know of words beyond their columns."""

from dataclasses import dataclass, fields, replace
from typing import ClassVar, Self

import numpy as np

from ilps.features.arrays import Floats, Ints


@dataclass(frozen=True)
class Layer:
    """Optional data of `Words`. Each array among its fields has a row for each word."""

    # If the bundle calibrates words with this layer apart: how those regressions' names begin.
    calibration: ClassVar[str] = ""

    def take(self, positions: Ints) -> Self:
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        arrays = {name: v[positions] for name, v in values.items() if isinstance(v, np.ndarray)}
        return replace(self, **arrays)

    def tag_features(self, probabilities: Floats) -> list[Floats | float]:
        """What it adds to the features of those regressions, given the guessed tags."""
        return []
