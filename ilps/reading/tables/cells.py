"""Delimited text as rows of cells, and what their columns hold."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple, TypeAlias

from ilps.corpus.inventory import UPOS
from ilps.corpus.warnings import quoted
from ilps.errors import InputError
from ilps.reading.tiers import usual_role

# The line on which the row starts, and its cells.
Row: TypeAlias = tuple[int, list[str]]

SENTENCE = "SENTENCE"
# The key, and the usual names, of a column that says which text a row belongs to.
NEWDOC = "newdoc id"
TEXT_IDS = "textid docid documentid document storyid story newdoc newdocid"
# The key of a column that is named Gloss, and does not give the glosses.
OTHER_GLOSS = "Tier_Gloss"
HEADER_REMEDY = (
    "Add a header row that names the columns, such as Sentence, Word and POS, or Text and "
    "Translation for a sentence in each row."
)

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


def split_rows(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """Delimited text as rows, quoted as spreadsheets or as scripts do it."""
    rest = iter(lines)
    line = 1
    for text in rest:
        used = 1
        if text.strip() == "\x1a":  # The end-of-file mark of DOS.
            cells = []
        elif text.startswith("# ") and delimiter != "\t":
            cells = [text.rstrip(delimiter)]
        elif '"' not in text:
            cells = text.split(delimiter)
        elif delimiter == "\t" and not re.search(r'(?:^|\t)"(?:[^\t"]|"")+$', text):
            # Scripts write a quotation mark between tabs as it is, and spreadsheets quote it.
            cells = [_unquote(cell) for cell in text.split("\t")]
        else:
            ended = (f"{part}\n" for part in chain([text], rest))
            reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
            try:
                cells, used = next(reader), reader.line_num
            except csv.Error:
                remedy = 'Write a lone quotation mark as """", or save it from a spreadsheet.'
                raise InputError("a quoted cell is not closed.", remedy, line=line) from None
        yield line, cells
        line += used


def sample_rows(lines: Iterable[str], delimiter: str) -> list[Row]:
    """As many of the first rows as `delimiter` can split."""
    rows: list[Row] = []
    with suppress(InputError):
        rows.extend(islice(split_rows(lines, delimiter), 200))
    return rows


def _unquote(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*"', cell) else cell


def without_separator(text: str) -> tuple[str, str]:
    """The delimiter that Excel's first line `sep=;` declares, and the text with that line blank."""
    found = re.match(r'(?i)("?)sep=([^\w\n"])\1[,;\t ]*+(?=\n)', text)
    return (found[2], text[found.end() :]) if found else ("", text)


class Header(NamedTuple):
    """Which column has which role. With no header row, `names` is empty and `line` ends a title.

    `keys` has the key in MISC or in the comments of further columns, such as the glosses.
    """

    line: int
    names: list[str]
    roles: dict[str, int]
    keys: Mapping[int, str] = {}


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
        tiers = {usual_role(name) for name in filled[:100] if len(name.split()) < 3}
        glossed = "gloss" in tiers or (first and {"word", "translation"} <= tiers)
        if "FORM" in roles and (len(roles) > 1 or alone or glossed):
            return Header(line, names, _assign(names, line))
        first = False
    return None


def names_tags(name: str) -> bool:
    return _role(name)[0] == "UPOS"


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
                f"{quoted(names[column])} could each be the {role} column.",
                "Rename one of them.",
                line=line,
            )
    return roles


def cell_at(cells: list[str], column: int | None) -> str:
    return cells[column].strip() if column is not None and column < len(cells) else ""


def filled_rows(rows: Iterable[Row]) -> list[Row]:
    """The rows that are neither blank nor comments."""
    return [row for row in rows if "".join(row[1]).strip() and not is_comment(row[1])]


def is_blank(line: str) -> bool:
    """Whether a line holds only spaces, or the end-of-file mark of DOS."""
    return not line.strip().strip("\x1a")


def is_comment(cells: list[str]) -> bool:
    return bool(cells and re.match(r"#(\s+\S|.*=)", cells[0])) and not "".join(cells[1:]).strip()
