"""Rows of cells, from delimited text or from a workbook."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeAlias

from ilps.corpus.decoding import check_size
from ilps.corpus.options import ReadOptions
from ilps.errors import InputError

# The line on which the row starts, and its cells.
Row: TypeAlias = tuple[int, list[str]]

DELIMITERS = "\t;,|"
_SHEET_ROWS = 1 << 20


def split_rows(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """A delimiter of " " stands for any run of spaces."""
    rest = iter(lines)
    line = 1
    for text in rest:
        used = 1
        if text.strip() == "\x1a":  # The end-of-file mark of DOS.
            cells = []
        elif delimiter == " ":
            cells = [text] if text.startswith("# ") and len(text.split()) > 2 else text.split()
        elif text.startswith("# ") and delimiter != "\t":
            cells = [text.rstrip(delimiter)]
        elif '"' not in text:
            cells = text.split(delimiter)
        elif delimiter == "\t" and not re.search(r'(?:^|\t)"(?:[^\t"]|"")+$', text):
            # Scripts write a quotation mark between tabs as it is, and spreadsheets quote it.
            cells = [_unquote(cell) for cell in text.split("\t")]
        else:
            ended = (f"{part}\n" for part in chain([text], rest))
            reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
            try:
                cells, used = next(reader), reader.line_num
            except csv.Error:
                raise InputError(
                    'a quoted cell is not closed. Write a cell that is a quotation mark as """", '
                    "or save the table from a spreadsheet.",
                    line=line,
                ) from None
        yield line, cells
        line += used


def sample_rows(lines: Iterable[str], delimiter: str) -> list[Row]:
    """As many of the first rows as `delimiter` can split."""
    rows: list[Row] = []
    try:
        for row in islice(split_rows(lines, delimiter), 200):
            rows.append(row)
    except InputError:
        pass
    return rows


def _unquote(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*"', cell) else cell


def sheets(data: bytes, options: ReadOptions) -> Iterator[tuple[str, Iterator[Row]]]:
    """The name and rows of each visible sheet of an xlsx workbook."""
    import zipfile

    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # No part unpacks to more than the size that it declares.
            check_size(sum(part.file_size for part in archive.infolist()), options)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except InputError:
        raise
    except Exception:  # openpyxl lets through the errors of every layer below it.
        raise _not_a_workbook() from None
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            yield sheet.title, _sheet_rows(sheet)


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    try:
        sheet.reset_dimensions()  # Many programs declare them wrongly.
        for line, values in enumerate(islice(sheet.values, _SHEET_ROWS), 1):
            yield line, [_shown(value) for value in values]
    except Exception:
        raise _not_a_workbook() from None


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, str):
        return value.replace("_x000D_", "").replace("\r\n", "\n").replace("\r", "\n")
    return "" if value is None else str(value).removesuffix(" 00:00:00")


def _not_a_workbook() -> InputError:
    return InputError(
        "this zip file is damaged, or is not an xlsx workbook. Unpack it, or save the document "
        "as UTF-8 text, CSV or xlsx."
    )
