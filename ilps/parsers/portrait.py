"""What a generalist is told about the language that it parses."""

import numpy as np

from ilps.cached import cached
from ilps.parsers.arrays import Floats
from ilps.parsers.statistics import language_statistics
from ilps.parsers.usage import Usage
from ilps.parsers.words import Batch, Words

_WORDS = 20_000


class Portrait:
    def __init__(self, words: Words) -> None:
        self._words = words

    @cached
    def _sample(self) -> Words:
        return self._words.sample(_WORDS)

    @cached
    def statistics(self) -> Floats:
        return language_statistics(self._sample.tags, self._sample.lengths)

    @cached
    def _usage(self) -> Usage:
        return Usage(self._sample.spelt, self._sample.tags, self._sample.lengths)

    def features(self, batch: Batch) -> Floats:
        """The batch's features, followed by the usage of its words."""
        at = batch.positions.ravel()
        starts = np.arange(0, len(at), batch.length)
        usage = self._usage(batch.words.spelt[at], batch.tags.ravel(), starts)
        return np.concatenate([batch.features, usage.reshape(len(batch), batch.length, -1)], 2)
