"""The input formats, one to a file. Each tells whether a text is its own, and reads it."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

from ilps.corpus.cells import is_comment
from ilps.corpus.lift import is_lift
from ilps.corpus.options import ReadOptions
from ilps.corpus.streams import lines, sample
from ilps.corpus.tags import Tagset, ready_map
from ilps.corpus.values import as_sentences
from ilps.corpus.warnings import Warnings
from ilps.corpus.window import Part
from ilps.errors import InputError
from ilps.registry import Registry, function_of, summary

_MARKUP = r'\s*(<\?xml|<!DOCTYPE|<html|\[?\s*\{\s*"[^"]*"\s*:|\[\s*\[\s*")'


class TextInput:
    """Decoded text that is about to be read. `recoding` has the warnings of its decoding.

    `head` is its first lines. `data` is those that are neither blank nor comments, from `line` on.
    `start` is its first characters, wherever the lines end.
    """

    def __init__(
        self, pieces: Iterator[str], options: ReadOptions, warnings: Warnings, recoding: Warnings
    ) -> None:
        self.options, self.warnings, self.recoding = options, warnings, recoding
        self.tagset = Tagset(options.tag_map)
        self.head, rest = sample(pieces)
        self.start = next(rest)
        self.pieces = chain([self.start], rest)
        data = {
            number: line[:2000]
            for number, line in enumerate(self.head, 1)
            if line.strip() and not is_comment([line.rstrip("\t")])
        }
        self.line, self.data = next(iter(data), 1), list(data.values())[:200]

    def lines(self) -> Iterator[str]:
        return lines(self.pieces)

    def ambiguous(
        self, cause: str, choices: str = '"text" if it is plain text', tags: Iterable[str] = ()
    ) -> InputError:
        """The error for a text that allows two readings. In one of them, it may have own `tags`."""
        remedy = f"Name the format with $format: {choices}."
        if own := [tag for tag in tags if not self.tagset.knows(tag)]:
            remedy += f" {ready_map(own, self.options.tag_map)}"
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
    "flex": "ilps.corpus.formats.flex:FORMAT",
    "elan": "ilps.corpus.formats.elan:FORMAT",
    "cldf": "ilps.corpus.formats.cldf:FORMAT",
    "conllu": "ilps.corpus.formats.conllu:FORMAT",
    "toolbox": "ilps.corpus.formats.toolbox:FORMAT",
    "table": "ilps.corpus.formats.table:FORMAT",
    "interlinear": "ilps.corpus.formats.interlinear:FORMAT",
    "slash": "ilps.corpus.formats.slash:FORMAT",
    "vertical": "ilps.corpus.formats.vertical:FORMAT",
    "text": "ilps.corpus.formats.text:FORMAT",
    "lines": "ilps.corpus.formats.text:LINES",
    "horizontal": "ilps.corpus.formats.horizontal:FORMAT",
}
FORMATS = Registry("format", "ilps.formats", _adapt, _BUILT_IN)


def detect(text: TextInput) -> InputFormat:
    """The first format that claims the text. Outside ones are asked first."""
    if is_lift(text.start):
        remedy = "Use it as a word list: ilps adapt --word-list FILE --name NAME."
        raise InputError("this is a LIFT lexicon, which holds no text.", remedy, line=text.line)
    is_markup = re.match(_MARKUP, "".join(text.data[:3]))
    for name in sorted(FORMATS, key=_BUILT_IN.__contains__):
        if (FORMATS[name].markup or not is_markup) and FORMATS[name].detect(text):
            return FORMATS[name]
    raise InputError(
        "this looks like JSON or XML.",
        "Of XML, ilps reads FLEx's and ELAN's texts. Export it as CoNLL-U, a table or text, or "
        "send JSON sentences to the service as application/json.",
        line=text.line,
    )
