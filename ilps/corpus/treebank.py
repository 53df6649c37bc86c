"""Read CoNLL-U and CoNLL-U Plus: a clean sentence all at once, any other line by line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, cast

from ilps.corpus.build import with_closing_comments
from ilps.corpus.decoding import CHUNK, MAX_HELD, gathered, too_long
from ilps.corpus.ids import from_cells
from ilps.corpus.inventory import BLANK
from ilps.corpus.notes import Notes, counted
from ilps.corpus.sentence import COLUMNS, Sentence, bad_sentence
from ilps.errors import InputError

if TYPE_CHECKING:
    from ilps.corpus.passage import Part, Scan

# Fewer characters than this are read sooner as sentences.
SHORTEST_PASSAGE = 8192
HEADER = r"(?m)^#[ \t]*global\.columns[ \t]*=(.*)$"

_COMMENTS = re.compile(r"(?:#.*\n)*")
_SPACE_AT_EDGE = re.compile(r" (?:(?![^\t\n])|(?<![^\t\n] ))")
_FIRST_ROW = r'\s*"?(1|1-\d+|0\.1)"?\s'
_QUOTED = r'"(?:[^"]|"")*"'
_NEEDED = ("UPOS", "HEAD", "DEPREL")


def read_conllu(pieces: Iterable[str], notes: Notes, line: int = 1) -> Iterator[Sentence]:
    return cast(Iterator[Sentence], read_conllu_parts(pieces, notes, None, line))


def read_conllu_parts(
    pieces: Iterable[str], notes: Notes, scan: "Scan | None", line: int = 1
) -> Iterator["Part"]:
    """`scan` is offered each long run of sentences, and may take it as one passage."""
    reader = _Reader(notes)
    last = None  # Held back, in case the input ends with comments that belong to no sentence.
    for run, closed in _runs(gathered(pieces, 4) if scan else pieces):
        worth = closed and len(run) > SHORTEST_PASSAGE and reader.is_plain()
        passage = scan(f"{run}\n\n", line) if scan and worth else None
        for part in (passage,) if passage else reader.sentences(run, line, closed):
            if last is not None:
                yield last
            last = part
        line = int(passage.lines[-1]) if passage else line + run.count("\n") + 1 + closed
    if last is None:
        return
    comments = reader.closing_comments()
    if comments and not isinstance(last, Sentence):
        *earlier, last = read_conllu([last.text], notes, int(last.lines[0]))
        yield from earlier
    yield with_closing_comments(last, comments, notes) if isinstance(last, Sentence) else last


def is_plain_conllu(head: Iterable[str]) -> bool:
    """Whether the first line below the comments is a first row with all ten columns."""
    row = next((line for line in head if line and not line.startswith("#")), "")
    return row.count("\t") == len(COLUMNS) - 1 and row.startswith(("1\t", "1-")) and "\t_" in row


def declare(comments: str, added: Sequence[str]) -> str:
    """Name further columns in the header of CoNLL-U Plus, if `comments` has it."""
    return re.sub(HEADER, lambda found: " ".join([found[0].rstrip(), *added]), comments)


def _runs(pieces: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """Runs of whole lines, each with whether an empty line closes it."""
    rest = ""
    for piece in pieces:
        run, gap, rest = (rest + piece).rpartition("\n\n")
        if gap:
            yield run, True
        # Where no empty line comes, let go of all but the last line.
        if len(rest) > 4 * CHUNK and (end := rest.rfind("\n", 0, -1)) >= 0:
            yield rest[:end], False
            rest = rest[end + 1 :]
        if len(rest) > MAX_HELD + 2:
            yield rest, False  # One line, which the reader refuses for its length.
    yield rest.removesuffix("\n"), True


class _Reader:
    def __init__(self, notes: Notes) -> None:
        self.notes = notes
        self.columns: tuple[str, ...] = COLUMNS
        self.added: tuple[str, ...] = ()
        self.from_spreadsheet = False
        # The open sentence: numbered lines, their size, and where its rows end.
        self.open: list[tuple[int, str]] = []
        self.size = 0
        self.rows_end = 0

    def is_plain(self) -> bool:
        return self.columns == COLUMNS and not self.open and not self.from_spreadsheet

    def sentences(self, run: str, line: int, closed: bool) -> Iterator[Sentence]:
        for block in run.split("\n\n"):
            breaks = block.count("\n")
            clean = self.whole(block, line, breaks) if closed else None
            yield from self.by_line(block, line, closed) if clean is None else (clean,)
            line += breaks + 2

    def whole(self, block: str, line: int, breaks: int) -> Sentence | None:
        """The sentence, if it needs no repair. No Python code here runs once for each word."""
        comments = _COMMENTS.match(block)[0]  # type: ignore[index]
        if self.open or self.from_spreadsheet or "\t\n" in comments or "global.col" in comments:
            return None
        body = block[len(comments) :]
        if " " in body and _SPACE_AT_EDGE.search(body):
            return None
        breaks -= comments.count("\n")
        sentence = _packed(body, breaks) if self.columns == COLUMNS else None
        if sentence is None and (sentence := self._unpacked(body, breaks)) is None:
            return None
        sentence.comments, sentence.line, sentence.raw = comments, line, block
        return sentence

    def _unpacked(self, body: str, breaks: int) -> Sentence | None:
        """Clean rows of any kind, in any columns."""
        # Each line end becomes a cell, so one slice shows that every row has the right width.
        blanks = f"\t{BLANK}" * len(self.added)
        cells = (body.replace("\n", blanks + "\t\n\t") + blanks).split("\t")
        width = len(self.columns)
        if (
            len(cells) != breaks * (width + 1) + width
            or cells[width :: width + 1].count("\n") != breaks
            or not all(cells)
            or (self.columns[0] != "ID" and "\n#" in body)
        ):
            return None
        del cells[width :: width + 1]
        try:
            return from_cells(cells, self.columns)
        except InputError:
            return None

    def by_line(self, block: str, start: int, closed: bool) -> Iterator[Sentence]:
        for line, text in enumerate(block.split("\n"), start):
            if len(text) > MAX_HELD:
                raise too_long(line)
            if not text.replace('""', "").strip() or text.strip() == "\x1a":
                if text:
                    self.notes.count("Removed padding", "line", line)
                yield from self._close()
                continue
            if self.rows_end and self.columns[0] == "ID" and self._starts_sentence(text):
                self.notes.count("Added a missing blank line", "sentence", line)
                yield from self._close(self.rows_end)
            self.open.append((line, text))
            if not self._is_comment(text):
                self.rows_end = len(self.open)
            self.size += len(text) + 32  # A line costs memory however short it is.
            if self.size > MAX_HELD:
                raise too_long(self.open[0][0])
        if closed:
            yield from self._close()

    def closing_comments(self) -> list[str]:
        return [self._comment(*numbered).removesuffix("\n") for numbered in self.open]

    def _is_comment(self, text: str) -> bool:
        if self.columns[0] != "ID" and text.rstrip().count("\t") + 1 == self._width():
            return False
        return text.lstrip(' \t"').startswith("#")

    def _width(self) -> int:
        return len(self.columns) - len(self.added)

    def _starts_sentence(self, text: str) -> bool:
        # A first word that directly follows another is more likely a slip in numbering.
        after_comment = len(self.open) > self.rows_end
        previous = self.open[self.rows_end - 1][1]
        return bool(re.match(_FIRST_ROW, text)) and (
            not re.match(r'\s*"?(1|1-\d+|0\.\d+)"?\s', previous)
            or (after_comment and previous.split()[0] == "1")
        )

    def _close(self, end: int | None = None) -> Iterator[Sentence]:
        """End the open sentence. Comments with no words below them wait for the next."""
        if not self.rows_end:
            return
        numbered, self.open = self.open[:end], self.open[end:] if end else []
        self.size = self.rows_end = 0
        raw = "\n".join(text for _, text in numbered)
        try:
            yield self._repaired(numbered, raw)
        except InputError as problem:
            bad = bad_sentence(problem, declare(raw, self.added), numbered[0][0])
            bad.columns = self.columns
            yield bad

    def _repaired(self, numbered: list[tuple[int, str]], raw: str) -> Sentence:
        comments: list[str] = []
        cells: list[str] = []
        row_lines: list[int] = []
        for position, (line, text) in enumerate(numbered):
            if position and line > numbered[position - 1][0] + 1:
                self.notes.count("Removed a blank line below comments", "sentence", line - 1)
            if self._is_comment(text):
                comments.append(self._comment(line, text))
                if cells:
                    self.notes.count("Moved comments above their sentence", "line", line)
                elif header := re.match(HEADER, comments[-1]):
                    self._set_columns(header[1].upper().split(), line)
                    comments[-1] = declare(comments[-1], self.added) if self.added else comments[-1]
            else:
                cells += self._row(line, text)
                row_lines.append(line)
        raw = declare(raw, self.added) if self.added else raw
        sentence = from_cells(cells, self.columns, row_lines)
        sentence.comments, sentence.line, sentence.raw = "".join(comments), numbered[0][0], raw
        return sentence

    def _set_columns(self, names: list[str], line: int) -> None:
        if len(set(names)) < len(names) or not {"FORM", "UPOS"} & set(names):
            raise InputError(
                "global.columns must name each column once, with FORM or UPOS among them.",
                line=line,
            )
        self.added = tuple(name for name in _NEEDED if name not in names)
        self.columns = (*names, *self.added)
        if self.added:
            self.notes.add(f"Added the columns {', '.join(self.added)}.")

    def _comment(self, line: int, text: str) -> str:
        comment = text.lstrip(" \t")
        if text.endswith("\t") and text.count("\t") >= self._width() - 1:
            comment = comment.rstrip("\t")
            self.from_spreadsheet = True
        if comment != text:
            self.notes.count("Removed padding", "line", line)
        if comment.startswith('"'):
            self.from_spreadsheet = True
            comment = self._unquote(re.sub(r'(\t"")+$', "", comment).rstrip(), line)
            comment = comment if comment.startswith("#") else f"# {comment}"
        return comment + "\n"

    def _unquote(self, cell: str, line: int) -> str:
        if not re.fullmatch(_QUOTED, cell):
            return cell
        self.notes.count("Removed a spreadsheet's quotation marks", "cell", line)
        return cell[1:-1].replace('""', '"')

    def _row(self, line: int, text: str) -> list[str]:
        width = self._width()
        cells = text.split("\t")
        if len(cells) < width and len(spaced := _split_at_spaces(text, width)) == width:
            self.notes.count("Read spaces between columns as tabs", "line", line)
            cells = spaced
        if len(cells) > width and not cells[0].strip() and self.columns[0] == "ID":
            self.notes.count("Removed padding", "line", line)
            cells = text.lstrip().split("\t")
        if len(cells) < width or "".join(cells[width:]).strip():
            found = len(cells) if "\t" in text else len(text.split())
            raise InputError(
                f"{counted(found, 'field')} where {width} are needed "
                f"({' '.join(self.columns[:width])}). Separate them with tabs, and write _ for "
                "an empty one.",
                line=line,
            )
        trimmed = [cell.strip(" ") for cell in cells[:width]]
        if "ID" in self.columns:
            trimmed[self.columns.index("ID")] = trimmed[self.columns.index("ID")].strip()
        if trimmed != cells:
            self.notes.count("Removed padding", "line", line)
        if trimmed[0].startswith('"') and self.columns[0] == "ID":
            trimmed = [self._unquote(cell, line) for cell in trimmed]
        elif self.from_spreadsheet and '"' in text:
            # A spreadsheet quotes only a cell that holds a quotation mark or a separator.
            trimmed = [
                self._unquote(cell, line) if re.search('[",;]', cell[1:-1]) else cell
                for cell in trimmed
            ]
        if empty := trimmed.count(""):
            self.notes.count("Read empty cells as _", "cell", line, empty)
        return [cell or BLANK for cell in trimmed] + [BLANK] * len(self.added)


def _packed(body: str, breaks: int) -> Sentence | None:
    """Clean rows of words alone in the ten standard columns, from a single split."""
    if not body.startswith("1\t"):
        return None
    cells = body.split("\t")
    joints = cells[9:-1:9]  # Each is a MISC cell, a line end and the next ID.
    if (
        len(cells) != 9 * breaks + 10
        or not all(map(str.endswith, joints, _next_ids(breaks)))
        or min(joints, default=BLANK)[0] <= "\n"  # An empty MISC.
        or not all(cells)
    ):
        return None
    columns = cells[1::9], cells[3::9], cells[5::9], cells[6::9], cells[7::9]
    return Sentence(*columns, cells=cells, packed=True)


@lru_cache(maxsize=256)
def _next_ids(count: int) -> list[str]:
    return [f"\n{number}" for number in range(2, count + 2)]


def _split_at_spaces(text: str, width: int) -> list[str]:
    """Where columns are aligned by runs of spaces, a single space may be part of a word."""
    cells = re.split(r"[ \t]+", text.strip())
    if "\t" not in text:
        return cells if len(cells) == width else re.split(r" {2,}", text.strip())
    # Among tabs, a space within a word must not make up for a column that is missing.
    return cells if not re.search(r"[^\W\d_] +[^\W\d_]", text) else []
