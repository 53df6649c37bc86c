"""Sort a sentence's rows by ID: words, multiword tokens (`3-4`) and empty nodes (`5.1`)."""

import re
from collections.abc import Sequence
from itertools import compress

from ilps.corpus.inventory import BLANK
from ilps.corpus.notes import quoted
from ilps.corpus.sentence import COLUMNS, Sentence, word_ids
from ilps.errors import InputError

_OTHER = re.compile(r"(\d{1,18})([-.])(\d{1,18})", re.ASCII)
# 04-May, May-04, 4. Mai, 4/5/2024, 04.05.2024, 2024-05-04, or days since 1900.
_DATE = r"\d+[-./ ]+[^\W\d]{3,}.*|[^\W\d]{3,}\.?[-/ ]\d+|\d+/\d+|\d+([-./])\d+\1\d+.*|[345]\d{4}"


def from_cells(
    cells: list[str], columns: tuple[str, ...] = COLUMNS, row_lines: list[int] | None = None
) -> Sentence:
    """Make a sentence of rows that follow each other in `cells`, and check their IDs."""
    width = len(columns)
    extras = []
    if "ID" in columns and (ids := cells[columns.index("ID") :: width]) != word_ids(len(ids)):
        rows = _check_ids(ids, row_lines)
        extras = [(row - n, cells[row * width : (row + 1) * width]) for n, row in enumerate(rows)]
        for row in reversed(rows):
            del cells[row * width : (row + 1) * width]
            if row_lines:
                del row_lines[row]
    forms, tags, feats, heads, deprels = [
        cells[columns.index(name) :: width] if name in columns else [BLANK] * (len(cells) // width)
        for name in ("FORM", "UPOS", "FEATS", "HEAD", "DEPREL")
    ]
    return Sentence(
        forms, tags, feats, heads, deprels, None, None, "", cells, extras, columns, row_lines
    )


def _check_ids(ids: list[str], lines: Sequence[int] | None) -> list[int]:
    """The rows that are not words."""
    is_word = list(map(str.isdigit, ids))
    words = list(compress(ids, is_word))
    if words != word_ids(len(words)):
        raise _out_of_order(ids, lines)
    rows: list[int] = []
    row, covered = -1, 0
    for _ in range(len(ids) - len(words)):
        row = is_word.index(False, row + 1)
        above = row - len(rows)
        rows.append(row)
        covered = check_other_id(
            ids[row], above, len(words), covered, lines[row] if lines else None
        )
    if not words:
        raise InputError("the sentence has no words.", line=lines[0] if lines else None)
    return rows


def check_other_id(cell: str, above: int, words: int, covered: int, line: int | None = None) -> int:
    """Check a row below `above` of the `words`. Gives the last word that a range has `covered`."""
    if not (found := _OTHER.fullmatch(cell)):
        raise _not_an_id(cell, line)
    first, last = int(found[1]), int(found[3])
    if found[2] == ".":
        if first != above:
            raise InputError(
                f"the empty node {cell} follows word {above}. Number it {above}.1.", line=line
            )
        return covered
    if first != above + 1 or first <= covered or not first < last <= words:
        raise InputError(
            f"the range {cell} does not match the words below it. A multiword token "
            "stands right above its two or more words, and overlaps no other.",
            line=line,
        )
    return last


def _out_of_order(ids: list[str], lines: Sequence[int] | None) -> InputError:
    row = count = 0
    while ids[row] == str(count + 1) or _OTHER.fullmatch(ids[row]):
        count += ids[row].isdigit()
        row += 1
    cell, line = ids[row], lines[row] if lines else None
    if not cell.isdigit() or re.fullmatch(_DATE, cell):
        return _not_an_id(cell, line)
    place = f"follows {count}" if count else "starts the sentence"
    return InputError(
        f"ID {cell[:20]} {place}. Number the words of each sentence 1, 2, 3, with no gap.",
        line=line,
    )


def _not_an_id(cell: str, line: int | None) -> InputError:
    if re.fullmatch(_DATE, cell):
        return InputError(
            f"the ID {quoted(cell)} is a date: a spreadsheet turned a range such as 4-5 into a "
            "date. Type the range again, and format the ID column as text.",
            line=line,
        )
    return InputError(
        f"{quoted(cell)} is not an ID. A row starts with a number such as 4, a range such as 4-5 "
        "or an empty node such as 4.1, and a comment starts with #.",
        line=line,
    )
