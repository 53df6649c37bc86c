"""A project's history as it is shown to users."""

from dataclasses import dataclass

from ilps.corpus.conllu.writer import to_conllu
from ilps.projects.history.changesets import Action, stored_versions
from ilps.projects.storage.database import Project
from ilps.projects.storage.record import Json

_SHOWN = 20  # of a changeset's sentences


@dataclass(frozen=True)
class HistoryEntry:
    """A changeset. `number` is that of its first sentence at the time.

    It changed so many `sentences`, of which `old` and `new` show the first twenty as CoNLL-U.
    `subject` names its file or text, or has a rewrite's commands or the lexicon's entry.
    """

    id: int
    time: str
    action: Action
    number: int
    subject: str
    sentences: int
    conflicts: int
    undoes: int | None
    undone: bool
    old: str
    new: str


def entries(
    project: Project, offset: int = 0, limit: int = -1, request_key: str | None = None
) -> list[HistoryEntry]:
    """The history, latest first."""

    def shown(id: int, side: str) -> str:
        clause = "changeset = ? AND side = ? ORDER BY step, rowid LIMIT ?"
        return "".join(
            to_conllu(r.sentence) for r in stored_versions(project, clause, id, side, _SHOWN)
        )

    rows = project.db.execute(
        "SELECT id, time, action, number, subject, "
        "(SELECT coalesce(max(sum(side = 'old'), sum(side = 'new')), 0) "
        "FROM versions WHERE changeset = id) AS sentences, "
        "json_array_length(conflicts) AS conflicts, undoes, undone "
        "FROM changesets WHERE :key IS NULL OR request_key = :key "
        "ORDER BY id DESC LIMIT :limit OFFSET :offset",
        {"key": request_key, "limit": limit, "offset": offset},
    ).fetchall()
    found = []
    for row in rows:
        members: Json = dict(row) | {side: shown(row["id"], side) for side in ("old", "new")}
        members["undone"] = bool(row["undone"])
        found.append(HistoryEntry(**members))
    return found
