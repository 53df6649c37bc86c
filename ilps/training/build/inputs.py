"""The inputs on which scores are calibrated: long and short, as users send them."""

from collections.abc import Iterator

import numpy as np

from ilps.features import Words
from ilps.training.data.treebank import Treebank

_SHORT_INPUTS = (*[1] * 12, 3, 3, 3, 10)  # in sentences


def sample_inputs(whole: Treebank, words: int) -> Iterator[tuple[Treebank, Words]]:
    """Gold trees, each with the words of the input that they come from.

    The first is a sample of about so many `words` from the whole treebank. The others stand alone.
    """
    yield whole.take(whole.words.spread(words)), whole.words
    random, sentences = np.random.default_rng(0), len(whole.words.lengths)
    for size in _SHORT_INPUTS:
        start = int(random.integers(max(1, sentences - size + 1)))
        gold = whole.take(np.arange(start, min(start + size, sentences)))
        yield gold, gold.words
