"""The bundle's tagger, which knows the source languages."""

from collections.abc import Callable

import numpy as np
import safetensors.numpy

from ilps.corpus.inventory import UPOS
from ilps.parsers.arrays import Floats
from ilps.parsers.network import Network
from ilps.parsers.usage import word_types
from ilps.parsers.words import Words
from ilps.tagging.ngrams import look_up, ngram_hashes

_LONG_SLOTS = [0, 4, 5, 9]


class MultilingualTagger:
    def __init__(self, model: bytes, vocabulary: bytes) -> None:
        self._network = Network(model)
        self._ngrams = safetensors.numpy.load(vocabulary)["ngrams"]

    def __call__(self, words: Words, check: Callable[[], None]) -> tuple[Floats, float]:
        """Probabilities `[word, UPOS]`, and how familiar the language looks, from 0 to 1."""
        forms, types = word_types(words.forms)
        hashes = ngram_hashes(forms)
        rows = look_up(self._ngrams, hashes)
        shares = np.empty((len(words), len(UPOS)), np.float32)
        for batch in words.batches():
            check()
            (shares[batch.positions],) = self._network(ngrams=rows[types[batch.positions]])
        # Short n-grams occur in any language by chance; a known language has the long ones too.
        known = (rows[:, _LONG_SLOTS] > 0).sum(1) / (hashes[:, _LONG_SLOTS] > 0).sum(1).clip(1)
        lettered = np.array([any(map(str.isalpha, form)) for form in forms])[types]
        familiar = (known[types] * shares.max(1) ** 4)[lettered]
        return shares, float(familiar.mean()) if len(familiar) else 0.0
