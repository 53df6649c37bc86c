"""KLcpos3 (Rosa and Žabokrtský 2015): the divergence of UPOS trigram frequencies."""

import numpy as np
import safetensors.numpy

from ilps.bundle import Bundle
from ilps.features import Floats, Ints, Words
from ilps.features.words import SYMBOLS
from ilps.models import Ranker, RankerInput


def trigram_counts(words: Words) -> Ints:
    """One trigram for each word, centred on it, with a symbol for the sentence's edges."""
    before, tags, after = words.tag_trigrams()
    return np.bincount((before * SYMBOLS + tags) * SYMBOLS + after, minlength=SYMBOLS**3)


class TrigramDivergence:
    """The trigram counts of the sources, ready to be compared with an input's."""

    def __init__(self, source_counts: Ints) -> None:
        self._counts = np.ascontiguousarray(source_counts.T)
        self._totals = source_counts.sum(1)

    def __call__(self, words: Words) -> Floats:
        """KL(input ‖ source) for each source. A trigram that a source lacks counts once."""
        counts = trigram_counts(words)
        present = (counts > 0).nonzero()[0]
        target = counts[present, None] / len(words)
        seen = self._counts[present]
        source = np.maximum(seen, 1) / (self._totals + (seen == 0).sum(0))
        divergences: Floats = (target * np.log(target / source)).sum(0).astype(np.float32)
        return divergences


def _load(bundle: Bundle) -> TrigramDivergence:
    return TrigramDivergence(safetensors.numpy.load(bundle.read("trigrams.safetensors"))["counts"])


def divergences(ranker_input: RankerInput) -> Floats:
    return ranker_input.bundle.load(_load)(ranker_input.words)


RANKER = Ranker(
    "How far each treebank's tag trigrams diverge from the input's.",
    lambda ranker_input, lang, warnings: ranker_input.once(divergences),
    to_weight=lambda kl: 1 / kl.clip(1e-6),
    power=4,
    higher_is_better=False,
)
