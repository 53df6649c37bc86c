"""KLcpos3 (Rosa and Žabokrtský 2015): the divergence of UPOS trigram frequencies."""

import numpy as np

from ilps.corpus.inventory import TAGS
from ilps.parsers.arrays import Floats, Ints
from ilps.parsers.words import Words

_EDGE = len(TAGS)
_SYMBOLS = _EDGE + 1


def trigram_counts(words: Words) -> Ints:
    """One trigram for each word, centred on it, with a symbol for the sentence's edges."""
    tags, starts = words.tags, words.starts
    before, after = np.empty_like(tags), np.empty_like(tags)
    before[1:], after[:-1] = tags[:-1], tags[1:]
    before[starts] = after[starts - 1] = _EDGE
    return np.bincount((before * _SYMBOLS + tags) * _SYMBOLS + after, minlength=_SYMBOLS**3)


class TrigramDivergence:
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
