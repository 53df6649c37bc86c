"""Instance-level parser selection (Litschko et al. 2020): every parser's predicted accuracy."""

import numpy as np

from ilps.bundle import Bundle
from ilps.corpus import Warnings
from ilps.features import CancelCheck, Floats, Words
from ilps.features.network import Network
from ilps.models import Ranker, RankerInput
from ilps.models.kl import divergences

# More words than this no longer change a ranking. The specialists differ too little to need many.
_SAMPLE_WORDS, _SPECIALISTS_SAMPLE_WORDS = 10_000, 500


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


def mean_uas(
    ranker_input: RankerInput, regressor: str = "regressor", words: int = _SAMPLE_WORDS
) -> Floats:
    sample = ranker_input.words.sample(words)
    accuracy = predicted_uas(ranker_input.bundle, sample, regressor=regressor)
    mean: Floats = np.einsum("sp,s->p", accuracy, sample.lengths / len(sample))
    return mean.astype(np.float32)


def _specialists_uas(ranker_input: RankerInput) -> Floats:
    """Relative to the trunk's own scorer, which counts as 1."""
    return 2 * mean_uas(ranker_input, "specialist_regressor", _SPECIALISTS_SAMPLE_WORDS)


def with_kl(discount: float) -> Ranker:
    """The ranker of `auto`, which ranks the specialists where a bundle has them."""

    def score(ranker_input: RankerInput, lang: str | None, warnings: Warnings) -> Floats:
        once, measured = ranker_input.once, ranker_input.measured
        predicted = once(_specialists_uas if ranker_input.bundle.has_specialists else mean_uas)
        guessed: Floats = predicted * np.exp(-np.float32(discount) * once(divergences))
        return guessed if measured is None else (guessed + 2 * measured) / 3

    return Ranker("How auto chooses its own parsers: predicted accuracy, discounted by KL.", score)


RANKER = Ranker(
    "Each parser's predicted UAS.",
    lambda ranker_input, lang, warnings: ranker_input.once(mean_uas),
    power=24,
    by_sentence=lambda given, words, among, check: predicted_uas(given.bundle, words, check),
)
