"""The sheets of an xlsx workbook as rows of cells, at a cost in proportion to its size."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from ilps.errors import InputError, LimitError
from ilps.reading.options import ReadOptions
from ilps.reading.streams import check_size
from ilps.reading.tables.cells import Row

# A text is stored once for all the cells that repeat it, and empty cells are not stored at all.
# The rows may take this many times the unpacked size, and this much more.
_GROWTH, _ALLOWANCE = 20, 2_000_000
_CELL_SIZE = 8
_BLANK_ROWS = 10
# A formatted cell at the foot of a sheet makes a million blank rows.
_MOST_ROWS = 20_000_000


def sheets(
    data: bytes, options: ReadOptions, check: Callable[[], None]
) -> Iterator[tuple[str, Iterator[Row]]]:
    """The name and rows of each visible sheet."""
    import zipfile

    import openpyxl

    with _refusing_damage(check):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # No part unpacks to more than the size that it declares.
            check_size(size := sum(part.file_size for part in archive.infolist()), options)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(_File(data, check), read_only=True, data_only=True)
    reader = _SheetReader(_GROWTH * size + _ALLOWANCE, options, check)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            yield sheet.title, reader.rows(sheet)


class _File(io.BytesIO):
    """Lets a caller stop openpyxl, and refuses a workbook whose sheets all share one part."""

    def __init__(self, data: bytes, check: Callable[[], None]) -> None:
        super().__init__(data)
        self.check, self.left = check, 4 * len(data) + 100_000

    def read(self, size: int | None = -1) -> bytes:
        self.check()
        self.left -= len(data := super().read(size))
        if self.left < 0:
            raise _not_a_workbook()
        return data


class _SheetReader:
    def __init__(self, limit: int, options: ReadOptions, check: Callable[[], None]) -> None:
        self.limit, self.options, self.check = limit, options, check
        self.characters = self.cells = self.lines = 0

    def rows(self, sheet: Any) -> Iterator[Row]:
        """Each ends with its last filled cell. A long run of blank rows is cut short."""
        last = 0
        with _refusing_damage(self.check):
            sheet.reset_dimensions()  # the declared size may be wrong, or the whole grid
            for line, row in enumerate(sheet.iter_rows(values_only=True), 1):
                self.lines += 1
                if self.lines > _MOST_ROWS:
                    cause = f"the workbook has over {_MOST_ROWS:,} rows, counting blank ones."
                    raise LimitError(cause, "Delete the rows below each table.")
                if not row:
                    continue
                self.check()
                if filled := _filled_cells(row):
                    self._spend(filled, line)
                    yield from ((blank, []) for blank in range(last + 1, line)[:_BLANK_ROWS])
                    yield line, [_shown(filled.get(at, "")) for at in range(max(filled) + 1)]
                    last = line

    def _spend(self, filled: dict[int, object], line: int) -> None:
        self.characters += sum(len(value) for value in filled.values() if isinstance(value, str))
        self.cells += max(filled) + 1
        check_size(self.characters, self.options)
        if self.characters + _CELL_SIZE * self.cells > self.limit:
            raise LimitError(
                f"the workbook's rows hold over {_GROWTH} times as much as its file.",
                "Remove long texts that every row repeats, and cells far to the right.",
                line=line,
            )


def _filled_cells(row: tuple[object, ...]) -> dict[int, object]:
    """By column. Rows are padded to the last formatted cell, so the search stops early."""
    stored = ((at, value) for at, value in enumerate(row) if value is not None)
    return {at: value for at, value in islice(stored, len(row) - row.count(None)) if value != ""}


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, str):
        return value.replace("_x000D_", "").replace("\r\n", "\n").replace("\r", "\n")
    return str(value).removesuffix(" 00:00:00")


@contextmanager
def _refusing_damage(check: Callable[[], None]) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception:  # openpyxl lets through the errors of every layer below it.
        check()  # The error may have been its own.
        raise _not_a_workbook() from None


def _not_a_workbook() -> InputError:
    remedy = "Unpack it, or save the document as UTF-8 text, CSV or xlsx."
    return InputError("this zip file is damaged, or is not an xlsx workbook.", remedy)
