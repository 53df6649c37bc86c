"""The biaffine parsers, as exported for ONNX Runtime."""

from dataclasses import dataclass

import numpy as np

from ilps.parsers.arrays import Floats, Ints
from ilps.parsers.features import FEATURES
from ilps.parsers.lexicon import Lexicon
from ilps.parsers.network import Network
from ilps.parsers.portrait import Portrait
from ilps.parsers.words import Batch


@dataclass(frozen=True)
class NeuralScores:
    """Labels are scored after decoding: n arcs rather than n²."""

    arcs: Floats
    dependents: Floats
    governors: Floats
    side: Floats
    weights: Floats

    def labels(self, heads: Ints) -> Floats:
        count, length = heads.shape
        chosen = np.maximum(heads - 1, 0)
        rows = chosen + length * np.arange(count)[:, None]
        hidden = self.governors.reshape(count * length, -1).take(rows.ravel(), 0)
        hidden += self.dependents.reshape(hidden.shape)
        hidden[(chosen < np.arange(length)).ravel()] += self.side
        # With labels on the first axis, numpy reduces over them several times faster.
        shares = self.weights.T @ np.maximum(hidden, 0, out=hidden).T
        shares -= shares.max(0)
        np.exp(shares, out=shares)
        shares /= shares.sum(0)
        labels: Floats = shares.T.reshape(count, length, -1)
        return labels


class NeuralParser:
    def __init__(self, model: bytes, lexicon: Lexicon | None = None) -> None:
        self._network = Network(model)
        self._lexicon = lexicon

    def score(self, batch: Batch, portrait: Portrait | None = None) -> NeuralScores:
        if "statistics" not in self._network.inputs:
            return NeuralScores(*self._network(features=batch.tag_shares))
        assert portrait is not None
        reads_usage = self._network.inputs["features"] > len(FEATURES)
        inputs = {
            "features": portrait.features(batch) if reads_usage else batch.features,
            "statistics": portrait.statistics[None],
        }
        lexical = {"lexical": self._lexicon.encode(batch)} if self._lexicon else {}
        return NeuralScores(*self._network(**inputs, **lexical))
