"""Rows with a word in each, whose columns are known, as sentences."""

import re
from collections.abc import Iterable, Iterator
from itertools import starmap

from ilps.corpus.build import (
    as_comments,
    comment,
    from_cells,
    record_spacing,
    with_closing_comments,
    with_comments,
    word_cells,
)
from ilps.corpus.cells import misc_item
from ilps.corpus.columns import CONLLU
from ilps.corpus.inventory import BLANK
from ilps.corpus.limits import MAX_HELD, too_long
from ilps.corpus.sentence import Sentence, bad_sentence, word_ids
from ilps.corpus.validity import Conformer
from ilps.corpus.warnings import Warnings, quoted
from ilps.errors import InputError
from ilps.reading.tables.cells import (
    NEWDOC,
    OTHER_GLOSS,
    SENTENCE,
    Header,
    Row,
    cell_at,
    is_comment,
)
from ilps.reading.tiers import answered

# TreeTagger's tag for a sentence's end: in most of its languages, in German and Dutch, in Spanish.
END_TAGS = ("SENT", "$.", "FS")
_CLOSERS = (")", "]", "»", "”", "’", "''")
_OF_WORDS = ("Gloss", "MSeg", OTHER_GLOSS)
_FIRST_ID = r"1|1-\d+|0\.\d+"


class TableReader:
    """Reads the tables of one input, and numbers their sentences in one series.

    With `by_tag`, a tag ends a sentence where no column says more.
    """

    def __init__(self, warnings: Warnings, *, by_tag: bool = True) -> None:
        self.by_tag = by_tag
        self.warnings, self.conform = warnings, Conformer(warnings)
        self.count, self.title = 0, ""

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
        size, gap, marked, stopped = 0, False, False, False
        by_tag = self.by_tag and not header.roles.keys() & {SENTENCE, "ID"}
        names = [name for name in header.names if name]
        numeric = [header.roles[role] for role in (SENTENCE, "ID", "HEAD") if role in header.roles]
        for line, padded in rows:
            cells = [cell.strip() for cell in padded]
            filled = [cell for cell in cells if cell]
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
                form, tag = (cell_at(cells, header.roles.get(role)) for role in ("FORM", "UPOS"))
                is_stop = by_tag and tag in END_TAGS and not form.isalnum()
                trails = stopped and (is_stop or form in _CLOSERS)
                gap, stopped = gap or (stopped and not trails), is_stop or trails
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
                word["ID"] = ids[index] if ids else str(index + 1)
                cells += word_cells(word, self.warnings, row[0])
            sentence = from_cells(cells, CONLLU, [line for line, _ in rows])
        except InputError as problem:
            return bad_sentence(problem, raw, rows[0][0])
        sentence.line, sentence.raw = rows[0][0], raw
        name = " ".join(cell_at(rows[0][1], header.roles.get(SENTENCE)).split())
        if " " in name:
            comments, name = [*comments, f"# sentence = {name}"], ""
        if (title := notes.pop(NEWDOC, self.title)) != self.title:
            comments, self.title = [f"# {NEWDOC} = {title}", *comments], title
        original = record_spacing(sentence, notes.pop("text", ""))
        comments = [*comments, *original, *starmap(comment, notes.items())]
        # The validator reads a slash as the start of a language code.
        return with_comments(sentence, name.replace("/", "-") or str(self.count), comments)


def _starts_sentence(cells: list[str], words: list[Row], header: Header, gap: bool) -> bool:
    for at, key in header.keys.items():
        if key == NEWDOC and cell_at(cells, at) not in ("", cell_at(words[0][1], at)):
            return True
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
    for column, key in header.keys.items():
        values = [" ".join(cell_at(cells, column).split()) for _, cells in rows]
        if key in _OF_WORDS:
            keys[column] = key
        elif len(filled := set(values) - {""}) == 1 and (
            values[0] or values[-1] or " " in min(filled)
        ):
            keys[column] = ""
            notes[header.names[column][:100] if key in notes else key] = filled.pop()
    return keys, notes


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
    if not keep_id and word["FORM"].split()[1:] and re.fullmatch(r"\d+-\d+", word.get("ID", "")):
        raise InputError("a multiword token holds a space.", "Remove it, or the row.", line=line)
    for value in (word[role] for role in word if role != SENTENCE):
        if "\n" in value or "\t" in value:
            cause = f"the cell {quoted(value)} holds a tab or a line break."
            remedy = "Remove it, and check the quotation marks around the cell."
            raise InputError(cause, remedy, line=line)
    used = {column for role, column in header.roles.items() if role != "ID" or not keep_id}
    misc = [word["MISC"]] if word.get("MISC", "") not in ("", BLANK) else []
    for column, value in enumerate(cells):
        key = keys.get(column, cell_at(header.names, column) or f"Column{column + 1}")[:100]
        value = answered(value) if key in _OF_WORDS else value
        if value and key and column not in used:
            misc.append(misc_item(key, value))
    word.pop(SENTENCE, None)
    return {**word, "MISC": "|".join(misc)}
