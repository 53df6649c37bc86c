"""Logistic regression on a few dense features."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special

from ilps.features import Floats


def logistic_regression(
    features: Floats, right: NDArray[np.bool_], offsets: Floats | float = 0.0
) -> Floats:
    """Weights under an L2 penalty of 1. `offsets` are log-odds that the weights add to."""

    def loss_and_gradient(weights: Floats) -> tuple[float, Floats]:
        logits = features @ weights + offsets
        loss = np.logaddexp(0, logits).sum() - logits @ right + weights @ weights / 2
        return loss, (special.expit(logits) - right) @ features + weights

    start = np.zeros(features.shape[1])
    weights: Floats = optimize.minimize(loss_and_gradient, start, jac=True, tol=1e-8).x
    return weights


def calibration_weights(examples: Iterable[Sequence[NDArray[Any]]]) -> list[float]:
    """Rounded for a manifest. An example is the arguments of the regression for one input."""
    columns = map(np.concatenate, zip(*examples, strict=True))
    return list(map(float, logistic_regression(*columns).round(4)))
