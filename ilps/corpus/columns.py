"""The table of columns. Drafts, editing, the store, JSON and the editor derive from it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ilps.corpus import morphemes
from ilps.corpus.cells import Cells, cell_of, items_of
from ilps.corpus.inventory import BLANK, TAGS, UPOS


@dataclass(frozen=True)
class Column:
    """A column of CoNLL-U.

    A cell must match `pattern`, which `wanted` describes. `merge` joins several words' cells;
    without it, the cell of their head word stays. A split word's cell stays with its main part.
    `predicted_as` is the member of a parsed `Tree` that holds the column's guesses. Projects
    annotate the columns that have one, and a checked sentence has no blank in a `required` one.
    """

    name: str
    noun: str
    pattern: str = r"[^\s\0-\x1f\x85]+(?:[^\S\0-\x1f\x85\u2028\u2029][^\s\0-\x1f]+)*"
    wanted: str = "a word, with no tab, line end or run of spaces"
    merge: Callable[[Cells], str] | None = None
    predicted_as: str | None = None
    required: bool = False
    json_type: type = str

    @property
    def member(self) -> str:
        """Its name in JSON."""
        return self.name.lower()

    def accepts(self, cell: str) -> bool:
        return re.fullmatch(self.pattern, cell) is not None


def _merge_with_plus(cells: Cells) -> str:
    return "+".join(cell for cell in cells if cell != BLANK) or BLANK


def _merge_feats(cells: Cells) -> str:
    distinct = {name: set(",".join(values).split(",")) for name, values in _by_key(cells).items()}
    features = (
        f"{name}={','.join(sorted(vals, key=str.lower))}" for name, vals in distinct.items()
    )
    return cell_of(sorted((feature.removesuffix("=") for feature in features), key=str.lower))


def _by_key(cells: Iterable[str]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for key, _, value in (item.partition("=") for cell in cells for item in items_of(cell)):
        values.setdefault(key, []).append(value)
    return values


_TABLE = (
    Column("FORM", "word", merge="".join),
    Column("LEMMA", "lemma", merge=_merge_with_plus),
    Column(
        "UPOS", "tag", "|".join(TAGS), f"one of {', '.join(UPOS)}",
        predicted_as="tags", required=True,
    ),
    Column("XPOS", "own label", merge=_merge_with_plus),
    Column("FEATS", "feature", merge=_merge_feats),
    Column(
        "HEAD", "head", "[0-9]{1,9}", "the number of a word, or 0 for the root",
        predicted_as="heads", required=True, json_type=int,
    ),
    Column(
        "DEPREL", "label", r"[^\s|\0-\x1f]+", "a label such as nmod:poss, with no space or |",
        predicted_as="deprels", required=True,
    ),
    Column("DEPS", "enhanced arc"),
    Column("MISC", "note", merge=morphemes.join),
)  # fmt: skip
COLUMNS = {column.name: column for column in _TABLE}
CONLLU = ("ID", *COLUMNS)


def predicted() -> list[Column]:
    return [column for column in COLUMNS.values() if column.predicted_as]
