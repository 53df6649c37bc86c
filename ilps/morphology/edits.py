"""The changes to a word's start and end that give its lemma, and how likely each one is."""

import math
from collections import defaultdict
from heapq import nlargest
from operator import itemgetter

Edit = tuple[str, str]  # the letters to take off, and those to put in their place

_KEEP: Edit = ("", "")
_CONTEXT_LETTERS = 5
_ESCAPE = 1.0  # how much each distinct edit in a context leaves to the shorter context
_STARTS, _ENDS = 3, 6


def shared_part(base: str, lemma: str) -> tuple[int, int, int]:
    """Where their longest common substring starts in each, and its length."""
    for size in range(min(len(base), len(lemma)), 0, -1):
        for start in range(len(lemma) - size + 1):
            if (found := base.find(lemma[start : start + size])) >= 0:
                return found, start, size
    return 0, 0, 0


class _EndEdits:
    """Counts by the tag and the last letters, which back off as in Witten and Bell (1991)."""

    def __init__(self) -> None:
        self._counts: defaultdict[tuple[str, str], dict[Edit, int]] = defaultdict(dict)

    def add(self, base: str, tag: str, edit: Edit) -> None:
        for context in self._contexts(base, tag):
            counts = self._counts[context]
            counts[edit] = counts.get(edit, 0) + 1

    def likeliest(self, base: str, tag: str, count: int) -> list[tuple[Edit, float]]:
        """With the logarithms of their probabilities."""
        found: dict[Edit, float] = {}
        left = 1.0
        for context in reversed(self._contexts(base, tag)):
            if counts := self._counts.get(context):
                fitting = [item for item in counts.items() if base.endswith(item[0][0])]
                share = left / (sum(n for _, n in fitting) + _ESCAPE * max(1, len(fitting)))
                for edit, uses in fitting:
                    found[edit] = found.get(edit, 0) + share * uses
                left = share * _ESCAPE * max(1, len(fitting))
        found[_KEEP] = found.get(_KEEP, 0) + left
        best = dict(nlargest(count, found.items(), itemgetter(1))) | {_KEEP: found[_KEEP]}
        return [(edit, math.log(probability)) for edit, probability in best.items()]

    @staticmethod
    def _contexts(base: str, tag: str) -> list[tuple[str, str]]:
        sizes = range(1, min(len(base), _CONTEXT_LETTERS) + 1)
        return [("", base[-1:]), (tag, ""), *((tag, base[-size:]) for size in sizes)]


class Edits:
    """Takes the two ends of a word as independent. Its start is the end of its mirror image."""

    def __init__(self) -> None:
        self._starts, self._ends = _EndEdits(), _EndEdits()

    def add(self, base: str, tag: str, lemma: str) -> None:
        at, start, size = shared_part(base, lemma)
        if 2 * size >= min(len(base), len(lemma)) > 0:  # or else the form is suppletive
            self._starts.add(base[::-1], tag, (base[:at][::-1], lemma[:start][::-1]))
            self._ends.add(base, tag, (base[at + size :], lemma[start + size :]))

    def lemmas(self, base: str, tag: str) -> dict[str, float]:
        """With the logarithms of their probabilities."""
        found: dict[str, float] = {}
        ends = self._ends.likeliest(base, tag, _ENDS)
        for (prefix, new_prefix), first in self._starts.likeliest(base[::-1], tag, _STARTS):
            for (suffix, new_suffix), second in ends:
                if kept := base[len(prefix) : len(base) - len(suffix)]:
                    lemma = new_prefix[::-1] + kept + new_suffix
                    found[lemma] = max(first + second, found.get(lemma, -math.inf))
        return found
