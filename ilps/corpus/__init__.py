"""Sentences, and the readers and writer that every front end shares. Knows no model."""

from importlib import import_module
from typing import TYPE_CHECKING

from ilps.corpus.atomic import atomic_write
from ilps.corpus.notes import Notes
from ilps.corpus.options import FORMATS, ReadOptions
from ilps.corpus.reader import read, read_parts
from ilps.corpus.sentence import Sentence
from ilps.corpus.writer import write

__all__ = [
    "FORMATS",
    "Notes",
    "ReadOptions",
    "Sentence",
    "atomic_write",
    "from_values",
    "gold_heads",
    "read",
    "read_parts",
    "read_tag_map",
    "read_word_list",
    "to_tokenlist",
    "write",
]

# What parsing a CoNLL-U file does not need is imported on first use.
if TYPE_CHECKING:
    from ilps.corpus.gold import gold_heads
    from ilps.corpus.lists import read_tag_map, read_word_list
    from ilps.corpus.tokenlist import to_tokenlist
    from ilps.corpus.values import from_values
else:
    _MODULES = {
        "from_values": "values",
        "gold_heads": "gold",
        "read_tag_map": "lists",
        "read_word_list": "lists",
        "to_tokenlist": "tokenlist",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
