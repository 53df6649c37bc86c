"""The n-gram tagger, which knows the source languages by their spelling."""

from collections.abc import Sequence

import numpy as np
import safetensors.numpy

from ilps.features import CancelCheck, Floats, Ints, Words
from ilps.features.network import Network
from ilps.features.spelling import has_letter, look_up, ngram_hashes
from ilps.tagging.guess import NgramGuess, in_batches

_LONG_SLOTS = [0, 4, 5, 9]


class MultilingualTagger:
    """A BiLSTM over character n-grams."""

    FILES = ("tagger.onnx", "tagger.safetensors")

    def __init__(self, model: bytes, vocabulary: bytes) -> None:
        self._network = Network(model)
        self._ngrams = safetensors.numpy.load(vocabulary)["ngrams"]

    def __call__(self, words: Words, check: CancelCheck = lambda: None) -> NgramGuess:
        forms, types = words.types
        hashes = ngram_hashes(forms)
        rows = look_up(self._ngrams, hashes)
        probabilities = self.in_context(rows[types], words, check)
        # Short n-grams occur in any language by chance; a known language has the long ones too.
        long = (rows[:, _LONG_SLOTS] > 0).sum(1) / (hashes[:, _LONG_SLOTS] > 0).sum(1).clip(1)
        lettered = np.array(list(map(has_letter, forms)))[types]
        familiar = (long[types] * probabilities.max(1) ** 4)[lettered]
        known = np.column_stack([rows[:, 0] > 0, long]).astype(np.float32)[types]
        return NgramGuess(probabilities, known, float(familiar.mean()) if len(familiar) else 0.0)

    def rows(self, forms: Sequence[str]) -> Ints:
        """`[word, slot]`: the n-grams' numbers. The first is the whole word's, or 0 if unknown."""
        return look_up(self._ngrams, ngram_hashes(forms))

    def in_context(self, rows: Ints, words: Words, check: CancelCheck) -> Floats:
        """Probabilities `[word, UPOS]`, for n-grams in sentences as long as those of `words`."""
        return in_batches(words, check, lambda at: self._network(ngrams=rows[at]))
