"""A cell's origin, and the `Key=value` items that FEATS and MISC hold."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from ilps.corpus.inventory import BLANK

Cells = Sequence[str]  # of one column, one for each word

NO_SPACE = "SpaceAfter=No"
_ESCAPE = re.compile(r"\\([pstnr\\])")
_ESCAPED = {"p": "|", "s": " ", "t": " ", "n": " ", "r": " ", "\\": "\\"}


class Origin(NamedTuple):
    """Where a cell's value comes from. A blank that is no guess says that there is no value.

    It was `given` by the input, `set` by a person, or `accepted` by one who checked the guess.
    """

    kind: Literal["guessed", "given", "set", "accepted"]
    confidence: float = 1.0

    @property
    def is_guess(self) -> bool:
        return self.kind == "guessed"


GUESSED, GIVEN, USER_SET = Origin("guessed"), Origin("given"), Origin("set")
ACCEPTED = Origin("accepted")


def items_of(cell: str) -> list[str]:
    return [] if cell == BLANK else cell.split("|")


def cell_of(items: Iterable[str]) -> str:
    return "|".join(items) or BLANK


def misc_value(misc: str, key: str) -> str:
    """A key's value in a MISC cell, without its escapes, or "" if it has none."""
    value = f"|{misc}".partition(f"|{key}=")[2].partition("|")[0]
    return _ESCAPE.sub(lambda code: _ESCAPED[code[1]], value) if "\\" in value else value


def gloss_of(misc: str) -> str:
    """A word's gloss. `MGloss` comes first, since `Gloss` may be a bare translation beside it."""
    return misc_value(misc, "MGloss") or misc_value(misc, "Gloss")


def with_gloss(misc: str, gloss: str) -> str:
    """A MISC cell with another value where `gloss_of` finds one. "" removes it."""
    key, items = "MGloss" if misc_value(misc, "MGloss") else "Gloss", items_of(misc)
    at = next((at for at, item in enumerate(items) if item.startswith(f"{key}=")), len(items))
    items[at : at + 1] = [misc_item(key, gloss)] if gloss else []
    return cell_of(items)


def misc_item(key: str, value: str) -> str:
    """`Key=value`, with what MISC cannot hold escaped as UD's `SpacesAfter` escapes it."""
    escaped = re.sub(r"\\(?=[pstnr\\|\s])", r"\\\\", value)
    escaped = escaped.replace("|", r"\p").replace("\t", r"\t").replace("\n", r"\n")
    escaped = re.sub(r"(?<=\s)\s", r"\\s", escaped.replace("\r", r"\r"))
    return f"{re.sub(r'[ =|]+', '_', ' '.join(key.split()))}={escaped}"


def with_item(misc: str, item: str) -> str:
    """A MISC cell with `Key=value` added, in place of an earlier value of that key."""
    if not item:
        return misc
    if misc == BLANK:
        return item
    if (key := item.partition("=")[0] + "=") not in misc:
        return f"{misc}|{item}"
    return "|".join([*(old for old in misc.split("|") if not old.startswith(key)), item])
