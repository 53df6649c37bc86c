"""From a file, a pipe or a string to pieces of text with LF line ends."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO, TypeAlias

from charset_normalizer import from_bytes

from ilps.corpus.limits import CHUNK, MAX_HELD, too_long
from ilps.corpus.warnings import Warnings
from ilps.errors import InputError, LimitError, OptionError
from ilps.reading.options import ReadOptions, check_encoding

Source: TypeAlias = Path | bytes | str | BinaryIO


_HEAD_BYTES = 4096
_UNICODE = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be"]
# The library refuses half a character: a cut before a UTF-8 continuation byte or a low surrogate.
_WHOLE_CHARACTERS = re.compile(rb"(?s)(.{4}){1,1023}(?![\x80-\xbf]|.?[\xdc-\xdf])")
_NAME_IT = "Save it as UTF-8, or name its encoding, such as windows-1252, with $encoding."
_FOREIGN = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF-": "a PDF file",
    b"{\\rtf": "a rich-text file",
    b"\xfd7zXZ": "an xz archive",
    b"7z\xbc\xaf": "a 7-Zip archive",
}


def open_source(source: Source, options: ReadOptions, warnings: Warnings) -> Iterator[str] | bytes:
    """The text in pieces of any length, or else the whole of a workbook."""
    if isinstance(source, str):
        if options.max_bytes is not None:
            check_size(len(source.encode(errors="replace")), options)
        pieces = (source[start : start + CHUNK] for start in range(0, len(source), CHUNK))
        return _normalise(pieces, warnings)
    head, chunks = _peek(_chunks(source), options)
    if head.startswith(b"\x1f\x8b"):
        head, chunks = _peek(gunzip(chunks), options)
    if head.startswith(b"PK\x03\x04"):
        return b"".join(chunks)
    for magic, kind in _FOREIGN.items():
        if head.startswith(magic):
            raise InputError(f"this is {kind}.", "Save it as UTF-8 text, CSV or xlsx.")
    encoding = _encoding(head, options.encoding or _declared(head))
    if encoding != "utf-8" and options.encoding is None:
        warnings.add(f"Read the input as {encoding.upper()}. The output is UTF-8.")
    return _normalise(_decode(chunks, encoding), warnings, trusted=encoding == "utf-8")


def checking(pieces: Iterable[str], check: Callable[[], None]) -> Iterator[str]:
    """`check` runs before each piece, and may raise to stop the reading."""
    for piece in pieces:
        check()
        yield piece


def check_size(size: int, options: ReadOptions) -> None:
    if options.max_bytes is not None and size > options.max_bytes:
        cause = f"the input is over the limit of {options.max_bytes:,} bytes after decompression."
        remedy = "Split it into smaller parts."
        raise LimitError(cause, remedy)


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


def _peek(chunks: Iterator[bytes], options: ReadOptions) -> tuple[bytes, Iterator[bytes]]:
    """The first bytes, and all of them again, under the limit."""

    def limited(size: int = 0) -> Iterator[bytes]:
        for chunk in chunks:
            check_size(size := size + len(chunk), options)
            yield chunk

    head, rest = b"", limited()
    while len(head) < _HEAD_BYTES and (chunk := next(rest, b"")):
        head += chunk
    return head, chain([head], rest)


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


def gunzip(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """In bounded pieces, however much the data unpacks to."""
    try:
        with gzip.GzipFile(fileobj=_Stream(chunks), mode="rb") as file:
            while chunk := file.read(CHUNK):
                yield chunk
    except (OSError, EOFError, zlib.error):
        raise InputError("the gzip data is damaged or cut short.", "Compress it again.") from None


def _declared(head: bytes) -> str | None:
    """The encoding that XML declares. One that is legible as ASCII cannot be UTF-16."""
    found = re.match(rb"""\s*<\?xml[^>]{0,100}encoding\s*=\s*["']([\w.:-]{1,40})["']""", head)
    if not found or re.match(rb"(?i)utf|ucs|unicode", found[1]):
        return None
    try:
        check_encoding(name := found[1].decode())
    except OptionError:
        raise InputError(
            f'the XML declares the unknown encoding "{name}".', _NAME_IT, line=1
        ) from None
    return name


def _encoding(head: bytes, named: str | None) -> str:
    """A byte-order mark outranks a name. A legacy code page is never guessed."""
    named = named and codecs.lookup(named).name
    if len(head) >= _HEAD_BYTES and (start := _WHOLE_CHARACTERS.match(head)):
        head = start[0]
    for match in from_bytes(head, cp_isolation=_UNICODE, threshold=1.0):
        found = codecs.lookup(match.encoding).name
        # Almost any bytes are valid UTF-16, so text without a mark must show a separator.
        if match.bom or (found.startswith(named or "") and re.search("[ \t\n/]", str(match))):
            return found
    return "utf-16-le" if named == "utf-16" else named or "utf-8"


def _decode(chunks: Iterable[bytes], encoding: str) -> Iterator[str]:
    try:
        yield from codecs.iterdecode(chunks, encoding)
    except UnicodeError as error:
        # The good text goes out first, so that the fault's line can be counted.
        if isinstance(error, UnicodeDecodeError):
            yield error.object[: error.start].decode(error.encoding, "replace")
        raise UnicodeError(f"the text is not {encoding.upper()}.") from None


def _normalise(pieces: Iterable[str], warnings: Warnings, trusted: bool = False) -> Iterator[str]:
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
                warnings.count("Changed line ends to LF", "line", None, text.count("\r"))
                text = text.replace("\r", "\n")
            if not text:
                continue
            if "\ufeff" in text:
                # Files that were joined have a mark at the start of each part.
                marked = "(?m)^\ufeff+" if starts_line else "(?<=\n)\ufeff+"
                text, marks = re.subn(marked, "", text)
                if marks:
                    warnings.count("Left out byte-order marks", "mark", None, marks)
            _check_characters(text, line, trusted)
            line += text.count("\n")
            starts_line = text.endswith("\n")
            yield text
        if held:
            yield "\n"
    except UnicodeError as error:
        raise InputError(str(error), _NAME_IT, line=line + len(held)) from None


def _check_characters(text: str, line: int, trusted: bool) -> None:
    if (not trusted or "\0" in text) and (found := re.search("[\0\ud800-\udfff]", text)):
        character = "a zero byte" if found[0] == "\0" else f"the character U+{ord(found[0]):04X}"
        line += text.count("\n", 0, found.start())
        raise InputError(f"{character} does not occur in text.", _NAME_IT, line=line)
