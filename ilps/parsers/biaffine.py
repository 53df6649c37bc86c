"""The biaffine parsers, as exported for ONNX Runtime."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ilps.features import Batch, Floats, Ints, LanguageStatistics
from ilps.features.columns import FEATURES
from ilps.features.network import Network
from ilps.parsers import ParserFamily


@dataclass(frozen=True)
class BiaffineScores:
    """A network's outputs. Labels are scored after decoding: n arcs rather than n²."""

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
        sides = np.array([np.zeros_like(self.side), self.side])
        hidden += sides.take((chosen < np.arange(length)).ravel(), 0)
        # With labels on the first axis, numpy reduces over them several times faster.
        probabilities = self.weights.T @ np.maximum(hidden, 0, out=hidden).T
        probabilities -= probabilities.max(0)
        np.exp(probabilities, out=probabilities)
        probabilities /= probabilities.sum(0)
        labels: Floats = probabilities.T.reshape(count, length, -1)
        return labels


def generalist_inputs(
    network: Network, batch: Batch, statistics: LanguageStatistics
) -> dict[str, Floats]:
    reads_contexts = network.inputs["features"] > len(FEATURES)
    features = statistics.features(batch) if reads_contexts else batch.features
    return {"features": features, "statistics": statistics.vector[None]}


class BiaffineParser:
    """A source parser or a generalist. `inputs` give any further inputs of its network, by name."""

    def __init__(self, model: bytes, **inputs: Callable[[Batch], Floats | Ints]) -> None:
        self._network, self._inputs = Network(model), inputs

    def score(self, batch: Batch, statistics: LanguageStatistics | None = None) -> BiaffineScores:
        if "statistics" not in self._network.inputs:
            return BiaffineScores(*self._network(features=batch.tag_probabilities))
        assert statistics is not None
        inputs = generalist_inputs(self._network, batch, statistics)
        further = {name: of(batch) for name, of in self._inputs.items()}
        return BiaffineScores(*self._network(**inputs, **further))


FAMILY = ParserFamily("A biaffine parser over BiLSTM layers.", BiaffineParser)
