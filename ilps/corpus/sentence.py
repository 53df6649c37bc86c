"""A sentence as columns, one entry for each syntactic word."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

from ilps.corpus.inventory import BLANK
from ilps.errors import InputError

if TYPE_CHECKING:
    from conllu import TokenList

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
# The columns that ilps reads, in the order of `Sentence`'s fields.
MAIN_COLUMNS = ("FORM", "UPOS", "FEATS", "HEAD", "DEPREL")
COLUMNS_HEADER = r"(?m)^#[ \t]*global\.columns[ \t]*=(.*)$"
NO_SPACE = "SpaceAfter=No"
# By this comment, converted text still shows that its XPOS holds a linguist's own labels.
OWN_LABELS = "# xpos = own labels"
_TRANSLATION = re.compile(r"(?m)^# ?(translation|text_[a-z]{2,3}) ?=(.+)")
_ESCAPE = re.compile(r"\\([pstnr\\])")
_ESCAPED = {"p": "|", "s": " ", "t": " ", "n": " ", "r": " ", "\\": "\\"}

Column = Sequence[str]


@dataclass(slots=True)
class Sentence:
    """A sentence as five columns of strings, with `_` for a blank cell.

    `heads` and `deprels` hold what the input had, unchecked.
    """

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
    # A bad sentence has no words. `raw` is what the writer gives back for it.
    problem: InputError | None = None
    raw: str = field(default="", repr=False)
    origin: "TokenList | None" = field(default=None, repr=False, compare=False)
    # Whether XPOS holds a linguist's own parts of speech, from which blank tags follow.
    own_labels: bool = field(default=False, repr=False)

    def __len__(self) -> int:
        return len(self.tags)

    @property
    def main_columns(self) -> tuple[Column, Column, Column, Column, Column]:
        return self.forms, self.tags, self.feats, self.heads, self.deprels

    @property
    def lengths(self) -> list[int]:
        return [len(self)] if self.tags else []

    @property
    def empty_nodes(self) -> dict[str, str]:
        """The DEPS of each, by its ID."""
        rows = (dict(zip(self.columns, cells, strict=True)) for _, cells in self.extras)
        return {row["ID"]: row.get("DEPS", BLANK) for row in rows if "." in row["ID"]}

    def word_line(self, index: int) -> int | None:
        """The input line of the word at `index`, which counts from 0."""
        if self.word_lines is not None:
            return self.word_lines[index]
        if self.line is None:
            return None
        extras = sum(above <= index for above, _ in self.extras)
        return self.line + self.comments.count("\n") + extras + index

    def column(self, name: str) -> Sequence[str]:
        """Any CoNLL-U column, such as `LEMMA` or `MISC`."""
        if name in MAIN_COLUMNS:
            return self.main_columns[MAIN_COLUMNS.index(name)]
        if not self.cells or name not in self.columns:
            return [BLANK] * len(self)
        return self.cells[self.columns.index(name) :: len(self.columns)]

    def fault(self, error: InputError, index: int | None = None) -> InputError:
        """The error, placed at this sentence or at one of its words."""
        return error.at(self.source, self.line if index is None else self.word_line(index))

    def comment(self, key: str) -> str | None:
        """The value of the last comment `# key = value`."""
        for line in reversed(self.comments.split("\n")):
            name, equals, value = line[1:].partition("=")
            if equals and name.strip() == key:
                return value.strip()
        return None

    @property
    def sent_id(self) -> str | None:
        """The sentence's name in its file."""
        return self.comment("sent_id")

    @property
    def text(self) -> str:
        """The sentence as running text."""
        return self.comment("text") or self.surface()

    @property
    def glosses(self) -> list[str | None]:
        """Each word's `Gloss` in MISC, or None."""
        return [misc_value(misc, "Gloss") or None for misc in self.column("MISC")]

    @property
    def translation(self) -> str | None:
        """Its translation: into the language of the glosses, English, or else any."""
        found = dict(_TRANSLATION.findall(self.comments))
        keys = (
            [f"text_{self.comment('gloss_lang')}", "translation", "text_en", *found]
            if found
            else []
        )
        return next((found[key].strip() for key in keys if key in found), None)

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


def is_punctuation(text: str) -> bool:
    return all(unicodedata.category(character)[0] == "P" for character in text)


def misc_value(misc: str, key: str) -> str:
    """A key's value in a MISC cell, without its escapes, or "" if it has none."""
    value = f"|{misc}".partition(f"|{key}=")[2].partition("|")[0]
    return _ESCAPE.sub(lambda code: _ESCAPED[code[1]], value) if "\\" in value else value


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


def declare(comments: str, added: Sequence[str]) -> str:
    """Name further columns in the header of CoNLL-U Plus, if `comments` has it."""
    return re.sub(COLUMNS_HEADER, lambda found: " ".join([found[0].rstrip(), *added]), comments)
