"""Finding the sentences of a project that those of a file stand for.

A mark gives a sentence's spans. One with no mark, or that another editor has split or joined, gets
the spans of the words that it spells.
"""

import json
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from ilps.corpus import Sentence, drafts
from ilps.projects.exchange.format_1 import trace_format_1
from ilps.projects.exchange.incoming import Incoming, is_respelt, respelt, was_draft
from ilps.projects.exchange.index import SentenceIndex, similarity
from ilps.projects.history.changesets import stored_versions
from ilps.projects.storage.database import Project
from ilps.projects.storage.record import Record, Span, digest, places, share_spans, spans_of
from ilps.projects.storage.texts import by_text

# A short sentence that has the words of one in another text is a coincidence, as "Yes." is.
_SHORT_WORDS = 5
# Where nearly all of a text is known, a sentence that is much like the one in its place is that.
_MOST_MATCHES, _SIMILARITY = 0.8, 0.8
# Less is enough if it also has that one's glosses and translation, or its label and tree.
_SIMILARITY_OF_RESPELT = 0.5
_SIMILARITY_OF_JOINED, _MOST_ADDED_WORDS = 0.6, 3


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
    """The match of each of `theirs`. Sentences that either side split or merged share one."""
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
    """The state of matching. `found` has the project's sentences for each of the file's."""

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
                self._uncheck_if_redivided(index)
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
        """Share a split sentence's spans among its parts. A whole copy is a new sentence."""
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
        """Find its letters near its mark, since another editor may have split or joined it."""
        starts, found = self.ours.starts, self.found[index]
        first, last = starts[found[0]], starts[found[-1] + 1]
        lowest = cursor if first <= cursor < last else max(0, first - len(letters) + 1)
        if (start := self.ours.text.find(letters, lowest, last + len(letters) - 1)) >= 0:
            self._assign(index, spans_of(self.ours.places_of(start, start + len(letters))))
            return start
        self._extend_to_joined(index)
        return None

    def _uncheck_if_redivided(self, index: int) -> None:
        """Make a split or joined sentence a draft, unless all that it comes from was checked."""
        each = self.theirs[index]
        if each.marks[1:] or (each.marks and list(each.record.spans) != each.marks[0].spans):
            ours = (self.ours.records[at] for at in self.found[index])
            each.record.checked &= not was_draft(each.source) and all(r.checked for r in ours)

    def _extend_to_joined(self, index: int) -> None:
        """Give a longer sentence the places of a neighbour that its extra words resemble."""
        each, forms = self.theirs[index], self.theirs[index].source.forms
        own, surplus = each.record.places, len(forms) - sum(len(m.word_sums) for m in each.marks)
        if not (each.marks and surplus > 0 and {own[0], own[-1]} <= self.ours.order.keys()):
            return
        first, last = self.ours.order[own[0]], self.ours.order[own[-1]] + 1
        # A neighbour that has gained or lost some words is still joined whole.
        counts = range(max(1, surplus - _MOST_ADDED_WORDS), surplus + _MOST_ADDED_WORDS + 1)
        words, bounds = self.ours.words, self.ours.bounds
        after = [words[last : last + n] for n in counts if n == surplus or last + n in bounds]
        before = [
            words[max(0, first - n) : first] for n in counts if n == surplus or first - n in bounds
        ]
        for choices, spelt in ((after, forms[-surplus:]), (before, forms[:surplus])):
            free = [
                (similarity("".join(spelt), "".join(form for _, form in run)), added)
                for run in choices
                if (added := [place for place, _ in run]) and self._marked.isdisjoint(added)
            ]
            if free and (best := max(free))[0] >= _SIMILARITY_OF_JOINED:
                joined = [*own, *best[1]] if choices is after else [*best[1], *own]
                return self._assign(index, spans_of(joined))

    def _find_by_words(self, index: int, letters: str, cursor: int) -> int | None:
        ours, following = self.ours, bisect_left(self.ours.starts, cursor)
        if ours.starts[following] > cursor and ours.text.startswith(letters, cursor):
            return self._take_part(index, cursor, letters)
        labelled = ours.by_label.get(self.theirs[index].record.sent_id, -1)
        if labelled >= 0 and self._trace_respelt_draft(index, ours.records[labelled]):
            return None
        same = self._unmatched.get(letters)
        if same is not None and labelled not in same and self._is_changed_twin(index, letters):
            return None
        if same:
            choices = [at for at in (following, labelled, *islice(same, 20)) if at in same]
            at = choices[0]
            if len(same) > 1:
                meaning = _meaning(self.theirs[index].source)
                at = max(choices, key=lambda at: _meaning(ours.records[at].sentence) == meaning)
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
        """Match it with a part of a sentence, or with a run of several."""
        self._assign(index, spans_of(self.ours.places_of(start, start + len(letters))))
        self._unmarked_parts.add(index)
        # In an export, another editor has dropped the marks of what it split or joined.
        self.theirs[index].origins_unknown |= self._is_export
        return start

    def _trace_respelt_draft(self, index: int, record: Record) -> bool:
        """Match a draft whose checksum shows that it only respells an earlier version."""
        each = self.theirs[index]
        if each.marks or drafts.status(each.source) != "edited":
            return False
        clause = "version IN (SELECT value FROM json_each(?)) AND side = 'old' ORDER BY rowid"
        for old in [*stored_versions(self.project, clause, json.dumps(record.versions)), record]:
            if old.id == record.id and is_respelt(each, old):
                self.theirs[index] = respelt(each, old)
                self._assign(index, old.spans)
                return True
        return False

    def _is_respelt(self, index: int, record: Record) -> bool:
        """Whether the project has respelt it, so that `text_orig` has the file's words."""
        each, original = self.theirs[index], record.sentence.comment("text_orig") or ""
        is_changed = len(record.versions) > 1 and len(record.sentence) == len(each.source)
        return is_changed and "".join(original.split()) == each.record.letters

    def _find_earlier_version(self, index: int, letters: str) -> bool:
        label = self.theirs[index].record.sent_id
        if versions := self._earlier_versions(letters, label):
            self._take_version(index, min(versions, key=lambda old: old.sent_id != label))
        return bool(versions)

    def _is_changed_twin(self, index: int, letters: str) -> bool:
        """Whether it is a repeated sentence whose own copy was merged, respelt or removed."""
        each, ours = self.theirs[index], self.ours

        def fit(record: Record) -> tuple[bool, bool]:
            has_its_meaning = _meaning(record.sentence) == _meaning(each.source)
            return record.sent_id == each.record.sent_id, has_its_meaning

        versions = self._earlier_versions(letters, each.record.sent_id)
        changed = (v for v in versions if all(ours.letters[a] != letters for a in ours.holding(v)))
        old = max(changed, key=fit, default=None)
        others = (fit(ours.records[at]) for at in islice(self._unmatched[letters], 20))
        if old is None or fit(old) <= max(others, default=(False, False)):
            return False
        self._take_version(index, old)
        return True

    def _earlier_versions(self, letters: str, label: str) -> list[Record]:
        """Those with these letters that are not taken. One that was removed needs the label too."""
        clause = "letters = ? AND side = 'old' ORDER BY rowid LIMIT 50"
        versions = stored_versions(self.project, clause, digest(letters, 18))
        return [
            old
            for old in versions
            if (old.id, letters) not in self._matched_versions
            if self.ours.holding(old) or (old.sent_id == label and old.text in self.ours.text_sizes)
        ]

    def _take_version(self, index: int, old: Record) -> None:
        self._matched_versions.add((old.id, old.letters))
        self._assign(index, old.spans if self.ours.holding(old) else None)

    def review(self, text: list[int]) -> None:
        """Revise a text's matches and gaps, given how much of it the project has."""
        unmarked = [index for index in text if not self.theirs[index].traced]
        if 2 * sum(bool(self.found[index]) for index in text) <= len(text):
            for index in filter(self._is_homonym, unmarked):
                self._assign(index, None)
        if not (matched := [index for index in text if self.found[index]]):
            return
        is_mostly_known, known = len(matched) >= _MOST_MATCHES * len(text), matched[0]
        for index in text:
            if not (self.found[index] or self.theirs[index].traced):
                self._find_respelt(index, known, is_mostly_known)
            known = index if self.found[index] else known
        records = [self.ours.records[self.found[index][0]] for index in text if self.found[index]]
        if not is_known_text(records, len(text), self.ours.text_sizes):
            for index in unmarked:
                is_short = len(self.theirs[index].source) <= _SHORT_WORDS
                if is_short and index not in self._unmarked_parts:
                    self._assign(index, None)

    def _is_homonym(self, index: int) -> bool:
        """Whether it has the words of the one that was found, but other glosses and translation."""
        if len(self.found[index]) != 1:
            return False
        pair = self.theirs[index].source, self.ours.records[self.found[index][0]].sentence
        return all(
            own and other and own != other for own, other in zip(*map(_meaning, pair), strict=True)
        )

    def _find_respelt(self, index: int, known: int, is_mostly_known: bool) -> None:
        """Match it by glosses and translation, or by its distance from a `known` sentence."""
        each, choices, near = self.theirs[index], [], self.found[known][-(known < index)]
        if all(meaning := _meaning(each.source)):
            choices += [
                (at, _SIMILARITY_OF_RESPELT) for at in self._by_meaning.get(meaning, [])[:20]
            ]
        labelled = self.ours.by_label.get(each.record.sent_id, -1)
        has_its_tree = (
            labelled >= 0 and each.source.heads == self.ours.records[labelled].sentence.heads
        )
        if has_its_tree and drafts.is_marked(each.source):  # in an export that has no ids
            choices.append((labelled, _SIMILARITY_OF_RESPELT))
        if is_mostly_known:
            choices.append((near + index - known, _SIMILARITY))
        for at, least in choices:
            if 0 <= at < len(self.ours.letters) and at in self._unmatched[self.ours.letters[at]]:
                ours = self.ours.records[at]
                is_near = ours.text == self.ours.records[near].text
                if is_near and similarity(each.record.letters, self.ours.letters[at]) >= least:
                    del self._unmatched[self.ours.letters[at]][at]
                    return self._assign(index, ours.spans)

    @cached_property
    def _by_meaning(self) -> dict[tuple[str, str], list[int]]:
        found: dict[tuple[str, str], list[int]] = {}
        for at, record in enumerate(self.ours.records):
            found.setdefault(_meaning(record.sentence), []).append(at)
        return found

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


def is_known_text(known: Sequence[Record], size: int, sizes: Mapping[str, int]) -> bool:
    """Whether the project has half of a file's text, or the file nearly all of the project's."""
    return 2 * len(known) >= size or len(known) >= _MOST_MATCHES * sizes[known[0].text]


def _meaning(sentence: Sentence) -> tuple[str, str]:
    return " ".join(filter(None, sentence.glosses)), sentence.translation or ""
