"""The learner against scipy's optimiser, on the loss as it is defined."""

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import log_softmax

from ilps.features.regression import Schedule, feature_matrix, fit

EXAMPLES, CHOICES, FEATURES, L2 = 40, 3, 9, 0.5
SCHEDULE = Schedule(rate=0.2, damping=1, l2=L2, momentum=0.7)


@pytest.fixture
def random():
    return np.random.default_rng(0)


@pytest.fixture
def task(random):
    """A prior, and targets of which some are shared between choices."""
    return random.normal(size=(EXAMPLES, CHOICES)), random.dirichlet([0.2] * CHOICES, EXAMPLES)


def optimum(scores, shape, prior, targets):
    """By finite differences: it is told no gradient."""

    def loss(weights):
        log_probabilities = log_softmax(prior + scores(weights.reshape(shape)), axis=1)
        return -(targets * log_probabilities).sum() + L2 / 2 * weights @ weights

    return minimize(loss, np.zeros(np.prod(shape))).x.reshape(shape)


def counts(features):
    """The dense form, in which the feature 0 is none."""
    return np.eye(FEATURES)[features].sum(-2) * (np.arange(FEATURES) > 0)


def test_each_class_has_its_own_weights(random, task):
    features = random.integers(FEATURES, size=(EXAMPLES, 4))
    wanted = optimum(lambda weights: counts(features) @ weights, (FEATURES, CHOICES), *task)
    keys, matrix = feature_matrix(features * 100_003)  # as far apart as hashes
    assert keys.tolist() == [feature * 100_003 for feature in range(FEATURES)]
    assert fit(matrix, *task, SCHEDULE, 300) == pytest.approx(wanted, abs=1e-3)


def test_each_candidate_has_its_own_features(random, task):
    features = random.integers(FEATURES, size=(EXAMPLES, CHOICES, 2))
    wanted = optimum(lambda weights: counts(features) @ weights[:, 0], (FEATURES, 1), *task)
    found = fit(feature_matrix(features)[1], *task, SCHEDULE, 300)
    assert found == pytest.approx(wanted, abs=1e-3)


def test_dense_inputs(random, task):
    inputs = random.normal(size=(EXAMPLES, 5))
    wanted = optimum(lambda weights: inputs @ weights, (5, CHOICES), *task)
    assert fit(inputs, *task, SCHEDULE, 300) == pytest.approx(wanted, abs=1e-3)


def test_no_examples_leave_the_prior():
    keys, matrix = feature_matrix(np.zeros((0, 4), np.uint32))
    nothing = np.zeros((0, CHOICES), np.float32)
    assert keys.tolist() == [0]
    assert fit(matrix, nothing, nothing, SCHEDULE, 3).tolist() == [[0] * CHOICES]
