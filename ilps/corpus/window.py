"""A long input is taken a window at a time, so that memory does not grow with its length."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ilps.corpus.annotation import has_graph, with_guesses
from ilps.corpus.conllu.block import ConlluBlock, Part, sentences_of
from ilps.corpus.conllu.writer import write
from ilps.corpus.drafts import is_marked
from ilps.corpus.earlier_parse import MARK_SUBSTRINGS, without_earlier_parse
from ilps.corpus.sentence import Sentence
from ilps.corpus.warnings import Warnings

WINDOW_WORDS = 60_000


class Sentences(Iterator[Sentence]):
    """The reader's sentences. `windows` takes their `parts` instead, to keep blocks whole."""

    def __init__(self, parts: Iterator[Part]) -> None:
        self.parts = _unmarked_blocks(parts)
        self._sentences = sentences_of(self.parts)

    def __next__(self) -> Sentence:
        return next(self._sentences)


@dataclass
class Window:
    """Consecutive sentences. Those in blocks become objects only if it is iterated over."""

    parts: Sequence[Part]

    def __iter__(self) -> Iterator[Sentence]:
        return sentences_of(self.parts)

    @property
    def has_status(self) -> bool:
        """Whether some sentence is marked as a draft or as checked."""
        return any(isinstance(part, Sentence) and is_marked(part) for part in self.parts)

    def column(self, name: str) -> list[str]:
        return _joined(part.column(name) for part in self.parts)

    @property
    def forms(self) -> list[str]:
        return _joined(part.forms for part in self.parts)

    @property
    def tags(self) -> list[str]:
        return _joined(part.tags for part in self.parts)

    @property
    def comments(self) -> list[str]:
        """The comments of each sentence that has words."""
        return _joined(
            part.comments if isinstance(part, ConlluBlock) else [part.comments] * bool(part.tags)
            for part in self.parts
        )

    def graphs(
        self, heads: Sequence[int], deprels: Sequence[str]
    ) -> Iterator[tuple[slice, int | None, list[str], dict[str, str]]]:
        """Each sentence with DEPS or empty nodes: its words' places, its line, and those two."""
        end = 0
        for part in self.parts:
            start, end = end, end + len(part)
            if isinstance(part, ConlluBlock):
                for span, line, cells in part.graphs():
                    yield slice(start + span.start, start + span.stop), line, cells, {}
            elif has_graph(part) or part.empty_nodes:
                # A draft's DEPS follows the arcs that were guessed again.
                tree = {"HEAD": [*map(str, heads[start:end])], "DEPREL": deprels[start:end]}
                cells = list(with_guesses(part, tree).column("DEPS"))
                yield slice(start, end), part.line, cells, part.empty_nodes

    def write(
        self,
        heads: list[int],
        deprels: list[str],
        warnings: Warnings,
        deps: list[str] | None = None,
        tags: list[str] | None = None,
    ) -> Iterator[bytes]:
        """CoNLL-U in pieces, with a new head and label for each word, and perhaps DEPS and UPOS."""
        end = 0
        for part in self.parts:
            span = slice(end, end := end + len(part))
            tree = heads[span], deprels[span]
            graph, upos = (None if cells is None else cells[span] for cells in (deps, tags))
            if isinstance(part, ConlluBlock):
                yield part.write(*tree, warnings, graph, upos)
            else:
                yield write(part, *tree, tags=upos, deps=graph, warnings=warnings).encode()


def windows(sentences: Iterable[Sentence]) -> Iterator[Window]:
    """Windows of about `WINDOW_WORDS` words each, without the marks of an earlier parse."""
    parts: list[Part] = []
    words = 0
    for whole in sentences.parts if isinstance(sentences, Sentences) else sentences:
        rest = [whole if isinstance(whole, ConlluBlock) else without_earlier_parse(whole)]
        while rest:
            part = rest.pop()
            if isinstance(part, ConlluBlock) and words + len(part) > WINDOW_WORDS:
                part, *later = part.split(WINDOW_WORDS - words)
                rest += later
            parts.append(part)
            if (words := words + (len(part) or 20)) >= WINDOW_WORDS:  # skipped ones take memory too
                yield Window(parts)
                parts, words = [], 0
    if parts:
        yield Window(parts)


def first_words(parts: Sequence[Part], words: int) -> list[Part]:
    first: list[Part] = []
    for part in parts:
        if words <= 0:
            break
        first.append(part.split(words)[0] if isinstance(part, ConlluBlock) else part)
        words -= len(part)
    return first


def parts_after(parts: list[Part], first: Sequence[Part]) -> list[Part]:
    """What follows `first`, whose last block may be the beginning of one."""
    rest = parts[len(first) :]
    if first and isinstance(last := parts[len(first) - 1], ConlluBlock):
        return [*last.split(len(first[-1]))[1:], *rest]
    return rest


def _joined(columns: Iterable[Sequence[str]]) -> list[str]:
    cells: list[str] = []
    for column in columns:
        cells += column
    return cells


def _unmarked_blocks(parts: Iterable[Part]) -> Iterator[Part]:
    """The parts, with sentences for a block that has marks to remove: it cannot be edited."""
    for part in parts:
        has_marks = isinstance(part, ConlluBlock) and any(map(part.holds, MARK_SUBSTRINGS))
        yield from sentences_of([part]) if has_marks else [part]
