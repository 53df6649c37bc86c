"""Find out what the columns of a table hold."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ilps.corpus.inventory import UPOS
from ilps.corpus.notes import quoted
from ilps.corpus.rows import Row
from ilps.corpus.tags import Tagset
from ilps.errors import InputError

SENTENCE = "SENTENCE"
HEADER_REMEDY = "Add a header row that names the columns, such as Sentence, Word and POS."

# Names in lower case, without spaces and punctuation. A name of an earlier group wins.
_NAMES = {
    "FORM": ("form", "word words wordform token tokens palabra mot wort palavra слово"),
    "UPOS": (
        "upos upostag udpos universalpos",
        "pos postag partofspeech wordclass wortart",
        "tag tags category categoría catégorie ps",
    ),
    SENTENCE: (
        "sentid sentenceid sentenceno sentencenr sentencenumber sentencenum sentno sentnum sid",
        "sentence sent utterance utteranceid oración frase phrase satz предложение",
    ),
    "ID": ("wordid tokenid wordno tokenno wordnumber tokennumber", "id", "index position no nr"),
    "LEMMA": ("lemma",),
    "XPOS": ("xpos xpostag",),
    "FEATS": ("feats", "features"),
    "HEAD": ("head",),
    "DEPREL": ("deprel", "relation"),
    "DEPS": ("deps",),
    "MISC": ("misc",),
}
_ROLES = {
    name: (role, rank)
    for role, groups in _NAMES.items()
    for rank, names in enumerate(groups)
    for name in names.split()
}


class Header(NamedTuple):
    """With no header row, `names` is empty and `line` is the last line of the title, or 0."""

    line: int
    names: list[str]
    roles: dict[str, int]


def find_header(rows: Sequence[Row]) -> Header | None:
    """The first row that names a column of words. Rows above it are a title."""
    first = True
    for line, cells in rows[:40]:
        names = [cell.strip() for cell in cells]
        filled = [name for name in names if name]
        if len(filled) < 2 or filled[0].startswith("# "):
            continue
        if any(name in UPOS for name in filled) or "_" in filled:
            return None
        roles = {_role(name)[0] for name in filled} - {""}
        alone = first and all(name.upper() not in UPOS and name.istitle() for name in filled)
        if "FORM" in roles and (len(roles) > 1 or alone):
            return Header(line, names, _assign(names, line))
        first = False
    return None


def _role(name: str) -> tuple[str, int]:
    return _ROLES.get(re.sub(r"\(.*\)|[\W_]", "", name[:100].casefold()), ("", 0))


def _assign(names: list[str], line: int) -> dict[str, int]:
    roles: dict[str, int] = {}
    for (role, rank), column in sorted((_role(name), column) for column, name in enumerate(names)):
        if role and role not in roles:
            roles[role] = column
        elif role in ("FORM", "UPOS", SENTENCE) and _role(names[roles[role]])[1] == rank:
            raise InputError(
                f"the header is ambiguous: {quoted(names[roles[role]])} and "
                f"{quoted(names[column])} could each be the {role} column. Rename one of them.",
                line=line,
            )
    return roles


def infer_header(rows: Sequence[Row], tagset: Tagset) -> Header | None:
    """The roles, if the cells leave no doubt: a column of tags, one of words, perhaps numbers."""
    data = [cells for _, cells in rows if "".join(cells).strip() and not is_comment(cells)]
    found: dict[str, list[int]] = {"UPOS": [], "ID": [], "FORM": []}
    for column in range(min(max(map(len, data), default=0), 100)):
        if values := [value for cells in data if (value := cell_at(cells, column))]:
            if sum(map(tagset.knows, values)) > len(values) / 2:
                found["UPOS"].append(column)
            else:
                found["ID" if all(map(str.isdigit, values)) else "FORM"].append(column)
    if len(found["UPOS"]) != 1 or len(found["ID"]) > 1:
        return None
    # Taggers write the word, its tag, and then further columns such as the lemma.
    words = [column for column in found["FORM"] if column < found["UPOS"][0]] or found["FORM"]
    if len(words) != 1:
        return None
    found["FORM"] = words
    roles = {role: columns[0] for role, columns in found.items() if columns}
    return Header(_title_end(rows), [], roles)


def _title_end(rows: Sequence[Row]) -> int:
    """A title is several words in a row's only cell, above every row that has more cells."""
    end = 0
    for line, cells in rows:
        filled = [cell for cell in cells if cell.strip()]
        if len(filled) > 1 or (filled and len(filled[0].split()) < 2) or is_comment(cells):
            break
        end = line
    return end


def numbers_sentences(rows: Sequence[Row], column: int) -> bool:
    """Whether a column of IDs repeats its values, as the numbers of sentences do."""
    values = [value for _, cells in rows if (value := cell_at(cells, column))]
    return sum(one == other for one, other in pairwise(values)) > len(values) / 3


def cell_at(cells: list[str], column: int | None) -> str:
    return cells[column].strip() if column is not None and column < len(cells) else ""


def is_comment(cells: list[str]) -> bool:
    return bool(cells and re.match(r"#(\s+\S|.*=)", cells[0])) and not "".join(cells[1:]).strip()
