"""Which parsers take part, and with how much weight."""

from dataclasses import dataclass

import numpy as np

from ilps.features import Floats


@dataclass(frozen=True)
class Selection:
    """The best `top_k`, of those with at least `threshold` times the best one's score.

    A bundle may also set the `power` of the votes, and for `auto` the generalist's own weight and
    how much KL takes from a predicted accuracy.
    """

    top_k: int | None = None
    threshold: float | None = None
    power: int | None = None
    generalist: float | None = None
    kl: float = 0.2

    def weights(self, scores: Floats, power: int = 1) -> Floats:
        """Each row of `[row, parser]` sums to 1. Of equals, the earlier parser wins."""
        scores = np.where(scores.any(1, keepdims=True), scores, 1)
        relative = scores / scores.max(1, keepdims=True)
        chosen = relative >= (self.threshold or 0)
        if self.top_k is not None:
            places = (-scores).argsort(1, kind="stable").argsort(1)
            chosen &= places < min(self.top_k, scores.shape[1])
        votes = chosen * np.maximum(relative ** (self.power or power), 1e-20)
        weights: Floats = (votes / votes.sum(1, keepdims=True)).astype(np.float32)
        return weights
