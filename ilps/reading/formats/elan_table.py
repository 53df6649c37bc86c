"""ELAN's export as tab-delimited text: a row for each annotation, or a column for each tier."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise, takewhile
from pathlib import PureWindowsPath
from typing import NamedTuple

import numpy as np

from ilps.corpus.warnings import quoted
from ilps.errors import InputError
from ilps.reading.formats import InputFormat, TextInput, from_phrases
from ilps.reading.interlinear.annotations import Annotation, Tier, seconds, tier_named
from ilps.reading.interlinear.phrases import Phrase
from ilps.reading.interlinear.utterances import TieredText, tiered_phrases
from ilps.reading.tables.cells import Row, cell_at, is_blank, sample_rows, split_rows
from ilps.reading.tiers import usual_role

_REMEDY = "Export it again from ELAN, with the tiers' names and the begin and end times."
_MEDIA = re.compile(r'"?#(.{1,1000}?) -- offset:')
# The names of time columns end in their format, whatever the language of ELAN's menus.
_TIME_NAME = re.compile(r"(?i)(begin|end)[ _]?time|duration|.* - (hh:mm|ss\.m|msec|PAL|NTSC)")
_FIRST_WORD = re.compile(r"1(-\d+)?\t")  # of CoNLL-U, which is not worth a closer look
_MAX_LEADING = 3  # the tier, the participant and the annotator
# Annotations last longer than this many milliseconds, and not as many seconds.
_UNIT_BOUNDARY = 60


class _Columns(NamedTuple):
    """Where things stand. `tiers` has each tier's column, unless the rows name their tiers.

    `milliseconds` is the unit of the times. With `is_duration`, the column `end` holds durations.
    """

    first_line: int
    header: list[str]
    begin: int
    end: int
    is_duration: bool
    milliseconds: int
    value: int
    tiers: dict[int, str]
    file: int | None
    width: int

    def span(self, cells: list[str]) -> tuple[int, int]:
        start, end = (seconds(cell_at(cells, at)) or 0 for at in (self.begin, self.end))
        end += start if self.is_duration else 0
        return round(start * self.milliseconds), round(end * self.milliseconds)


def _rows(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """The rows that are neither blank nor links to the media."""
    lines = ("" if _MEDIA.match(line) else line for line in lines)
    rows = map(_tabbed, enumerate(lines, 1)) if delimiter == "\t" else split_rows(lines, delimiter)
    for line, cells in rows:
        if not is_blank("".join(cells)):
            yield line, [cell.strip() for cell in cells]


def _tabbed(numbered: tuple[int, str]) -> Row:
    """ELAN writes a quotation mark as it is, so only other programs' quoting is undone."""
    line, text = numbered
    rows = sample_rows([text], "\t") if text.startswith('"') or '""' in text else []
    return line, rows[0][1] if rows else text.split("\t")


def _layout(text: TextInput) -> tuple[str, _Columns] | None:
    """The delimiter and the columns. A doubtful table is taken only if the format was named."""
    if text.data and _FIRST_WORD.match(text.data[0]) and not text.options.format:
        return None
    for delimiter in (each for each in text.separator or "\t,;" if each in text.start):
        try:
            rows = list(islice(_rows((line[:5000] for line in text.head), delimiter), 200))
        except InputError:
            continue
        timed = [row for row in rows if row[1][2:] and any(map(_is_time, row[1][:6]))]
        above = rows[: rows.index(timed[0])] if timed else rows
        if not timed or len(above) > 5 or len(timed) < 0.6 * (len(rows) - len(above)):
            continue
        header = above[-1][1] if above and sum(map(bool, above[-1][1])) > 2 else []
        body = [cells for _, cells in timed]
        columns = _columns(header, body, timed[0][0])
        if columns and (text.options.format or _is_export(columns, body)):
            return delimiter, columns
    return None


def _is_time(cell: str) -> bool:
    return seconds(cell) is not None


def _width(cells: list[str]) -> int:
    return max((at + 1 for at, cell in enumerate(cells) if cell), default=0)


def _columns(header: list[str], body: list[list[str]], first_line: int) -> _Columns | None:
    """As most rows have them, so that a damaged one is later refused with its line."""

    def is_time(at: int) -> bool:
        return sum(_is_time(cell_at(cells, at)) for cells in body) > len(body) / 2

    width = _width(header) or sorted(map(_width, body))[len(body) // 2]
    if not header and all(cells[width:] and _is_time(cells[width - 1]) for cells in body):
        width += 1  # Most annotations are blank.
    file = next((at for at, cell in enumerate(body[0]) if cell.endswith(".eaf")), None)
    last = (file or width) - 1
    named = [at for at, name in enumerate(header) if _TIME_NAME.match(name)]
    begin = named[0] if named else next(filter(is_time, range(_MAX_LEADING + 1)), last)
    times = list(takewhile(is_time, named or range(begin, last)))
    body = [cells for cells in body if all(_is_time(cell_at(cells, at)) for at in times)]
    numbers = {at: [seconds(cells[at]) or 0 for cells in body] for at in times}
    # Each time may be given in several formats.
    end = next((at for at in times if not _is_same(numbers[begin], numbers[at])), None)
    if end is None or (begin and times[-1] != last - 1):
        return None
    lengths = [b - a for a, b in zip(numbers[begin], numbers[end], strict=True)]
    is_duration = sum(length < 0 for length in lengths) > len(body) / 4
    is_long = np.median(numbers[end] if is_duration else lengths) > _UNIT_BOUNDARY
    unit = 1 if is_long and ":" not in body[0][begin] else 1000
    after = range(times[-1] + 1, last + 1)
    tiers = {} if begin else {at: cell_at(header, at) or "text" for at in after}
    return _Columns(first_line, header, begin, end, is_duration, unit, last, tiers, file, width)


def _is_export(columns: _Columns, body: list[list[str]]) -> bool:
    """Whether it is no other table with columns of numbers, such as one with a word in each row."""
    header, begins = columns.header, [cell_at(cells, columns.begin) for cells in body]
    is_clock = sum(":" in cell for cell in begins) > len(body) / 2
    has_names = any(map(_TIME_NAME.match, header))
    if not columns.begin:
        return has_names or (is_clock and not header)
    if header:
        names = {cells[0] for cells in body}
        return "tier" in header[0].lower() or (has_names and len(names) <= len(body) / 4)
    spans = [(cells[0], *columns.span(cells)) for cells in body]
    in_turn = sum(one[0] == other[0] and one[2] <= other[1] for one, other in pairwise(spans))
    has_text = usual_role(body[0][0]) in ("text", "ref")
    has_tiers = 2 * in_turn >= len(body) or has_text
    has_fractions = any(not cell_at(cells, columns.end).isdecimal() for cells in body)
    return is_clock or (has_tiers and (has_fractions or columns.milliseconds == 1))


def _is_same(first: list[float], other: list[float]) -> bool:
    """Whether two columns have the same times, the second perhaps in milliseconds or frames."""
    pairs = list(zip(first, other, strict=True))
    return any(all(abs(a - b / unit) < 0.2 for a, b in pairs) for unit in (1, 1000))


def _phrases(text: TextInput) -> Iterator[Phrase]:
    if not (found := _layout(text)):
        raise InputError("the rows have no tiers, times and values.", _REMEDY, line=text.line)
    delimiter, columns = found
    files: dict[str, dict[str, Tier]] = {}
    for line, cells in _rows(text.lines(), delimiter):
        if line >= columns.first_line and cells != columns.header:
            _add(line, cells, columns, files.setdefault(cell_at(cells, columns.file), {}))
    media = next((link[1] for link in map(_MEDIA.match, text.head[:20]) if link), "")
    texts = [
        TieredText(
            list(tiers.values()), PureWindowsPath(file).stem, "" if len(files) > 1 else media
        )
        for file, tiers in files.items()
    ]
    for whole in texts if columns.tiers else []:
        _merge_repeats(whole.tiers)
    return tiered_phrases(texts, text.options, text.warnings)


def _add(line: int, cells: list[str], columns: _Columns, tiers: dict[str, Tier]) -> None:
    """Put a row's annotations on their tiers."""
    if not all(_is_time(cell_at(cells, at)) for at in (columns.begin, columns.end)):
        cause = f"the row {quoted(' '.join(cells))} has no begin and end time."
        raise InputError(cause, _REMEDY, line=line)
    if any(cells[columns.width :]):
        cause = f"the row has {len(cells)} cells, and the others have {columns.width}."
        raise InputError(cause, _REMEDY, line=line)
    participant = cells[1] if columns.begin > 1 else ""
    for at, name in (columns.tiers or {columns.value: cells[0]}).items():
        # ELAN can write each annotation's id after its value.
        if value := re.sub(r"\[a\d{1,9}\]$", "", cell_at(cells, at)).strip():
            is_shared = name in tiers and tiers[name].participant != participant
            tier = tier_named(f"{name}@{participant}" if is_shared else name, tiers, line)
            tier.participant = participant
            tier.annotations.append(Annotation(value, line, span=columns.span(cells)))


def _merge_repeats(tiers: list[Tier]) -> None:
    """ELAN can repeat an annotation in the row of each that it spans. It becomes one again."""
    spans = sorted({each.span for tier in tiers for each in tier.annotations if each.span})
    if sum(one[1] > other[0] for one, other in pairwise(spans)) > len(spans) / 10:
        return  # The longer annotations have rows of their own.
    for tier in tiers:
        merged = tier.annotations[:1]
        for each in tier.annotations[1:]:
            last = merged[-1]
            if (
                last.value == each.value
                and last.span
                and each.span
                and last.span[1] == each.span[0]
            ):
                merged[-1] = Annotation(last.value, last.line, span=(last.span[0], each.span[1]))
            else:
                merged.append(each)
        # On the finest tiers a value seldom comes twice, except for a part of speech.
        if len(merged) < 0.85 * len(tier.annotations) and usual_role(tier.name) != "pos":
            tier.annotations = merged


FORMAT = InputFormat(
    "ELAN's export as tab-delimited text", from_phrases(_phrases), lambda text: bool(_layout(text))
)
