"""Loops that numba compiles, with a plain Python twin for small inputs.

Compiling takes seconds, and even loading the code takes longer than parsing a sentence.
"""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Inner-loop steps that the interpreter runs in about the time that compiled code takes to load.
_PATIENCE = 100_000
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
        return self.compiled if Kernel.spent > _PATIENCE else self.interpreted

    def compiled(self, *arrays: NDArray[Any]) -> None:
        kinds = tuple([(array.dtype, array.ndim) for array in arrays])
        if kinds not in self._forms:
            from ilps.parsers.machine_code import c_function

            with _lock:
                if kinds not in self._forms:
                    self._forms[kinds] = c_function(self.interpreted, kinds)
        dense = list(map(np.ascontiguousarray, arrays))
        self._forms[kinds](*[part for a in dense for part in (a.ctypes.data, *a.shape)])
        for array, copy in zip(arrays, dense, strict=True):
            if copy is not array and array.flags.writeable:
                array[...] = copy


def always_compile() -> None:
    """For processes that live long, or know that much work is coming."""
    Kernel.spent += _PATIENCE
