"""Softmax regression by Adagrad (Duchi et al. 2011): the learner of all that profiles learn.

A choice's score is a fixed prior score plus the weights of its features. The loss is the summed
cross-entropy with the targets, plus `l2` times half the squared weights.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ilps.features.arrays import Floats, Hashes


class Schedule(NamedTuple):
    """`damping` slows the weights of rare features."""

    rate: float
    damping: float
    l2: float = 0
    momentum: float = 0


def feature_matrix(features: NDArray[np.integer[Any]]) -> tuple[Hashes, Any]:
    """The sorted features that occur, and a sparse matrix with a column for each.

    `features` are indices, or hashes of up to about 24 bits, and 0 is none. They are
    `[example, slot]`, or `[example, candidate, slot]` where each candidate has its own.
    """
    from scipy.sparse import csr_array

    used = np.zeros(features.max(initial=0) + 1, bool)
    used[features] = used[0] = True
    keys, columns = used.nonzero()[0].astype(np.uint32), used.cumsum(dtype=np.int32) - 1
    starts = np.arange(0, features.size + 1, features.shape[-1], dtype=np.int32)
    cells = (features.ravel() > 0).astype(np.float32), columns.take(features.ravel()), starts
    return keys, csr_array(cells, (len(starts) - 1, len(keys)))


def stacked(parts: Sequence[Hashes]) -> Hashes:
    """The examples of all parts. Those with fewer slots are filled up with 0."""
    width = max(part.shape[-1] for part in parts)
    features = np.zeros((sum(map(len, parts)), *parts[0].shape[1:-1], width), np.uint32)
    for part, end in zip(parts, accumulate(map(len, parts)), strict=True):
        features[end - len(part) : end, ..., : part.shape[-1]] = part
    return features


def fit(matrix: Any, prior: Floats, targets: Floats, schedule: Schedule, steps: int) -> Floats:
    """Weights, from all the examples at once. `prior` and `targets` are `[example, choice]`.

    `matrix` is sparse or dense. With a row for each example it gives weights `[feature, choice]`,
    and with one for each candidate `[feature, 1]`.
    """
    width = prior.shape[1] if matrix.shape[0] == len(prior) else 1
    weights = np.zeros((matrix.shape[1], width), np.float32)
    squares, velocity = np.full_like(weights, schedule.damping), np.zeros_like(weights)
    for _ in range(steps):
        errors = softmax(prior + (matrix @ weights).reshape(prior.shape)) - targets
        gradient = matrix.T @ errors.reshape(-1, width) + schedule.l2 * weights
        squares += gradient**2
        velocity *= schedule.momentum
        velocity += schedule.rate * gradient / np.sqrt(squares)
        weights -= velocity
    return weights


def ridge(inputs: Floats, targets: Floats, l2: float) -> Floats:
    """The weights `[feature, target]` of a linear regression by least squares."""
    squares = inputs.T @ inputs + l2 * np.eye(inputs.shape[1])
    weights: Floats = np.linalg.solve(squares, inputs.T @ targets).astype(np.float32)
    return weights


def normalized(weights: Floats) -> Floats:
    """Scaled to sum to 1 along the last axis."""
    probabilities: Floats = weights / weights.sum(-1, keepdims=True)
    return probabilities


def softmax(scores: Floats) -> Floats:
    return normalized(np.exp(scores - scores.max(-1, keepdims=True)))


def logistic(log_odds: Floats) -> Floats:
    probabilities: Floats = 1 / (1 + np.exp(-log_odds))
    return probabilities


def logit(probabilities: Floats) -> Floats:
    """Log-odds, kept finite."""
    clipped = probabilities.clip(1e-3, 1 - 1e-3)
    log_odds: Floats = np.log(clipped / (1 - clipped))
    return log_odds
