"""The three-way merge of sentences, whose words and boundaries either side may have changed.

Each side becomes one long sentence. These are given the same words and merged cell by cell, and the
result is cut at the boundaries of the side that has changed them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise

from ilps.corpus import Sentence
from ilps.corpus.annotation import with_guesses_accepted, without_guesses
from ilps.corpus.cells import GIVEN
from ilps.corpus.columns import COLUMNS, predicted
from ilps.corpus.editing.sentences import cut, with_comments_of
from ilps.corpus.editing.words import with_renewed_text
from ilps.corpus.inventory import BLANK
from ilps.corpus.trees import arc_fault
from ilps.errors import InputError
from ilps.projects.exchange.merge.cells import CellMerge
from ilps.projects.exchange.merge.runs import Run, UnmergeableError, with_same_words
from ilps.projects.storage.record import Record, is_checkable, places
from ilps.projects.storage.values import comment_values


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
        if not set(places(sides.theirs)) <= set(places(sides.ours)):  # we have removed words
            raise UnmergeableError
        return _merge(sides, cells), cells.has_conflict
    except (UnmergeableError, InputError):  # the latter cuts through a multiword token
        if not prefer_theirs:
            return list(sides.ours), True
    ids = {record.spans[0][:2]: record.id for record in sides.ours}
    text = (sides.ours or sides.theirs)[0].text
    return [replace(r, id=ids.get(r.spans[0][:2], r.id), text=text) for r in sides.theirs], True


def _merge(sides: Sides, cells: CellMerge) -> list[Record]:
    ours, theirs = Run.of(sides.ours), Run.of(sides.theirs)
    base = Run.of(sides.base) if sides.base else None
    is_bare = not sides.traced and set(theirs.words.heads) == {BLANK}
    size = len(ours.words)
    base, ours, theirs = with_same_words(base, ours, theirs, sides.traced, is_bare)
    if sides.origins_unknown:
        known = _with_origins_of(theirs.words, ours, base)
        is_checked = theirs.bounds == ours.bounds and all(theirs.checked_words())
        theirs = replace(theirs, words=with_guesses_accepted(known) if is_checked else known)
    # A file with no marks may be older than the base, so it cuts no person's tree.
    has_tree = not all(origin.is_guess for origin in ours.words.origins("HEAD"))
    may_divide = base is not None and (sides.traced or sides.origins_unknown or not has_tree)
    if theirs.bounds in (ours.bounds, base and base.bounds) or (is_bare and not may_divide):
        bounds = ours.bounds
    elif base and may_divide and ours.bounds == base.bounds:
        bounds = theirs.bounds
    else:
        raise UnmergeableError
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
        raise UnmergeableError
    spans = sides.ours if bounds == ours.bounds else sides.theirs
    for record, each in zip(records, spans, strict=True):
        record.spans = each.spans
    return records


def _with_origins_of(words: Sentence, ours: Run, base: Run | None) -> Sentence:
    """The words, in which a cell that the base or the project has too gets its origin there."""
    origins = {column.name: list(words.origins(column.name)) for column in predicted()}
    for name, own in origins.items():
        for word, cell in enumerate(words.column(name)):
            alike = (
                run.words for run in (base, ours) if run and run.words.column(name)[word] == cell
            )
            may_be_none = cell == BLANK and not COLUMNS[name].required
            if (own[word] == GIVEN or may_be_none) and (known := next(alike, None)):
                own[word] = known.origins(name)[word]
    return words.with_columns({}, origins)


def _check_nothing_cut(base: Run | None, words: Sentence, parts: Sequence[Sentence]) -> None:
    """Refuse a new boundary that clears an arc which a person has made since the base."""
    for name in ("HEAD", "DEPREL"):
        kept = [cell for part in parts for cell in part.column(name)]
        old = without_guesses(base.words).column(name) if base else [BLANK] * len(words)
        for was, cell, origin, now in zip(
            old, words.column(name), words.origins(name), kept, strict=True
        ):
            if now == BLANK != cell != was and not origin.is_guess:
                raise UnmergeableError


def _record(
    words: Sentence,
    extent: tuple[int, int],
    base: Run | None,
    ours: Run,
    theirs: Run,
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
    if _needs_new_guesses(sentence, checked, own):
        sentence = without_guesses(sentence)
        sides = (without_guesses(record.sentence) for record in [*ours.records, *theirs.records])
        if (arc_fault(sentence) and not any(map(arc_fault, sides))) or (checked and own and other):
            raise UnmergeableError
        checked = False
    holder, starts_here = ours.holding(extent[0]), extent[0] in ours.bounds
    edits = own.edits if own and checked == own.checked else -1 if checked else 0
    return Record(
        sentence, checked, edits, holder.text, (other if other and not starts_here else holder).id
    )


def _needs_new_guesses(sentence: Sentence, checked: bool, own: Record | None) -> bool:
    """Whether the result cannot stay checked, or is a draft that our guesses may no longer fit."""
    if checked:
        return not is_checkable(sentence)
    return own is None or (sentence.heads != own.sentence.heads and arc_fault(sentence) is not None)


def _comments(
    extent: tuple[int, int], base: Run | None, ours: Run, theirs: Run, cells: CellMerge
) -> str:
    """The merged comments of the sentences that start within the extent."""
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
