"""A sentence as columns, one entry for each syntactic word."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

from ilps.corpus.inventory import BLANK
from ilps.errors import InputError

if TYPE_CHECKING:
    from conllu import TokenList

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
NO_SPACE = "SpaceAfter=No"


@dataclass(slots=True)
class Sentence:
    """Blank cells are `_`. `heads` and `deprels` hold what the input had, unchecked."""

    forms: Sequence[str]
    tags: Sequence[str]
    feats: Sequence[str]
    heads: Sequence[str]
    deprels: Sequence[str]
    source: str | None = None
    line: int | None = None
    # What the writer patches: the comment lines, each with its line end; the words' cells, row
    # after row; and the rows of multiword tokens and empty nodes, each with the number of words
    # above it.
    comments: str = field(default="", repr=False)
    cells: Sequence[str] = field(default=(), repr=False)
    extras: Sequence[tuple[int, Sequence[str]]] = field(default=(), repr=False)
    columns: tuple[str, ...] = field(default=COLUMNS, repr=False)
    # Each word's line, where it does not follow from `line` and the rows above the word.
    word_lines: Sequence[int] | None = field(default=None, repr=False)
    # Whether `cells` was split at tabs alone, so that a row's MISC and the next row's ID share a
    # cell. Most sentences stay so from reader to writer, which saves a third of the work.
    packed: bool = field(default=False, repr=False)
    # A bad sentence has no words. `raw` is what the writer gives back for it.
    problem: InputError | None = None
    raw: str = field(default="", repr=False)
    origin: "TokenList | None" = field(default=None, repr=False, compare=False)

    def __len__(self) -> int:
        return len(self.tags)

    def word_line(self, index: int) -> int | None:
        """The input line of the word at `index`, which counts from 0."""
        if self.word_lines is not None:
            return self.word_lines[index]
        if self.line is None:
            return None
        extras = sum(above <= index for above, _ in self.extras)
        return self.line + self.comments.count("\n") + extras + index

    def column(self, name: str) -> Sequence[str]:
        """Any CoNLL-U column as it was read, such as `LEMMA` or `MISC`."""
        if not self.cells or name not in self.columns:
            return [BLANK] * len(self)
        if self.packed and name not in ("ID", "MISC"):
            return self.cells[COLUMNS.index(name) :: len(COLUMNS) - 1]
        return self.unpacked()[self.columns.index(name) :: len(self.columns)]

    def unpacked(self) -> list[str]:
        """A new list of the words' cells, row after row."""
        if self.packed:
            return "\t".join(self.cells).replace("\n", "\t").split("\t")
        return list(self.cells)

    def comment(self, key: str) -> str | None:
        """The value of the last comment `# key = value`."""
        for line in reversed(self.comments.split("\n")):
            name, equals, value = line[1:].partition("=")
            if equals and name.strip() == key:
                return value.strip()
        return None

    @property
    def sent_id(self) -> str | None:
        return self.comment("sent_id")

    @property
    def text(self) -> str:
        return self.comment("text") or self.surface()

    def surface(self) -> str:
        """The text that the tokens and their `SpaceAfter` spell."""
        tokens: list[tuple[str, str] | None] = [*zip(self.forms, self.column("MISC"), strict=True)]
        for above, cells in self.extras:
            row = dict(zip(self.columns, cells, strict=True))
            if "-" in row["ID"]:
                last = int(row["ID"].partition("-")[2])
                tokens[above:last] = [None] * (last - above)
                tokens[above] = (row.get("FORM", BLANK), row.get("MISC", BLANK))
        return "".join(
            form if NO_SPACE in misc.split("|") else form + " "
            for form, misc in filter(None, tokens)
        ).rstrip(" ")


@lru_cache(maxsize=256)
def word_ids(count: int) -> list[str]:
    """The ID column of `count` words. The list is shared: do not change it."""
    return [str(number) for number in range(1, count + 1)]


def bad_sentence(problem: InputError, raw: str, line: int | None = None) -> Sentence:
    """A sentence with no words, which the writer gives back as `raw`."""
    problem.__traceback__ = None  # It outlives the frames, and would keep their text alive.
    return Sentence(
        (), (), (), (), (), problem.source, line or problem.line, problem=problem, raw=raw
    )


def with_item(misc: str, item: str) -> str:
    """A MISC cell with `Key=value` added, in place of an earlier value of that key."""
    if not item:
        return misc
    if misc == BLANK:
        return item
    key = item.partition("=")[0] + "="
    return "|".join([*(old for old in misc.split("|") if not old.startswith(key)), item])
