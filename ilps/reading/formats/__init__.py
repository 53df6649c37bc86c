"""The input formats, one to a file. Each has a function to detect it and one to read it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from ilps.corpus.characters import without_invisible
from ilps.corpus.conllu.block import Part
from ilps.corpus.warnings import Warnings
from ilps.errors import InputError
from ilps.reading.interlinear.phrases import Phrase, sentences
from ilps.reading.objects.values import as_sentences
from ilps.reading.options import ReadOptions
from ilps.reading.streams import lines, sample
from ilps.reading.tables.cells import is_comment, without_separator
from ilps.reading.tagsets.lift import is_lift
from ilps.reading.tagsets.mapping import Tagset, suggested_map
from ilps.reading.tokenization.orthography import UNKNOWN, Orthography
from ilps.reading.unsupported import UNSUPPORTED, Shape, refusal, refusing
from ilps.registry import Registry, function_of, summary


class TextInput:
    """Decoded text that is about to be read. `recoding` has the warnings of its decoding.

    `head` is its first lines. `data` is those that are neither blank nor comments, from `line` on.
    `start` is its first characters, wherever the lines end. `separator` is one that it declares.
    """

    def __init__(
        self,
        pieces: Iterator[str],
        options: ReadOptions,
        warnings: Warnings,
        recoding: Warnings,
        orthography: Orthography = UNKNOWN,
    ) -> None:
        self.options, self.warnings, self.recoding = options, warnings, recoding
        self.tagset, self.orthography = Tagset(options.tag_map), orthography
        self.head, rest = sample(pieces)
        self.separator, self.start = without_separator(next(rest))
        self.head[0] = "" if self.separator else self.head[0]
        self.pieces = chain([self.start], rest)
        data = {
            number: line[:2000] if line[:2000].strip() else line.strip()[:2000]
            for number, line in enumerate(self.head, 1)
            if line.strip() and not is_comment([line.rstrip("\t")])
        }
        self.line, self.data = next(iter(data), 1), list(data.values())[:200]

    def lines(self) -> Iterator[str]:
        return lines(self.pieces)

    def refusing(self, shapes: Sequence[Shape]) -> Iterator[str]:
        """The pieces, with an error where one of these formats begins, unless one was named."""
        return self.pieces if self.options.format else refusing(self.pieces, shapes)

    def typed_lines(self) -> Iterator[str]:
        """The lines without invisible characters, with an error at an unsupported format."""
        for line, text in enumerate(lines(self.refusing(UNSUPPORTED)), 1):
            yield without_invisible(text, self.warnings, line)

    def ambiguous(
        self, cause: str, choices: str = '"text" if it is plain text', tags: Iterable[str] = ()
    ) -> InputError:
        """The error for a text that allows two readings. In one of them, it has these `tags`."""
        remedy = f"Name the format with $format: {choices}."
        if unknown := [tag for tag in tags if not self.tagset.knows(tag)]:
            remedy += f" {suggested_map(unknown, self.options.tag_map)}"
        return InputError(f"the format is ambiguous: {cause}.", remedy, line=self.line)


@dataclass(frozen=True)
class InputFormat:
    """A file format: how it is read, and how it is detected.

    `detect` raises for an ambiguous text, and is asked about XML or JSON only with `markup`.
    The sentences are made valid CoNLL-U afterwards, unless the format is `verbatim`.
    """

    description: str
    read: Callable[[TextInput], Iterable[Part]]
    detect: Callable[[TextInput], bool] = lambda text: False
    markup: bool = False
    verbatim: bool = False


def from_phrases(
    phrases: Callable[[TextInput], Iterable[Phrase]],
) -> Callable[[TextInput], Iterable[Part]]:
    """The `read` of an interlinear format, from the function that finds its phrases."""
    return lambda text: sentences(phrases(text), text.options, text.warnings)


def _adapt(outside: Any) -> InputFormat:
    """Another package's format, from its `read(lines)` and perhaps its `detect(lines)`."""
    read, detect = function_of(outside, "read"), getattr(outside, "detect", lambda head: False)
    return InputFormat(
        summary(outside),
        lambda text: as_sentences(read(text.lines()), text.options, text.warnings),
        lambda text: detect(list(text.head)),
        markup=True,
        verbatim=True,  # `as_sentences` has mended those that are not CoNLL-U.
    )


# In the order in which they are tried. Plain text takes whatever is left.
_BUILT_IN = {
    "flex": "ilps.reading.formats.flex:FORMAT",
    "elan": "ilps.reading.formats.elan:FORMAT",
    "pangloss": "ilps.reading.formats.pangloss:FORMAT",
    "elan-table": "ilps.reading.formats.elan_table:FORMAT",
    "parallel": "ilps.reading.formats.parallel:FORMAT",
    "cldf": "ilps.reading.formats.cldf:FORMAT",
    "vrt": "ilps.reading.formats.vrt:FORMAT",
    "conllx": "ilps.reading.formats.conllx:FORMAT",
    "conllu": "ilps.reading.formats.conllu:FORMAT",
    "toolbox": "ilps.reading.formats.toolbox:FORMAT",
    "table": "ilps.reading.formats.table:FORMAT",
    "interlinear": "ilps.reading.formats.interlinear:FORMAT",
    "slash": "ilps.reading.formats.slash:FORMAT",
    "vertical": "ilps.reading.formats.vertical:FORMAT",
    "text": "ilps.reading.formats.text:FORMAT",
    "lines": "ilps.reading.formats.text:LINES",
    "horizontal": "ilps.reading.formats.horizontal:FORMAT",
}
FORMATS = Registry("format", "ilps.formats", _adapt, _BUILT_IN)


def detect(text: TextInput) -> InputFormat:
    """The first format that claims the text. Outside ones are asked first."""
    if is_lift(text.start):
        remedy = "Give a text here, and use the lexicon as $adapt_word_list."
        raise InputError("this is a LIFT lexicon, which holds no text.", remedy, line=text.line)
    error = refusal("\n".join([*text.data[:20], ""]), UNSUPPORTED, text.line, anywhere=False)
    for name in sorted(FORMATS, key=_BUILT_IN.__contains__):
        if (FORMATS[name].markup or not error) and FORMATS[name].detect(text):
            return FORMATS[name]
    assert error
    raise error
