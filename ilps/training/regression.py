"""Logistic regression on a few dense features."""

import numpy as np
from numpy.typing import NDArray

from ilps.features import Floats


def logistic_regression(
    cues: Floats, right: NDArray[np.bool_], penalty: float = 1.0, offsets: Floats | float = 0.0
) -> Floats:
    """Newton's method, with an L2 penalty. `offsets` are log-odds that the weights add to."""
    inputs = cues.astype(np.float64)
    weights = np.zeros(inputs.shape[1])
    for _ in range(12):
        probabilities = 1 / (1 + np.exp(-inputs @ weights - offsets))
        gradient = inputs.T @ (probabilities - right) + penalty * weights
        curvature = (inputs.T * probabilities * (1 - probabilities)) @ inputs + penalty * np.eye(
            len(weights)
        )
        weights -= np.linalg.solve(curvature, gradient)
    return weights
