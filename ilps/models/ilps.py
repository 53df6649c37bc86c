"""Instance-level parser selection (Litschko et al. 2020): every parser's predicted accuracy."""

import numpy as np

from ilps.bundle import Bundle
from ilps.corpus import Warnings
from ilps.features import Check, Floats, Words
from ilps.features.network import Network
from ilps.models import Ranker, RankerInput
from ilps.models.kl import divergences

# More words than this no longer change a ranking.
_SAMPLE_WORDS = 10_000
_KL_DISCOUNT = np.float32(0.2)


def _regressor(bundle: Bundle) -> Network:
    return Network(bundle.read("regressor.onnx"))


def predicted_uas(bundle: Bundle, words: Words, check: Check = lambda: None) -> Floats:
    """`[sentence, parser]`, from 0 to 1."""
    accuracy = np.empty((len(words.lengths), len(bundle.parsers)), np.float32)
    for batch in words.batches():
        check()
        (accuracy[batch.sentences],) = bundle.load(_regressor)(tags=batch.tag_probabilities)
    return accuracy


def _mean_uas(given: RankerInput) -> Floats:
    sample = given.words.sample(_SAMPLE_WORDS)
    accuracy = predicted_uas(given.bundle, sample)
    mean: Floats = np.einsum("sp,s->p", accuracy, sample.lengths / len(sample))
    return mean.astype(np.float32)


def _discounted(given: RankerInput, lang: str | None, warnings: Warnings) -> Floats:
    guessed: Floats = given.once(_mean_uas) * np.exp(-_KL_DISCOUNT * given.once(divergences))
    return guessed if given.measured is None else (guessed + 2 * given.measured) / 3


RANKER = Ranker(
    "Each parser's predicted UAS.",
    lambda given, lang, warnings: given.once(_mean_uas),
    power=24,
    by_sentence=predicted_uas,
)
WITH_KL = Ranker("Predicted UAS, discounted by KL. Measured UAS weighs more.", _discounted)
