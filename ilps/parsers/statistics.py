"""What a language looks like from its tags alone (after Wang and Eisner, TACL 2018)."""

import numpy as np

from ilps.corpus.inventory import TAGS
from ilps.parsers.arrays import Floats, Ints

_EDGE = len(TAGS)
_SYMBOLS = _EDGE + 1
_WINDOWS = (1, 3, 8)
_PAIRS = np.triu_indices(_SYMBOLS, 1)
STATISTICS_WIDTH = 2 + 2 * _SYMBOLS + _SYMBOLS**2 + len(_WINDOWS) * len(_PAIRS[0])


def language_statistics(tags: Ints, lengths: Ints) -> Floats:
    """Tag frequencies and places, bigram log-odds, and which tag of each pair comes first.

    Counts are smoothed towards zero, so a short input says little rather than something wrong.
    """
    # Each sentence stands between two edge symbols of its own.
    sizes = lengths + 2
    sentence = np.repeat(np.arange(len(sizes)), sizes)
    symbols = np.full(len(sentence), _EDGE)
    symbols[np.arange(len(tags)) + 2 * np.repeat(np.arange(len(sizes)), lengths) + 1] = tags
    place = (np.arange(len(symbols)) - (np.cumsum(sizes) - sizes)[sentence]) / (sizes - 1)[sentence]

    counts = np.bincount(symbols, minlength=_SYMBOLS)
    parts = [
        np.array([np.log(min(len(tags), 3000)) / 4 - 1, np.log(lengths.mean()) - 2.5]),
        3 * np.sqrt(counts / len(symbols)),
        6 * np.bincount(symbols, place - 0.5, _SYMBOLS) / (counts + 3),
    ]
    pairs = np.zeros((_SYMBOLS, _SYMBOLS))
    for gap in range(1, max(_WINDOWS) + 1):
        codes = (symbols[:-gap] * _SYMBOLS + symbols[gap:])[sentence[:-gap] == sentence[gap:]]
        pairs += np.bincount(codes, minlength=_SYMBOLS**2).reshape(pairs.shape)
        if gap not in _WINDOWS:
            continue
        # Smoothing grows with the input, so that pairs too rare to matter stay near zero.
        prior = 1 + pairs.sum() / 2000
        if gap == 1:
            expected = np.outer(pairs.sum(1), pairs.sum(0)) / pairs.sum()
            parts.append(np.log((pairs + prior) / (expected + prior)).ravel() / 2)
        parts.append(((pairs - pairs.T) / (pairs + pairs.T + 2 * prior))[_PAIRS])
    return np.concatenate(parts).astype(np.float32)
