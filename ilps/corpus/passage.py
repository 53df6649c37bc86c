"""Many flawless CoNLL-U sentences as one buffer, read and patched with no object for a cell.

This is only a short cut. Whatever needs a repair, a warning or an error is left to `treebank`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ilps.corpus.ids import check_other_id
from ilps.corpus.inventory import BLANK, UPOS
from ilps.corpus.notes import Notes
from ilps.corpus.sentence import COLUMNS, Sentence
from ilps.corpus.writer import STALE_DEPS, breaks_deps
from ilps.errors import InputError

Ints = NDArray[np.int64]

_TAB, _BREAK, _SPACE, _HASH = b"\t\n #"
_UPOS, _HEAD, _DEPS = map(COLUMNS.index, ("UPOS", "HEAD", "DEPS"))
_MASKS = np.array([256**size - 1 for size in range(9)], np.uint64)


class _Vocabulary:
    """Finds cells among some short strings, by reading eight bytes as one number."""

    def __init__(self, strings: Sequence[str]) -> None:
        keys = np.array(strings, "S8").view("<u8")
        self._order = keys.argsort()
        self._keys = keys[self._order]

    def find(self, data: bytes, edges: Ints, column: int) -> Ints:
        """Each cell's index among the strings, or -1."""
        starts, ends = edges[:, column] + 1, edges[:, column + 1]
        eights: NDArray[np.uint64] = np.ndarray(len(data) - 7, "<u8", data, strides=1)
        keys = eights[starts] & _MASKS.take(ends - starts, mode="clip")
        places = self._keys.searchsorted(keys) % len(self._keys)
        return np.where(self._keys[places] == keys, self._order[places], -1)


_NUMBERS = [str(number) for number in range(1000)]
_IDS, _TAGS = _Vocabulary(_NUMBERS), _Vocabulary(UPOS)
_NUMERALS = np.array([f"\t{number}\t".encode() for number in _NUMBERS], object)


@dataclass(frozen=True)
class Passage:
    """`data` is the text after one more line end, so that every cell has a byte on each side."""

    data: bytes
    edges: Ints  # [word, 11]: where those bytes lie
    tags: Ints
    lengths: Ints
    lines: Ints  # each sentence's first line, and the line after the passage

    @classmethod
    def scan(cls, text: str, line: int, max_words: int) -> Self | None:
        """`text` begins on `line` and ends with an empty line. None if it has any flaw."""
        data = b"\n" + text.encode()
        if (layout := _layout(data)) is None:
            return None
        edges, sentence_of, firsts = layout
        ids = _IDS.find(data, edges, 0)
        is_word = ids >= 0
        lengths = np.bincount(sentence_of[is_word], minlength=len(firsts) - 1)
        counts = is_word.cumsum() - (lengths.cumsum() - lengths)[sentence_of]
        words = edges[is_word]
        tags = _TAGS.find(data, words, _UPOS)
        if lengths.min() < 1 or lengths.max() > max_words:
            return None
        if tags.min() < 0 or (ids != counts)[is_word].any():
            return None
        others = np.column_stack([edges[:, :2], sentence_of, counts])[~is_word]
        if not _others_fit(data, others, lengths):
            return None
        return cls(data, words, tags, lengths, firsts + line)

    def __len__(self) -> int:
        return len(self.tags)

    @property
    def text(self) -> str:
        return self.data[1:].decode()

    def column(self, name: str) -> list[str]:
        """A cell for each word. Not for MISC, which no tab follows."""
        place = COLUMNS.index(name)
        starts, ends = self.edges[:, place], self.edges[:, place + 1]
        sizes = ends - starts
        at = (ends - sizes.cumsum() + 1).repeat(sizes)
        at += np.arange(len(at))
        cells: bytes = np.frombuffer(self.data, np.uint8).take(at[:-1]).tobytes()
        return cells.decode().split("\t")

    def split(self, words: int) -> list[Self]:
        """Cut after the sentence that brings the count to `words`, unless that is the last."""
        ends = self.lengths.cumsum()
        count = int(ends.searchsorted(words)) + 1
        if count >= len(ends):
            return [self]
        word, kind = ends[count - 1], type(self)
        cut = self.data.index(b"\n\n", self.edges[word - 1, -1]) + 1
        first = self.edges[:word], self.tags[:word], self.lengths[:count], self.lines[: count + 1]
        rest = self.edges[word:] - cut, self.tags[word:], self.lengths[count:], self.lines[count:]
        return [kind(self.data[: cut + 1], *first), kind(self.data[cut:], *rest)]

    def write(self, heads: Ints, labels: Ints, names: Sequence[str], notes: Notes) -> bytes:
        """The text with new heads and labels. `labels` index `names`."""
        self._check_deps(heads, labels, names, notes)
        data, pieces = self.data, [b""] * (3 * len(self) + 1)
        starts, ends = [1, *self.edges[:, _DEPS].tolist()], [*self.edges[:, _HEAD].tolist(), None]
        pieces[0::3] = [data[start:end] for start, end in zip(starts, ends, strict=True)]
        pieces[1::3] = _NUMERALS[heads].tolist()
        pieces[2::3] = np.array([name.encode() for name in names], object)[labels].tolist()
        return b"".join(pieces)

    def _check_deps(self, heads: Ints, labels: Ints, names: Sequence[str], notes: Notes) -> None:
        if (deps := self.column("DEPS")).count(BLANK) == len(deps):
            return
        new = [_NUMBERS[head] for head in heads.tolist()], [names[n] for n in labels.tolist()]
        columns = deps, self.column("HEAD"), self.column("DEPREL"), *new
        spans = pairwise([0, *self.lengths.cumsum().tolist()])
        for (start, end), line in zip(spans, self.lines.tolist(), strict=False):
            if breaks_deps(*(column[start:end] for column in columns)):
                notes.count(STALE_DEPS, "sentence", line)


Part = Sentence | Passage
Scan = Callable[[str, int], Passage | None]


def _layout(data: bytes) -> tuple[Ints, Ints, Ints] | None:
    """Each row's edges and sentence, and each sentence's first line, counted from 0."""
    content = np.frombuffer(data, np.uint8)
    marks = np.flatnonzero(content <= _BREAK)
    kinds = content[marks]
    breaks = np.flatnonzero(kinds == _BREAK)
    initials = content[marks[breaks[:-1]] + 1]
    empty, comment = initials == _BREAK, initials == _HASH
    row = ~(empty | comment)
    if (
        kinds.min() < _TAB
        or empty[0]
        or (empty[1:] & ~row[:-1]).any()
        or (comment[1:] & row[:-1]).any()
        or (np.diff(breaks)[row] != len(COLUMNS)).any()
        or (content[marks[breaks[1:]] - 1] == _TAB).any()
        or b"global.col" in data
    ):
        return None
    edges = marks[breaks[:-1][row, None] + np.arange(len(COLUMNS) + 1)]
    # A cell that is empty begins with the tab after it.
    if min(content[edges[:, :-1] + 1].min(), content[edges[:, 1:] - 1].min()) <= _SPACE:
        return None
    return edges, empty.cumsum()[row], np.append(0, np.flatnonzero(empty) + 1)


def _others_fit(data: bytes, rows: Ints, lengths: Ints) -> bool:
    """Whether the rows that are no words are multiword tokens or empty nodes in their places."""
    covered: dict[int, int] = {}
    try:
        for start, end, sentence, above in rows.tolist():
            cell, before = data[start + 1 : end].decode(), covered.get(sentence, 0)
            covered[sentence] = check_other_id(cell, above, lengths[sentence], before)
    except InputError:
        return False
    return True
