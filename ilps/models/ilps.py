"""Instance-level parser selection (Litschko et al. 2020): every parser's predicted accuracy."""

import numpy as np

from ilps.bundle import Bundle
from ilps.corpus import Warnings
from ilps.features import CancelCheck, Floats, Words
from ilps.features.network import Network
from ilps.models import Ranker, RankerInput
from ilps.models.kl import divergences

# More words than this no longer change a ranking.
_SAMPLE_WORDS = 10_000


def _regressor(bundle: Bundle, name: str) -> Network:
    return Network(bundle.read(f"{name}.onnx"))


def predicted_uas(
    bundle: Bundle, words: Words, check: CancelCheck = lambda: None, regressor: str = "regressor"
) -> Floats:
    """`[sentence, parser]`, from 0 to 1."""
    network = bundle.load(_regressor, regressor)
    accuracy = np.empty((len(words.lengths), len(bundle.parsers)), np.float32)
    for batch in words.batches():
        check()
        (accuracy[batch.sentences],) = network(tags=batch.tag_probabilities)
    return accuracy


def _mean_uas(given: RankerInput, regressor: str = "regressor") -> Floats:
    sample = given.words.sample(_SAMPLE_WORDS)
    accuracy = predicted_uas(given.bundle, sample, regressor=regressor)
    mean: Floats = np.einsum("sp,s->p", accuracy, sample.lengths / len(sample))
    return mean.astype(np.float32)


def _specialists_uas(given: RankerInput) -> Floats:
    """Relative to the trunk's own scorer, which counts as 1."""
    return 2 * _mean_uas(given, "specialist_regressor")


def with_kl(discount: float) -> Ranker:
    """The ranker of `auto`, which ranks the specialists where a bundle has them."""

    def score(given: RankerInput, lang: str | None, warnings: Warnings) -> Floats:
        predicted = given.once(_specialists_uas if given.bundle.has_specialists else _mean_uas)
        guessed: Floats = predicted * np.exp(-np.float32(discount) * given.once(divergences))
        return guessed if given.measured is None else (guessed + 2 * given.measured) / 3

    return Ranker("Predicted UAS, discounted by KL. Measured UAS weighs more.", score)


RANKER = Ranker(
    "Each parser's predicted UAS.",
    lambda given, lang, warnings: given.once(_mean_uas),
    power=24,
    by_sentence=predicted_uas,
)
