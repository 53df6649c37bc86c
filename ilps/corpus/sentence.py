"""A sentence as columns, one entry for each syntactic word."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Self

from ilps.corpus.cells import GIVEN, GUESSED, NO_SPACE, Cells, Origin, gloss_of
from ilps.corpus.columns import CONLLU, predicted
from ilps.corpus.inventory import BLANK
from ilps.corpus.translations import translations_in
from ilps.errors import InputError

if TYPE_CHECKING:
    from conllu import TokenList

# The columns that parsers read, and the fields of `Sentence` that hold them.
MAIN_COLUMNS = {
    "FORM": "forms", "UPOS": "tags", "FEATS": "feats", "HEAD": "heads", "DEPREL": "deprels",
}  # fmt: skip
COLUMNS_HEADER = r"(?m)^#[ \t]*global\.columns[ \t]*=(.*)$"
# By this comment, converted text still shows that its XPOS holds a linguist's own labels.
OWN_LABELS = "# xpos = own labels"


class Row(dict[str, str]):
    """The cells of a word, a multiword token or an empty node, by column."""

    def __init__(self, *pairs: Any, **cells: str) -> None:
        super().__init__(*pairs, **cells)
        self.origins: dict[str, Origin] = {}

    def __missing__(self, name: str) -> str:
        return BLANK

    @property
    def is_token(self) -> bool:
        return "-" in self["ID"]

    @property
    def is_word(self) -> bool:
        return "-" not in self["ID"] and "." not in self["ID"]

    @property
    def span(self) -> tuple[int, int]:
        """The first and the last word of a multiword token, or a word's own number twice."""
        first, _, last = self["ID"].partition("-")
        return int(first), int(last or first)


@dataclass(slots=True)
class Sentence:
    """A sentence as columns of strings, with `_` for a blank cell.

    `heads` and `deprels` hold what the input had, unchecked. Copies share their columns, so change
    one by `with_columns`, or by `rows` and `with_rows`.
    """

    forms: Cells
    tags: Cells
    feats: Cells
    heads: Cells
    deprels: Cells
    source: str | None = None
    line: int | None = None
    comments: str = field(default="", repr=False)  # each with its line end
    other_columns: Mapping[str, Cells] = field(default_factory=dict, repr=False)
    # The rows of multiword tokens and empty nodes, each with the number of words above it.
    extras: Sequence[tuple[int, Row]] = field(default=(), repr=False)
    columns: tuple[str, ...] = field(default=CONLLU, repr=False)  # those that its file has
    known_origins: Mapping[str, Sequence[Origin]] = field(default_factory=dict, repr=False)
    # Each word's line, where it does not follow from `line` and the rows above the word.
    word_lines: Sequence[int] | None = field(default=None, repr=False)
    # A bad sentence has no words. `raw` is what the writer gives back for it.
    problem: InputError | None = None
    raw: str = field(default="", repr=False)
    tokenlist: "TokenList | None" = field(default=None, repr=False, compare=False)
    # Whether XPOS holds a linguist's own parts of speech, from which blank tags follow.
    own_labels: bool = field(default=False, repr=False)

    def __len__(self) -> int:
        return len(self.tags)

    @property
    def main_columns(self) -> tuple[Cells, Cells, Cells, Cells, Cells]:
        return self.forms, self.tags, self.feats, self.heads, self.deprels

    @property
    def lengths(self) -> list[int]:
        return [len(self)] if self.tags else []

    @property
    def empty_nodes(self) -> dict[str, str]:
        """Each empty node's cell of DEPS, by its ID."""
        return {row["ID"]: row["DEPS"] for _, row in self.extras if not row.is_token}

    @property
    def multiword_tokens(self) -> list[Row]:
        return [row for _, row in self.extras if row.is_token]

    def word_line(self, index: int) -> int | None:
        """The input line of the word at `index`, which counts from 0."""
        if self.word_lines is not None:
            return self.word_lines[index]
        if self.line is None:
            return None
        extras = sum(above <= index for above, _ in self.extras)
        return self.line + self.comments.count("\n") + extras + index

    def column(self, name: str) -> Cells:
        """Any CoNLL-U column, such as `LEMMA` or `MISC`."""
        if cells := self.other_columns.get(name):
            return cells
        if name in MAIN_COLUMNS:
            return getattr(self, MAIN_COLUMNS[name])  # type: ignore[no-any-return]
        return word_ids(len(self.tags)) if name == "ID" else [BLANK] * len(self.tags)

    def origins(self, name: str) -> Sequence[Origin]:
        """Each cell's origin. By default a value is the input's, and a blank is to be guessed."""
        known = self.known_origins.get(name)
        return known or [GUESSED if cell == BLANK else GIVEN for cell in self.column(name)]

    def with_columns(
        self, cells: Mapping[str, Cells], origins: Mapping[str, Sequence[Origin]] = {}
    ) -> Self:
        """A copy in which these columns, and the origins of their cells, are replaced."""
        new = type(self)(*_field_values(self))  # several times as quick as `replace`
        new.known_origins = {**self.known_origins, **origins}
        new.other_columns = others = dict(self.other_columns)
        for name, column in cells.items():
            if name in MAIN_COLUMNS:
                setattr(new, MAIN_COLUMNS[name], column)
            else:
                others[name] = column
        return new

    def rows(self) -> list[Row]:
        """Copies of all rows in their order, with the origins of the words' predicted cells."""
        names = dict.fromkeys(["ID", *MAIN_COLUMNS, *self.other_columns])
        cells = zip(*map(self.column, names), strict=True)
        rows = [Row(zip(names, row, strict=True)) for row in cells]
        for column in predicted():
            for row, origin in zip(rows, self.origins(column.name), strict=True):
                row.origins[column.name] = origin
        for above, row in reversed(self.extras):
            rows.insert(above, Row(row))
        return rows

    def with_rows(self, rows: Iterable[Row]) -> Self:
        """A copy that has these rows, which must be numbered already."""
        words: list[Row] = []
        extras = []
        for row in rows:
            if row.is_word:
                words.append(row)
            else:
                extras.append((len(words), row))
        names = {*MAIN_COLUMNS, *self.other_columns, *self.columns} - {"ID"}
        return replace(self, extras=extras, line=None, word_lines=None).with_columns(
            {name: [word[name] for word in words] for name in names},
            {c.name: [word.origins.get(c.name, GUESSED) for word in words] for c in predicted()},
        )

    def fault(self, error: InputError, index: int | None = None) -> InputError:
        """The error, placed at this sentence or at one of its words."""
        return error.at(self.source, self.line if index is None else self.word_line(index))

    @property
    def comment_lines(self) -> list[str]:
        return self.comments.split("\n")[:-1]

    def comment(self, key: str) -> str | None:
        """The value of the last comment `# key = value`."""
        for line in reversed(self.comment_lines) if key in self.comments else ():
            name, equals, value = line[1:].partition("=")
            if equals and name.strip() == key:
                return value.strip()
        return None

    def set_comment(self, key: str, value: str, *, below: str | None = None) -> None:
        """Replace the comment with this key. A new one goes under that of `below`, or last."""
        lines = self.comment_lines
        places = {split_comment(line)[0]: at for at, line in enumerate(lines)}
        at = places.get(key, places.get(below or key, len(lines)) + 1)
        lines[at : at + (key in places)] = [f"# {key} = {value}" if value else f"# {key} ="]
        self.comments = join_comments(lines)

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
        """Each word's `MGloss` or `Gloss` in MISC, or None."""
        return [gloss_of(misc) or None for misc in self.column("MISC")]

    @property
    def translations(self) -> dict[str, str]:
        """Its translations by the keys of their comments, the main one first."""
        return {each.key: each.text for each in translations_in(self.comments)}

    @property
    def translation(self) -> str | None:
        """Its main translation: into the language of the glosses, English, or else any."""
        return next(iter(self.translations.values()), None)

    def surface(self) -> str:
        """The text that the tokens and their `SpaceAfter` spell."""
        tokens: list[tuple[str, str] | None] = [*zip(self.forms, self.column("MISC"), strict=True)]
        for token in self.multiword_tokens:
            first, last = token.span
            tokens[first - 1 : last] = [(token["FORM"], token["MISC"]), *[None] * (last - first)]
        return "".join(
            form if NO_SPACE in misc and NO_SPACE in misc.split("|") else form + " "
            for form, misc in filter(None, tokens)
        ).rstrip(" ")


_field_values = attrgetter(*(each.name for each in fields(Sentence)))


def is_punctuation(text: str) -> bool:
    return all(unicodedata.category(character)[0] == "P" for character in text)


def split_comment(line: str) -> tuple[str, str]:
    """The key and the value of `# key = value`."""
    key, _, value = line[1:].partition("=")
    return key.strip(), value.strip()


def join_comments(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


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


def declare(comments: str, added: Sequence[str]) -> str:
    """Name further columns in the header of CoNLL-U Plus, if `comments` has it."""
    return re.sub(COLUMNS_HEADER, lambda found: " ".join([found[0].rstrip(), *added]), comments)
