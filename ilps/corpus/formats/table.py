"""CSV, TSV and workbooks with a word in each row."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise, starmap

from ilps.corpus.build import (
    as_comments,
    comment,
    from_cells,
    label,
    misc_item,
    tidy,
    with_closing_comments,
    with_text,
)
from ilps.corpus.cells import (
    HEADER_REMEDY,
    SENTENCE,
    Header,
    Row,
    cell_at,
    find_header,
    is_comment,
    sample_rows,
    sheets,
    split_rows,
)
from ilps.corpus.formats import InputFormat, TextInput
from ilps.corpus.formats.conllu import ROW, read_conllu
from ilps.corpus.inventory import BLANK
from ilps.corpus.options import ReadOptions
from ilps.corpus.sentence import COLUMNS, Sentence, bad_sentence, word_ids
from ilps.corpus.streams import MAX_HELD, too_long
from ilps.corpus.tags import Tagset
from ilps.corpus.tiers import usual_role
from ilps.corpus.warnings import Warnings, quoted
from ilps.corpus.window import sentences_of
from ilps.errors import InputError

_REMEMBERED_IDS = 20_000
_FIRST_ID = r"1|1-\d+|0\.\d+"
_NO_HEADER = "the table is ambiguous: no header says which column holds the words."


def _delimiter(head: Sequence[str], tagset: Tagset) -> str | None:
    """The delimiter with which the first lines make a table whose columns are known."""
    samples = {
        delimiter: sample_rows(head, delimiter)
        for delimiter in "\t;,|"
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
    return any(re.match(ROW, line) for line in text.data) or bool(
        _delimiter(text.head, text.tagset)
    )


def _read(text: TextInput) -> Iterator[Sentence]:
    delimiter, reader = _delimiter(text.head, text.tagset), TableReader(text.warnings)
    sentences = delimiter and _read_rows(split_rows(text.lines(), delimiter), text.tagset, reader)
    if not sentences:
        raise InputError(_NO_HEADER, HEADER_REMEDY, line=1)
    return sentences


def read_workbook(data: bytes, options: ReadOptions, warnings: Warnings) -> Iterator[Sentence]:
    """The sentences of every visible sheet that has a column of words."""
    tagset, reader = Tagset(options.tag_map), TableReader(warnings)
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
        raise InputError(_NO_HEADER, HEADER_REMEDY)
    if left_out:
        warnings.add(f"Left out sheets that have no column of words: {', '.join(left_out[:20])}.")


def _read_rows(
    rows: Iterator[Row], tagset: Tagset, reader: "TableReader"
) -> Iterator[Sentence] | None:
    first = list(islice(rows, 200))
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
    return reader.read(chain(first, rows), header)


def _infer_header(rows: Sequence[Row], tagset: Tagset) -> Header | None:
    """The roles, if the cells leave no doubt: a column of tags, one of words, perhaps numbers."""
    data = [cells for _, cells in rows if "".join(cells).strip() and not is_comment(cells)]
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
        for column in range(len(header.names))
        if column not in header.roles.values()
        and sum(tagset.knows("".join(cells[column : column + 1])) for cells in body) > len(body) / 2
    ]
    return columns[0] if len(columns) == 1 else None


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
        raise InputError("a cell holds a tab or a line break.", "Remove it.", line=line)
    if not "".join(cells) or cells[0].startswith("#"):
        return " ".join(filter(None, cells)) + "\n"
    return "\t".join(cells) + "\n"


class TableReader:
    """Reads the tables of one input, and keeps `sent_id` unique across them."""

    def __init__(self, warnings: Warnings) -> None:
        self.warnings = warnings
        self.count = 0
        self.seen: set[str] = set()

    def read(self, rows: Iterable[Row], header: Header) -> Iterator[Sentence]:
        last = None  # Held back, in case the table ends with comments.
        for comments, words in self._groups(rows, header):
            if words:
                if last is not None:
                    yield last
                last = self._sentence(comments, words, header)
            elif last is not None:
                with_closing_comments(last, comments, self.warnings)
        if last is not None:
            yield last

    def _groups(self, rows: Iterable[Row], header: Header) -> Iterator[tuple[list[str], list[Row]]]:
        """Each sentence's comments and rows."""
        comments: list[str] = []
        waiting: list[str] = []
        words: list[Row] = []
        size, gap, marked = 0, False, False
        names = [name for name in header.names if name]
        numeric = [header.roles[role] for role in (SENTENCE, "ID", "HEAD") if role in header.roles]
        for line, cells in rows:
            filled = [cell for cell in map(str.strip, cells) if cell]
            if not filled:
                gap = True
                continue
            for column in numeric:
                # Data frames write whole numbers as 1.0 where a column has gaps.
                if (number := cell_at(cells, column)).endswith(".0") and number[:-2].isdigit():
                    cells[column] = number[:-2]
            size += sum(map(len, cells)) + 8 * len(cells) + 32
            if size > MAX_HELD:
                raise too_long(words[0][0] if words else line)
            if is_comment(cells):
                waiting.append(cells[0].replace("\n", " "))
            elif line < header.line or (line == header.line and not names):
                waiting.append(f"# title = {' '.join(' '.join(filled).split())}")
            elif filled == names:
                if line > header.line:
                    self.warnings.count("Left out repeats of the header", "row", line)
            else:
                if words and _starts_sentence(cells, words, header, gap or bool(waiting)):
                    yield comments, words
                    comments, words, size, marked = [], [], 0, True
                comments += waiting
                words.append((line, cells))
                waiting, gap = [], False
        if not marked and any(
            cell_at(cells, header.roles["FORM"]) in (".", "?", "!") for _, cells in words[:-2]
        ):
            self.warnings.add(
                "Read all the words as one sentence, although punctuation suggests several. "
                "Leave a blank line after each sentence, or add a Sentence column."
            )
        yield comments, words
        yield waiting, []

    def _sentence(self, comments: list[str], rows: list[Row], header: Header) -> Sentence:
        self.count += 1
        raw = as_comments([*comments, *("\t".join(cells) for _, cells in rows)])
        try:
            ids = _ids(rows, header)
            cells: list[str] = []
            keys, notes = _further_columns(rows, header)
            for index, row in enumerate(rows):
                word = _word(row, header, keys, keep_id=ids is None)
                cells += tidy(
                    {**word, "ID": ids[index] if ids else str(index + 1)}, self.warnings, row[0]
                )
            sentence = from_cells(cells, COLUMNS, [line for line, _ in rows])
        except InputError as problem:
            return bad_sentence(problem, raw, rows[0][0])
        sentence.line, sentence.raw = rows[0][0], raw
        name = " ".join(cell_at(rows[0][1], header.roles.get(SENTENCE)).split())
        if " " in name:
            comments, name = [*comments, f"# sentence = {name}"], ""
        original = with_text(sentence, notes.pop("text", ""))
        comments = [*comments, *original, *starmap(comment, notes.items())]
        return label(sentence, self._unique(name, rows[0][0]), comments)

    def _unique(self, name: str, line: int) -> str:
        # The validator reads a slash as the start of a language code, and allows only one.
        sent_id = name.replace("/", "-") or str(self.count)
        while sent_id in self.seen:
            if sent_id == name:
                self.warnings.count(
                    "Read a sentence label that recurs as a new one", "sentence", line
                )
            sent_id += f"-{self.count}"
        if len(self.seen) >= _REMEMBERED_IDS:
            self.seen.clear()
        self.seen.add(sent_id)
        return sent_id


def _starts_sentence(cells: list[str], words: list[Row], header: Header, gap: bool) -> bool:
    if (column := header.roles.get(SENTENCE)) is not None:
        # A label may stand in the sentence's first row alone, as merged cells leave it.
        name, current = cell_at(cells, column), cell_at(words[0][1], column)
        return name != current if name else gap and not current
    if (column := header.roles.get("ID")) is not None and (name := cell_at(cells, column)):
        previous = cell_at(words[-1][1], column)
        if re.fullmatch(_FIRST_ID, name):
            return gap or previous == "1" or not re.fullmatch(_FIRST_ID, previous)
        if previous == str(len(words)) and name == str(len(words) + 1):
            return gap and cell_at(words[-1][1], header.roles["FORM"]) in (".", "?", "!")
    return gap


def _ids(rows: list[Row], header: Header) -> list[str] | None:
    """The ID column, unless it is the user's own numbering, on which nothing depends."""
    ids = [cell_at(cells, header.roles.get("ID")) for _, cells in rows]
    has_heads = any(cell_at(cells, header.roles.get("HEAD")).isdigit() for _, cells in rows)
    has_others = "1" in ids and any(cell and not cell.isdigit() for cell in ids)
    return ids if ids == word_ids(len(ids)) or has_others or (has_heads and any(ids)) else None


def _further_columns(rows: list[Row], header: Header) -> tuple[dict[int, str], dict[str, str]]:
    """The keys in MISC of columns with usual names, and the comments that others become.

    A text or translation is the sentence's if it has one value in all the rows. Its key is "".
    """
    keys: dict[int, str] = {}
    notes: dict[str, str] = {}
    for column, name in enumerate(header.names[:100]):
        if column in header.roles.values() or not (key := _usual_key(name)):
            continue
        values = [" ".join(cell_at(cells, column).split()) for _, cells in rows]
        if key in ("Gloss", "MSeg"):
            keys[column] = name if key in keys.values() else key
        elif len(filled := set(values) - {""}) == 1 and (
            values[0] or values[-1] or " " in min(filled)
        ):
            keys[column], notes[name if key in notes else key] = "", filled.pop()
    return keys, notes


@lru_cache(maxsize=1024)
def _usual_key(name: str) -> str | None:
    if re.fullmatch(r"(?i)text_[a-z]{2,3}", name) and usual_role(name) == "text":
        return name.lower()
    if name.casefold() in ("english", "eng"):
        return "text_en"
    keys = {"gloss": "Gloss", "morph": "MSeg", "text": "text", "translation": "translation"}
    # These may hold something else: a number, features, or a paraphrase of either word or sentence.
    unclear = re.search(r"(?i)(\b|_)(no|nr|number|length|count)\b|^morph$|^free.gloss", name)
    return None if unclear else keys.get(usual_role(name))


def _word(row: Row, header: Header, keys: dict[int, str], *, keep_id: bool) -> dict[str, str]:
    line, cells = row
    if header.names and "".join(cells[len(header.names) :]).strip():
        cause = f"the row has {len(cells)} cells, and the header has {len(header.names)}."
        remedy = "Name every column, and put a cell that holds the separator in quotation marks."
        raise InputError(cause, remedy, line=line)
    word = {role: cell_at(cells, column) for role, column in header.roles.items()}
    if not word["FORM"]:
        remedy = "Fill it in or remove the row. A word that is the separator needs quotation marks."
        raise InputError("the row has no word.", remedy, line=line)
    for value in (word[role] for role in word if role != SENTENCE):
        if "\n" in value or "\t" in value:
            cause = f"the cell {quoted(value)} holds a tab or a line break."
            remedy = "Remove it, and check the quotation marks around the cell."
            raise InputError(cause, remedy, line=line)
    used = {column for role, column in header.roles.items() if role != "ID" or not keep_id}
    misc = [word["MISC"]] if word.get("MISC", "") not in ("", BLANK) else []
    for column, value in enumerate(map(str.strip, cells)):
        key = keys.get(column, cell_at(header.names, column) or f"Column{column + 1}")
        if value and key and column not in used:
            misc.append(misc_item(key, value))
    word.pop(SENTENCE, None)
    return {**word, "MISC": "|".join(misc)}


FORMAT = InputFormat("a table, a word a row", _read, _detect)
