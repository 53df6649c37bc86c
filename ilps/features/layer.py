"""What some inputs or methods know of words beyond their columns."""

from dataclasses import dataclass, fields, replace
from typing import ClassVar, Self

from ilps.features.arrays import Floats, Ints


@dataclass(frozen=True)
class Layer:
    """Optional data of `Words`. Each field of a subclass is an array with a row for each word."""

    # If the bundle calibrates words with this layer apart: how those regressions' names begin.
    calibration: ClassVar[str] = ""

    def take(self, positions: Ints) -> Self:
        return replace(self, **{f.name: getattr(self, f.name)[positions] for f in fields(self)})

    def tag_features(self, probabilities: Floats) -> list[Floats | float]:
        """What it adds to the features of those regressions, given the guessed tags."""
        return []
