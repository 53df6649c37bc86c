"""What a text's alignment has counted, so that a later sentence gains from the whole text."""

from collections.abc import Mapping, Sequence
from typing import Any
from zlib import crc32

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from ilps.features import Floats, Ints
from ilps.features.groups import group_sums

Keys = NDArray[np.int64]
Tables = Mapping[str, NDArray[Any]]

_LEAST_KEPT = 0.05


def keys_of(texts: Sequence[str]) -> Keys:
    """Numbers of 31 bits that are the same in any input, so that two can make a pair's key."""
    return np.fromiter(map(crc32, map(str.encode, texts)), np.int64, len(texts)) >> 1


class Groups:
    """Items, such as words or pairs of words, grouped by their keys."""

    def __init__(self, keys: Keys, *, size: int | None = None) -> None:
        """Keys that are all below a small `size` need no sorting."""
        self.keys: Keys
        self.of_items: Ints
        self.keys, self.of_items = (
            (np.arange(size), keys) if size else np.unique(keys, return_inverse=True)
        )

    def sums(self, values: Floats) -> Floats:
        """For each group. `values` has a number or a row for each item."""
        if values.ndim > 1:
            return group_sums(self.of_items, values, np.float32)
        return np.bincount(self.of_items, values, len(self.keys)).astype(np.float32)


class Counts:
    """Named tables of sums by key: those of an `earlier` text, and the latest of this one."""

    def __init__(self, earlier: Tables | None = None) -> None:
        self._earlier = earlier or {}
        self._latest: dict[str, tuple[Keys, Floats]] = {}

    def sums(self, name: str, groups: Groups, values: Floats) -> Floats:
        """For each group, the sum of its items' values and of the earlier text's."""
        sums = groups.sums(values)
        self._latest[name] = groups.keys, sums
        if not len(keys := self._earlier.get(f"{name}.keys", ())):
            return sums
        rows = np.searchsorted(keys, groups.keys).clip(max=len(keys) - 1)
        earlier = self._earlier[f"{name}.sums"][rows]
        earlier[keys[rows] != groups.keys] = 0
        total: Floats = sums + earlier
        return total

    def pack(self) -> bytes:
        """This text's tables, without the keys that hardly count."""
        arrays: dict[str, NDArray[Any]] = {}
        for name, (keys, sums) in self._latest.items():
            kept = np.abs(sums.reshape(len(keys), -1)).sum(1) > _LEAST_KEPT
            arrays |= {f"{name}.keys": keys[kept], f"{name}.sums": sums[kept]}
        return safetensors.numpy.save(arrays)
