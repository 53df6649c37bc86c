"""What a parser must offer to join the pool."""

from typing import Protocol

from ilps.parsers.arrays import Floats, Ints
from ilps.parsers.portrait import Portrait
from ilps.parsers.words import Batch


class Scores(Protocol):
    @property
    def arcs(self) -> Floats:
        """Head probabilities `[sentence, dependent, head]`."""

    def labels(self, heads: Ints) -> Floats:
        """Label probabilities `[sentence, word, label]` for the arcs of any tree."""


class Parser(Protocol):
    def score(self, batch: Batch, portrait: Portrait | None = None) -> Scores:
        """`portrait` describes the language of the batch, for parsers that use it."""
