"""Softmax regression by Adagrad (Duchi et al. 2011): the learner of all that profiles learn.

A choice's score is a fixed prior score plus the weights of its features. The loss is the summed
cross-entropy with the targets, plus `l2` times half the squared weights.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ilps.features.arrays import Floats, Hashes, Ints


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


def fit(matrix: Any, prior: Floats, targets: Floats, schedule: Schedule, steps: int) -> Floats:
    """Weights, from all the examples at once. `prior` and `targets` are `[example, choice]`.

    `matrix` is sparse or dense. With a row for each example it gives weights `[feature, choice]`,
    and with one for each candidate `[feature, 1]`.
    """
    width = prior.shape[1] if matrix.shape[0] == len(prior) else 1
    weights = np.zeros((matrix.shape[1], width), np.float32)
    adagrad = _Adagrad(weights, schedule)
    for _ in range(steps):
        errors = softmax(prior + (matrix @ weights).reshape(prior.shape)) - targets
        adagrad.step(matrix.T @ errors.reshape(-1, width))
    return weights


def ridge(inputs: Floats, targets: Floats, l2: float) -> Floats:
    """The weights `[feature, target]` of a linear regression by least squares."""
    squares = inputs.T @ inputs + l2 * np.eye(inputs.shape[1])
    weights: Floats = np.linalg.solve(squares, inputs.T @ targets).astype(np.float32)
    return weights


def class_scores(features: Ints, inputs: Floats, sparse: Floats, dense: Floats) -> Floats:
    """`[example, class]`. `features` are rows of `sparse`, and `dense` weighs the `inputs`."""
    scores: Floats = inputs @ dense
    for slot in features.T:
        scores += sparse.take(slot, 0)
    return scores


def fit_in_batches(
    batches: Iterable[tuple[Ints, Floats, Floats, Floats]],
    weights: tuple[Floats, Floats],
    schedules: tuple[Schedule, Schedule],
) -> None:
    """Improve the sparse and dense `weights` of `class_scores` in place, without needing scipy.

    A batch has the features, inputs, prior and targets of a few examples.
    """
    sparse, dense = map(_Adagrad, weights, schedules)
    for features, inputs, prior, targets in batches:
        errors = softmax(class_scores(features, inputs, *weights) + prior) - targets
        rows, places = np.unique(features, return_inverse=True)
        matrix = np.zeros((len(rows), len(features)), np.float32)
        matrix[places.reshape(features.shape), np.arange(len(features))[:, None]] = features > 0
        sparse.step(matrix @ errors, rows)
        dense.step(inputs.T @ errors)


class _Adagrad:
    def __init__(self, weights: Floats, schedule: Schedule) -> None:
        self._weights, self._schedule = weights, schedule
        self._squares = np.full_like(weights, schedule.damping)
        self._velocity = np.zeros_like(weights)

    def step(self, gradient: Floats, rows: Ints | slice = slice(None)) -> None:
        rate, _, l2, momentum = self._schedule
        if l2:
            gradient += l2 * self._weights[rows]
        self._squares[rows] = squares = self._squares[rows] + gradient**2
        change = rate * gradient / np.sqrt(squares)
        if momentum:
            self._velocity[rows] = change = change + momentum * self._velocity[rows]
        self._weights[rows] -= change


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
