"""Loops that numba compiles, and that run as plain Python on small inputs.

Compiling takes seconds, and even loading numba takes longer than parsing a sentence.
"""

import os
import threading
from collections.abc import Callable
from importlib import import_module
from types import FunctionType
from typing import Any

from ilps.system import cache_folder

# How many inner-loop steps to interpret before loading numba.
_PATIENCE = 1_000_000
_lock = threading.Lock()


class Kernel:
    """A function of arrays, which may call the others of its own module."""

    spent = 0

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._jitted: Callable[..., Any] | None = None

    def for_work(self, steps: int) -> Callable[..., Any]:
        """The form that suits a call of this many steps. Both give the same result."""
        Kernel.spent += steps
        return self._compiled if Kernel.spent > _PATIENCE else self._function

    def _compiled(self, *arrays: Any) -> Any:
        with _lock:
            self._jitted = self._jitted or _jit(self._function)
        return self._jitted(*arrays)


def _jit(function: Callable[..., Any]) -> Callable[..., Any]:
    # site-packages may be read-only, so compiled code goes to the user's cache.
    if folder := os.environ.get("NUMBA_CACHE_DIR") or cache_folder("kernels"):
        os.environ["NUMBA_CACHE_DIR"] = str(folder)
    # In this copy of the module's names, its functions find each other compiled.
    njit, names = import_module("numba").njit, dict(function.__globals__)
    compile = njit(cache=bool(folder), nogil=True, forceinline=True, error_model="numpy")
    for name, value in function.__globals__.items():
        if isinstance(value, FunctionType) and value.__module__ == function.__module__:
            names[name] = compile(FunctionType(value.__code__, names))
    jitted: Callable[..., Any] = names[function.__name__]
    return jitted


def always_compile() -> None:
    """For processes that live long, or know that much work is coming."""
    Kernel.spent += _PATIENCE
