"""Sums over groups of words, such as the uses of one word type."""

import numpy as np
from numpy.typing import DTypeLike

from ilps.compiled import Kernel
from ilps.features.arrays import Floats, Ints


def group_sums(groups: Ints, values: Floats, precision: DTypeLike = np.float64) -> Floats:
    """`[group, column]`: the sum of each group's rows, as float32."""
    sums = np.zeros((groups.max(initial=-1) + 1, values.shape[1]), precision)
    _ADD_ROWS.for_work(5 * len(groups))(groups, np.ascontiguousarray(values), sums)
    return sums.astype(np.float32, copy=False)


def _add_rows(groups: Ints, values: Floats, sums: Floats) -> None:
    for row in range(len(groups)):
        total = sums[groups[row]]
        total += values[row]


_ADD_ROWS = Kernel(_add_rows)
