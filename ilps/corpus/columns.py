"""The table of columns. Drafts, editing, the store, JSON and the editor derive from it.

For projects to annotate another column, write three things:

1. An entry in this table. Its `predicted_as` names the member of `Tree` that holds the guesses.
2. A predictor, which gives `Tree` that member. `morphology/` is an example.
3. A widget in the table of `service/static/editor/columns.js`.

`tests/projects/test_new_column.py` shows what then follows. A word's suggestions and the output
of `ilps parse` need further work.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from ilps.corpus import morphemes
from ilps.corpus.cells import Cells, cell_of, items_of
from ilps.corpus.feats import FEATURE, sorted_feats
from ilps.corpus.inventory import BLANK, TAGS, UPOS


@dataclass(frozen=True)
class Column:
    """A column of CoNLL-U.

    A cell must match `pattern`, which `wanted` describes, and is stored as `normalize` gives it.
    `merge` joins several words' cells; without it, the cell of their head word stays. A split
    word's cell stays with its main part. `predicted_as` is the member of a parsed `Tree` that holds
    the column's guesses. Every project annotates the `required` columns, in which a checked
    sentence has no blank or guess, and may choose among the other predicted ones.
    """

    name: str
    noun: str
    pattern: str = r"[^\s\0-\x1f\x85]+(?:[^\S\0-\x1f\x85\u2028\u2029][^\s\0-\x1f]+)*"
    wanted: str = "a word, with no tab, line end or run of spaces"
    normalize: Callable[[str], str] = str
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
    return sorted_feats(cell_of(item for cell in cells for item in items_of(cell)))


_TABLE = (
    Column("FORM", "word", merge="".join),
    Column("LEMMA", "lemma", merge=_merge_with_plus, predicted_as="lemmas"),
    Column(
        "UPOS", "tag", "|".join(TAGS), f"one of {', '.join(UPOS)}",
        predicted_as="tags", required=True,
    ),
    Column("XPOS", "own label", merge=_merge_with_plus),
    Column(
        "FEATS", "feature", rf"_|{FEATURE.pattern}(\|{FEATURE.pattern})*",
        "features such as Case=Nom|Number[psor]=Sing, each part with a capital, or _ for none",
        sorted_feats, _merge_feats, predicted_as="feats",
    ),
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


def required() -> list[Column]:
    return [column for column in predicted() if column.required]


def optional() -> list[Column]:
    """The predicted columns in which a blank may be the right value."""
    return [column for column in predicted() if not column.required]
