"""Noticing where an input turns into another language, or from a word list into text and back.

Words are counted by their first and last letters and by their pairs of tags. A change is a place
where the counts of the next words are far from those of the part so far.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ilps.corpus.conllu.block import Part
from ilps.corpus.inventory import BLANK, TAG_INDEX, TAGS
from ilps.corpus.window import Window
from ilps.features import Floats, Ints, Kernel
from ilps.features.words import tag_numbers

FEWEST_WORDS = 100
# How many of the next words are compared, and how far that is trusted. The short span finds a
# short part amid others, but any text has odd passages.
_SPANS = {500: 0.7, 2_000: 1.0}
LOOKAHEAD = 2 * max(_SPANS)
_PLACES_AT_ONCE = 64

# The distances that mean a change, by the words on the smaller side. They lie above all that
# occur within a treebank of `source` or `tune`: see benchmarks/accuracy/changes.py.
_SIZES = (FEWEST_WORDS // 2, 150, 400, 1_500)
_SPELLING_LIMITS = (0.76, 0.56, 0.42, 0.36)
_ORDER_LIMITS = (0.75, 0.56, 0.42, 0.27)
_JOINT_LIMITS = (0.66, 0.47, 0.35, 0.25)
_LISTED_LIMIT = 0.8

# A word has one code in each of these ranges, or else `_NOTHING`.
_BUCKETS = 509
_BEGINNINGS, _ENDINGS = slice(0, _BUCKETS), slice(_BUCKETS, 2 * _BUCKETS)
_TAG_PAIRS = slice(_ENDINGS.stop, _ENDINGS.stop + len(TAGS) * (len(TAGS) + 1))
_IN_TEXT, _IN_LIST, _NOTHING, _CODES = range(_TAG_PAIRS.stop, _TAG_PAIRS.stop + 4)
# Which of these occur shows a text's topic more than its language, so each script is one letter.
_IDEOGRAPHS, _HANGUL = range(0x3400, 0xA000), range(0xAC00, 0xD7B0)
_LONGEST_ENTRY, _SHORTEST_RUN = 2, 80


class ChangeDetector:
    """Holds the words that come next, and the counts of the first window since the last change."""

    def __init__(self) -> None:
        self._codes, self._lengths = np.empty((0, 4), np.int16), np.empty(0, np.int64)
        self._earlier: Floats = np.zeros(_CODES, np.float32)

    def extend(self, parts: Sequence[Part]) -> None:
        if lengths := [length for part in parts for length in part.lengths]:
            self._codes = np.vstack([self._codes, _codes(parts, np.array(lengths))])
            self._lengths = np.hstack([self._lengths, lengths])

    def advance(self, words: int, *, to_change: bool) -> None:
        if to_change:
            self._earlier[:] = 0
        elif not self._earlier.any():
            self._earlier += np.bincount(self._codes[:words].ravel(), minlength=_CODES)
        self._codes = self._codes[words:]
        self._lengths = self._lengths[self._lengths.cumsum() > words]

    def first_change(self, within: int, *, ended: bool) -> int | None:
        """How many words precede it, if fewer than `within`. `ended` says that no more follow."""
        places = _places(len(self._codes), ended)
        counts = self._counts_before(places)
        ends = [(places.searchsorted(places + span)).clip(max=len(places) - 1) for span in _SPANS]
        trust = np.array([*_SPANS.values()])[:, None]

        def evidence(rows: slice) -> Floats:
            """`[span, place]`"""
            pairs = ((counts[rows], counts[end[rows]] - counts[rows]) for end in ends)
            return np.asarray(trust * [_evidence(before, after) for before, after in pairs])

        # A few places at a time, as those after the first alarm will be looked at again.
        last = places.searchsorted(within + FEWEST_WORDS)
        for start in range(0, last, _PLACES_AT_ONCE):
            found = evidence(slice(start, min(start + _PLACES_AT_ONCE, last)))
            if (alarms := np.flatnonzero(found.max(0) > 1)).size:
                break
        else:
            return None
        # The first alarm comes as the change enters a span, and the evidence peaks at the change.
        first, span = start + alarms[0], found[:, alarms[0]].argmax()
        peak = first + evidence(slice(first, ends[span][first]))[span].argmax()
        end = ends[span][peak]
        cut = self._likeliest_cut(counts[peak], counts[end] - counts[peak], places[end])
        return cut if cut is not None and cut < within else None

    def _counts_before(self, places: Ints) -> Floats:
        """`[place, code]`, from the start of the part."""
        counts = np.zeros((len(places), _CODES), np.float32)
        counts[0] = self._earlier
        _COUNT.for_work(10 * len(self._codes))(self._codes, places, counts)
        return counts

    def _likeliest_cut(self, before: Floats, after: Floats, end: int) -> int | None:
        """The start of a sentence that best parts words like those before from those after."""
        before, after = before / before.sum(), after / after.sum()
        smoothing = 0.1 * (before + after) + 1e-4
        odds = np.log((before + smoothing) / (after + smoothing))
        odds[_NOTHING] = 0
        totals = np.hstack([0, odds[self._codes[:end]].sum(1).cumsum()])
        starts = self._lengths.cumsum() - self._lengths
        starts = starts[(starts < end) & ((starts > 0) | self._earlier.any())]
        return int(starts[totals[starts].argmax()]) if len(starts) else None


def _places(words: int, ended: bool) -> Ints:
    """Where to look. Near the ends, where a part may be short, places lie closer."""
    near = np.arange(0, min(words, 10 * FEWEST_WORDS), FEWEST_WORDS)
    return np.unique([*range(0, words, min(_SPANS) // 2), *near, *words - near * ended, words])


def _count(codes: Ints, places: Ints, counts: Floats) -> None:
    """Each row of `counts` is the one above, and the codes of the words between their places."""
    for place in range(1, len(places)):
        row = counts[place]
        row += counts[place - 1]
        for word in range(places[place - 1], places[place]):
            for kind in range(codes.shape[1]):
                row[codes[word, kind]] += 1


def _evidence(before: Floats, after: Floats) -> Floats:
    """For each row of counts, the largest distance as a multiple of its limit."""
    (beginnings, _), (endings, spelt), (order, tagged) = (
        _distance(before[:, codes], after[:, codes])
        for codes in (_BEGINNINGS, _ENDINGS, _TAG_PAIRS)
    )
    spelling = (beginnings + endings) / 2
    sizes = np.array([side[:, _IN_TEXT] + side[:, _IN_LIST] for side in (before, after)])
    listed = np.array([before[:, _IN_LIST], after[:, _IN_LIST]]) / sizes.clip(1)
    multiples = [
        spelling / _limit(spelt, _SPELLING_LIMITS),
        order / _limit(tagged, _ORDER_LIMITS),
        (spelling + order) / 2 / _limit(np.minimum(spelt, tagged), _JOINT_LIMITS),
        abs(listed[0] - listed[1]) / _LISTED_LIMIT * (sizes.min(0) >= FEWEST_WORDS),
    ]
    evidence: Floats = np.max(multiples, 0)
    return evidence


def _limit(words: Floats, limits: Sequence[float]) -> Floats:
    limit: Floats = np.interp(np.log(words.clip(1)), np.log(_SIZES), limits, left=np.inf)
    return limit


def _distance(before: Floats, after: Floats) -> tuple[Floats, Floats]:
    """The squared Hellinger distance of each pair of rows, and the smaller of their sums."""
    first, second = before.sum(1).clip(1), after.sum(1).clip(1)
    overlap = np.sqrt(before * after).sum(1) / np.sqrt(first * second)
    return 1 - overlap, np.minimum(first, second)


def _codes(parts: Sequence[Part], lengths: Ints) -> Ints:
    """`[word, 4]`. A list shows nothing of its language's text, and nor do signs or blanks."""
    window = Window(parts)
    forms, tags = window.forms, tag_numbers(window.tags)
    before = np.roll(tags, 1)
    before[lengths.cumsum() - lengths] = len(TAGS)
    beginnings, endings, lettered = _letter_pairs(forms)
    listed = _listed(forms, lengths)
    spelt = lettered & ~listed
    tagged = (tags != TAG_INDEX[BLANK]) & (before != TAG_INDEX[BLANK]) & ~listed
    columns = [
        np.where(spelt, _BEGINNINGS.start + beginnings, _NOTHING),
        np.where(spelt, _ENDINGS.start + endings, _NOTHING),
        np.where(tagged, _TAG_PAIRS.start + before * len(TAGS) + tags, _NOTHING),
        np.where(listed, _IN_LIST, _IN_TEXT),
    ]
    return np.column_stack(columns).astype(np.int16)


def _letter_pairs(forms: list[str]) -> tuple[Ints, Ints, NDArray[np.bool]]:
    """Hashes of each word's first two and last two letters, and whether it begins with a letter."""
    # Only İ is longer in lower case.
    joined = f" {' '.join(forms)}  ".replace("İ", "i").lower()
    text = np.frombuffer(joined.encode("utf-32-le", "replace"), "<u4")
    sizes = np.fromiter(map(len, forms), np.int64, len(forms))
    ends = (sizes + 1).cumsum()
    letters = text.take([ends - sizes, ends - sizes + 1, ends - 2, ends - 1])
    lettered = np.strings.isalpha(letters[0].view("<U1"))
    for script in (_IDEOGRAPHS, _HANGUL):
        letters[(letters >= script.start) & (letters < script.stop)] = script.start
    beginnings, endings = (letters[::2] * 37 + letters[1::2]) % _BUCKETS
    return beginnings, endings, lettered


def _listed(forms: list[str], lengths: Ints) -> NDArray[np.bool]:
    """Which words are a list's: entries of their own, or run together, so that none repeats."""
    listed, ends = lengths <= _LONGEST_ENTRY, lengths.cumsum()
    for sentence in np.flatnonzero(lengths >= _SHORTEST_RUN):
        words = forms[ends[sentence] - lengths[sentence] : ends[sentence]]
        words = [word.lower() for word in words if word[:1].isalpha()]
        listed[sentence] = len(words) >= _SHORTEST_RUN and len(set(words)) > 0.9 * len(words)
    return listed.repeat(lengths)


_COUNT = Kernel(_count)
