"""Scoring fragments of a sentence by their minimal left and right states (Heafield et al. 2011).

A fragment's score is the log probability of its tags with no context. Joining two changes only the
probabilities of the second's first two tags, its left state, which depend only on the first's last
two, its right state. A state is minimal when it leaves out a tag that no trigram can use.
"""

from typing import NamedTuple

import numpy as np

from ilps.features import Ints
from ilps.features.words import EDGE, SYMBOLS
from ilps.models.kneser_ney import Doubles, KneserNey

# A state is a pair of symbols as one number. A fragment of one word has `_NONE` beside its tag.
# `_DROPPED` is a second tag that backs off whatever precedes the first.
_NONE, _DROPPED, _BASE = SYMBOLS, SYMBOLS + 1, SYMBOLS + 2
STATES = _BASE**2


class Fragments(NamedTuple):
    """Many fragments, as arrays of one length."""

    left: Ints
    right: Ints
    scores: Doubles

    def take(self, rows: Ints | slice) -> "Fragments":
        return Fragments(self.left[rows], self.right[rows], self.scores[rows])

    def less(self, costs: Doubles) -> "Fragments":
        return Fragments(self.left, self.right, self.scores - costs)


class StateModel:
    """A trigram model as tables over states, so that a join is three look-ups."""

    def __init__(self, model: KneserNey) -> None:
        real = slice(SYMBOLS)
        table, seen = np.zeros((_BASE,) * 3), np.zeros((_BASE, _BASE), bool)
        table[real, real, real], table[real, real, _DROPPED] = model.trigrams, model.backoffs
        table[_NONE, real, real], table[_NONE, _NONE, real] = model.bigrams, model.unigrams
        seen[real, real] = model.seen
        # The first fragment has the state (u, v), and the second the left state (x, y).
        u, v, x, y = np.indices((_BASE,) * 4).reshape(4, STATES**2)
        self._adjustments = (
            table[u, v, x] - table[_NONE, _NONE, x] + table[v, x, y] - table[_NONE, x, y]
        )
        self._lefts = u * _BASE + np.where(v != _NONE, v, np.where(seen[u, x], x, _DROPPED))
        self._rights = np.where(y != _NONE, -1, np.where(seen[v, x], v, _NONE) * _BASE + x)
        self._unigrams = model.unigrams
        # Tags that the model never saw are all alike to it.
        known = model.seen.any(0)
        self._alike = np.where(known, np.arange(SYMBOLS), known.argmin())

    def words(self, tags: Ints) -> Fragments:
        """A fragment for the sentence's start, for each of its words, and for its end."""
        tags = np.concatenate([[EDGE], self._alike[tags], [EDGE]])
        words = Fragments(tags * _BASE + _NONE, _NONE * _BASE + tags, self._unigrams[tags])
        words.left[0], words.scores[0] = _NONE * _BASE + _DROPPED, 0  # nothing comes before it
        return words

    def join(self, first: Fragments, second: Fragments) -> Fragments:
        """Each of `first`, followed by the fragment in the same place of `second`."""
        seam = first.right * STATES + second.left
        right = self._rights[seam]
        return Fragments(
            self._lefts[first.left * STATES + second.left],
            np.where(right < 0, second.right, right),
            first.scores + second.scores + self._adjustments[seam],
        )
