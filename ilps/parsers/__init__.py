"""The parser families, one to a file, and what a parser must offer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from ilps.decoding.merging import Scores
from ilps.features import Batch, LanguageStatistics
from ilps.parsers.adapter import TreeAdapter
from ilps.registry import Registry, function_of, summary


class Parser(Protocol):
    """Scores the arcs and labels of sentences."""

    def score(self, batch: Batch, statistics: LanguageStatistics | None = None) -> Scores:
        """`statistics` describe the language of the batch, for parsers that use them."""


@dataclass(frozen=True)
class ParserFamily:
    """A kind of parser. `load` takes the content of a model's file.

    A family is also a method, if it needs no model or the bundle has one that is named after it.
    """

    description: str
    load: Callable[[bytes], Parser]
    needs_model: bool = True


def _adapt(outside: Any) -> ParserFamily:
    """From `parse(sentences)`, or from `load(model)`, which gives such a function."""
    if hasattr(outside, "load"):
        return ParserFamily(summary(outside), lambda model: TreeAdapter(outside.load(model)))
    parser = TreeAdapter(function_of(outside, "parse"))
    return ParserFamily(summary(outside), lambda model: parser, needs_model=False)


_BUILT_IN = {
    "biaffine": "ilps.parsers.biaffine:FAMILY",
}
FAMILIES = Registry("parser family", "ilps.parsers", _adapt, _BUILT_IN)
