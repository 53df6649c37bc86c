"""CSV, TSV and workbooks with a word in each row."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, pairwise

from ilps.corpus.columns import CONLLU
from ilps.corpus.conllu.block import sentences_of
from ilps.corpus.conllu.reader import read_conllu
from ilps.corpus.sentence import Sentence
from ilps.corpus.warnings import Warnings, quoted
from ilps.errors import InputError
from ilps.reading.formats import InputFormat, TextInput
from ilps.reading.formats.conllu import ROW
from ilps.reading.formats.parallel import ParallelReader, find_columns
from ilps.reading.interlinear.word_tables import with_keys
from ilps.reading.options import ReadOptions
from ilps.reading.streams import lines
from ilps.reading.tables.cells import (
    HEADER_REMEDY,
    SENTENCE,
    Header,
    Row,
    cell_at,
    filled_rows,
    find_header,
    is_comment,
    sample_rows,
    split_rows,
)
from ilps.reading.tables.rows import TableReader
from ilps.reading.tables.workbook import sheets
from ilps.reading.tagsets.mapping import Tagset
from ilps.reading.tokenization.orthography import Orthography
from ilps.reading.unsupported import UNSUPPORTED

_NO_HEADER = "the table is ambiguous: no header clearly names its columns."


def _delimiter(text: TextInput) -> str | None:
    """The delimiter with which the first lines make a table whose columns are known."""
    head, tagset = text.head, text.tagset
    samples = {
        delimiter: sample_rows(head, delimiter)
        for delimiter in text.separator or "\t;,|"
        if any(delimiter in line for line in head)
    }
    for delimiter, rows in samples.items():
        if (header := find_header(rows)) and not _is_prose(rows, header, delimiter):
            return delimiter
    for delimiter, rows in samples.items():
        if (_is_conllu(rows) or _infer_header(rows, tagset)) and _mostly_split(rows):
            return delimiter
    return None


def _detect(text: TextInput) -> bool:
    return any(re.match(ROW, line) for line in text.data) or bool(_delimiter(text))


def _read(text: TextInput) -> Iterator[Sentence]:
    delimiter, reader = _delimiter(text), TableReader(text.warnings)
    # Tabs keep a cell's own markup apart from a line of markup.
    content = lines(text.refusing(UNSUPPORTED)) if delimiter == "\t" else text.lines()
    sentences = delimiter and _read_rows(split_rows(content, delimiter), text.options, reader)
    if not sentences:
        raise InputError(_NO_HEADER, HEADER_REMEDY, line=1)
    return sentences


def read_workbook(
    data: bytes,
    options: ReadOptions,
    warnings: Warnings,
    check: Callable[[], None],
    orthography: Orthography,
) -> Iterator[Sentence]:
    """The sentences of every visible sheet that has a column of words, or is parallel text."""
    reader, parallel = TableReader(warnings), ParallelReader(options, warnings, orthography)
    left_out: list[str] = []
    found = False
    for name, rows in sheets(data, options, check):
        first = list(islice(rows, 200))
        sentences: Iterator[Sentence] | None
        if columns := find_columns(first, options, tabbed=True):
            sentences = map(reader.conform, parallel.read(chain(first, rows), columns))
        else:
            sentences = _read_rows(chain(first, rows), options, reader)
        if sentences is None and any("".join(cells) for _, cells in first):
            left_out.append(quoted(name))
        for sentence in sentences or ():
            found = True
            sentence.source = f"sheet {quoted(name)}"
            yield sentence
    if left_out and not found:
        raise InputError(_NO_HEADER, HEADER_REMEDY)
    if left_out:
        warnings.add(f"Left out sheets that have no column of words: {', '.join(left_out[:20])}.")


def _read_rows(
    rows: Iterator[Row], options: ReadOptions, reader: TableReader
) -> Iterator[Sentence] | None:
    first, tagset = list(islice(rows, 200)), Tagset(options.tag_map)
    header = find_header(first)
    if header is None and _is_conllu(first):
        return sentences_of(read_conllu(map(_conllu_line, chain(first, rows)), reader.warnings))
    header = header or _infer_header(first, tagset)
    if header is None:
        return None
    roles = header.roles
    if not header.names and (header.line or any(len(cells) > 2 for _, cells in first)):
        named = ", ".join(f"{column + 1} as {role}" for role, column in roles.items())
        title = ", and the lines above as a title" if header.line else ""
        reader.warnings.add(f"The table has no header. Read the columns {named}{title}.")
    if "UPOS" not in roles and (column := _tag_column(first, header, tagset)) is not None:
        roles["UPOS"] = column
        reader.warnings.add(f"Read the column {quoted(header.names[column])} as the tags.")
    if "ID" in roles and SENTENCE not in roles and _numbers_sentences(first, roles["ID"]):
        roles[SENTENCE] = roles.pop("ID")
        reader.warnings.add("Read the ID column as the numbers of sentences, because it repeats.")
    header = with_keys(header, first, options, reader.warnings)
    return map(reader.conform, reader.read(chain(first, rows), header))


def _infer_header(rows: Sequence[Row], tagset: Tagset) -> Header | None:
    """The roles, if the cells leave no doubt: a column of tags, one of words, perhaps numbers."""
    data = [cells for _, cells in filled_rows(rows)]
    found: dict[str, list[int]] = {"UPOS": [], "ID": [], "FORM": []}
    for column in range(min(max(map(len, data), default=0), 100)):
        if values := [value for cells in data if (value := cell_at(cells, column))]:
            if sum(map(tagset.knows, values)) > len(values) / 2:
                found["UPOS"].append(column)
            else:
                found["ID" if all(map(str.isdigit, values)) else "FORM"].append(column)
    if len(found["UPOS"]) != 1 or len(found["ID"]) > 1:
        return None
    # Taggers write the word, its tag, and then further columns such as the lemma.
    words = [column for column in found["FORM"] if column < found["UPOS"][0]] or found["FORM"]
    if len(words) != 1:
        return None
    found["FORM"] = words
    roles = {role: columns[0] for role, columns in found.items() if columns}
    return Header(_title_end(rows), [], roles)


def _title_end(rows: Sequence[Row]) -> int:
    """A title is several words in a row's only cell, above every row that has more cells."""
    end = 0
    for line, cells in rows:
        filled = [cell for cell in cells if cell.strip()]
        if len(filled) > 1 or (filled and len(filled[0].split()) < 2) or is_comment(cells):
            break
        end = line
    return end


def _numbers_sentences(rows: Sequence[Row], column: int) -> bool:
    """Whether a column of IDs repeats its values, as the numbers of sentences do."""
    values = [value for _, cells in rows if (value := cell_at(cells, column))]
    return sum(one == other for one, other in pairwise(values)) > len(values) / 3


def _tag_column(rows: Sequence[Row], header: Header, tagset: Tagset) -> int | None:
    """The one column that is full of tags, under a name that does not say so."""
    body = [cells for line, cells in rows if line > header.line and "".join(cells).strip()]
    columns = [
        column
        for column in range(min(len(header.names), 100))
        if column not in header.roles.values()
        and sum(tagset.knows("".join(cells[column : column + 1])) for cells in body) > len(body) / 2
    ]
    return columns[0] if len(columns) == 1 else None


def _is_prose(rows: Sequence[Row], header: Header, delimiter: str) -> bool:
    """Whether the header is only a line of text that happens to list such words."""
    below = [row for row in rows if row[0] > header.line]
    return delimiter != "\t" and not _mostly_split(below) and any(cells for _, cells in below)


def _mostly_split(rows: Sequence[Row]) -> bool:
    is_split = [len(cells) > 1 for _, cells in filled_rows(rows)]
    return 2 * sum(is_split) >= len(is_split)


def _is_conllu(rows: Sequence[Row]) -> bool:
    """Whether these are the rows of a CoNLL-U file that went through a spreadsheet."""
    return any(
        (len(cells) >= len(CONLLU) and cells[0].strip() == "1" and "_" in cells)
        or (cells and re.match(r"#\s*(sent_id|global\.columns)\s*=", cells[0]))
        for _, cells in rows
    ) and any(len(cells) > 3 for _, cells in rows)


def _conllu_line(row: Row) -> str:
    line, cells = row
    if any("\n" in cell or "\t" in cell for cell in cells):
        raise InputError("a cell holds a tab or a line break.", "Remove it.", line=line)
    if not "".join(cells) or cells[0].startswith("#"):
        return " ".join(filter(None, cells)) + "\n"
    return "\t".join(cells) + "\n"


# It may be CoNLL-U from a spreadsheet, so it chooses for itself what to make valid.
FORMAT = InputFormat("a table, a word a row", _read, _detect, verbatim=True)
