"""From a file, a pipe or a string to pieces of text with LF line ends."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO, TypeAlias

from ilps.corpus.notes import Notes
from ilps.corpus.options import ENCODING_OPTION, ReadOptions
from ilps.errors import InputError, LimitError

Source: TypeAlias = Path | bytes | str | BinaryIO

CHUNK = 1 << 16
# The most characters held for one line or one sentence, whatever the input.
MAX_HELD = 1 << 23

# UTF-32 comes first, because its mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_FOREIGN = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF-": "a PDF file",
    b"{\\rtf": "a rich-text file",
    b"\xfd7zXZ": "an xz archive",
    b"7z\xbc\xaf": "a 7-Zip archive",
}


def open_source(source: Source, options: ReadOptions, notes: Notes) -> Iterator[str] | bytes:
    """The text in pieces of any length, or else the whole of a workbook."""
    if isinstance(source, str):
        if options.max_bytes is not None:
            check_size(len(source.encode(errors="replace")), options)
        pieces = (source[start : start + CHUNK] for start in range(0, len(source), CHUNK))
        return _normalise(pieces, notes, trusted=False)
    head, chunks = _peek(_limit(_chunks(source), options))
    if head.startswith(b"\x1f\x8b"):
        head, chunks = _peek(_limit(_gunzip(chunks), options))
    if head.startswith(b"PK\x03\x04"):
        return b"".join(chunks)
    for magic, kind in _FOREIGN.items():
        if head.startswith(magic):
            raise InputError(f"this is {kind}. Save it as UTF-8 text, CSV or xlsx.")
    encoding = _encoding(head, options.encoding)
    if encoding != "utf-8" and options.encoding is None:
        notes.add(f"Read the input as {encoding.upper()}. The output is UTF-8.")
    return _normalise(_decode(chunks, encoding), notes, trusted=encoding == "utf-8")


def check_size(size: int, options: ReadOptions) -> None:
    if options.max_bytes is not None and size > options.max_bytes:
        raise LimitError(
            f"the input holds more than the limit of {options.max_bytes:,} bytes, counted after "
            "decompression. Split it into smaller parts."
        )


def too_long(line: int) -> LimitError:
    return LimitError(
        f"a line or sentence runs on for more than {MAX_HELD:,} characters. "
        "Check the format and the line ends.",
        line=line,
    )


def lines(pieces: Iterable[str]) -> Iterator[str]:
    """Split at LF alone: `str.splitlines` also splits at characters that words may hold."""
    rest, count = "", 0
    for piece in pieces:
        *whole, rest = (rest + piece).split("\n")
        yield from whole
        count += len(whole)
        if len(rest) > MAX_HELD:
            raise too_long(count + 1)
    if rest:
        yield rest


def gathered(pieces: Iterable[str], count: int) -> Iterator[str]:
    """Fewer and longer pieces. The text before a fault still comes before its error."""
    held: list[str] = []
    try:
        for piece in pieces:
            held.append(piece)
            if len(held) == count:
                yield "".join(held)
                held = []
    except InputError:
        yield "".join(held)
        raise
    yield "".join(held)


def sample(pieces: Iterator[str]) -> tuple[list[str], Iterator[str]]:
    """The first lines, to judge the layout by, and the whole text again."""
    head = ""
    for piece in pieces:
        head += piece
        if len(head.lstrip()) >= CHUNK // 4 or len(head) > MAX_HELD:
            whole, _, cut = head.rpartition("\n")
            return (whole if whole.strip() else cut).split("\n"), chain([head], pieces)
    return head.split("\n"), iter([head])


def _chunks(source: Path | bytes | BinaryIO) -> Iterator[bytes]:
    try:
        if isinstance(source, Path):
            with source.open("rb") as file:
                yield from _chunks(file)
        else:
            stream = io.BytesIO(source) if isinstance(source, bytes) else source
            while chunk := stream.read(CHUNK):
                yield chunk
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}.") from None


def _peek(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    head = b""
    while len(head) < 512 and (chunk := next(chunks, b"")):
        head += chunk
    return head, chain([head], chunks)


def _limit(chunks: Iterable[bytes], options: ReadOptions) -> Iterator[bytes]:
    size = 0
    for chunk in chunks:
        size += len(chunk)
        check_size(size, options)
        yield chunk


class _Stream(io.RawIOBase):
    """Chunks as a file again, since a pipe cannot be rewound after a look at its first bytes."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._chunk = io.BytesIO()

    def read(self, size: int = -1) -> bytes:
        data = self._chunk.read(size)
        if len(data) < size:
            self._chunk = io.BytesIO(next(self._chunks, b""))
            data += self._chunk.read(size - len(data))
        return data


def _gunzip(chunks: Iterator[bytes]) -> Iterator[bytes]:
    import gzip
    import zlib

    try:
        with gzip.GzipFile(fileobj=_Stream(chunks), mode="rb") as file:
            while chunk := file.read(CHUNK):
                yield chunk
    except (OSError, EOFError, zlib.error):
        raise InputError("the gzip data is damaged or cut short. Compress it again.") from None


def _encoding(head: bytes, named: str | None) -> str:
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    if named is not None and (encoding := codecs.lookup(named).name) != "utf-16":
        return encoding
    # Text has no zero bytes, except as the high half of UTF-16's spaces, digits and line ends.
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if named or (max(even, odd) > len(head) / 20 and min(even, odd) < max(even, odd) / 4):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _decode(chunks: Iterable[bytes], encoding: str) -> Iterator[str]:
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        for chunk in chunks:
            # Bytes are far quicker to search than text.
            if encoding == "utf-8" and (zero := chunk.find(0)) >= 0:
                yield decoder.decode(chunk[:zero])
                raise UnicodeError
            yield decoder.decode(chunk)
        yield decoder.decode(b"", final=True)
    except UnicodeError as error:
        # The good text goes out first, so that the fault's line can be counted.
        if isinstance(error, UnicodeDecodeError):
            yield error.object[: error.start].decode(encoding, "replace")
        cause = "is not" if isinstance(error, UnicodeDecodeError) else "holds a zero byte, unlike"
        raise UnicodeError(
            f"the text {cause} {encoding.upper()}. Save it as UTF-8, or name its encoding, "
            f"such as windows-1252, with {ENCODING_OPTION}."
        ) from None


def _normalise(pieces: Iterable[str], notes: Notes, *, trusted: bool) -> Iterator[str]:
    line, held, starts_line = 1, "", True
    try:
        for piece in pieces:
            text, held = held + piece, ""
            if "\r" in text:
                # A final CR may be the first half of a line end. CR CR LF comes from scripts
                # that write CR LF in Windows' text mode.
                kept = max(len(text.rstrip("\r")), len(text) - 2)
                text, held = text[:kept], text[kept:]
                text = text.replace("\r\r\n", "\r").replace("\r\n", "\r")
                notes.count("Changed line ends to LF", "line", None, text.count("\r"))
                text = text.replace("\r", "\n")
            if not text:
                continue
            if "\ufeff" in text:
                # Files that were joined have a mark at the start of each part.
                marked = "(?m)^\ufeff+" if starts_line else "(?<=\n)\ufeff+"
                text, marks = re.subn(marked, "", text)
                if marks:
                    notes.count("Left out byte-order marks", "mark", None, marks)
            if not trusted:
                _check_characters(text, line)
            line += text.count("\n")
            starts_line = text.endswith("\n") or not text
            yield text
        if held:
            yield "\n"
    except UnicodeError as error:
        raise InputError(str(error), line=line + len(held)) from None


def _check_characters(text: str, line: int) -> None:
    if found := re.search("[\0\ud800-\udfff]", text):
        raise InputError(
            f"the character U+{ord(found[0]):04X} does not occur in text. Save the file as "
            f"UTF-8 text, or name its encoding with {ENCODING_OPTION}.",
            line=line + text.count("\n", 0, found.start()),
        )
