"""The tagger that reads the encoder's states, and how far it is trusted beside the others."""

from dataclasses import dataclass

import numpy as np

from ilps.corpus.inventory import UPOS
from ilps.features import CancelCheck, Floats, Ints, Words
from ilps.features.network import Network
from ilps.features.regression import Schedule, fit, normalized, softmax
from ilps.features.states import EncoderStates
from ilps.tagging.guess import Guess, Tagger, in_batches

_FLOOR = 1e-3
# The encoder's weight, by its tagger's mean confidence, which is high in languages that it knows.
_CONFIDENCES, _WEIGHTS = (0.55, 0.85), (0.35, 0.9)
_POWER = 1.2
# How much of its weight the encoder gives up: to a gloss, and to the n-gram tagger by the
# language's familiarity.
_GLOSS_DISCOUNT, _FAMILIARITY_DISCOUNT = 0.4, ((0.4, 0.65), (0, 0.4))
# Of a `TagAdjustment`.
_TRUST, _STATE_SCALE = 0.7, 0.15
_SCHEDULE, _STEPS = Schedule(rate=0.05, damping=10, l2=1, momentum=0.8), 60


class LexicalTagger:
    """A BiLSTM over projected states."""

    FILE = "lexical_tagger.onnx"

    def __init__(self, model: bytes) -> None:
        self._network = Network(model)

    def __call__(self, words: Words, states: Floats, check: CancelCheck = lambda: None) -> Floats:
        """Probabilities `[word, UPOS]`."""
        return in_batches(words, check, lambda at: self._network(states=states[at]))


def weighted_product(others: Floats, encoder: Floats, discount: Floats | float = 0.0) -> Floats:
    """Of two taggers' probabilities. `discount`, from 0 to 1, lowers the encoder's weight."""
    weight = np.interp(encoder.max(1).mean(), _CONFIDENCES, _WEIGHTS)
    weight = np.reshape(weight * (1 - discount), (-1, 1)).astype(np.float32)
    logs = weight * np.log(encoder + _FLOOR) + (1 - weight) * np.log(others + _FLOOR)
    return normalized(np.exp(_POWER * logs))


def _revise(guess: Guess) -> Floats:
    familiar = np.interp(guess.ngram.familiarity, *_FAMILIARITY_DISCOUNT)
    discount = np.maximum(_GLOSS_DISCOUNT * guess.glossed, familiar)
    return weighted_product(guess.probabilities, guess.words.layer(EncoderStates).tags, discount)


ENCODER_TAGGER = Tagger(_revise, reads=(EncoderStates,))


@dataclass(frozen=True)
class TagAdjustment:
    """What a user's tags teach: a softmax regression on the states and the tagger's guesses."""

    of_states: Floats  # [width, UPOS]
    of_tags: Floats  # [UPOS, UPOS]

    def __call__(self, probabilities: Floats, projected: Floats) -> Floats:
        """`projected` are the words' states times `of_states`."""
        prior = _TRUST * np.log(probabilities + _FLOOR)
        return softmax(prior + probabilities @ self.of_tags + projected)

    @classmethod
    def learn(cls, states: Floats, probabilities: Floats, tags: Ints) -> "TagAdjustment":
        """Blank tags teach nothing."""
        known = tags < len(UPOS)
        probabilities, targets = probabilities[known], np.eye(len(UPOS), dtype="f")[tags[known]]
        inputs = np.hstack([_STATE_SCALE * states[known], probabilities]).astype(np.float32)
        weights = fit(inputs, _TRUST * np.log(probabilities + _FLOOR), targets, _SCHEDULE, _STEPS)
        return cls(_STATE_SCALE * weights[: -len(UPOS)], weights[-len(UPOS) :])
