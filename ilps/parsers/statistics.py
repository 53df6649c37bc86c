"""What a language looks like from its tags alone (after Wang and Eisner, TACL 2018)."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ilps.corpus.inventory import TAGS
from ilps.parsers.arrays import Floats, Ints

_EDGE = len(TAGS)
_SYMBOLS = _EDGE + 1
_VOID = _SYMBOLS  # fills the gaps between sentences, and is not counted
_WINDOWS = (1, 3, 8)
_GAPS = np.arange(1, _WINDOWS[-1] + 1)[:, None]
# Pairs are counted in one table for each window, where the narrowest that holds them has them.
_TABLES = np.searchsorted(_WINDOWS, _GAPS) * (_VOID + 1) ** 2
_FIRST, _SECOND = np.triu_indices(_SYMBOLS, 1)
_IN_ORDER, _REVERSED = _FIRST * _SYMBOLS + _SECOND, _SECOND * _SYMBOLS + _FIRST
STATISTICS_WIDTH = 2 + 2 * _SYMBOLS + _SYMBOLS**2 + len(_WINDOWS) * len(_FIRST)


def language_statistics(tags: Ints, lengths: Ints) -> Floats:
    """Tag frequencies and places, bigram log-odds, and which tag of each pair comes first.

    Counts are smoothed towards zero, so a short input says little rather than something wrong.
    """
    words, sentences = len(tags), len(lengths)
    places = np.arange(1, words + 1) - (lengths.cumsum() - lengths).repeat(lengths)
    counts = np.bincount(tags, minlength=_SYMBOLS)
    counts[_EDGE] = 2 * sentences
    leanings = np.bincount(tags, places / (lengths + 1).repeat(lengths) - 0.5, _SYMBOLS)

    pairs = _count_pairs(tags, lengths, places)
    totals = pairs.sum(1, keepdims=True)
    # Smoothing grows with the input, so that pairs too rare to matter stay near zero.
    priors = 1 + totals / 2000
    # A symbol starts as many bigrams as it ends: one for each word, or sentence if it is the edge.
    uses = pairs[0].reshape(_SYMBOLS, _SYMBOLS).sum(1)
    expected = (uses[:, None] * uses).ravel() / totals[0]
    ahead, behind = pairs.take(_IN_ORDER, 1), pairs.take(_REVERSED, 1)
    parts: list[ArrayLike] = [
        [math.log(min(words, 3000)) / 4 - 1, math.log(words / sentences) - 2.5],
        3 * np.sqrt(counts / (words + 2 * sentences)),
        6 * leanings / (counts + 3),
        np.log((pairs[0] + priors[0]) / (expected + priors[0])) / 2,
        ((ahead - behind) / (ahead + behind + 2 * priors)).ravel(),
    ]
    statistics: Floats = np.concatenate(parts, dtype=np.float32)
    return statistics


def _count_pairs(tags: Ints, lengths: Ints, places: Ints) -> Floats:
    """`[window, pair]`, with each sentence between two edge symbols of its own."""
    spans = lengths + (2 + len(_GAPS))
    starts = spans.cumsum() - spans
    size = len(tags) + len(lengths) * (2 + len(_GAPS))
    symbols = np.full(size, _VOID)
    symbols[starts] = symbols[starts + lengths + 1] = _EDGE
    symbols[starts.repeat(lengths) + places] = tags
    codes = symbols.take(np.arange(size - len(_GAPS)) + _GAPS)
    codes += symbols[: -len(_GAPS)] * (_VOID + 1) + _TABLES
    counts = np.bincount(codes.ravel(), minlength=len(_WINDOWS) * (_VOID + 1) ** 2)
    tables = counts.reshape(len(_WINDOWS), _VOID + 1, -1)[:, :_VOID, :_VOID]
    return tables.cumsum(0, np.float64).reshape(len(_WINDOWS), -1)
