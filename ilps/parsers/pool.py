"""The parsers of a bundle, and their opinions of one batch."""

import threading
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from ilps.parsers.arrays import Floats
from ilps.parsers.neural import NeuralParser
from ilps.parsers.portrait import Portrait
from ilps.parsers.protocol import Parser
from ilps.parsers.reparse import Opinion
from ilps.parsers.words import Batch


class Pool:
    """`ids` are the source parsers. Each network is loaded when it is first used."""

    def __init__(self, ids: Sequence[str], read: Callable[[str], bytes]) -> None:
        self.ids = ids
        self._read = read
        self._loaded: dict[str, Parser] = {}
        self._lock = threading.Lock()

    def __getitem__(self, name: str) -> Parser:
        with self._lock:
            if name not in self._loaded:
                folder = "parsers/" if name in self.ids else ""
                self._loaded[name] = NeuralParser(self._read(f"{folder}{name}.onnx"))
            return self._loaded[name]


class Panel:
    """Asks parsers about a batch. Methods that share a panel never ask one parser twice."""

    def __init__(
        self,
        batch: Batch,
        pool: Pool,
        portrait: Portrait,
        own: Mapping[str, Parser] | None = None,
        *,
        shared: bool = False,
    ) -> None:
        self.batch = batch
        self._pool, self._portrait, self._own, self._shared = pool, portrait, own or {}, shared
        self._opinions: dict[str, Opinion] = {}

    def ask(self, name: str, weights: Floats | None = None) -> Opinion:
        """An opinion of at least the sentences that have a weight."""
        if name not in self._opinions:
            parser = self._own.get(name) or self._pool[name]
            if self._shared or weights is None or weights.all():
                whole = parser.score(self.batch, self._portrait)
                self._opinions[name] = Opinion(whole, slice(None))
            else:
                rows = np.flatnonzero(weights)
                return Opinion(parser.score(self.batch.take(rows), self._portrait), rows)
        return self._opinions[name]
