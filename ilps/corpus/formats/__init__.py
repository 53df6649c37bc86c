"""The input formats, one to a file. Each tells whether a text is its own, and reads it."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from ilps.corpus.cells import is_comment
from ilps.corpus.options import ReadOptions
from ilps.corpus.streams import lines, sample
from ilps.corpus.tags import Tagset
from ilps.corpus.values import as_sentences
from ilps.corpus.warnings import Warnings
from ilps.corpus.window import Part
from ilps.errors import InputError
from ilps.registry import Registry, function_of, summary

_MARKUP = r'\s*(<\?xml|<!DOCTYPE|<html|\[?\s*\{\s*"[^"]*"\s*:|\[\s*\[\s*")'


class TextInput:
    """Decoded text that is about to be read. `recoding` has the warnings of its decoding.

    `head` is its first lines. `data` is those that are neither blank nor comments, from `line` on.
    """

    def __init__(
        self, pieces: Iterator[str], options: ReadOptions, warnings: Warnings, recoding: Warnings
    ) -> None:
        self.options, self.warnings, self.recoding = options, warnings, recoding
        self.tagset = Tagset(options.tag_map)
        self.head, self.pieces = sample(pieces)
        data = {
            number: line[:2000]
            for number, line in enumerate(self.head, 1)
            if line.strip() and not is_comment([line.rstrip("\t")])
        }
        self.line, self.data = next(iter(data), 1), list(data.values())[:200]

    def lines(self) -> Iterator[str]:
        return lines(self.pieces)

    def ambiguous(self, cause: str, choices: str = '"text" if it is plain text') -> InputError:
        """The error for a text that allows two readings."""
        remedy = f"Name the format with $format: {choices}."
        return InputError(f"the format is ambiguous: {cause}.", remedy, line=self.line)


@dataclass(frozen=True)
class InputFormat:
    """A kind of file. `detect` raises where it cannot tell, and sees XML or JSON if `markup`."""

    description: str
    read: Callable[[TextInput], Iterable[Part]]
    detect: Callable[[TextInput], bool] = lambda text: False
    markup: bool = False


def _adapt(outside: Any) -> InputFormat:
    """From `read(lines)`, which gives what `Pipeline.parse` takes, and perhaps `detect(lines)`."""
    read, detect = function_of(outside, "read"), getattr(outside, "detect", lambda head: False)
    return InputFormat(
        summary(outside),
        lambda text: as_sentences(read(text.lines()), text.options, text.warnings),
        lambda text: detect(list(text.head)),
        markup=True,
    )


# In the order in which they are tried. Plain text takes whatever is left.
_BUILT_IN = {
    "conllu": "ilps.corpus.formats.conllu:FORMAT",
    "table": "ilps.corpus.formats.table:FORMAT",
    "slash": "ilps.corpus.formats.slash:FORMAT",
    "vertical": "ilps.corpus.formats.vertical:FORMAT",
    "text": "ilps.corpus.formats.text:FORMAT",
    "lines": "ilps.corpus.formats.text:LINES",
    "horizontal": "ilps.corpus.formats.horizontal:FORMAT",
}
FORMATS = Registry("format", "ilps.formats", _adapt, _BUILT_IN)


def detect(text: TextInput) -> InputFormat:
    """The first format that claims the text. Outside ones are asked first."""
    is_markup = re.match(_MARKUP, "".join(text.data[:3]))
    for name in sorted(FORMATS, key=_BUILT_IN.__contains__):
        if (FORMATS[name].markup or not is_markup) and FORMATS[name].detect(text):
            return FORMATS[name]
    raise InputError(
        "this looks like JSON or XML.",
        "Export it as CoNLL-U, a table or text, or send JSON sentences to the service as "
        "application/json.",
        line=text.line,
    )
