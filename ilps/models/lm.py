"""The input's perplexity under a Kneser-Ney model of each source's UPOS tags."""

import numpy as np
import safetensors.numpy

from ilps.bundle import Bundle
from ilps.features import CancelCheck, Floats, Ints, Words
from ilps.models import Ranker, RankerInput
from ilps.models.kneser_ney import Doubles, KneserNey, log_probabilities


def _load(bundle: Bundle) -> Doubles:
    """`[u, v, w, parser]`, from the counts that every bundle holds for KL."""
    counts = safetensors.numpy.load(bundle.read("trigrams.safetensors"))["counts"]
    return np.stack([KneserNey(source).trigrams for source in counts], -1)


def _of_sentences(
    ranker_input: RankerInput, words: Words, among: Ints, check: CancelCheck
) -> Floats:
    """`[sentence, parser]`. A sentence's end counts as a word."""
    scores = log_probabilities(ranker_input.bundle.load(_load), words)
    perplexities: Floats = np.exp(-scores / (words.lengths[:, None] + 1)).astype(np.float32)
    return perplexities


def _of_input(ranker_input: RankerInput) -> Floats:
    words = ranker_input.words
    scores = log_probabilities(ranker_input.bundle.load(_load), words).sum(0)
    perplexities: Floats = np.exp(-scores / (len(words) + len(words.lengths))).astype(np.float32)
    return perplexities


RANKER = Ranker(
    "The perplexity of the input's tags under each treebank's trigram model.",
    lambda ranker_input, lang, warnings: ranker_input.once(_of_input),
    to_weight=lambda perplexities: 1 / perplexities,
    power=4,
    higher_is_better=False,
    by_sentence=_of_sentences,
    # One sentence's tags say too little: see docs/results/families.md.
    selects_by_sentence=False,
)
