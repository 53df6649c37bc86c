"""Compiling a function with numba once, and loading it ever after without numba.

numba's own cache needs numba, which takes 0.4 s and 60 MB to load. So the function becomes a C
function of pointers and shapes, whose object code llvmlite links in a tenth of that time.
"""

import ctypes
import hashlib
import os
import platform
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import FunctionType
from typing import Any

import llvmlite
import llvmlite.binding as llvm
import numpy as np

from ilps.corpus import atomic_write
from ilps.home import cache_folder

# Each argument is an array, of some type and number of axes.
Kinds = Sequence[tuple[np.dtype[Any], int]]

# Linking is tested here alone, and a fault in it would end the process. Others use numba's cache.
_LINKS = (platform.system(), platform.machine()) == ("Linux", "x86_64")
_DIGEST_BYTES = 32
# numba's C function would call these to report an exception, and kernels raise none.
_UNREACHED = (
    "numba_gil_", "numba_do_raise", "numba_unpickle", "numba_runtime_build_excinfo",
    "NRT_MemInfo_call_dtor", "NRT_Free", "Py", "_Py",
)  # fmt: skip
_ABORT = ctypes.CFUNCTYPE(None)(os.abort)


def compiled_form(function: Callable[..., None], kinds: Kinds) -> Callable[..., None]:
    """Takes contiguous arrays of these kinds, and runs without the GIL."""
    if _LINKS:
        call = _c_function(function, kinds)
        return lambda *arrays: call(*[part for a in arrays for part in (a.ctypes.data, *a.shape)])
    # site-packages may be read-only, so compiled code goes to the user's cache.
    config = import_module("numba").config
    folder = config.CACHE_DIR or cache_folder("kernels")
    if folder:
        os.environ["NUMBA_CACHE_DIR"] = vars(config)["CACHE_DIR"] = str(folder)
    jitted: Callable[..., None] = _jit(function, nogil=True, cache=bool(folder))[function.__name__]
    return jitted


def _c_function(function: Callable[..., None], kinds: Kinds) -> Callable[..., None]:
    """Takes each array's address and then its shape."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    folder = cache_folder("kernels")
    path = folder and folder / f"{function.__name__}-{_fingerprint(function, kinds)}"
    try:
        stored = path.read_bytes() if path else b""
        digest, code = stored[:_DIGEST_BYTES], stored[_DIGEST_BYTES:]
        address, owner = _link(code) if hashlib.sha256(code).digest() == digest else (0, None)
    except (OSError, RuntimeError):
        address = 0
    if not address:
        owner = _compile(function, kinds)
        address, code = owner.address, _object_code(owner)
        if path:
            with suppress(OSError), atomic_write(path) as file:
                file.write(hashlib.sha256(code).digest() + code)
    types = [[ctypes.c_void_p, *[ctypes.c_ssize_t] * axes] for _, axes in kinds]
    call = ctypes.CFUNCTYPE(None, *(each for group in types for each in group))(address)
    vars(call)["owner"] = owner  # the code lives as long as this does
    return call


def _fingerprint(function: Callable[..., None], kinds: Kinds) -> str:
    """Of all that the code depends on, which includes its module's constants."""
    values = [v for v in function.__globals__.values() if isinstance(v, int | np.ndarray)]
    facts = [
        [Path(file).read_bytes() for file in (function.__code__.co_filename, __file__)],
        [np.asarray(value).tolist() for value in values],
        kinds,
        llvmlite.__version__,
        llvm.get_process_triple(),
    ]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:24]


def _jit(function: Callable[..., None], **options: bool) -> dict[str, Any]:
    """A copy of the function's module, in which functions find each other compiled."""
    njit, names = import_module("numba").njit, dict(function.__globals__)
    for name, value in function.__globals__.items():
        if isinstance(value, FunctionType) and value.__module__ == function.__module__:
            names[name] = njit(FunctionType(value.__code__, names), error_model="numpy", **options)
    return names


def _compile(function: Callable[..., None], kinds: Kinds) -> Any:
    numba: Any = import_module("numba")
    names = _jit(function, forceinline=True, no_cpython_wrapper=True) | {"carray": numba.carray}
    types, parameters, arrays = [], [], []
    for number, (kind, axes) in enumerate(kinds):
        shape = [f"size{number}_{axis}" for axis in range(axes)]
        types += [numba.types.CPointer(numba.from_dtype(kind)), *[numba.intp] * axes]
        parameters += [f"data{number}", *shape]
        arrays.append(f"carray(data{number}, ({', '.join(shape)},))")
    entry = eval(f"lambda {', '.join(parameters)}: {function.__name__}({', '.join(arrays)})", names)
    return numba.cfunc(numba.void(*types), error_model="numpy")(entry)


def _object_code(compiled: Any) -> bytes:
    """A line with the names of the entry and the unreached symbols, then code for any processor."""
    module = llvm.parse_assembly(compiled.inspect_llvm())
    wanted = [s.name for s in [*module.functions, *module.global_variables] if s.is_declaration]
    names = [compiled.native_name, *(name for name in wanted if name.startswith(_UNREACHED))]
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    return " ".join(names).encode() + b"\n" + bytes(machine.emit_object(module))


def _link(code: bytes) -> tuple[int, Any]:
    """The entry's address, and its owner. A RuntimeError if the code needs a missing symbol."""
    names, _, image = code.partition(b"\n")
    entry, *unreached = names.decode().split()
    builder = llvm.JITLibraryBuilder().add_object_img(image).add_current_process()
    for name in unreached:
        builder.import_symbol(name, ctypes.cast(_ABORT, ctypes.c_void_p).value)
    linker = llvm.create_lljit_compiler(suppress_errors=True)
    library = builder.export_symbol(entry).link(linker, "kernel")
    return library[entry], (library, linker)
