"""A sentence that is being annotated: its rows, and which of their cells are guesses."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Self

from ilps.corpus import Sentence
from ilps.corpus.build import from_cells
from ilps.corpus.inventory import BLANK
from ilps.corpus.sentence import NO_SPACE, OWN_LABELS

# The cells that a draft may guess.
TREE_CELLS = ("upos", "head", "deprel")


@dataclass(slots=True)
class Row:
    """A word, a multiword token or an empty node."""

    id: str
    form: str
    lemma: str = BLANK
    upos: str = BLANK
    xpos: str = BLANK
    feats: str = BLANK
    head: str = BLANK
    deprel: str = BLANK
    deps: str = BLANK
    misc: str = BLANK
    guessed: frozenset[str] = field(default=frozenset(), kw_only=True)
    confidence: float = field(default=1.0, kw_only=True)  # in a guessed head

    @property
    def is_token(self) -> bool:
        return "-" in self.id

    @property
    def is_word(self) -> bool:
        return "-" not in self.id and "." not in self.id

    @property
    def span(self) -> tuple[int, int]:
        """The first and the last word of a multiword token, or a word's own number twice."""
        first, _, last = self.id.partition("-")
        return int(first), int(last or first)

    @property
    def space_after(self) -> bool:
        return NO_SPACE not in self.misc.split("|")

    def cells(self, *, guesses: bool = True) -> list[str]:
        upos, head, deprel = (
            BLANK if not guesses and name in self.guessed else getattr(self, name)
            for name in TREE_CELLS
        )
        return [
            self.id, self.form, self.lemma, upos, self.xpos, self.feats, head, deprel, self.deps,
            self.misc,
        ]  # fmt: skip

    def clear(self, *names: str) -> None:
        """Leave cells for the next draft to fill."""
        for name in names:
            setattr(self, name, BLANK)
        self.guessed |= set(names)


@dataclass(slots=True)
class ProjectSentence:
    """`revision` is the edit that left it so, or 0. `edits` counts the cells that were changed."""

    comments: list[str]
    rows: list[Row]
    checked: bool = False
    revision: int = 0
    edits: int = 0

    @classmethod
    def from_conllu(cls, block: str) -> Self:
        """From a flawless block of ten columns. Blank cells are left to be guessed."""
        lines = block.rstrip("\n").split("\n")
        comments = [line for line in lines if line.startswith("#")]
        sentence = cls(comments, [Row(*line.split("\t")) for line in lines[len(comments) :]])
        for word in sentence.words:
            word.guessed = cell_names(" ".join(n for n in TREE_CELLS if getattr(word, n) == BLANK))
        return sentence

    def to_conllu(self, *, guesses: bool = True) -> str:
        rows = ("\t".join(row.cells(guesses=guesses)) for row in self.rows)
        return "\n".join([*self.comments, *rows, "", ""])

    def to_sentence(self, *, guesses: bool = True) -> Sentence:
        """As the pipeline reads it."""
        sentence = from_cells([cell for row in self.rows for cell in row.cells(guesses=guesses)])
        sentence.comments = "".join(f"{comment}\n" for comment in self.comments)
        sentence.own_labels = OWN_LABELS in self.comments
        return sentence

    @property
    def words(self) -> list[Row]:
        return [row for row in self.rows if row.is_word]

    @property
    def confidence(self) -> float:
        """The expected share of right heads."""
        probabilities = [word.confidence if "head" in word.guessed else 1 for word in self.words]
        return sum(probabilities) / len(probabilities)

    @property
    def has_blanks(self) -> bool:
        return any(BLANK in (word.upos, word.head, word.deprel) for word in self.words)

    @property
    def sent_id(self) -> str:
        return self.comment("sent_id") or ""

    def token_of(self, number: int) -> Row | None:
        """The multiword token that holds a word."""
        tokens = (row for row in self.rows if row.is_token)
        return next((token for token in tokens if token.span[0] <= number <= token.span[1]), None)

    def comment(self, key: str) -> str | None:
        return next((value for _, value in self._find(key)), None)

    def set_comment(self, key: str, value: str) -> None:
        at = next((at for at, _ in self._find(key)), len(self.comments))
        self.comments[at : at + 1] = [f"# {key} = {value}"]

    def _find(self, key: str) -> Iterator[tuple[int, str]]:
        """The last first, as the readers take them."""
        for at in reversed(range(len(self.comments))):
            name, value = split_comment(self.comments[at])
            if name == key and value:
                yield at, value


@cache
def cell_names(names: str) -> frozenset[str]:
    """Shared, since a set for each word would take more memory than the word."""
    return frozenset(names.split())


def split_comment(comment: str) -> tuple[str, str]:
    """The key and the value of `# key = value`."""
    key, _, value = comment[1:].partition("=")
    return key.strip(), value.strip()
