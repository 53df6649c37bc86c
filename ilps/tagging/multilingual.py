"""The bundle's tagger, which knows the source languages."""

import numpy as np
import safetensors.numpy

from ilps.bundle import Bundle
from ilps.corpus.inventory import UPOS
from ilps.features import Check, Floats, Words
from ilps.features.network import Network
from ilps.features.spelling import look_up, ngram_hashes, word_types

_LONG_SLOTS = [0, 4, 5, 9]


class MultilingualTagger:
    """A BiLSTM over character n-grams."""

    def __init__(self, bundle: Bundle) -> None:
        self._network = Network(bundle.read("tagger.onnx"))
        self._ngrams = safetensors.numpy.load(bundle.read("tagger.safetensors"))["ngrams"]

    def __call__(self, words: Words, check: Check) -> tuple[Floats, float]:
        """Probabilities `[word, UPOS]`, and how familiar the language looks, from 0 to 1."""
        forms, types = word_types(words.forms)
        hashes = ngram_hashes(forms)
        rows = look_up(self._ngrams, hashes)
        probabilities = np.empty((len(words), len(UPOS)), np.float32)
        for batch in words.batches():
            check()
            (probabilities[batch.positions],) = self._network(ngrams=rows[types[batch.positions]])
        # Short n-grams occur in any language by chance; a known language has the long ones too.
        known = (rows[:, _LONG_SLOTS] > 0).sum(1) / (hashes[:, _LONG_SLOTS] > 0).sum(1).clip(1)
        lettered = np.array([any(map(str.isalpha, form)) for form in forms])[types]
        familiar = (known[types] * probabilities.max(1) ** 4)[lettered]
        return probabilities, float(familiar.mean()) if len(familiar) else 0.0
