"""The bundle's models for translations."""

import json

import numpy as np

from ilps.bundle import Bundle
from ilps.features import CancelCheck, Floats, Words
from ilps.features.network import Network
from ilps.features.regression import logistic
from ilps.tagging.guess import in_batches
from ilps.translations.belonging import belonging_features
from ilps.translations.counts import Counts
from ilps.translations.pairs import Pairs

# A translation is not used below the first probability of belonging, and fully from the second.
_DOUBTED, _BELIEVED = 0.25, 0.8


class TranslationModels:
    """A BiLSTM over the projected tags, and a regression on whether a translation belongs."""

    FILES = ("translation_tagger.onnx", "translation_belonging.json")

    def __init__(self, bundle: Bundle) -> None:
        network, belonging = map(bundle.read, self.FILES)
        self._network, self._belonging = Network(network), np.array(json.loads(belonging), "f")

    def belonging(self, pairs: Pairs, counts: Counts) -> Floats:
        """How far each sentence's translation is to be used, from 0 to 1."""
        probabilities = logistic((belonging_features(pairs, counts) @ self._belonging).clip(-30))
        shares = np.interp(probabilities, [_DOUBTED, _BELIEVED], [0, 1])
        belonging: Floats = (shares * pairs.is_translated).astype(np.float32)
        return belonging

    def tags(self, words: Words, features: Floats, check: CancelCheck) -> Floats:
        """Probabilities `[word, UPOS]`."""
        return in_batches(words, check, lambda at: self._network(cues=features[at]))
