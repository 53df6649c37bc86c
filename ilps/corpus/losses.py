"""What of a person's annotation would be lost, if some sentences took the place of others."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from ilps.corpus import drafts
from ilps.corpus.cells import items_of
from ilps.corpus.columns import COLUMNS
from ilps.corpus.marks import reopened
from ilps.corpus.sentence import Sentence, split_comment
from ilps.corpus.warnings import counted

_RENEWED_COMMENTS = (drafts.KEY, "global.columns")


def losses(old: Iterable[Sentence], new: Iterable[Sentence]) -> str:
    """Such as "3 heads and 1 label, from line 12 on", or "" if only a draft's guesses are lost."""
    lost, lines = Counter[str](), []
    for sentence, successor in _pairs(old, new):
        if found := +Counter(dict(_lost(sentence, successor))):
            lost += found
            lines.append(sentence.line or 1)
    *others, last = [counted(count, noun) for noun, count in lost.items()] or [""]
    return (
        last
        and f"{' and '.join(filter(None, [', '.join(others), last]))}, from line {min(lines)} on"
    )


def _pairs(
    old: Iterable[Sentence], new: Iterable[Sentence]
) -> Iterator[tuple[Sentence, Sentence | None]]:
    """By their words. Only sentences that have changed places are held in memory."""
    moved: list[Sentence] = []
    others: dict[str, list[Sentence]] = {}
    for was, now in zip_longest(old, new):
        if was is not None and now is not None and _words(was) == _words(now):
            yield was, now
            continue
        moved += [] if was is None else [was]
        if now is not None:
            others.setdefault(_words(now), []).append(now)
    for was in moved:
        yield was, alike.pop(0) if (alike := others.get(_words(was))) else None


def _words(sentence: Sentence) -> str:
    return "\t".join(sentence.forms) or sentence.raw


def _lost(old: Sentence, new: Sentence | None) -> Iterator[tuple[str, int]]:
    yield "checked sentence", drafts.is_corrected(old) and not (new and drafts.is_corrected(new))
    if new is None:
        yield "sentence", not drafts.is_corrected(old)
        return
    old, new = reopened(old), reopened(new)
    for name in old.columns:
        if (cells := old.column(name)) != (successors := new.column(name)):
            noun = COLUMNS[name].noun if name in COLUMNS else f"{name} cell"
            yield noun, sum(map(_loses_items, cells, successors))
    gone = {*map(split_comment, old.comment_lines)} - {*map(split_comment, new.comment_lines)}
    yield "comment", sum(key not in _RENEWED_COMMENTS for key, _ in gone)
    rows = {row["ID"]: row for _, row in new.extras}
    yield (
        "multiword token or empty node",
        sum(
            row["ID"] not in rows
            or any(_loses_items(row[name], rows[row["ID"]][name]) for name in row)
            for _, row in old.extras
        ),
    )


def _loses_items(cell: str, successor: str) -> bool:
    # An arc of DEPS that has no head is a copy of a guess.
    return any(not item.startswith("_:") for item in {*items_of(cell)} - {*items_of(successor)})
