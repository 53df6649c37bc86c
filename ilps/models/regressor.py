"""Instance-level parser selection (Litschko et al. 2020): every parser's predicted accuracy."""

from collections.abc import Callable

import numpy as np

from ilps.parsers.arrays import Floats
from ilps.parsers.network import Network
from ilps.parsers.words import Words


class AccuracyRegressor:
    def __init__(self, model: bytes, parsers: int) -> None:
        self._network = Network(model)
        self._parsers = parsers

    def __call__(self, words: Words, check: Callable[[], None] = lambda: None) -> Floats:
        """Predicted UAS `[sentence, parser]`. `check` runs between batches, and may raise."""
        accuracy = np.empty((len(words.lengths), self._parsers), np.float32)
        for batch in words.batches():
            check()
            (accuracy[batch.sentences],) = self._network(tags=batch.tag_shares)
        return accuracy
