"""Finding the sentences of a project that those of a file stand for.

A mark gives a sentence's spans. One with no mark, or that another editor has split or joined, gets
the spans of the words that it spells.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import groupby

from ilps.corpus import Sentence
from ilps.projects.database import Project
from ilps.projects.exchange.format_1 import trace_format_1
from ilps.projects.exchange.incoming import Incoming, is_respelt, respelt, was_draft
from ilps.projects.exchange.index import SentenceIndex
from ilps.projects.history import stored_versions
from ilps.projects.record import Record, Span, digest, places, share_spans, spans_of
from ilps.projects.texts import by_text

# A short sentence that has the words of one in another text is a coincidence, as "Yes." is.
_SHORT_WORDS, _FEW_MATCHES = 5, 1 / 3
# Where nearly all of a text is known, a sentence that is much like the one in its place is that.
_MOST_MATCHES, _LIKENESS = 0.8, 0.8
_LIKENESS_OF_JOINED = 0.6
_COMPARED_LETTERS = 500


@dataclass(eq=False)
class Match:
    """Sentences of the project and of the file that have the same words."""

    ours: list[Record]
    theirs: list[Incoming]

    @property
    def counterpart(self) -> Sentence | None:
        """The project's sentence, if neither side has divided it otherwise."""
        return self.ours[0].sentence if len(self.ours) == len(self.theirs) == 1 else None


def match(project: Project, ours: Sequence[Record], theirs: list[Incoming]) -> list[Match | None]:
    """For each of `theirs`. Those that were split or merged on either side share a match."""
    trace_format_1(project, theirs)
    matcher = _Matcher(project, SentenceIndex(ours), theirs)
    matcher.find_all()
    for text in by_text([each.record for each in theirs]):
        matcher.review(text)
    matches: list[Match | None] = [None] * len(theirs)
    for sentences, indices in matcher.groups():
        found = Match([ours[at] for at in sentences], [theirs[index] for index in indices])
        for index in indices:
            matches[index] = found
    return matches


class _Matcher:
    """`found` has the project's sentences for each of the file's."""

    def __init__(self, project: Project, ours: SentenceIndex, theirs: list[Incoming]) -> None:
        self.project, self.ours, self.theirs = project, ours, theirs
        self.found = [ours.holding(each.record) if each.traced else [] for each in theirs]
        self._own_spans = [each.record.spans for each in theirs]
        self._marked = set(places(each.record for each in theirs if each.traced))
        self._is_export = any(each.marks for each in theirs)
        taken = {at for found in self.found for at in found}
        self._unmatched: dict[str, dict[int, None]] = {letters: {} for letters in ours.letters}
        for at, letters in enumerate(ours.letters):
            self._unmatched[letters] |= {} if at in taken else {at: None}
        self._unmarked_parts: set[int] = set()
        self._matched_versions: set[tuple[str, str]] = set()

    def find_all(self) -> None:
        self._share_among_parts()
        cursor = 0  # in the project's letters, after the last sentence that was found
        for index, each in enumerate(self.theirs):
            letters, start = each.record.letters, None
            if not self.found[index]:
                start = self._find_by_words(index, letters, cursor)
            elif each.origins_unknown:
                start = self._find_near_mark(index, letters, cursor)
                self._doubt_check(index)
            if start is not None:
                cursor = start + len(letters)
            elif self.found[index]:
                cursor = self.ours.starts[self.found[index][-1] + 1]
        # Parts must make up whole sentences: "Dogs bark" alone is none of "Dogs bark loudly".
        for sentences, indices in list(self.groups()):
            parts = self._unmarked_parts.intersection(indices)
            spelt = "".join(self.theirs[index].record.letters for index in indices if parts)
            if parts and spelt != "".join(self.ours.letters[at] for at in sentences):
                for index in parts:
                    self._assign(index, None)

    def _assign(self, index: int, spans: Sequence[Span] | None) -> None:
        record = self.theirs[index].record
        record.spans = spans or self._own_spans[index]
        self.found[index] = self.ours.holding(record) if spans else []

    def _share_among_parts(self) -> None:
        """The parts of a split sentence each have its mark. A whole copy is a new sentence."""
        by_id: dict[str, list[int]] = {}
        for index, each in enumerate(self.theirs):
            by_id.setdefault(each.record.id, []).append(index)
        for indices in (each for each in by_id.values() if each[1:] and self.found[each[0]]):
            if not all(self.theirs[index].origins_unknown for index in indices):
                for index in indices[1:]:
                    self.found[index] = []
                continue
            parts = [self.theirs[index].record for index in indices]
            share_spans([replace(parts[0])], parts)
            for index, part in zip(indices, parts, strict=True):
                self._assign(index, part.spans)

    def _find_near_mark(self, index: int, letters: str, cursor: int) -> int | None:
        """Another editor may have split or joined sentences, and kept any one of their marks."""
        starts, found = self.ours.starts, self.found[index]
        first, last = starts[found[0]], starts[found[-1] + 1]
        lowest = cursor if first <= cursor < last else max(0, first - len(letters) + 1)
        if (start := self.ours.text.find(letters, lowest, last + len(letters) - 1)) >= 0:
            self._assign(index, spans_of(self.ours.places_of(start, start + len(letters))))
            return start
        self._extend_to_joined(index)
        return None

    def _doubt_check(self, index: int) -> None:
        """Splitting or joining sentences changes their trees and copies their marks, unread."""
        each = self.theirs[index]
        if each.marks[1:] or (each.marks and list(each.record.spans) != each.marks[0].spans):
            ours = (self.ours.records[at] for at in self.found[index])
            each.record.checked &= not was_draft(each.source) and all(r.checked for r in ours)

    def _extend_to_joined(self, index: int) -> None:
        """Where words were also respelt, those beyond the mark's may be a neighbour's."""
        each, forms = self.theirs[index], self.theirs[index].source.forms
        own, surplus = places([each.record]), len(forms) - sum(len(m.word_sums) for m in each.marks)
        if not (each.marks and surplus > 0 and {own[0], own[-1]} <= self.ours.order.keys()):
            return
        first, last = self.ours.order[own[0]], self.ours.order[own[-1]] + 1
        after = self.ours.words[last : last + surplus]
        before = self.ours.words[max(0, first - surplus) : first]
        for words, spelt in ((after, forms[-surplus:]), (before, forms[:surplus])):
            added, letters = [place for place, _ in words], "".join(form for _, form in words)
            is_free = bool(added) and self._marked.isdisjoint(added)
            if is_free and _likeness("".join(spelt), letters) >= _LIKENESS_OF_JOINED:
                self._assign(index, spans_of([*own, *added] if words is after else [*added, *own]))
                return

    def _find_by_words(self, index: int, letters: str, cursor: int) -> int | None:
        ours, following = self.ours, bisect_left(self.ours.starts, cursor)
        if ours.starts[following] > cursor and ours.text.startswith(letters, cursor):
            return self._take_part(index, cursor, letters)
        labelled = ours.by_label.get(self.theirs[index].record.sent_id, -1)
        if same := self._unmatched.get(letters):
            at = next(at for at in (following, labelled, next(iter(same))) if at in same)
            del same[at]
            self._assign(index, ours.records[at].spans)
            return ours.starts[at]
        if labelled >= 0 and self._is_respelt(index, ours.records[labelled]):
            self._assign(index, ours.records[labelled].spans)
        elif letters not in self._unmatched and not self._find_earlier_version(index, letters):
            for start in (cursor, *ours.starts_like(letters)):
                if ours.text.startswith(letters, start):
                    return self._take_part(index, start, letters)
        return None

    def _take_part(self, index: int, start: int, letters: str) -> int:
        """A part of a sentence, or a run of several."""
        self._assign(index, spans_of(self.ours.places_of(start, start + len(letters))))
        self._unmarked_parts.add(index)
        # In an export, another editor has dropped the marks of what it split or joined.
        self.theirs[index].origins_unknown |= self._is_export
        return start

    def _is_respelt(self, index: int, record: Record) -> bool:
        """In the project, whose `text_orig` has the file's words; or in an untouched draft."""
        each, original = self.theirs[index], record.sentence.comment("text_orig") or ""
        if "".join(original.split()) == each.record.letters:
            return len(record.versions) > 1 and len(record.sentence) == len(each.source)
        if is_respelt(each, record):
            self.theirs[index] = respelt(each, record)
            return True
        return False

    def _find_earlier_version(self, index: int, letters: str) -> bool:
        clause = "letters = ? AND side = 'old' ORDER BY rowid LIMIT 50"
        versions = stored_versions(self.project, clause, digest(letters, 18))
        label = self.theirs[index].record.sent_id
        for old in sorted(versions, key=lambda old: old.sent_id != label):
            if self.ours.holding(old) and (old.id, letters) not in self._matched_versions:
                self._matched_versions.add((old.id, letters))
                self._assign(index, old.spans)
                return True
        return False

    def review(self, text: list[int]) -> None:
        """Its lone matches and lone gaps, in the light of how much of this text is known."""
        share = sum(bool(self.found[index]) for index in text) / len(text)
        runs = [list(run) for _, run in groupby(text, lambda index: bool(self.found[index]))]
        for index in (run[0] for run in runs if not (run[1:] or self.theirs[run[0]].traced)):
            if not self.found[index] and share >= _MOST_MATCHES:
                self._find_between(index, text)
            elif share < _FEW_MATCHES and len(self.theirs[index].source) <= _SHORT_WORDS:
                self._assign(index, None)

    def _find_between(self, index: int, text: list[int]) -> None:
        at = self.found[index - 1][-1] + 1 if index > text[0] else self.found[index + 1][0] - 1
        is_free = index == text[-1] or at < self.found[index + 1][0]
        if is_free and 0 <= at < len(self.ours.letters):
            letters, theirs = self.ours.letters[at], self.theirs[index].record.letters
            if at in self._unmatched[letters] and _likeness(theirs, letters) >= _LIKENESS:
                self._assign(index, self.ours.records[at].spans)

    def groups(self) -> Iterator[tuple[list[int], list[int]]]:
        """The sentences of the project and of the file that are linked by their words."""
        sentences: set[int] = set()
        indices: list[int] = []
        last = -1
        for first, index in sorted((found[0], i) for i, found in enumerate(self.found) if found):
            if first > last and indices:
                yield sorted(sentences), sorted(indices)
                sentences, indices = set(), []
            sentences.update(self.found[index])
            indices.append(index)
            last = max(last, self.found[index][-1])
        if indices:
            yield sorted(sentences), sorted(indices)


def _likeness(first: str, second: str) -> float:
    first, second = first[:_COMPARED_LETTERS], second[:_COMPARED_LETTERS]
    return SequenceMatcher(None, first, second, autojunk=False).ratio()
