"""Specialists: a small scorer for each language of the pool, over one shared trunk.

All were tuned from the trunk's own scorer, so the mean of their weights parses like the mean of
their probabilities, and any number of them costs one pass.
"""

from dataclasses import dataclass

import numpy as np
import safetensors.numpy

from ilps.bundle import Bundle
from ilps.features import Batch, Floats, LanguageStatistics
from ilps.features.network import Network
from ilps.parsers.biaffine import BiaffineScores, generalist_inputs

# In answers, it tells a specialist from the source parser of the same treebank.
ID_PREFIX = "specialist:"


class Specialists:
    """A bundle's trunk and scorers: first the trunk's own, then one for each parser of the pool."""

    def __init__(self, bundle: Bundle) -> None:
        self.trunk = Network(bundle.read("trunk.onnx"))
        self.scorer = Network(bundle.read("scorer.onnx"))
        self._arrays = safetensors.numpy.load(bundle.read("specialists.safetensors"))

    def merged(self, weights: Floats) -> "Specialist":
        """One scorer in place of several. `weights` sum to 1."""
        chosen = weights.nonzero()[0]
        mean = {
            name: np.einsum("s,s...->...", weights[chosen], stacked[chosen].astype(np.float32))
            for name, stacked in self._arrays.items()
        }
        return Specialist(self, mean)

    def __getitem__(self, index: int) -> "Specialist":
        return Specialist(
            self, {n: each[index].astype(np.float32) for n, each in self._arrays.items()}
        )


@dataclass(frozen=True, eq=False)
class Specialist:
    """A parser that is the trunk and one scorer's arrays."""

    shared: Specialists
    arrays: dict[str, Floats]

    def score(self, batch: Batch, statistics: LanguageStatistics | None = None) -> BiaffineScores:
        trunk, scorer = self.shared.trunk, self.shared.scorer
        if trunk not in batch.states:
            assert statistics is not None
            (batch.states[trunk],) = trunk(**generalist_inputs(trunk, batch, statistics))
        inputs = self.arrays | {"states": batch.states[trunk]}
        arcs, dependents, governors = scorer(**{name: inputs[name] for name in scorer.inputs})
        labels = self.arrays["label_side"], self.arrays["label_weights"]
        return BiaffineScores(arcs, dependents, governors, *labels)
