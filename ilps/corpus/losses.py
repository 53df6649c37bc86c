"""What of a person's annotation would be lost, if some sentences took the place of others."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from ilps.corpus import drafts
from ilps.corpus.cells import items_of
from ilps.corpus.columns import COLUMNS
from ilps.corpus.earlier_parse import without_earlier_parse
from ilps.corpus.sentence import Sentence, split_comment
from ilps.corpus.warnings import counted, enumerated

_RENEWED_COMMENTS = (drafts.KEY, "global.columns")


def losses(old: Iterable[Sentence], new: Iterable[Sentence]) -> str:
    """What `new` lacks, as in "3 heads and 1 label, from line 12 on". Guesses do not count."""
    lost, first_line = Counter[str](), sys.maxsize
    for sentence, successor in _pairs(old, new):
        for noun, count in _lost(sentence, successor):
            if count:
                lost[noun] += count
                first_line = min(first_line, sentence.line or 1)
    listed = enumerated([counted(count, noun) for noun, count in lost.items()])
    return f"{listed}, from line {first_line} on" if lost else ""


def _pairs(
    old: Iterable[Sentence], new: Iterable[Sentence]
) -> Iterator[tuple[Sentence, Sentence | None]]:
    """Each old sentence, and the new one with its words. Only those that moved are held."""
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
    old, new = (drafts.without_guesses(without_earlier_parse(each)) for each in (old, new))
    for name in old.columns:
        if (cells := old.column(name)) != (successors := new.column(name)):
            noun = COLUMNS[name].noun if name in COLUMNS else f"{name} cell"
            yield noun, sum(map(_loses_items, cells, successors))
    gone = {*map(split_comment, old.comment_lines)} - {*map(split_comment, new.comment_lines)}
    yield "comment", sum(key not in _RENEWED_COMMENTS for key, _ in gone)
    rows = {row["ID"]: row for _, row in new.extras}
    for _, row in old.extras:
        kept = rows.get(row["ID"])
        is_lost = kept is None or any(_loses_items(row[name], kept[name]) for name in row)
        yield "multiword token or empty node", is_lost


def _loses_items(cell: str, successor: str) -> bool:
    # An arc of DEPS that has no head is a copy of a guess.
    return any(not item.startswith("_:") for item in {*items_of(cell)} - {*items_of(successor)})
