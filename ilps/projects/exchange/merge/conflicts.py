"""Two persons' values for one cell, or two divisions into sentences, kept until someone chooses."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ilps.errors import ConflictError
from ilps.projects.editing.completing import Fill, completed
from ilps.projects.exchange.merge.ancestry import in_order_of, parts_outside
from ilps.projects.exchange.merge.sentences import Sides, merge
from ilps.projects.history.changesets import Changeset, Step, commit, removals
from ilps.projects.history.placing import place_again
from ilps.projects.storage.database import NotFoundError, Numbered, Project, sources
from ilps.projects.storage.record import Place, Record, places


@dataclass(frozen=True)
class Conflict:
    """Two outcomes of a merge: `ours` was kept, and in `theirs` the other side has won.

    `source` names the file or the editor that they came from, and `key` their versions.
    """

    source: str
    key: str
    ours: Sequence[Record]
    theirs: Sequence[Record]
    id: int = 0
    time: str = ""


def store_conflict(project: Project, conflict: Conflict) -> int:
    """Store a conflict as withdrawn, and give its id. The changeset that names it opens it."""
    ours, theirs = (
        json.dumps([r.pack() for r in side]) for side in (conflict.ours, conflict.theirs)
    )
    cursor = project.db.execute(
        "INSERT INTO conflicts (state, source, key, sources, ours, theirs) "
        "VALUES ('withdrawn', ?, ?, ?, ?, ?)",
        (conflict.source, conflict.key, sources(conflict.theirs), ours, theirs),
    )
    return cursor.lastrowid or 0


def stored_conflicts(
    project: Project, clause: str = "state = 'open'", *values: object
) -> list[Conflict]:
    def unpacked(side: str) -> list[Record]:
        return list(map(Record.unpack, json.loads(side)))

    sql = f"SELECT source, key, ours, theirs, id, time FROM conflicts WHERE {clause}"
    return [
        Conflict(source, key, unpacked(ours), unpacked(theirs), id, time)
        for source, key, ours, theirs, id, time in project.db.execute(sql, values).fetchall()
    ]


def conflict_ids(project: Project, records: Sequence[Record]) -> list[list[int]]:
    """For each record, the ids of the open conflicts about any of its words, oldest first."""
    wanted = set(sources(records).split())
    rows = project.db.execute("SELECT id, sources FROM conflicts WHERE state = 'open'")
    near = json.dumps([id for id, names in rows if not wanted.isdisjoint(names.split())])
    by_place: dict[Place, list[int]] = {}
    for conflict in stored_conflicts(project, "id IN (SELECT value FROM json_each(?))", near):
        for place in places(conflict.theirs):
            by_place.setdefault(place, []).append(conflict.id)
    return [sorted({id for p in r.places for id in by_place.get(p, ())}) for r in records]


def choices(project: Project, conflict: Conflict) -> tuple[list[Numbered], list[Record] | None]:
    """The sentences as they are now, and as they would be with the other's values.

    The latter is None where words that they lack have been merged in, and cannot be set apart.
    """
    now = project.overlapping(conflict.theirs)
    ours = [record for _, record in now]
    if (rest := parts_outside(ours, conflict.theirs)) is None:
        return now, None
    base, theirs = (in_order_of(ours, [*side, *rest]) for side in (conflict.ours, conflict.theirs))
    is_whole = set(places(base)) == set(places(ours)) == set(places(theirs))
    merged, _ = merge(Sides(base if is_whole else None, ours, theirs), prefer_theirs=True)
    return now, [replace(record, versions=conflict.theirs[0].versions) for record in merged]


def resolve(project: Project, id: int, choice: Literal["ours", "theirs"], fill: Fill) -> int:
    """Settle a conflict within a writing transaction, and give the changeset's id."""
    if not (found := stored_conflicts(project, "id = ? AND state = 'open'", id)):
        raise NotFoundError(f"There is no open conflict {id}.")
    now, theirs = choices(project, conflict := found[0])
    ours = [record for _, record in now]
    if (chosen := ours if choice == "ours" else theirs) is None:
        cause = (
            "The other version cannot be set apart from the words that were merged with it since."
        )
        raise ConflictError(cause, "Undo that merge first, or keep the project's version.")
    # From now on the sentences descend from both, so neither side meets this conflict again.
    new = completed([record.after(*ours, *conflict.theirs) for record in chosen], ours, fill)
    step = Step(ours, new)
    for removal in () if ours else removals(project):
        if not set(places(removal.old)).isdisjoint(places(new)):
            step.after, step.before = removal.after, removal.before
    place_again(project, [step] if new and not ours else [])
    steps = [step] if ours or new else []
    return commit(project, Changeset("resolve", steps, conflict.source, [(id, "open", "resolved")]))
