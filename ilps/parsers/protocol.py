"""What a parser must offer to join the pool."""

from typing import Protocol

from ilps.parsers.words import Batch, Floats, Ints


class Scores(Protocol):
    @property
    def arcs(self) -> Floats:
        """Head probabilities `[sentence, dependent, head]`."""

    def labels(self, heads: Ints) -> Floats:
        """Label probabilities `[sentence, word, label]` for the arcs of any tree."""


class Parser(Protocol):
    def score(self, batch: Batch, statistics: Floats | None = None) -> Scores:
        """`statistics` describe the language of the batch, for parsers that use them."""
