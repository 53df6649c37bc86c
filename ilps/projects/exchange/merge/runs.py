"""Several sentences as one run of words, and giving three such runs the same words."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Self

from ilps.corpus import Sentence
from ilps.corpus.columns import COLUMNS
from ilps.corpus.editing.sentences import joined_rows
from ilps.corpus.editing.words import retokenize
from ilps.corpus.inventory import BLANK
from ilps.projects.exchange.merge.cells import UNKNOWN
from ilps.projects.storage.record import Record
from ilps.projects.storage.values import column_values

_SENTENCE = "sentence"  # a column that marks each sentence's first word


class UnmergeableError(Exception):
    """The two sides cannot both be kept, even in part."""


@dataclass(frozen=True)
class Run:
    """Some sentences, and all their words as one."""

    records: Sequence[Record]
    words: Sentence

    @classmethod
    def of(cls, records: Sequence[Record]) -> Self:
        sentences = [record.sentence for record in records]
        words = sentences[0].with_rows(joined_rows(sentences)) if records[1:] else sentences[0]
        starts = [BLANK if word else "start" for each in sentences for word in range(len(each))]
        return cls(records, words.with_columns({_SENTENCE: starts}))

    @cached_property
    def bounds(self) -> list[int]:
        """Where each sentence starts, and where the last ends."""
        starts = [at for at, cell in enumerate(self.words.column(_SENTENCE)) if cell != BLANK]
        if len(self.records) == 1:
            return [0, len(self.words)]
        if len(starts) < len(self.records) or starts[0]:  # a sentence has lost its first word
            raise UnmergeableError
        return [*starts, len(self.words)]

    def exactly(self, start: int, end: int) -> Record | None:
        """The sentence that has just these words."""
        at = bisect_left(self.bounds, start)
        return self.records[at] if self.bounds[at : at + 2] == [start, end] else None

    def holding(self, word: int) -> Record:
        return self.records[bisect_right(self.bounds, word) - 1]

    def starting(self, start: int, end: int) -> list[Record]:
        """The sentences that start among these words."""
        return list(self.records[bisect_left(self.bounds, start) : bisect_left(self.bounds, end)])

    def checked_words(self) -> list[bool]:
        extents = zip(pairwise(self.bounds), self.records, strict=True)
        return [record.checked for (start, end), record in extents for _ in range(start, end)]


def with_same_words(
    base: Run | None, ours: Run, theirs: Run, traced: bool, is_bare: bool
) -> tuple[Run | None, Run, Run]:
    """The three runs, all with the words of the side that split, merged, added or dropped some."""
    if not _is_retokenized(ours, theirs):
        if base and _is_retokenized(base, ours):  # both have done the same
            base = replace(base, words=retokenize(base.words, _shared_forms(base, ours, theirs)))
        return base, ours, theirs
    if base and not _is_retokenized(base, theirs):
        return _retokenized(base, ours, base), ours, _retokenized(theirs, ours, base)
    if is_bare and "".join(ours.words.forms) == "".join(theirs.words.forms):
        return None, ours, _retokenized(theirs, ours)
    if base and traced and not _is_retokenized(base, ours):
        return _retokenized(base, theirs, base), _retokenized(ours, theirs, base), theirs
    raise UnmergeableError


def _shared_forms(base: Run, ours: Run, theirs: Run) -> list[str]:
    """The words of both sides, less what either has respelt. If both have, it is neither's."""
    old = set(base.words.forms)
    return [
        own if own == other or own in old else other if other in old else UNKNOWN
        for own, other in zip(ours.words.forms, theirs.words.forms, strict=True)
    ]


def _is_retokenized(first: Run, second: Run) -> bool:
    old, new = first.words.forms, second.words.forms
    return len(old) != len(new) or (old != new and "".join(old) == "".join(new))


def _retokenized(run: Run, like: Run, base: Run | None = None) -> Run:
    """The run with the words of `like`, unless that loses a cell changed since the `base`."""
    words = retokenize(run.words, like.words.forms)
    if base and base is not run:
        before, after = _changes(base.words, run.words), retokenize(base.words, like.words.forms)
        if run.words.forms != base.words.forms or _changes(after, words) < before:
            raise UnmergeableError
    return replace(run, words=words)


def _changes(base: Sentence, sentence: Sentence) -> int:
    """The number of cells that a person has changed."""
    count = 0
    for name in COLUMNS.keys() - {"DEPS"}:
        pairs = zip(column_values(base, name), column_values(sentence, name), strict=True)
        origins = zip(base.origins(name), sentence.origins(name), strict=True)
        for (old, new), (was, origin) in zip(pairs, origins, strict=True):
            is_changed = old != new or was.is_guess > origin.is_guess
            count += is_changed and not (origin.is_guess and COLUMNS[name].predicted_as)
    return count
