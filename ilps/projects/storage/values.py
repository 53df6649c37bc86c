"""A sentence's annotation as values, which other editors' sorting and spacing do not change."""

from collections.abc import Hashable

from ilps.corpus import Sentence
from ilps.corpus.annotation import without_guesses
from ilps.corpus.cells import items_of
from ilps.corpus.characters import nfc
from ilps.corpus.columns import COLUMNS, predicted
from ilps.corpus.sentence import split_comment
from ilps.projects.storage.record import Record, digest

# A text's name belongs to the project, and ArboratorGrew stamps every sentence that it exports.
_BOOKKEEPING = ("newdoc", "newdoc id", "user_id", "timestamp", "ilps_status", "ilps_deps")


def cell_value(name: str, cell: str) -> str:
    if name in ("FEATS", "DEPS", "MISC") and cell != "_":
        # An arc with no head is the copy of a guess.
        items = (item.removesuffix("=") for item in items_of(cell) if not item.startswith("_:"))
        cell = "|".join(sorted(items)) or "_"
    return cell if cell.isascii() else nfc(cell)


def column_values(sentence: Sentence, name: str) -> list[str]:
    return [cell_value(name, cell) for cell in sentence.column(name)]


def extra_values(sentence: Sentence) -> list[str]:
    """The values of its multiword tokens and empty nodes."""
    rows = (row for _, row in sentence.extras)
    return [" ".join([row["ID"], *(cell_value(n, row[n]) for n in COLUMNS)]) for row in rows]


def comment_pairs(sentence: Sentence) -> list[tuple[str, str]]:
    """Each comment's key and value. A free remark is all key."""
    pairs = (split_comment(nfc(line)) for line in sentence.comment_lines)
    return [(key, value) for key, value in pairs if key and key not in _BOOKKEEPING]


def comment_values(sentence: Sentence) -> dict[str, str]:
    """The last value of each key, which is all that some other editors keep."""
    return {key: value for key, value in comment_pairs(sentence) if value}


def derived_version(origin: object, record: Record) -> str:
    """A version that follows from the content, so that the same change is known when it recurs."""
    return digest(f"{origin} {content(record)}", 9)


def content(record: Record) -> Hashable:
    """All of a record but its guesses. Records with the same content differ in no one's work."""
    sentence = without_guesses(record.sentence)
    return (
        record.checked,
        *(tuple(column_values(sentence, name)) for name in COLUMNS),
        *(tuple(o.is_guess for o in sentence.origins(column.name)) for column in predicted()),
        tuple(extra_values(sentence)),
        tuple(sorted(comment_pairs(sentence))),
    )
