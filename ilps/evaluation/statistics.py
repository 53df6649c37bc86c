"""The paired bootstrap (Koehn 2004) and rank correlation."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ilps.parsers.arrays import Ints

Reals = NDArray[np.floating[Any]]

RESAMPLES = 1000


def resampled_totals(counts: Ints, seed: int) -> Reals:
    """Sums over the sentences of `[sentence, ...]`: the true one, then one for each resample.

    All columns are summed over the same sentences, which is what pairs the methods.
    """
    size, chance = len(counts), np.random.default_rng(seed)
    flat = counts.reshape(size, -1).astype(np.float64)
    draws = (np.bincount(chance.integers(size, size=size), None, size) for _ in range(RESAMPLES))
    return np.array([flat.sum(0), *(draw @ flat for draw in draws)]).reshape(-1, *counts.shape[1:])


def interval(samples: Reals) -> list[float]:
    """The middle 95% of the resamples, which follow the true value."""
    return [round(float(end), 2) for end in np.percentile(samples[1:], [2.5, 97.5])]


def p_value(differences: Reals) -> float:
    """Two-sided: how often a resample strays from the true difference by as much as zero does."""
    strays = np.abs(differences[1:] - differences[0]) >= np.abs(differences[0]) - 1e-9
    return round(float(strays.sum() + 1) / len(differences), 4)


def spearman(first: Reals, second: Reals) -> float | None:
    """None where one side is constant, and so has no order."""
    if np.ptp(first) == 0 or np.ptp(second) == 0:
        return None
    return float(np.corrcoef(_ranks(first), _ranks(second))[0, 1])


def _ranks(values: Reals) -> Reals:
    """Equal values share the mean of their ranks."""
    ordered = np.sort(values)
    return (ordered.searchsorted(values, "left") + ordered.searchsorted(values, "right")) / 2
