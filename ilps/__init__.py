"""Dependency trees for languages that have no parser.

The names here are the public API, as docs/reference.md describes it. Submodules are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pathlib import Path

    from ilps.adaptation import adapt
    from ilps.corpus import Sentence
    from ilps.errors import IlpsError, InputError, OptionError, StorageError
    from ilps.evaluation import evaluate
    from ilps.pipeline import Pipeline
    from ilps.results import ParseResult, RankResult, Tree

__version__ = "0.1.0"
__all__ = [
    "IlpsError",
    "InputError",
    "OptionError",
    "ParseResult",
    "Pipeline",
    "RankResult",
    "Sentence",
    "StorageError",
    "Tree",
    "adapt",
    "evaluate",
    "load",
]

# Each name is imported when it is first used, so that `import ilps` costs nothing.
_MODULES = {
    "adaptation": ["adapt"],
    "corpus": ["Sentence"],
    "errors": ["IlpsError", "InputError", "OptionError", "StorageError"],
    "evaluation": ["evaluate"],
    "pipeline": ["Pipeline"],
    "results": ["ParseResult", "RankResult", "Tree"],
}


def load(bundle: "str | Path | None" = None, *, threads: int | None = None) -> "Pipeline":
    """The pipeline of a bundle: by default ILPS_BUNDLE's or the shipped one, on every core."""
    from ilps.home import usable_cores
    from ilps.pipeline import Pipeline

    return Pipeline(bundle, threads=usable_cores() if threads is None else threads)


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"ilps.{module}"), name)
    raise AttributeError(f"module 'ilps' has no attribute {name!r}")
