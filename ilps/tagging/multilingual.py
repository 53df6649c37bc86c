"""The bundle's tagger, which knows the source languages."""

from collections.abc import Callable

import numpy as np
import safetensors.numpy

from ilps.corpus.inventory import UPOS
from ilps.parsers.arrays import Floats
from ilps.parsers.network import Network
from ilps.parsers.words import Words
from ilps.tagging.ngrams import look_up, ngram_hashes, word_types


class MultilingualTagger:
    def __init__(self, model: bytes, vocabulary: bytes) -> None:
        self._network = Network(model)
        self._ngrams = safetensors.numpy.load(vocabulary)["ngrams"]

    def __call__(self, words: Words, check: Callable[[], None]) -> tuple[Floats, float]:
        """Probabilities `[word, UPOS]`, and how familiar the language looks, from 0 to 1."""
        forms, types = word_types(words.forms)
        rows = look_up(self._ngrams, ngram_hashes(forms))
        shares = np.empty((len(words), len(UPOS)), np.float32)
        for batch in words.batches():
            check()
            (shares[batch.positions],) = self._network(ngrams=rows[types[batch.positions]])
        spelt = np.array([any(map(str.isalpha, form)) for form in forms])[types]
        sure = (rows[types, 0] > 0) * shares.max(1)
        return shares, float(sure[spelt].mean()) if spelt.any() else 1.0
