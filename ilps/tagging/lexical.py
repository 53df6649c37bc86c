"""The tagger that reads the encoder's states, and how far it is trusted beside the others."""

from dataclasses import dataclass

import numpy as np

from ilps.corpus.inventory import UPOS
from ilps.features import CancelCheck, Floats, Ints, Words
from ilps.features.network import Network
from ilps.features.states import EncodedWords
from ilps.tagging.probabilities import normalized

_FLOOR = 1e-3
# The encoder's share of the say, by its tagger's mean sureness: it is sure of languages it knows.
_SURENESS, _SHARES = (0.55, 0.85), (0.35, 0.9)
_POWER = 1.2
# Of a `TagAdjustment`.
_TRUST, _STATE_SCALE, _DECAY, _RATE, _STEPS = 0.7, 0.15, 1.0, 3.0, 80


class LexicalTagger:
    """A BiLSTM over projected states."""

    FILE = "lexical_tagger.onnx"

    def __init__(self, model: bytes) -> None:
        self._network = Network(model)

    def __call__(self, words: Words, states: Floats, check: CancelCheck = lambda: None) -> Floats:
        """Probabilities `[word, UPOS]`."""
        probabilities = np.empty((len(words), len(UPOS)), np.float32)
        for batch in words.batches():
            check()
            (probabilities[batch.positions],) = self._network(states=states[batch.positions])
        return probabilities


def with_encoder(others: Floats, words: EncodedWords, deference: Floats | float = 0.0) -> Floats:
    """The product of the other taggers' probabilities and the encoder's.

    `deference`, from 0 to 1, is how much of its share the encoder gives up, for each word.
    """
    share = np.interp(words.encoder_tags.max(1).mean(), _SURENESS, _SHARES)
    share = np.reshape(share * (1 - deference), (-1, 1)).astype(np.float32)
    logs = share * np.log(words.encoder_tags + _FLOOR) + (1 - share) * np.log(others + _FLOOR)
    return normalized(np.exp(_POWER * logs))


@dataclass(frozen=True)
class TagAdjustment:
    """What a user's tags teach: a softmax regression on the states and the tagger's guesses."""

    of_states: Floats  # [width, UPOS]
    of_tags: Floats  # [UPOS, UPOS]

    def __call__(self, probabilities: Floats, projected: Floats) -> Floats:
        """`projected` are the words' states times `of_states`."""
        logits = _TRUST * np.log(probabilities + _FLOOR) + probabilities @ self.of_tags + projected
        return normalized(np.exp(logits - logits.max(1, keepdims=True)))

    @classmethod
    def learn(cls, states: Floats, probabilities: Floats, tags: Ints) -> "TagAdjustment":
        """By gradient descent with momentum. Blank tags teach nothing."""
        known = tags < len(UPOS)
        probabilities, targets = probabilities[known], np.eye(len(UPOS), dtype="f")[tags[known]]
        inputs = np.hstack([_STATE_SCALE * states[known], probabilities]).astype(np.float32)
        weights, velocity = np.zeros((2, inputs.shape[1], len(UPOS)), np.float32)
        untaught = cls(weights[: -len(UPOS)], weights[-len(UPOS) :] * 0)
        for _ in range(_STEPS):
            errors = untaught(probabilities, inputs @ weights) - targets
            gradient = (inputs.T @ errors + _DECAY * weights) / (len(inputs) + 10 * _DECAY)
            weights -= _RATE * (velocity := 0.9 * velocity + gradient)
        return cls(_STATE_SCALE * weights[: -len(UPOS)], weights[-len(UPOS) :])
