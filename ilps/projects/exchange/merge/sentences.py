"""The three-way merge of sentences, whose words and boundaries either side may have changed.

Each side becomes one long sentence. These are given the same words and merged cell by cell, and the
result is cut at the boundaries of the side that has changed them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise
from typing import Self

from ilps.corpus import Sentence
from ilps.corpus.annotation import with_guesses_accepted, without_guesses
from ilps.corpus.cells import GIVEN
from ilps.corpus.columns import COLUMNS, predicted
from ilps.corpus.editing.sentences import cut, joined_rows, with_comments_of
from ilps.corpus.editing.words import retokenize, with_renewed_text
from ilps.corpus.inventory import BLANK
from ilps.corpus.trees import arc_fault, tree_faults
from ilps.errors import InputError
from ilps.projects.exchange.merge.cells import CellMerge
from ilps.projects.record import Record
from ilps.projects.values import column_values, comment_values

_SENTENCE = "sentence"  # a column that numbers each sentence at its first word


class _Unmergeable(Exception):
    """The two sides cannot both be kept, even in part."""


@dataclass(frozen=True)
class Sides:
    """Three versions of the same words. See `Incoming` for `traced` and `origins_unknown`."""

    base: Sequence[Record] | None
    ours: Sequence[Record]
    theirs: Sequence[Record]
    traced: bool = True
    origins_unknown: bool = False


def merge(sides: Sides, *, prefer_theirs: bool = False) -> tuple[list[Record], bool]:
    """The merged sentences, with blanks for new guesses, and whether there was a conflict."""
    cells = CellMerge(sides.traced, prefer_theirs)
    try:
        if not sides.ours:
            raise _Unmergeable
        return _merge(sides, cells), cells.has_conflict
    except (_Unmergeable, InputError):  # the latter cuts through a multiword token
        if not prefer_theirs:
            return list(sides.ours), True
    ids = {record.spans[0][:2]: record.id for record in sides.ours}
    text = (sides.ours or sides.theirs)[0].text
    return [replace(r, id=ids.get(r.spans[0][:2], r.id), text=text) for r in sides.theirs], True


@dataclass(frozen=True)
class _Run:
    """Some sentences, and all their words as one."""

    records: Sequence[Record]
    words: Sentence

    @classmethod
    def of(cls, records: Sequence[Record]) -> Self:
        sentences = [record.sentence for record in records]
        words = sentences[0].with_rows(joined_rows(sentences)) if records[1:] else sentences[0]
        starts = [
            c for at, each in enumerate(sentences) for c in [str(at), *[BLANK] * (len(each) - 1)]
        ]
        return cls(records, words.with_columns({_SENTENCE: starts}))

    @property
    def bounds(self) -> list[int]:
        starts = [at for at, cell in enumerate(self.words.column(_SENTENCE)) if cell != BLANK]
        if len(self.records) == 1:
            return [0, len(self.words)]
        if len(starts) < len(self.records) or starts[0]:  # a sentence has lost its first word
            raise _Unmergeable
        return [*starts, len(self.words)]

    def exactly(self, start: int, end: int) -> Record | None:
        return dict(zip(pairwise(self.bounds), self.records, strict=True)).get((start, end))

    def starting(self, start: int, end: int) -> list[Record]:
        return [r for at, r in zip(self.bounds, self.records, strict=False) if start <= at < end]

    def checked_words(self) -> list[bool]:
        extents = zip(pairwise(self.bounds), self.records, strict=True)
        return [record.checked for (start, end), record in extents for _ in range(start, end)]


def _merge(sides: Sides, cells: CellMerge) -> list[Record]:
    ours, theirs = _Run.of(sides.ours), _Run.of(sides.theirs)
    base = _Run.of(sides.base) if sides.base else None
    is_bare = not sides.traced and set(theirs.words.heads) == {BLANK}
    size = len(ours.words)
    base, ours, theirs = _with_same_words(base, ours, theirs, sides.traced, is_bare)
    if sides.origins_unknown:
        known = _with_origins_of(theirs.words, ours, base)
        is_checked = theirs.bounds == ours.bounds and all(theirs.checked_words())
        theirs = replace(theirs, words=with_guesses_accepted(known) if is_checked else known)
    if theirs.bounds in (ours.bounds, base and base.bounds) or (is_bare and not base):
        bounds = ours.bounds
    elif base and ours.bounds == base.bounds:
        bounds = theirs.bounds
    else:
        raise _Unmergeable
    was_checked = base.checked_words() if base else [False] * len(ours.words)
    newly_checked = list(map(bool.__gt__, ours.checked_words(), was_checked))
    words = cells.words(base.words if base else None, ours.words, theirs.words, newly_checked)
    words = replace(
        words, other_columns={n: words.column(n) for n in COLUMNS if n in words.other_columns}
    )
    parts = cut(words, bounds[1:-1]) if bounds[2:] else [words]
    if parts[1:]:
        _check_nothing_cut(base, words, parts)
    records = [
        _record(part, extent, base, ours, theirs, cells)
        for part, extent in zip(parts, pairwise(bounds), strict=True)
    ]
    if cells.has_conflict > cells.preferred and (bounds != ours.bounds or len(words) != size):
        raise _Unmergeable
    spans = sides.ours if bounds == ours.bounds else sides.theirs
    for record, each in zip(records, spans, strict=True):
        record.spans = each.spans
    return records


def _with_same_words(
    base: _Run | None, ours: _Run, theirs: _Run, traced: bool, is_bare: bool
) -> tuple[_Run | None, _Run, _Run]:
    """Those of the side that has split, merged, added or dropped some."""
    if not _is_retokenized(ours, theirs):
        if base and _is_retokenized(base, ours):  # both have done the same
            base = _retokenized(base, ours)
        return base, ours, theirs
    if base and not _is_retokenized(base, theirs):
        return _retokenized(base, ours, base), ours, _retokenized(theirs, ours, base)
    if is_bare and "".join(ours.words.forms) == "".join(theirs.words.forms):
        return None, ours, _retokenized(theirs, ours)
    if base and traced and not _is_retokenized(base, ours):
        return _retokenized(base, theirs, base), _retokenized(ours, theirs, base), theirs
    raise _Unmergeable


def _is_retokenized(first: _Run, second: _Run) -> bool:
    old, new = first.words.forms, second.words.forms
    return len(old) != len(new) or (old != new and "".join(old) == "".join(new))


def _retokenized(run: _Run, like: _Run, base: _Run | None = None) -> _Run:
    """With the words of `like`, unless that loses a cell that has changed since the `base`."""
    words = retokenize(run.words, like.words.forms)
    if base and base is not run:
        before, after = _changes(base.words, run.words), retokenize(base.words, like.words.forms)
        if run.words.forms != base.words.forms or _changes(after, words) < before:
            raise _Unmergeable
    return replace(run, words=words)


def _changes(base: Sentence, sentence: Sentence) -> int:
    """The cells that a person has changed."""
    count = 0
    for name in COLUMNS.keys() - {"DEPS"}:
        pairs = zip(column_values(base, name), column_values(sentence, name), strict=True)
        origins = zip(base.origins(name), sentence.origins(name), strict=True)
        for (old, new), (was, origin) in zip(pairs, origins, strict=True):
            is_news = old != new or was.is_guess > origin.is_guess
            count += is_news and not (origin.is_guess and COLUMNS[name].predicted_as)
    return count


def _with_origins_of(words: Sentence, ours: _Run, base: _Run | None) -> Sentence:
    """A cell that the base or the project has too came about as it did there."""
    origins = {column.name: list(words.origins(column.name)) for column in predicted()}
    for name, own in origins.items():
        for word, cell in enumerate(words.column(name)):
            alike = (
                run.words for run in (base, ours) if run and run.words.column(name)[word] == cell
            )
            if own[word] == GIVEN and (known := next(alike, None)):
                own[word] = known.origins(name)[word]
    return words.with_columns({}, origins)


def _check_nothing_cut(base: _Run | None, words: Sentence, parts: Sequence[Sentence]) -> None:
    """A new boundary may clear arcs, but none that a person has made since the base."""
    for name in ("HEAD", "DEPREL"):
        kept = [cell for part in parts for cell in part.column(name)]
        old = without_guesses(base.words).column(name) if base else [BLANK] * len(words)
        for was, cell, origin, now in zip(
            old, words.column(name), words.origins(name), kept, strict=True
        ):
            if now == BLANK != cell != was and not origin.is_guess:
                raise _Unmergeable


def _record(
    words: Sentence,
    extent: tuple[int, int],
    base: _Run | None,
    ours: _Run,
    theirs: _Run,
    cells: CellMerge,
) -> Record:
    """One sentence of the result, with its comments, status and id."""
    before, own, other = (run.exactly(*extent) if run else None for run in (base, ours, theirs))
    sentence = replace(words, comments=_comments(extent, base, ours, theirs, cells))
    if own is None:
        assert other
        sentence.set_comment("text", sentence.surface())
        checked = other.checked
    else:
        checked, sentence = own.checked, with_renewed_text(sentence, own.sentence)
        if other and (cells.preferred or not cells.has_conflict):
            was_checked = bool(before and before.checked)
            if other.checked > was_checked or (other.checked < was_checked and cells.traced):
                checked = other.checked
    has_guesses = any(o.is_guess for c in predicted() for o in sentence.origins(c.name))
    if (checked and (has_guesses or tree_faults(sentence))) or (
        not checked and (own is None or _has_new_fault(sentence, own))
    ):
        sentence = without_guesses(sentence)
        sides = (without_guesses(record.sentence) for record in [*ours.records, *theirs.records])
        if (arc_fault(sentence) and not any(map(arc_fault, sides))) or (checked and own and other):
            raise _Unmergeable
        checked = False
    first = ours.starting(extent[0], extent[0] + 1)
    holder = [
        record for at, record in zip(ours.bounds, ours.records, strict=False) if at <= extent[0]
    ][-1]
    edits = own.edits if own and checked == own.checked else -1 if checked else 0
    return Record(
        sentence, checked, edits, holder.text, first[0].id if first else (other or holder).id
    )


def _has_new_fault(sentence: Sentence, own: Record) -> bool:
    """Our guesses may not fit their arcs."""
    return sentence.heads != own.sentence.heads and arc_fault(sentence) is not None


def _comments(
    extent: tuple[int, int], base: _Run | None, ours: _Run, theirs: _Run, cells: CellMerge
) -> str:
    """Of the sentences that start within it."""
    before, own, other = (
        reduce(with_comments_of, [record.sentence for record in records]) if records else None
        for records in (run.starting(*extent) if run else [] for run in (base, ours, theirs))
    )
    if not (own and other):
        return (own or other or theirs.words).comments
    if ours.starting(*extent)[1:] and theirs.exactly(*extent):
        # Joining them, another editor may have kept the comments of one alone.
        kept, other = comment_values(own), replace(other)
        for key, value in comment_values(other).items():
            if value in kept.get(key, "") and key != "sent_id":
                other.set_comment(key, kept[key])
    return cells.comments(before, own, other)
