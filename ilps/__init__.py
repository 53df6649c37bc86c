"""Dependency trees for languages that have no parser.

The names here are the public API, as docs/reference/commands.md describes it. Submodules are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ilps.errors import IlpsError, InputError, OptionError, StorageError
from ilps.system import VERSION

if TYPE_CHECKING:
    from ilps.corpus.sentence import Sentence
    from ilps.evaluation.experiment import evaluate
    from ilps.evaluation.tidy import records
    from ilps.library.adapting import adapt
    from ilps.library.pipeline import Pipeline, load
    from ilps.library.sharding import Shard, shards
    from ilps.merging.reparsing import merge
    from ilps.models import register_ranker
    from ilps.pipeline.results import ParseResult, RankResult, Tree
    from ilps.reordering.treebank import reorder
    from ilps.search.streams import find, rewrite
    from ilps.training.data.download import download

__version__ = VERSION
__all__ = [
    "IlpsError", "InputError", "OptionError", "ParseResult", "Pipeline", "RankResult", "Sentence",
    "Shard", "StorageError", "Tree", "adapt", "download", "evaluate", "find", "load", "merge",
    "records", "register_ranker", "reorder", "rewrite", "shards",
]  # fmt: skip

# Each name is imported when it is first used, so that `import ilps` costs nothing.
_MODULES = {
    "corpus.sentence": ["Sentence"],
    "evaluation.experiment": ["evaluate"],
    "evaluation.tidy": ["records"],
    "library.adapting": ["adapt"],
    "models": ["register_ranker"],
    "library.pipeline": ["Pipeline", "load"],
    "merging.reparsing": ["merge"],
    "pipeline.results": ["ParseResult", "RankResult", "Tree"],
    "library.sharding": ["Shard", "shards"],
    "reordering.treebank": ["reorder"],
    "search.streams": ["find", "rewrite"],
    "training.data.download": ["download"],
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"ilps.{module}"), name)
    raise AttributeError(f"module 'ilps' has no attribute {name!r}")
