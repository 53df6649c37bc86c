"""Where the cells of each column come from, and what UD's metadata may therefore claim."""

import json
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ilps.corpus.inventory import BLANK
from ilps.projects.release.details import AUTOMATIC, CORRECTED, MANUAL, Details
from ilps.projects.storage.columns import annotated_columns
from ilps.projects.storage.database import Project
from ilps.projects.storage.record import Record

# As UD's metadata names them. A word's label stands for its arc.
_COLUMNS = {
    "Lemmas": "LEMMA", "UPOS": "UPOS", "XPOS": "XPOS", "Features": "FEATS", "Relations": "DEPREL",
}  # fmt: skip


@dataclass(frozen=True)
class Provenance:
    """The words whose cell was `checked` in ilps, came with the `input`, or is only `guessed`.

    `source` is the value for UD's metadata, or null until the user has answered the `question`.
    """

    name: str
    checked: int
    input: int
    guessed: int
    source: str | None
    question: str | None


def always_annotated(project: Project) -> set[str]:
    """The columns that the project has always annotated, and so every check has covered."""
    sql = "SELECT json_extract(settings, '$.columns[0]') FROM changesets"
    earlier = [{"columns": json.loads(old)} for (old,) in project.db.execute(sql) if old]
    return set(annotated_columns(project.options)).intersection(*map(annotated_columns, earlier))


def provenance(
    records: Sequence[Record], annotated: Collection[str], details: Details
) -> list[Provenance]:
    return [_of_column(name, records, annotated, details) for name in _COLUMNS]


def _of_column(
    name: str, records: Sequence[Record], annotated: Collection[str], details: Details
) -> Provenance:
    column, counts, filled = _COLUMNS[name], Counter[str](), Counter[str]()
    for record in records:
        # Nobody has looked here at a sentence that came in checked.
        was_seen = column in annotated and record.edits >= 0
        cells = zip(record.sentence.column(column), record.sentence.origins(column), strict=True)
        for cell, origin in cells:
            if origin.is_guess:
                kind = "guessed"
            else:
                is_own = origin.kind == "set" or (origin.kind == "accepted" and record.edits >= 0)
                kind = "checked" if is_own or was_seen else "input"
            counts[kind] += cell != BLANK or not origin.is_guess
            filled[kind] += cell != BLANK
    question, source = None, MANUAL if filled["checked"] else "not available"
    if details.guesses and filled["guessed"]:
        source = CORRECTED if filled["checked"] or filled["input"] else AUTOMATIC
    elif filled["input"]:
        source = getattr(details, question := f"{name.lower()}_source")
        source = CORRECTED if source == AUTOMATIC and filled["checked"] else source
    return Provenance(
        name, counts["checked"], counts["input"], counts["guessed"], source or None, question
    )
