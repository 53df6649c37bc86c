"""Lines of words, morphemes and glosses, lined up by count, by spelling or by column."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from ilps.corpus.sentence import is_punctuation
from ilps.reading.interlinear.words import MARKS, MORPHS, Word, join, letters

# For each cell of an upper line, the positions of the cells below it.
Spans = list[list[int]]

# Toolbox pads to a width in bytes or in characters, and people to the width that they see.
_WIDTHS: list[Callable[[str], int]] = [
    len,
    lambda text: len(text.encode()),
    lambda text: sum(not unicodedata.combining(character) for character in text),
]


class Line(NamedTuple):
    """A tier's cells. `text` is the line as it was typed, if its spacing may mean something."""

    cells: Sequence[str]
    text: str = ""


def spaced(text: str) -> Line:
    return Line(text.split(), text.strip())


def resembles(one: str, other: str) -> bool:
    """Whether two lines spell much the same, as a text and its morphemes do."""
    first, second = ({*pairwise(f" {letters(text[:300])} ")} for text in (one, other))
    return len(first & second) > 0.55 * max(len(first), len(second))


def align(
    words: Line | None, morphs: Line | None, tiers: Mapping[str, Line]
) -> tuple[list[Word], list[str]]:
    """The words with their tiers, and the keys of the tiers that do not line up with them."""
    result = _align(words, morphs, tiers)
    if result[1] and all("\t" in line.text for line in (words, morphs) if line):
        # Between tabs, a cell may hold spaces.
        tabbed = {key: _tabbed(line) for key, line in tiers.items()}
        other = _align(words and _tabbed(words), morphs and _tabbed(morphs), tabbed)
        return min(result, other, key=lambda each: len(each[1]))
    return result


def _tabbed(line: Line) -> Line:
    return Line([cell.strip() for cell in line.text.split("\t") if cell.strip()])


def _align(
    words: Line | None, morphs: Line | None, tiers: Mapping[str, Line]
) -> tuple[list[Word], list[str]]:
    base, failed = morphs or words or Line([]), []
    spans = _morphemes_of(words, morphs) if words and morphs else None
    if spans is None:
        if words and morphs and letters("".join(words.cells)) != letters("".join(morphs.cells)):
            base, morphs, failed = words, None, [MORPHS]
        spans = _groups(base.cells) if morphs else [[at] for at in range(len(base.cells))]
        words = None
    forms = words.cells if words else [join(_at(base.cells, span)) for span in spans]
    found = [Word(form) for form in forms]
    for key, line in ({MORPHS: morphs, **tiers} if morphs else tiers).items():
        if (below := _under(base, line, words is None)) is not None:
            values = [_at(below, span) for span in spans]
        elif (by_word := _match(forms, line.cells, _groups(line.cells))) is not None:
            values = [_at(line.cells, span) for span in by_word]
        else:
            failed.append(key)
            continue
        for word, value in zip(found, values, strict=True):
            word.tiers[key] = value
    return found, failed


def _at(cells: Sequence[str], span: list[int]) -> list[str]:
    """The cells of one word. A boundary that stands alone joins both of its neighbours."""
    parts = ["", *(cells[at] for at in span), ""]
    marks = [cell if cell in ("-", "=") and len(span) > 1 else "" for cell in parts]
    return [
        marks[n - 1] + parts[n] + marks[n + 1] for n in range(1, len(parts) - 1) if not marks[n]
    ]


def _groups(cells: Sequence[str]) -> Spans:
    """The morphemes that - and = bind into words."""
    groups: Spans = []
    for at, cell in enumerate(cells):
        if at and (_binds(cell, 0) or _binds(cells[at - 1], -1)):
            groups[-1].append(at)
        else:
            groups.append([at])
    return groups


def _binds(cell: str, side: int) -> bool:
    return bool(cell) and cell[side] in MARKS and not re.fullmatch("--+", cell)


def _match(upper: Sequence[str], lower: Sequence[str], groups: Spans) -> Spans | None:
    """One group for each upper cell. Either line may lack the other's punctuation."""
    is_mark = [is_punctuation(cell) for cell in upper]
    is_filled = [not all(is_punctuation(lower[at]) for at in group) for group in groups]
    if len(groups) == len(upper) and not any(map(min, is_mark, is_filled)):
        return groups
    filled = [group for group, keep in zip(groups, is_filled, strict=True) if keep]
    for choice in (groups, filled):
        if len(choice) == is_mark.count(False):
            rest = iter(choice)
            return [[] if mark else next(rest) for mark in is_mark]
    return groups if len(groups) == len(upper) else None


def _morphemes_of(words: Line, morphs: Line) -> Spans | None:
    spans = _match(words.cells, morphs.cells, _groups(morphs.cells))
    if spans is None and not any(_binds(cell, 0) and cell[0] != "=" for cell in morphs.cells):
        # The text may write a clitic as a word.
        spans = _match(words.cells, morphs.cells, [[at] for at in range(len(morphs.cells))])
    spans = spans or _by_spelling(words.cells, morphs.cells) or _by_column(words, morphs)
    if spans and not all(s or is_punctuation(w) for s, w in zip(spans, words.cells, strict=True)):
        return None  # a word has no morphemes
    return spans


def _by_spelling(words: Sequence[str], morphs: Sequence[str]) -> Spans | None:
    """Align morphemes that spell the words exactly."""
    upper, lower = list(map(letters, words)), list(map(letters, morphs))
    ends, starts = [*accumulate(map(len, upper))], [0, *accumulate(map(len, lower))]
    if "".join(upper) != "".join(lower) or not set(ends) <= set(starts) or not all(lower):
        return None
    spans: Spans = [[] for _ in words]
    for at, start in enumerate(starts[:-1]):
        spans[bisect_right(ends, start)].append(at)
    return spans


def _under(upper: Line, lower: Line, strict: bool) -> list[str] | None:
    """The lower line's value for each upper cell. If `strict`, affixes must be below affixes."""
    spans = _match(upper.cells, lower.cells, [[at] for at in range(len(lower.cells))])
    if spans and strict and len(_groups(lower.cells)) < len(lower.cells):
        spans = spans if len(_groups(upper.cells)) < len(upper.cells) else None
    if spans is None:
        spans = _by_column(upper, lower)
        # Columns cannot show that the last cell has too few or too many words.
        if spans is None or len(spans[-1]) != 1:
            return None
    cells = [[lower.cells[at] for at in span] for span in spans]
    return [join(each) if len(_groups(each)) == 1 else " ".join(each) for each in cells]


def _by_column(upper: Line, lower: Line) -> Spans | None:
    """Align padded lines, in which each cell starts right below the one it belongs to."""
    if not (upper.text and lower.text) or "  " not in upper.text + lower.text:
        return None
    for width in _WIDTHS:
        tops, starts = _starts(upper.text, width), _starts(lower.text, width)
        spans: Spans = [[] for _ in tops]
        for at, start in enumerate(starts):
            spans[bisect_right(tops, start) - 1].append(at)
        ends = [start + width(cell) for start, cell in zip(starts, lower.cells, strict=True)]
        if all(
            not span or (starts[span[0]] == top and ends[span[-1]] < following)
            for span, top, following in zip(spans, tops, [*tops[1:], ends[-1] + 1], strict=True)
        ):
            return spans
    return None


def _starts(text: str, width: Callable[[str], int]) -> list[int]:
    return [0, *accumulate(map(width, re.findall(r"\S+\s*", text)))][:-1]
