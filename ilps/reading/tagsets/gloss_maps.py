"""A user's table from the abbreviations in glosses to FEATS."""

import re
from collections.abc import Iterable, Sequence

from ilps.corpus.feats import FEATURE
from ilps.corpus.inventory import BLANK
from ilps.corpus.warnings import quoted
from ilps.errors import InputError
from ilps.reading.tables.cells import Row, split_rows

_NOTHING = (BLANK, "-", "nothing", "none")
_HEADING = r"(?i)(ud|universal)?[ _]?(feats?|features?)"
_EXAMPLE = 'Write one pair a line, such as "COM Aspect=Perf", or "COM _" for no features.'
_SEPARATOR = r"\s*(?:->|=>|→|[\s;,=]|:(?=\s|[^\s;,]*=))\s*"


def gloss_rows(lines: Iterable[str]) -> list[Row]:
    """Each line's cells. The signs that may part them also occur inside FEATS."""
    rows = []
    for number, line in enumerate(lines, 1):
        if re.match(r"[^\s#;,:=]+,", line):
            rows += [(number, [*map(str.strip, cells)]) for _, cells in split_rows([line], ",")]
            continue
        line = re.sub(r"(^|\s)#.*", "", line.replace('"', "")).strip()
        first, *rest = re.split(_SEPARATOR, line, maxsplit=1)
        # A comma parts cells, unless it is between the values of a feature.
        parts = re.split(r"[\t;]|,(?![A-Z0-9][A-Za-z0-9]*(?:[,|;\t]|$))", "".join(rest))
        rows.append((number, [first, *(part.strip() for part in parts)]))
    return rows


def gloss_map_of(rows: Iterable[Row]) -> dict[str, str]:
    """From rows of an abbreviation, its features, and perhaps remarks."""
    gloss_map: dict[str, str] = {}
    for line, row in rows:
        cells = [cell for cell in row if cell]
        if not cells or (not gloss_map and re.fullmatch(_HEADING, "".join(cells[1:2]))):
            continue
        try:
            feats = _feats(cells)
        except InputError as error:
            raise InputError(error.cause, error.remedy, line=line) from None
        if gloss_map.setdefault(cells[0], feats) != feats:
            cause = f"{quoted(cells[0])} is mapped to both {gloss_map[cells[0]]} and {feats}."
            raise InputError(cause, "Keep one, or join them with |.", line=line)
    if not gloss_map:
        raise InputError("it is empty.", _EXAMPLE)
    return gloss_map


def _feats(cells: Sequence[str]) -> str:
    if len(cells) < 2:
        raise InputError(f"{quoted(cells[0])} has no features.", _EXAMPLE)
    if not re.fullmatch(r"[^\s=~-]+", cells[0]):
        cause = f"{quoted(cells[0])} is not the gloss of one morpheme."
        raise InputError(cause, "Give each abbreviation its own entry, with no - or = around it.")
    if cells[1].lower() in _NOTHING:
        return BLANK
    features: dict[str, str] = {}
    text = "|".join([cells[1], *(cell for cell in cells[2:] if "=" in cell)])
    for pair in re.findall(r"[^\s|]+", text) or [text]:
        if not (found := FEATURE.fullmatch(pair)):
            cause = f"{quoted(pair)} is not a feature as UD writes it."
            raise InputError(cause, f"Names and values begin with a capital. {_EXAMPLE}")
        values = ",".join(sorted(set(found[2].split(",")), key=str.lower))
        if features.setdefault(found[1], values) != values:
            cause = f"{quoted(cells[0])} has two values of {found[1]}."
            raise InputError(cause, "Keep one, or write them as in Case=Acc,Dat.")
    return "|".join(sorted(map("=".join, features.items()), key=str.lower))
