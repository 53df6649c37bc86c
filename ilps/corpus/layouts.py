"""Choose how to read delimited text, a word a line, or a workbook."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from ilps.corpus.header import (
    HEADER_REMEDY,
    SENTENCE,
    Header,
    find_header,
    infer_header,
    is_comment,
    numbers_sentences,
)
from ilps.corpus.notes import Notes, quoted
from ilps.corpus.options import ReadOptions
from ilps.corpus.rows import DELIMITERS, Row, sample_rows, sheets, split_rows
from ilps.corpus.sentence import COLUMNS, Sentence
from ilps.corpus.table import TableReader
from ilps.corpus.tagged import split_pair
from ilps.corpus.tags import Tagset
from ilps.corpus.treebank import read_conllu
from ilps.errors import InputError

_NO_HEADER = f"the table is ambiguous: no header says which column holds the words. {HEADER_REMEDY}"


def table_delimiter(head: Sequence[str], tagset: Tagset) -> str | None:
    """The delimiter with which the first lines make a table whose columns are known."""
    samples = {
        delimiter: sample_rows(head, delimiter)
        for delimiter in DELIMITERS
        if any(delimiter in line for line in head)
    }
    for delimiter, rows in samples.items():
        if (header := find_header(rows)) and not _is_prose(rows, header, delimiter):
            return delimiter
    for delimiter, rows in samples.items():
        if (_is_conllu(rows) or infer_header(rows, tagset)) and _mostly_split(rows):
            return delimiter
    return None


def read_table(
    head: Sequence[str], lines: Iterable[str], tagset: Tagset, notes: Notes
) -> Iterator[Sentence]:
    delimiter = table_delimiter(head, tagset)
    sentences = delimiter and _read_rows(split_rows(lines, delimiter), tagset, TableReader(notes))
    if not sentences:
        raise InputError(_NO_HEADER, line=1)
    return sentences


def read_vertical(
    head: Sequence[str], lines: Iterable[str], tagset: Tagset, notes: Notes
) -> Iterator[Sentence]:
    """A word a line. A tag follows it after a tab, or else a space or a slash."""
    data = [line.strip() for line in head if line.strip() and not is_comment([line])]
    rows: Iterator[Row]
    if any("\t" in line for line in data):
        rows = split_rows(lines, "\t")
    elif sum(len(line.split()) == 2 for line in data) > len(data) / 2:
        rows = _pairs(lines, " ", tagset)
    elif sum(tagset.knows(split_pair(line, tagset)[1]) for line in data) > len(data) / 4:
        rows = _pairs(lines, "/", tagset)
    else:
        rows = ((line, [text]) for line, text in enumerate(lines, 1))
    first = list(islice(rows, 200))
    header = find_header(first) or Header(0, [], {"FORM": 0, "UPOS": 1})
    return TableReader(notes).read(chain(first, rows), header)


def read_workbook(data: bytes, options: ReadOptions, notes: Notes) -> Iterator[Sentence]:
    tagset, reader = Tagset(options.tag_map), TableReader(notes)
    left_out: list[str] = []
    found = False
    for name, rows in sheets(data, options):
        first = list(islice(rows, 200))
        sentences = _read_rows(chain(first, rows), tagset, reader)
        if sentences is None and any("".join(cells) for _, cells in first):
            left_out.append(quoted(name))
        for sentence in sentences or ():
            found = True
            sentence.source = f"sheet {quoted(name)}"
            yield sentence
    if left_out and not found:
        raise InputError(_NO_HEADER)
    if left_out:
        notes.add(f"Left out sheets that have no column of words: {', '.join(left_out[:20])}.")


def _read_rows(
    rows: Iterator[Row], tagset: Tagset, reader: TableReader
) -> Iterator[Sentence] | None:
    first = list(islice(rows, 200))
    header = find_header(first)
    if header is None and _is_conllu(first):
        return read_conllu(map(_conllu_line, chain(first, rows)), reader.notes)
    header = header or infer_header(first, tagset)
    if header is None:
        return None
    roles = header.roles
    if not header.names and (header.line or any(len(cells) > 2 for _, cells in first)):
        named = ", ".join(f"{column + 1} as {role}" for role, column in roles.items())
        title = ", and the lines above as a title" if header.line else ""
        reader.notes.add(f"The table has no header. Read the columns {named}{title}.")
    if "UPOS" not in roles and (column := _tag_column(first, header, tagset)) is not None:
        roles["UPOS"] = column
        reader.notes.add(f"Read the column {quoted(header.names[column])} as the tags.")
    if "ID" in roles and SENTENCE not in roles and numbers_sentences(first, roles["ID"]):
        roles[SENTENCE] = roles.pop("ID")
        reader.notes.add("Read the ID column as the numbers of sentences, because it repeats.")
    return reader.read(chain(first, rows), header)


def _tag_column(rows: Sequence[Row], header: Header, tagset: Tagset) -> int | None:
    """The one column that is full of tags, under a name that does not say so."""
    body = [cells for line, cells in rows if line > header.line and "".join(cells).strip()]
    columns = [
        column
        for column in range(len(header.names))
        if column not in header.roles.values()
        and sum(tagset.knows("".join(cells[column : column + 1])) for cells in body) > len(body) / 2
    ]
    return columns[0] if len(columns) == 1 else None


def _pairs(lines: Iterable[str], separator: str, tagset: Tagset) -> Iterator[Row]:
    for line, text in enumerate(lines, 1):
        if not text.strip() or (is_comment([text]) and not tagset.knows(text[1:].strip())):
            yield line, [text]
        elif separator == "/":
            yield line, list(split_pair(text.strip(), tagset))
        else:
            yield line, text.rsplit(None, 1)


def _is_prose(rows: Sequence[Row], header: Header, delimiter: str) -> bool:
    """Whether the header is only a line of text that happens to list such words."""
    below = [row for row in rows if row[0] > header.line]
    return delimiter != "\t" and not _mostly_split(below) and any(cells for _, cells in below)


def _mostly_split(rows: Sequence[Row]) -> bool:
    data = [cells for _, cells in rows if "".join(cells).strip() and not is_comment(cells)]
    return 2 * sum(len(cells) > 1 for cells in data) >= len(data)


def _is_conllu(rows: Sequence[Row]) -> bool:
    """Whether these are the rows of a CoNLL-U file that went through a spreadsheet."""
    return any(
        (len(cells) >= len(COLUMNS) and cells[0].strip() == "1" and "_" in cells)
        or (cells and re.match(r"#\s*(sent_id|global\.columns)\s*=", cells[0]))
        for _, cells in rows
    ) and any(len(cells) > 3 for _, cells in rows)


def _conllu_line(row: Row) -> str:
    line, cells = row
    if any("\n" in cell or "\t" in cell for cell in cells):
        raise InputError("a cell holds a tab or a line break. Remove it.", line=line)
    if not "".join(cells) or cells[0].startswith("#"):
        return " ".join(filter(None, cells)) + "\n"
    return "\t".join(cells) + "\n"
