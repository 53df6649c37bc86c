"""The stored rules, and the network that chooses among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import safetensors.numpy

from ilps.decoding.enhanced.features import OfferFeatures
from ilps.decoding.enhanced.grammar import RULES_SHAPE, BasicTrees, Edges, Offers, Rules, derive
from ilps.features import CancelCheck, Floats, Ints
from ilps.features.network import Network
from ilps.features.regression import logistic, logit

FILE = "enhanced.safetensors"
CALIBRATION_FILE = "enhanced_calibration.json"
_BATCH = 500


@dataclass(frozen=True)
class GraphModel:
    rules: Rules
    network: Network
    calibration: Sequence[float] = ()

    @classmethod
    def load(cls, model: bytes) -> Self:
        arrays = safetensors.numpy.load(model)
        rules = np.unpackbits(arrays["rules"])[: np.prod(RULES_SHAPE)].reshape(RULES_SHAPE)
        return cls(rules > 0, Network(arrays["network"].tobytes()))

    def __call__(self, trees: BasicTrees, check: CancelCheck = lambda: None) -> Edges:
        features = OfferFeatures(trees)

        def scored(offers: Offers) -> Floats:
            check()
            scores: Floats = self.network(cues=features(offers)[None])[0][0]
            return scores

        def choose(offers: Offers) -> tuple[Ints, Floats]:
            batches = (offers[start : start + _BATCH] for start in range(0, len(offers), _BATCH))
            scores = np.concatenate(list(map(scored, batches)))
            scores[~self.rules[trees.rules_of(offers)]] = -np.inf
            return scores.argmax(1), 1 / np.exp(scores - scores.max(1, keepdims=True)).sum(1)

        return derive(trees, self.rules, choose)

    def confidence(self, probability: float) -> float:
        """The chance that an edge is right, which its derivation's probability overstates."""
        if not self.calibration:
            return probability
        return float(logistic(edge_features(np.array([probability])) @ self.calibration)[0])


def edge_features(probabilities: Floats) -> Floats:
    return np.column_stack([logit(probabilities), np.ones(len(probabilities))])


def stored(rules: Rules, network: bytes) -> bytes:
    arrays = {"rules": np.packbits(rules), "network": np.frombuffer(network, np.uint8)}
    return safetensors.numpy.save(arrays)
