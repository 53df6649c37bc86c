"""The rankers side by side, and the evidence about a language that they work from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import safetensors.numpy

from ilps.corpus import Notes
from ilps.models.kl import TrigramDivergence
from ilps.models.regressor import AccuracyRegressor
from ilps.parsers.statistics import language_statistics
from ilps.parsers.words import Floats, Words

# More words than this no longer change a ranking or the statistics.
SAMPLE_WORDS = 10_000


class Models:
    """A bundle's ranking models, each loaded when it is first used."""

    def __init__(self, languages: Sequence[str], read: Callable[[str], bytes]) -> None:
        self.languages = languages
        self._read = read

    @cached_property
    def regressor(self) -> AccuracyRegressor:
        return AccuracyRegressor(self._read("regressor.onnx"), len(self.languages))

    @cached_property
    def divergence(self) -> TrigramDivergence:
        return TrigramDivergence(
            safetensors.numpy.load(self._read("trigrams.safetensors"))["counts"]
        )


class Evidence:
    """What tagged words say of their language. `measured` is each parser's UAS on its trees."""

    def __init__(self, words: Words, models: Models, measured: Floats | None = None) -> None:
        self.size = len(words)
        self.models = models
        self.measured = measured
        self._words = words
        self._sample = words.take(words.spread(SAMPLE_WORDS)) if self.size > SAMPLE_WORDS else words
        self.statistics = language_statistics(self._sample.tags, self._sample.lengths)
        self._kept: dict[str, Floats] = {}

    # Not cached_property: before Python 3.12, that makes all instances wait on one lock.
    def accuracy(self) -> Floats:
        if "accuracy" not in self._kept:
            sample = self._sample
            mean = np.average(self.models.regressor(sample), 0, sample.lengths)
            self._kept["accuracy"] = mean.astype(np.float32)
        return self._kept["accuracy"]

    def divergence(self) -> Floats:
        if "divergence" not in self._kept:
            self._kept["divergence"] = self.models.divergence(self._words)
        return self._kept["divergence"]


@dataclass(frozen=True)
class Ranker:
    """`scores` are shown to users. `merit` is positive, and higher for a better parser."""

    scores: Callable[[Evidence, str | None, Notes], Floats]
    merit: Callable[[Floats], Floats] = lambda scores: scores
    power: int = 1  # a parser's vote is its merit to this power


def _l2v(evidence: Evidence, lang: str | None, notes: Notes) -> Floats:
    from ilps.models.l2v import syntax_similarity

    return syntax_similarity(lang, evidence.models.languages, notes)


def _combined(evidence: Evidence, lang: str | None, notes: Notes) -> Floats:
    """Predicted accuracy, discounted by divergence. Measured accuracy has the larger say."""
    guessed: Floats = evidence.accuracy() * np.exp(-_KL_DISCOUNT * evidence.divergence())
    return guessed if evidence.measured is None else (guessed + 2 * evidence.measured) / 3


_KL_DISCOUNT = np.float32(0.1)

RANKERS = {
    "ilps": Ranker(lambda evidence, lang, notes: evidence.accuracy()),
    "kl": Ranker(
        lambda evidence, lang, notes: evidence.divergence(), lambda kl: 1 / kl.clip(1e-6), power=4
    ),
    "l2v": Ranker(_l2v),
    "ilps+kl": Ranker(_combined),
    "equal": Ranker(lambda evidence, lang, notes: np.ones(len(evidence.models.languages), "f")),
}
PUBLIC_RANKERS = ("ilps", "kl", "l2v")
