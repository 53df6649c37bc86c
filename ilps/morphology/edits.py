"""The changes to a word's start and end that give its lemma, and how likely each one is."""

import math
from collections import defaultdict
from collections.abc import Iterator

Edit = tuple[str, str]  # the letters to take off, and those to put in their place

_KEEP: Edit = ("", "")
_ANY_TAG = ""
_CONTEXT_LETTERS, _MOST_LETTERS = 6, 10  # that are counted, and that an edit may take off
_ESCAPE = 0.5  # how much each distinct edit in a context leaves to the shorter context
_NEGLIGIBLE = 0.02  # a probability that is not worth sharing out
_STARTS, _ENDS = 3, 6


def shared_part(base: str, lemma: str) -> tuple[int, int, int]:
    """Where their longest common substring starts in each, and its length."""
    for size in range(min(len(base), len(lemma)), 0, -1):
        for start in range(len(lemma) - size + 1):
            if (found := base.find(lemma[start : start + size])) >= 0:
                return found, start, size
    return 0, 0, 0


class _EndEdits:
    """Counts by the tag and the last letters, which back off as in Witten and Bell (1991).

    An edit is counted only under endings that hold all the letters which it takes off.
    """

    def __init__(self) -> None:
        self._counts: defaultdict[tuple[str, str], dict[Edit, int]] = defaultdict(dict)

    def add(self, base: str, tag: str, edit: Edit) -> None:
        removed = len(edit[0])
        sizes = range(removed, max(removed, min(len(base), _CONTEXT_LETTERS)) + 1)
        endings = [(tag, base[len(base) - size :]) for size in sizes]
        for context in [*endings, (_ANY_TAG, edit[0])]:
            counts = self._counts[context]
            counts[edit] = counts.get(edit, 0) + 1

    def likeliest(self, base: str, tag: str, count: int) -> list[tuple[Edit, float]]:
        """With the logarithms of their probabilities. Keeping the end is always among them."""
        found, left = {_KEEP: 0.0}, 1.0
        for counts in self._backing_off(base, tag):
            share = left / (sum(counts.values()) + _ESCAPE * len(counts))
            for edit, uses in counts.items():
                found[edit] = found.get(edit, 0) + share * uses
            if (left := share * _ESCAPE * len(counts)) < _NEGLIGIBLE:
                break
        found[_KEEP] += left
        best = [*sorted(found, key=found.__getitem__, reverse=True)[:count], _KEEP]
        return [(edit, math.log(found[edit])) for edit in dict.fromkeys(best)]

    def _backing_off(self, base: str, tag: str) -> Iterator[dict[Edit, int]]:
        """The counts under ever shorter endings, and last those of the edits of any tag."""
        starts = range(max(0, len(base) - _MOST_LETTERS), len(base) + 1)
        for start in starts:
            if counts := self._counts.get((tag, base[start:])):
                yield counts
        untagged: dict[Edit, int] = {}
        for start in starts:
            untagged.update(self._counts.get((_ANY_TAG, base[start:]), ()))
        if untagged:
            yield untagged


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
                    lemma = " ".join((new_prefix[::-1] + kept + new_suffix).split())
                    found[lemma] = max(first + second, found.get(lemma, -math.inf))
        return found
