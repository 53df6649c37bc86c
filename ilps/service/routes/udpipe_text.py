"""What UDPipe's protocol keeps of raw text: its composed form, its spaces, and tokens' places."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress

from ilps.corpus import Warnings
from ilps.corpus.cells import NO_SPACE, with_item
from ilps.corpus.characters import nfc
from ilps.errors import InputError
from ilps.reading import ReadOptions
from ilps.reading.streams import open_source

_ESCAPE = re.compile(r"\\([stnrp\\])")
_ESCAPED = {"s": " ", "t": "\t", "n": "\n", "r": "\r", "p": "|", "\\": "\\"}


def composed_text(content: bytes, options: ReadOptions, warnings: Warnings) -> str:
    """In NFC. Plain UTF-8 keeps its line ends, since a client counts them in its ranges."""
    if options.encoding in (None, "utf-8", "UTF-8") and b"\0" not in content[:4096]:
        with suppress(UnicodeError):
            return nfc(content.decode())
    try:
        pieces = open_source(content, options, warnings)
        if isinstance(pieces, bytes):
            raise InputError("this is a workbook or another archive.", "Send text.")
        return nfc("".join(pieces))
    except InputError as error:
        raise error.at("data", error.line) from None


class TokenRanges:
    """Marks where each token lies in `text`, in characters. It takes the sentences in order."""

    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0

    def __call__(self, block: str) -> str:
        rows = [line.split("\t") for line in block.split("\n")]
        for row in _tokens(rows):
            row[-1] = with_item(row[-1], "TokenRange={}:{}".format(*self._find(row[1])))
        return "\n".join(map("\t".join, rows))

    def _find(self, form: str) -> tuple[int, int]:
        """The splitter may have dropped spaces, invisible marks, or a hyphen at a line's end."""
        text, places = self._text, []
        for character in form:
            at = self._at
            while at < len(text) and text[at] != character and _may_be_dropped(text[at]):
                at += 1
            places.append(at)
            self._at = at + 1
        return places[0], self._at


def _may_be_dropped(character: str) -> bool:
    # An accent that followed an invisible mark has become part of its letter.
    kind = unicodedata.category(character)
    return character.isspace() or character in "-‐" or kind in ("Cf", "Mn")


def with_spaces(block: str) -> str:
    """A sentence's tokens, with the spaces that MISC records."""
    text = ""
    for row in _tokens([line.split("\t") for line in block.split("\n")]):
        items = row[-1].split("|")
        spaces = {
            key: _ESCAPE.sub(lambda code: _ESCAPED[code[1]], value)
            for key, _, value in (item.partition("=") for item in items)
        }
        text += spaces.get("SpacesBefore", "") + spaces.get("SpacesInToken", row[1])
        text += spaces.get("SpacesAfter", "" if NO_SPACE in items else " ")
    return text


def _tokens(rows: list[list[str]]) -> Iterator[list[str]]:
    """The rows of multiword tokens, and of the words that are not within one."""
    covered = 0
    for row in rows:
        first, _, last = row[0].partition("-")
        if first.isdecimal() and int(first) > covered:
            covered = int(last or first)
            yield row
