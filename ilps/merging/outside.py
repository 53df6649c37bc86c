"""Reading the trees that some system has made, and checking that its words are the right ones."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ilps.corpus import Sentence, Warnings, gold_heads
from ilps.corpus.characters import nfc
from ilps.corpus.inventory import BLANK
from ilps.corpus.warnings import counted, quoted
from ilps.errors import InputError
from ilps.features import CancelCheck
from ilps.pipeline.results import ParseResult, Tree
from ilps.reading import ReadOptions, read

_REMEDY = (
    "A system must keep the sentences, their order and their words, with multiword tokens split "
    "alike. Run it on those words, with its tokenizer off."
)


@dataclass(frozen=True)
class SystemOutput:
    """A file, the content of one, sentences or our own trees. Messages call it `name`."""

    name: str
    content: Any
    charset: str | None = None


def is_path(item: object) -> bool:
    # Trees take more than one line.
    return isinstance(item, os.PathLike) or (isinstance(item, str) and "\n" not in item)


def as_output(given: Any, name: str) -> SystemOutput:
    """What a caller of the library gives. A path goes by its own name."""
    return SystemOutput(str(given), Path(given)) if is_path(given) else SystemOutput(name, given)


class OutsideTrees:
    """One system's sentences, in order.

    `repairs` are the reader's warnings, which matter only where the file itself is given back.
    """

    def __init__(
        self, output: SystemOutput, options: ReadOptions, warnings: Warnings, check: CancelCheck
    ) -> None:
        self.name, self.repairs, self._warnings = output.name, Warnings(), warnings
        content = output.content
        if isinstance(content, ParseResult | list):
            content = [item.annotated if isinstance(item, Tree) else item for item in content]
            content = output.content if hasattr(output.content, "to_tree") else content
        own = ReadOptions(
            format="conllu",  # other formats may hold gold heads beside the predicted ones
            encoding=options.encoding or output.charset,
            max_words=options.max_words,
            max_bytes=options.max_bytes,
            any_tags=True,
        )
        self._sentences = self._placed(
            read(content, own, self.repairs, name=self.name, check=check)
        )
        self._count, self._has_heads = 0, False

    def _placed(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        """Objects have no lines, so their place is their position."""
        try:
            for position, sentence in enumerate(sentences):
                place = f"{self.name}, sentences[{position}]"
                yield sentence if sentence.line else replace(sentence, source=place)
        except InputError as error:
            if (error.source or "").startswith(self.name):
                raise
            raise error.at(", ".join(filter(None, [self.name, error.source]))) from None

    def __iter__(self) -> Iterator[Sentence]:
        return self._sentences

    def matching(self, forms: Sequence[str], reference: str, line: int | None) -> Sentence:
        """The next sentence. It must have the `forms` that `reference` has at `line`."""
        self._count += 1
        other = f"sentence {self._count:,} of {reference}{f' (line {line})' if line else ''}"
        if (sentence := next(self._sentences, None)) is None:
            cause = f"it ends after {counted(self._count - 1, 'sentence')}, and lacks {other}."
            raise InputError(cause, _REMEDY, source=self.name)
        for index, (own, wanted) in enumerate(zip(sentence.forms, forms, strict=False)):
            if own != wanted and _spelling(own) != _spelling(wanted):
                cause = (
                    f"word {index + 1} is {quoted(own)}, but {other} has {quoted(wanted)} there."
                )
                raise sentence.fault(InputError(cause, _REMEDY), index)
        if len(sentence) != len(forms):
            cause = (
                f"the sentence has {counted(len(sentence), 'word')}, but {other} has {len(forms)}."
            )
            raise sentence.fault(InputError(cause, _REMEDY), min(len(forms), len(sentence) - 1))
        return sentence

    def heads(self, sentence: Sentence) -> list[int]:
        """They need not form a tree. A word that has no head counts as its own."""
        heads, size = [], len(sentence)
        for word, cell in enumerate(sentence.heads, 1):
            if cell != BLANK and not (cell.isdecimal() and len(cell) < 10 and int(cell) <= size):
                cause = (
                    f"word {word} {quoted(sentence.forms[word - 1])} has the head {quoted(cell)}."
                )
                remedy = f"A head is a number from 0 to {size}, or _ for none."
                raise sentence.fault(InputError(cause, remedy), word - 1)
            heads.append(word if cell == BLANK else int(cell))
        blanks = sentence.heads.count(BLANK)
        self._has_heads |= blanks < size
        if blanks:
            self._warnings.count(f"{self.name} leaves heads blank", "word", sentence.line, blanks)
        try:
            gold_heads(sentence, partial=True)
        except InputError:
            what = f"{self.name} has a cycle or several roots, and its arcs were taken as they are"
            self._warnings.count(what, "sentence", sentence.line)
        return heads

    def require_heads(self) -> None:
        if not self._has_heads:
            remedy = "Give the system's output as CoNLL-U, and not its input."
            raise InputError("it has no trees: every HEAD is blank.", remedy, source=self.name)

    def require_end(self, reference: str) -> None:
        if (sentence := next(self._sentences, None)) is not None:
            cause = f"this sentence is one too many: {reference} has {self._count:,}."
            raise sentence.fault(InputError(cause, _REMEDY))


def _spelling(form: str) -> str:
    """Tools compose accents, and the CoNLL 2018 scorer ignores the spaces within a word."""
    return "".join(nfc(form).split())
