"""The shared fit finds the optimum that Newton's method does."""

import numpy as np
import pytest
from scipy.special import expit

from ilps.training.regression import calibration_weights, logistic_regression


def newton(features, right, offsets):
    features, weights = features.astype(float), np.zeros(features.shape[1])
    for _ in range(20):
        chances = expit(features @ weights + offsets)
        curvature = (features.T * chances * (1 - chances)) @ features + np.eye(len(weights))
        weights -= np.linalg.solve(curvature, features.T @ (chances - right) + weights)
    return weights


@pytest.mark.parametrize("size", [5, 40_000])
@pytest.mark.parametrize("offset", [0, 2])
def test_the_weights_are_those_of_newtons_method(size, offset):
    random = np.random.default_rng(size)
    features = np.float32(random.normal(size=(size, 6)) * [1, 1, 0.01, 10, 0, 1])
    features[:, 1] += 5 * features[:, 0]
    offsets = offset * random.normal(size=size)
    right = random.random(size) < expit(features @ [1, -0.5, 30, 0.2, 0, 0] + offsets)
    wanted = newton(features, right, offsets)
    np.testing.assert_allclose(logistic_regression(features, right, offsets), wanted, atol=1e-5)

    halves = [(features[at], right[at], offsets[at]) for at in (slice(2), slice(2, None))]
    np.testing.assert_allclose(calibration_weights(halves), wanted, atol=1e-4)
