"""Loops that numba compiles, with a plain Python twin for small inputs.

Importing numba takes longer than parsing a few sentences, so a short run never pays for it.
"""

import os
import sys
import threading
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any, Generic, ParamSpec, TypeVar

from ilps.home import cache_folder

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# Inner-loop steps that the interpreter runs in about the time that numba takes to load.
_PATIENCE = 500_000
_lock = threading.Lock()


class Kernel(Generic[Arguments, Result]):
    """A function of arrays that may call the other functions of its own module."""

    spent = 0

    def __init__(self, function: Callable[Arguments, Result]) -> None:
        self.interpreted = function
        self._compiled: Callable[Arguments, Result] | None = None

    def for_work(self, steps: int) -> Callable[Arguments, Result]:
        """The form that suits a call of this many steps. Both give the same result."""
        Kernel.spent += steps
        return self.compiled() if Kernel.spent > _PATIENCE else self.interpreted

    def compiled(self) -> Callable[Arguments, Result]:
        with _lock:
            if self._compiled is None:
                module = sys.modules[self.interpreted.__module__]
                self._compiled = _compile_module(module)[self.interpreted.__name__]
            return self._compiled


def always_compile() -> None:
    """For processes that live long, or know that much work is coming."""
    Kernel.spent += _PATIENCE


def hide_scipy() -> None:
    """For our own processes: numba would load it, for linear algebra that no decoder uses."""
    sys.modules.setdefault("scipy", None)  # type: ignore[arg-type]


def _compile_module(module: ModuleType) -> dict[str, Any]:
    # site-packages may be read-only, so compiled code goes to the user's cache.
    folder = os.environ.get("NUMBA_CACHE_DIR") or cache_folder("numba")
    import numba

    if folder:
        os.environ["NUMBA_CACHE_DIR"] = vars(numba.config)["CACHE_DIR"] = str(folder)
    # The copies get a namespace of their own, where they find each other compiled.
    names = dict(vars(module))
    for name, value in vars(module).items():
        if isinstance(value, FunctionType) and value.__module__ == module.__name__:
            copy = FunctionType(value.__code__, names)
            names[name] = numba.njit(copy, nogil=True, cache=bool(folder))
    return names
