"""The quick path through CoNLL-U: flawless sentences stay in one buffer from reading to writing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ilps.compiled import Kernel
from ilps.corpus.build import from_cells
from ilps.corpus.columns import CONLLU
from ilps.corpus.conllu.writer import numeral, warn_of_deps
from ilps.corpus.graphs import following
from ilps.corpus.inventory import BLANK
from ilps.corpus.sentence import Sentence, join_comments
from ilps.corpus.warnings import Warnings

_TAB, _BREAK, _SPACE, _HASH, _DASH, _ZERO = b"\t\n #-0"


@dataclass
class ConlluBlock:
    """Flawless sentences within `data`, which ends with an empty line.

    `starts` has the byte, word and line at which each begins, and then the same for their end.
    `edges` has, for each word of `data`, the byte before each cell, and the end of its line.
    """

    data: bytes
    edges: NDArray[np.int64]
    starts: NDArray[np.int64]
    source: str | None = None

    @classmethod
    def scan(cls, data: bytes, start: int, line: int) -> Self:
        """As many sentences from byte `start` on as have no flaw, which may be none."""
        rows = (len(data) - start) // (2 * len(CONLLU)) + 1
        edges, starts = np.empty((rows, len(CONLLU) + 1), np.int64), np.empty((rows, 3), np.int64)
        starts[0] = start, 0, line
        count = _SCAN.for_work(4 * (len(data) - start))(data, edges, starts)
        return cls(data, edges[: starts[count, 1]].copy(), starts[: count + 1].copy())

    @cached_property
    def _edges(self) -> NDArray[np.int64]:
        return self.edges[self.starts[0, 1] : self.starts[-1, 1]]

    def __len__(self) -> int:
        return len(self._edges)

    @cached_property
    def lengths(self) -> list[int]:
        return list(np.diff(self.starts[:, 1]).tolist())

    @cached_property
    def tags(self) -> list[str]:
        return self.column("UPOS")

    @cached_property
    def forms(self) -> list[str]:
        return self.column("FORM")

    def column(self, name: str) -> list[str]:
        """A cell for each word."""
        return self._text(name)[:-1].decode().split("\t")

    def is_blank(self, name: str) -> bool:
        """Whether all of a column's cells are."""
        return self._text(name) == f"{BLANK}\t".encode() * len(self)

    def _text(self, name: str) -> bytes:
        """A column's cells, each followed by a tab."""
        cells = np.empty(self.starts[-1, 0] - self.starts[0, 0], np.uint8)
        size = _GATHER.for_work(10 * len(self))(self.data, self._edges, CONLLU.index(name), cells)
        return cells[:size].tobytes()

    @property
    def comments(self) -> list[str]:
        """What stands above each sentence's first word."""
        first_words = self.edges[self.starts[:-1, 1], 0] + 1
        spans = zip(self.starts[:-1, 0].tolist(), first_words.tolist(), strict=True)
        return [self.data[start:end].decode() for start, end in spans]

    def holds(self, text: bytes) -> bool:
        return self.data.find(text, self.starts[0, 0], self.starts[-1, 0]) >= 0

    def split(self, words: int) -> list[Self]:
        """Cut after the sentence that brings the count to `words`, unless that is the last."""
        count = int(self.starts[:, 1].searchsorted(self.starts[0, 1] + words))
        halves = self.starts[: count + 1], self.starts[count:]
        return [replace(self, starts=half) for half in halves if len(half) > 1]

    def sentences(self) -> Iterator[Sentence]:
        for (start, _, line), (end, _, _) in pairwise(self.starts.tolist()):
            sentence = from_block(self.data[start:end].decode())
            sentence.source, sentence.line = self.source, line
            yield sentence

    def graphs(self) -> Iterator[tuple[slice, int, list[str]]]:
        """Each sentence that has some DEPS: its words' places, its line, and its cells."""
        if self.is_blank("DEPS"):
            return
        cells, starts = self.column("DEPS"), (self.starts - [0, self.starts[0, 1], 0]).tolist()
        for (_, first, line), (_, end, _) in pairwise(starts):
            if (deps := cells[first:end]).count(BLANK) < len(deps):
                yield slice(first, end), line, deps

    def write(
        self,
        heads: Sequence[int],
        deprels: Sequence[str],
        warnings: Warnings,
        deps: list[str] | None = None,
        tags: Sequence[str] | None = None,
    ) -> bytes:
        """The text with new heads and labels, and perhaps DEPS and UPOS."""
        numerals = list(map(numeral, heads))
        if deps is None and (graphs := list(self.graphs())):
            deps = self.column("DEPS")
            old = list(zip(self.column("HEAD"), self.column("DEPREL"), strict=True))
            new = list(zip(numerals, deprels, strict=True))
            for span, line, cells in graphs:
                deps[span] = following(cells, old[span], new[span], {})
                warn_of_deps(cells, deps[span], old[span], new[span], warnings, line)
        columns = {"UPOS": tags, "HEAD": numerals, "DEPREL": deprels, "DEPS": deps}
        return self._with_columns({name: cells for name, cells in columns.items() if cells})

    def _with_columns(self, columns: Mapping[str, Sequence[str]]) -> bytes:
        """The text with these cells. The columns come in CoNLL-U's order."""
        texts = [("\t".join(cells) + "\t").encode() for cells in columns.values()]
        places = np.array([CONLLU.index(name) for name in columns])
        cursors = np.cumsum([0, *map(len, texts)])
        start, end = self.starts[[0, -1], 0].tolist()
        text = np.empty(end - start + cursors[-1], np.uint8)
        size = _SPLICE.for_work(len(text))(
            self.data, start, end, self._edges, places, b"".join(texts), cursors, text
        )
        return text[:size].tobytes()


def from_block(text: str) -> Sentence:
    """The sentence of one flawless block."""
    lines = text.rstrip("\n").split("\n")
    above = next(number for number, line in enumerate(lines) if line[0] != "#")
    sentence = from_cells("\t".join(lines[above:]).split("\t"))
    sentence.comments = join_comments(lines[:above])
    return sentence


Part = Sentence | ConlluBlock


def sentences_of(parts: Iterable[Part]) -> Iterator[Sentence]:
    for part in parts:
        yield from part.sentences() if isinstance(part, ConlluBlock) else [part]


def _gather(data: bytes, edges: NDArray[np.int64], place: int, cells: NDArray[np.uint8]) -> int:
    """Fill `cells` with one column's, each followed by a tab, and count their bytes."""
    size = 0
    for word in range(len(edges)):
        size = _copy(data, edges[word, place] + 1, edges[word, place + 1], cells, size) + 1
        cells[size - 1] = _TAB
    return size


def _splice(
    data: bytes,
    start: int,
    end: int,
    edges: NDArray[np.int64],
    places: NDArray[np.int64],
    cells: bytes,
    cursors: NDArray[np.int64],
    text: NDArray[np.uint8],
) -> int:
    """Fill `text` from `data`, with new columns at `places`, and count its bytes.

    Each of the new `cells` ends with a tab, and `cursors` has where each column's next one begins.
    """
    size = 0
    for word in range(len(edges)):
        for column in range(len(places)):
            size = _copy(data, start, edges[word, places[column]] + 1, text, size)
            start, at = edges[word, places[column] + 1], cursors[column]
            while cells[at] != _TAB:
                text[size] = cells[at]
                size, at = size + 1, at + 1
            cursors[column] = at + 1
    return _copy(data, start, end, text, size)


def _copy(data: bytes, start: int, end: int, target: NDArray[np.uint8], size: int) -> int:
    """Append to the first `size` bytes of `target`, and give their new number."""
    for offset in range(end - start):
        target[size + offset] = data[start + offset]
    return size + end - start


def _scan(data: bytes, edges: NDArray[np.int64], starts: NDArray[np.int64]) -> int:
    """Fill `edges` and `starts` up to the first flaw or empty node, and count the sentences."""
    at, word, line, count = int(starts[0, 0]), 0, int(starts[0, 2]), 0
    while at < len(data):
        first, covered = word, 0  # `covered` is the last word of the latest multiword token
        while data[at] != _BREAK:
            row, start, tabs = edges[word], at, 0
            while data[at] != _BREAK:
                if data[at] == _TAB:
                    tabs += 1
                    row[min(tabs, 10)] = at
                at += 1
            row[0], row[10] = start - 1, at
            if data[start] == _HASH:
                if word > first or covered or data[at - 1] == _TAB:
                    return count
            else:
                number, end = _number(data, start)
                if tabs != 9 or number != word - first + 1 or _is_padded(data, row):
                    return count
                last, end = _number(data, end + 1) if data[end] == _DASH else (-1, end)
                if end != row[1] or (last >= 0 and not covered < number < last):
                    return count
                word, covered = word + (last < 0), max(covered, last)
            at, line = at + 1, line + 1
        if word - first < max(1, covered):
            return count
        at, line, count = at + 1, line + 1, count + 1
        starts[count] = at, word, line
    return count


def _number(data: bytes, at: int) -> tuple[int, int]:
    """The number that starts here with no zero, and its end."""
    number = 0
    while (number == 0) <= data[at] - _ZERO <= 9 and number < 10**6:
        number, at = 10 * number + data[at] - _ZERO, at + 1
    return number, at


def _is_padded(data: bytes, row: NDArray[np.int64]) -> bool:
    """Whether a cell of the row is empty, or begins or ends with white space."""
    for cell in range(10):  # noqa: SIM110 (numba has no generator expressions)
        if min(data[row[cell] + 1], data[row[cell + 1] - 1]) <= _SPACE:
            return True
    return False


_SCAN, _GATHER, _SPLICE = Kernel(_scan), Kernel(_gather), Kernel(_splice)
