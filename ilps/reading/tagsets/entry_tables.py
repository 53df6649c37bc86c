"""A word list's entries, and the table in which a project's lexicon is exported."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

HEADINGS = ("form", "upos", "lemma", "feats", "gloss")
# A spreadsheet would take such a cell for a formula, a number, a date or a truth value, and a word
# list for a comment. It is written after an apostrophe, and so is any that could be taken for that.
_NO_TEXT = re.compile(
    r"(?i)'*(?:[=+\-@#]|\W?\d|(?:true|false)$"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d)"
)


class ListedWord(NamedTuple):
    """A row of a word list, or an entry of LIFT. What it does not give is empty."""

    form: str
    tags: Sequence[str]
    gloss: str = ""
    lemma: str = ""
    feats: str = ""
    line: int | None = None


def is_own_table(names: Iterable[str]) -> bool:
    """Whether these are the headings of an export, which may have lost or gained columns."""
    return set(HEADINGS[:2]) <= {name.strip().casefold() for name in names}


def write_table(words: Iterable[ListedWord]) -> bytes:
    """With tabs, and with the byte-order mark by which spreadsheets know UTF-8."""
    rows = ([w.form, " ".join(w.tags), w.lemma, w.feats, w.gloss] for w in words)
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerows([HEADINGS, *(map(_escaped, row) for row in rows)])
    return text.getvalue().encode("utf-8-sig")


def _escaped(cell: str) -> str:
    return f"'{cell}" if _NO_TEXT.match(cell) else cell


def unescaped(cell: str) -> str:
    return cell.removeprefix("'") if _NO_TEXT.match(cell) else cell
