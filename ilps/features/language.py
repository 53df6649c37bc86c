"""What a language looks like from its tags alone (after Wang and Eisner, TACL 2018)."""

import math
from functools import cached_property

import numpy as np

from ilps.compiled import Kernel
from ilps.features.arrays import Floats, Ints
from ilps.features.contexts import WordContexts
from ilps.features.words import EDGE, SYMBOLS, Batch, Words

_SAMPLE_WORDS = 20_000
_WINDOWS = (1, 3, 8)
_BIGRAMS_AT = 2 + 2 * SYMBOLS
_ORDERS_AT = _BIGRAMS_AT + SYMBOLS**2
STATISTICS_WIDTH = _ORDERS_AT + len(_WINDOWS) * math.comb(SYMBOLS, 2)


def tag_statistics(tags: Ints, lengths: Ints) -> Floats:
    """Tag frequencies and places, bigram log-odds, and which tag of each pair comes first.

    Counts are smoothed towards zero, so a short input says little rather than something wrong.
    """
    statistics = np.empty(STATISTICS_WIDTH, np.float32)
    counts, leanings = np.zeros(SYMBOLS), np.zeros(SYMBOLS)
    pairs = np.zeros((len(_WINDOWS), SYMBOLS, SYMBOLS))
    _COUNT.for_work(40 * len(tags))(tags, lengths, counts, leanings, pairs)
    _DESCRIBE.for_work(5 * STATISTICS_WIDTH)(counts, leanings, pairs, statistics)
    return statistics


def _count(tags: Ints, lengths: Ints, counts: Floats, leanings: Floats, pairs: Floats) -> None:
    """Each sentence stands between two edge symbols of its own."""
    start = 0
    for length in lengths:
        counts[EDGE] += 2
        for place in range(length + 1):
            first = tags[start + place - 1] if place else EDGE
            if place:
                counts[first] += 1
                leanings[first] += place / (length + 1) - 0.5
            for later in range(place + 1, min(place + _WINDOWS[-1], length + 1) + 1):
                second = tags[start + later - 1] if later <= length else EDGE
                for window, size in enumerate(_WINDOWS):
                    if later - place <= size:
                        pairs[window, first, second] += 1
        start += length


def _describe(counts: Floats, leanings: Floats, pairs: Floats, statistics: Floats) -> None:
    symbols = counts.sum()
    words, sentences = symbols - counts[EDGE], counts[EDGE] / 2
    statistics[0] = math.log(min(words, 3000.0)) / 4 - 1
    statistics[1] = math.log(words / sentences) - 2.5
    for symbol in range(SYMBOLS):
        statistics[2 + symbol] = 3 * math.sqrt(counts[symbol] / symbols)
        statistics[2 + SYMBOLS + symbol] = 6 * leanings[symbol] / (counts[symbol] + 3)

    counts[EDGE] = sentences  # each symbol starts as many bigrams as it ends
    at = _ORDERS_AT
    for window in range(len(_WINDOWS)):
        # Smoothing grows with the input, so that pairs too rare to matter stay near zero.
        total = pairs[window].sum()
        prior = 1 + total / 2000
        for first in range(SYMBOLS):
            for second in range(SYMBOLS):
                ahead, behind = pairs[window, first, second], pairs[window, second, first]
                if window == 0:
                    odds = (ahead + prior) / (counts[first] * counts[second] / total + prior)
                    statistics[_BIGRAMS_AT + first * SYMBOLS + second] = math.log(odds) / 2
                if first < second:
                    statistics[at] = (ahead - behind) / (ahead + behind + 2 * prior)
                    at += 1


_COUNT, _DESCRIBE = Kernel(_count), Kernel(_describe)


class LanguageStatistics:
    """What a generalist is told about the language that it parses."""

    def __init__(self, words: Words) -> None:
        self._words = words

    @cached_property
    def _sample(self) -> Words:
        return self._words.sample(_SAMPLE_WORDS)

    @cached_property
    def vector(self) -> Floats:
        return tag_statistics(self._sample.tags, self._sample.lengths)

    @cached_property
    def _contexts(self) -> WordContexts:
        return WordContexts(self._sample.spelt, self._sample.tags, self._sample.lengths)

    def features(self, batch: Batch) -> Floats:
        """The batch's features, followed by the contexts of its words."""
        at = batch.positions.ravel()
        starts = np.arange(0, len(at), batch.length)
        contexts = self._contexts(batch.words.spelt[at], batch.tags.ravel(), starts)
        return np.concatenate([batch.features, contexts.reshape(len(batch), batch.length, -1)], 2)
