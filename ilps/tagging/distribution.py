"""The distribution tagger, for languages that the n-gram tagger does not know."""

import numpy as np

from ilps.features import CancelCheck, Floats, Ints, Words
from ilps.features.distribution import GUESS_FEATURES, OWN_MEANS, Distribution
from ilps.features.network import Network
from ilps.features.regression import normalized, ridge, softmax
from ilps.tagging.guess import Guess, NgramGuess, Tagger, agree_across_uses, in_batches, load_tagger

# It learns from texts of at most this size, so a longer one is tagged in parts.
TEXT_WORDS = 10_000
# Real languages share more spelling than disguised ones do, so the n-gram tagger's guess counts
# again, to this power.
_EXTRA_TRUST = 0.15
# An input of more words than this is worth hurrying, so the first of the network's two passes
# sees only a sample of each text.
_LONG_INPUT, _SAMPLE_WORDS = 25_000, 1_000
_L2, _FLOOR = 3, 0.01
# A regression is less confident than what it imitates, which would lower the predicted accuracy.
_SHARPENING = 1.4


class DistributionTagger:
    """A BiLSTM that corrects the n-gram tagger by how words are distributed in the input.

    It has learnt how far to trust that tagger from source languages in disguised spellings.
    """

    FILES = ("distribution_tagger.onnx",)

    def __init__(self, model: bytes) -> None:
        self._network = Network(model)

    def __call__(
        self, words: Words, guess: NgramGuess, is_source: bool | None, check: CancelCheck
    ) -> Floats:
        """Probabilities `[word, UPOS]`. `is_source` is None unless the language was named."""
        probabilities = np.empty_like(guess.probabilities)
        trust, count = trust_features(guess, is_source), len(words.lengths)
        first_pass = self._tag if len(words) <= _LONG_INPUT else self._estimate
        for sentences in np.array_split(np.arange(count), min(count, len(words) // TEXT_WORDS + 1)):
            part, at = words.take(sentences), words.positions(sentences)
            text, known = Distribution(part), guess.known[at]
            features = text.features(guess.probabilities[at], known, trust)
            first = first_pass(part, text.types, *features, check)
            # Better tags give better features: a second pass adds a point on unseen languages.
            features = text.features(agree_across_uses(first, part), known, trust)
            probabilities[at] = np.sqrt(first * self._tag(part, text.types, *features, check))
        return normalized(probabilities * (guess.probabilities + 1e-3) ** _EXTRA_TRUST)

    def _tag(
        self, words: Words, types: Ints, of_words: Floats, of_types: Floats, check: CancelCheck
    ) -> Floats:
        def tag(at: Ints) -> list[Floats]:
            return self._network(cues=np.concatenate([of_words[at], of_types[types[at]]], 2))

        return in_batches(words, check, tag)

    def _estimate(
        self, words: Words, types: Ints, of_words: Floats, of_types: Floats, check: CancelCheck
    ) -> Floats:
        """What `_tag` would give, from a linear regression on its answers for a sample."""
        sentences = words.spread(_SAMPLE_WORDS)
        at = words.positions(sentences)
        found = self._tag(words.take(sentences), types[at], of_words[at], of_types, check)
        logs = np.log(of_words[:, GUESS_FEATURES] + _FLOOR) / 3
        bias = np.ones((len(words), 1), np.float32)
        inputs = np.hstack([of_words, of_types[types, OWN_MEANS], logs, bias])
        weights = ridge(inputs[at], np.log(found + _FLOOR), _L2)
        return softmax(inputs @ weights * _SHARPENING)


def _revise(guess: Guess) -> Floats:
    if tagger := load_tagger(guess.bundle, DistributionTagger):
        return tagger(guess.words, guess.ngram, guess.is_source, guess.check)
    return guess.probabilities


DISTRIBUTION_TAGGER = Tagger(_revise)


def trust_features(guess: NgramGuess, is_source: bool | None) -> list[float]:
    """What says how far the n-gram tagger can be trusted for a whole text."""
    return [2 * guess.familiarity - 0.7, source_feature(is_source)]


def source_feature(is_source: bool | None) -> int:
    """1 for a language that is said to be a source, -1 for any other, and 0 if none is named."""
    return 0 if is_source is None else 2 * is_source - 1
