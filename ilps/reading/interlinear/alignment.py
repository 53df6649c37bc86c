"""Lines of words, morphemes and glosses, lined up by count, by spelling or by column."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from ilps.corpus.sentence import is_punctuation
from ilps.reading.interlinear.words import GLOSS, MARKS, MORPHS, Word, join, letters

# For each cell of an upper line, the positions of the cells below it, of which it may have none.
Spans = list[list[int]]

# Toolbox pads to a width in bytes or in characters, and people to the width that they see.
_WIDTHS: list[Callable[[str], int]] = [
    len,
    lambda text: len(text.encode()),
    lambda text: sum(not unicodedata.combining(character) for character in text),
]
_ALIKE = 0.55
# Morphemes with fewer letters than this share of the text's analyse only a part of it.
_MOST = 0.75
_MAX_SKIPPED = 10


class Line(NamedTuple):
    """A tier's cells. `text` is the line as it was typed, if its spacing may mean something."""

    cells: Sequence[str]
    text: str = ""


def spaced(text: str, indent: int = 0) -> Line:
    """`indent` is how far right of the line above it starts, as when its first cell is blank."""
    return Line(text.split(), " " * indent * (indent > 1) + text.strip())


def likeness(one: str, other: str) -> float:
    """The share of their pairs of letters that two lines have in common."""
    first, second = ({*pairwise(f" {letters(text[:300])} ")} for text in (one, other))
    return len(first & second) / max(len(first), len(second))


def resembles(one: str, other: str) -> bool:
    """Whether two lines spell much the same, as a text and its morphemes do."""
    return likeness(one, other) > _ALIKE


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
    if not (words and morphs):
        base = morphs or words or Line([])
        spans = _groups(base.cells) if morphs else [[at] for at in range(len(base.cells))]
        return _words(None, base, spans, {MORPHS: base, **tiers} if morphs else tiers)
    if (own := _morphemes_of(words, morphs)) is not None:
        return _words(words.cells, morphs, own, {MORPHS: morphs, **tiers})
    # The lines divide their words differently. The one that the glosses belong to gives them.
    text, analysis = (letters("".join(line.cells)) for line in (words, morphs))
    found, failed = _align(None, morphs, tiers)
    is_glossed = GLOSS in tiers and GLOSS not in failed
    if text == analysis or (is_glossed and len(analysis) >= _MOST * len(text)):
        return found, failed
    # A tier that fits the morphemes would fit the words only by chance.
    found, _ = _align(words, None, {key: tiers[key] for key in failed})
    return found, [key for key in (MORPHS, *tiers) if key not in found[0].tiers]


def _words(
    forms: Sequence[str] | None, base: Line, spans: Spans, tiers: Mapping[str, Line]
) -> tuple[list[Word], list[str]]:
    """Each word has a span of the `base` line. Without `forms`, its cells spell the word."""
    strict, forms = forms is None, forms or [join(_at(base.cells, span)) for span in spans]
    found, failed = [Word(form) for form in forms], []
    for key, line in tiers.items():
        below, groups = _under(base, line, strict), _match(forms, line.cells, _groups(line.cells))
        values = [_at(below, span) for span in spans] if below else []
        by_word = [_at(line.cells, group) for group in groups or ()]
        # A line with one cell for each word leaves no morpheme blank.
        if not values or by_word == [[cell for cell in value if cell] for value in values]:
            values = by_word
        if not values or letters("".join(chain(*values))) != letters("".join(line.cells)):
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
    columns = _by_column(words, morphs)
    if columns and _outranks_counting(columns, morphs):
        return columns
    spans = _match(words.cells, morphs.cells, _groups(morphs.cells))
    if spans is None and not any(_binds(cell, 0) and cell[0] != "=" for cell in morphs.cells):
        # The text may write a clitic as a word.
        spans = _match(words.cells, morphs.cells, [[at] for at in range(len(morphs.cells))])
    spans = spans or _by_spelling(words.cells, morphs.cells) or columns
    if spans and all(s or is_punctuation(w) for s, w in zip(spans, words.cells, strict=True)):
        return spans
    return _by_likeness(words.cells, morphs.cells)


def _by_likeness(words: Sequence[str], morphs: Sequence[str]) -> Spans | None:
    """Align the morphemes of some of the words, each with the next word that it spells best."""
    spans: Spans = []
    for group in _groups(morphs):
        if is_punctuation(form := "".join(morphs[at] for at in group)):
            continue
        scores = [likeness(word, form) for word in words[len(spans) : len(spans) + _MAX_SKIPPED]]
        if max(scores, default=0) <= _ALIKE:
            return None
        spans += [*([] for _ in range(scores.index(max(scores)))), group]
    spans += [[] for _ in words[len(spans) :]]
    # The words that are left out must not be parts of the others.
    size = len(letters("".join(morphs)))
    analysed = "".join(word for word, span in zip(words, spans, strict=True) if span)
    is_closer = abs(len(letters(analysed)) - size) < abs(len(letters("".join(words))) - size)
    return spans if is_closer else None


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
    if columns := _by_column(upper, lower):
        is_sure = _outranks_counting(columns, lower)
        spans = columns if is_sure or (not spans and _ends_in_place(columns, lower)) else spans
    if spans is None:
        return None
    cells = [[lower.cells[at] for at in span] for span in spans]
    return [join(each) if len(_groups(each)) == 1 else " ".join(each) for each in cells]


def _by_column(upper: Line, lower: Line) -> Spans | None:
    """Align padded lines, in which each cell starts right below the one it belongs to."""
    if "\t" in upper.text and "\t" in lower.text and (by_tab := _by_tab(upper, lower)):
        return by_tab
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


def _by_tab(upper: Line, lower: Line) -> Spans | None:
    """Align lines with as many tabs, if the upper has one cell between each two."""
    above, below = (
        [len(part.split()) for part in each.text.split("\t")] for each in (upper, lower)
    )
    if above != [1] * len(below):
        return None
    return [list(range(*bounds)) for bounds in pairwise(accumulate(below, initial=0))]


def _starts(text: str, width: Callable[[str], int]) -> list[int]:
    indent = len(text) - len(text.lstrip())
    return [*accumulate(map(width, re.findall(r"\S+\s*", text)), initial=indent)][:-1]


def _outranks_counting(columns: Spans, line: Line) -> bool:
    """Whether the line was padded to these columns."""
    return ("  " in line.text or "\t" in line.text) and _ends_in_place(columns, line)


def _ends_in_place(columns: Spans, line: Line) -> bool:
    """Whether its last cells are one word or phrase. No later cell shows where they belong."""
    at = max(at for at, span in enumerate(columns) if span)
    last = line.cells[columns[at][0] :]
    return len(_groups(last)) == 1 or (at > 0 and " ".join(last) in line.text)
