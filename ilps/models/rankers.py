"""The rankers side by side, and the evidence about a language that they work from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import safetensors.numpy

from ilps.cached import cached
from ilps.corpus import Notes
from ilps.models.kl import TrigramDivergence
from ilps.models.regressor import AccuracyRegressor
from ilps.parsers.arrays import Floats
from ilps.parsers.portrait import Portrait
from ilps.parsers.words import Words

# More words than this no longer change a ranking.
SAMPLE_WORDS = 10_000


class Models:
    """A bundle's ranking models, each loaded when it is first used."""

    def __init__(self, languages: Sequence[str], read: Callable[[str], bytes]) -> None:
        self.languages = languages
        self._read = read

    @cached
    def regressor(self) -> AccuracyRegressor:
        return AccuracyRegressor(self._read("regressor.onnx"), len(self.languages))

    @cached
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
        self.portrait = Portrait(words)

    @cached
    def accuracy(self) -> Floats:
        sample = self._words.sample(SAMPLE_WORDS)
        mean: Floats = np.einsum(
            "sp,s->p", self.models.regressor(sample), sample.lengths / len(sample)
        )
        return mean.astype(np.float32)

    @cached
    def divergence(self) -> Floats:
        return self.models.divergence(self._words)


@dataclass(frozen=True)
class Ranker:
    """`scores` are shown to users. `merit` is positive, and higher for a better parser."""

    scores: Callable[[Evidence, str | None, Notes], Floats]
    merit: Callable[[Floats], Floats] = lambda scores: scores


def _l2v(evidence: Evidence, lang: str | None, notes: Notes) -> Floats:
    from ilps.models.l2v import syntax_similarity

    return syntax_similarity(lang, evidence.models.languages, notes)


def _combined(evidence: Evidence, lang: str | None, notes: Notes) -> Floats:
    """Predicted accuracy, discounted by divergence. Measured accuracy has the larger say."""
    guessed: Floats = evidence.accuracy * np.exp(-_KL_DISCOUNT * evidence.divergence)
    return guessed if evidence.measured is None else (guessed + 2 * evidence.measured) / 3


_KL_DISCOUNT = np.float32(0.2)

RANKERS = {
    "ilps": Ranker(lambda evidence, lang, notes: evidence.accuracy),
    "kl": Ranker(lambda evidence, lang, notes: evidence.divergence, lambda kl: 1 / kl.clip(1e-6)),
    "l2v": Ranker(_l2v),
    "ilps+kl": Ranker(_combined),
    "equal": Ranker(lambda evidence, lang, notes: np.ones(len(evidence.models.languages), "f")),
}
PUBLIC_RANKERS = ("ilps", "kl", "l2v")
