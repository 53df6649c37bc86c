"""Flawless sentences are read in blocks, and the others line by line, with repairs."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from ilps.corpus.build import from_cells, with_closing_comments
from ilps.corpus.characters import is_nfc
from ilps.corpus.columns import CONLLU
from ilps.corpus.conllu.block import ConlluBlock, Part, sentences_of
from ilps.corpus.inventory import BLANK
from ilps.corpus.limits import CHUNK, MAX_HELD, too_long
from ilps.corpus.sentence import COLUMNS_HEADER, Sentence, bad_sentence, declare
from ilps.corpus.warnings import Warnings, counted
from ilps.errors import InputError

_FIRST_ROW = r'\s*"?(1|1-\d+|0\.1)"?\s'
_QUOTED = r'"(?:[^"]|"")*"'
_NEEDED = ("UPOS", "HEAD", "DEPREL")


def _noting_decomposed(pieces: Iterator[str], warnings: Warnings) -> Iterator[str]:
    before = ""
    for piece in pieces:
        if not (is_nfc(piece) and is_nfc(before + piece[:1])):
            warnings.add(
                "The CoNLL-U is not in Unicode's composed form (NFC), which UD demands. It was "
                "left as it is.",
                "Normalise the file to NFC before you validate it.",
            )
            yield from chain([piece], pieces)
            return
        before = piece[-8:]
        yield piece


def read_conllu(pieces: Iterable[str], warnings: Warnings) -> Iterator[Part]:
    """The sentences of text that comes in pieces of any length."""
    reader = _Reader(warnings)
    last = None  # Held back, in case the input ends with comments that belong to no sentence.
    for run, closed in _runs(_noting_decomposed(iter(pieces), warnings)):
        for part in reader.parts(run, closed):
            if last is not None:
                yield last
            last = part
    if last is not None and (comments := reader.closing_comments()):
        *earlier, last = sentences_of([last])
        yield from [*earlier, with_closing_comments(last, comments, warnings)]
    elif last is not None:
        yield last


def _runs(pieces: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """Runs of whole lines, each with whether an empty line closes it."""
    rest = ""
    for piece in pieces:
        run, gap, rest = (rest + piece).rpartition("\n\n")
        if gap:
            yield run, True
        # Where no empty line comes, let go of all but the last line.
        if len(rest) > 2 * CHUNK and (end := rest.rfind("\n", 0, -1)) >= 0:
            yield rest[:end], False
            rest = rest[end + 1 :]
        if len(rest) > MAX_HELD + 2:
            yield rest, False  # One line, which the reader refuses for its length.
    yield rest.removesuffix("\n"), True


class _Reader:
    """Reads line by line, and repairs what has only one meaning."""

    def __init__(self, warnings: Warnings) -> None:
        self.warnings, self.line = warnings, 1
        self.columns: tuple[str, ...] = CONLLU
        self.added: tuple[str, ...] = ()
        self.from_spreadsheet = False
        # The open sentence: numbered lines, their size, and where its rows end.
        self.open: list[tuple[int, str]] = []
        self.size = 0
        self.rows_end = 0

    def parts(self, run: str, closed: bool) -> Iterator[Part]:
        data, start, quick = f"{run}\n\n".encode(), 0, closed and "global.col" not in run
        while start < len(data):
            if quick and self.columns == CONLLU and not (self.open or self.from_spreadsheet):
                if block := ConlluBlock.scan(data, start, self.line):
                    yield block
                start, _, self.line = block.starts[-1].tolist()
            if (end := data.find(b"\n\n", start)) >= 0:
                yield from self._by_line(text := data[start:end].decode(), closed)
                start, self.line = end + 2, self.line + text.count("\n") + 1 + closed
            else:  # at most one more empty line is left
                start, self.line = len(data), self.line + len(data) - start

    def _by_line(self, block: str, closed: bool) -> Iterator[Sentence]:
        for line, text in enumerate(block.split("\n"), self.line):
            if len(text) > MAX_HELD:
                raise too_long(line)
            if not text.replace('""', "").strip() or text.strip() == "\x1a":
                if text:
                    self.warnings.count("Removed padding", "line", line)
                yield from self._close()
                continue
            if self.rows_end and self.columns[0] == "ID" and self._starts_sentence(text):
                self.warnings.count("Added a missing blank line", "sentence", line)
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
                self.warnings.count("Removed a blank line below comments", "sentence", line - 1)
            if self._is_comment(text):
                comments.append(self._comment(line, text))
                if cells:
                    self.warnings.count("Moved comments above their sentence", "line", line)
                elif header := re.match(COLUMNS_HEADER, comments[-1]):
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
            self.warnings.add(f"Added the columns {', '.join(self.added)}.")

    def _comment(self, line: int, text: str) -> str:
        comment = text.lstrip(" \t")
        if text.endswith("\t") and text.count("\t") >= self._width() - 1:
            comment = comment.rstrip("\t")
            self.from_spreadsheet = True
        if comment != text:
            self.warnings.count("Removed padding", "line", line)
        if comment.startswith('"'):
            self.from_spreadsheet = True
            comment = self._unquote(re.sub(r'^(""\t)+', "", comment[::-1])[::-1].rstrip(), line)
            comment = comment if comment.startswith("#") else f"# {comment}"
        return comment + "\n"

    def _unquote(self, cell: str, line: int) -> str:
        if not re.fullmatch(_QUOTED, cell):
            return cell
        self.warnings.count("Removed a spreadsheet's quotation marks", "cell", line)
        return cell[1:-1].replace('""', '"')

    def _row(self, line: int, text: str) -> list[str]:
        width = self._width()
        cells = text.split("\t")
        if len(cells) < width and len(spaced := _split_at_spaces(text, width)) == width:
            self.warnings.count("Read spaces between columns as tabs", "line", line)
            cells = spaced
        if len(cells) > width and not cells[0].strip() and self.columns[0] == "ID":
            self.warnings.count("Removed padding", "line", line)
            cells = text.lstrip().split("\t")
        if len(cells) < width or "".join(cells[width:]).strip():
            found = len(cells) if "\t" in text else len(text.split())
            raise InputError(
                f"{counted(found, 'field')} where {width} are needed "
                f"({' '.join(self.columns[:width])}).",
                "Separate them with tabs, and write _ for an empty one.",
                line=line,
            )
        trimmed = [cell.strip(" ") for cell in cells[:width]]
        if "ID" in self.columns:
            trimmed[self.columns.index("ID")] = trimmed[self.columns.index("ID")].strip()
        if trimmed != cells:
            self.warnings.count("Removed padding", "line", line)
        if trimmed[0].startswith('"') and self.columns[0] == "ID":
            trimmed = [self._unquote(cell, line) for cell in trimmed]
        elif self.from_spreadsheet and '"' in text:
            # A spreadsheet quotes only a cell that holds a quotation mark or a separator.
            trimmed = [
                self._unquote(cell, line) if re.search('[",;]', cell[1:-1]) else cell
                for cell in trimmed
            ]
        if empty := trimmed.count(""):
            self.warnings.count("Read empty cells as _", "cell", line, empty)
        return [cell or BLANK for cell in trimmed] + [BLANK] * len(self.added)


def _split_at_spaces(text: str, width: int) -> list[str]:
    """Where columns are aligned by runs of spaces, a single space may be part of a word."""
    cells = re.split(r"[ \t]+", text.strip())
    if "\t" not in text:
        return cells if len(cells) == width else re.split(r" {2,}", text.strip())
    # Among tabs, a space within a word must not make up for a column that is missing.
    return cells if not re.search(r"[^\W\d_] +[^\W\d_]", text) else []
