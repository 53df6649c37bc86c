"""Loops that numba compiles, with a plain Python twin for small inputs.

Compiling takes seconds, and even loading the code takes longer than parsing a sentence.
"""

import threading
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ilps.home import cache_folder

# How many inner-loop steps to interpret before compiling. Cached code is worth loading far sooner.
_PATIENCE = 2_000_000
_lock = threading.Lock()


class Kernel:
    """A function that fills some of its arrays, and may call the others of its own module.

    It makes no array or list and raises nothing, since either would need numba at run time.
    """

    spent = 0

    def __init__(self, function: Callable[..., None]) -> None:
        self.interpreted = function
        self._forms: dict[object, Callable[..., None]] = {}

    def for_work(self, steps: int) -> Callable[..., None]:
        """The form that suits a call of this many steps. Both give the same result."""
        Kernel.spent += steps
        if Kernel.spent > _PATIENCE or (Kernel.spent > _PATIENCE / 20 and _has_cache()):
            return self.compiled
        return self.interpreted

    def compiled(self, *arrays: NDArray[Any]) -> None:
        kinds = tuple([(array.dtype, array.ndim) for array in arrays])
        if kinds not in self._forms:
            from ilps.parsers.machine_code import compiled_form

            with _lock:
                if kinds not in self._forms:
                    self._forms[kinds] = compiled_form(self.interpreted, kinds)
        dense = list(map(np.ascontiguousarray, arrays))
        self._forms[kinds](*dense)
        for array, copy in zip(arrays, dense, strict=True):
            if copy is not array and array.flags.writeable:
                array[...] = copy


@cache
def _has_cache() -> bool:
    folder = cache_folder("kernels")
    return bool(folder and any(folder.iterdir()))


def always_compile() -> None:
    """For processes that live long, or know that much work is coming."""
    Kernel.spent += _PATIENCE
