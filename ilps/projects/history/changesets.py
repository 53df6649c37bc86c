"""Changesets. Each is one action, however many sentences it touches, and is stored whole or not."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from ilps.corpus.columns import required
from ilps.errors import ConflictError
from ilps.projects.storage.database import NotFoundError, Project
from ilps.projects.storage.entries import Entry
from ilps.projects.storage.naming import unique_names
from ilps.projects.storage.record import Json, Record, digest, new_id
from ilps.projects.storage.values import content

Action = Literal[
    "edit", "check", "split", "merge", "import", "add", "remove", "resolve", "rewrite", "settings",
    "lexicon", "undo",
]  # fmt: skip
_Numbers = dict[str, int]  # of sentences, by their ids
_Neighbours = list[list[str | bool | None]]  # each step's `after`, `before` and `is_whole_text`


@dataclass
class Step:
    """A replacement of the `old` sentences by the `new` ones.

    With no `old`, they go `before` the sentence of that id, or else `after` one, or else last. In a
    stored removal, `is_whole_text` says whether it took the last of its text.
    """

    old: Sequence[Record]
    new: Sequence[Record]
    after: str | None = None
    before: str | None = None
    is_whole_text: bool = False


@dataclass
class Changeset:
    """One action on a project. `subject` names its file, text or commands.

    `conflicts` has each one's id, old state and new state.
    `seen` are another copy's versions, on which a later import may build.
    `settings` has the old and the new value of each of the project's options that it changes.
    `entries` has the old and the new state of each entry of the lexicon that it changes.
    """

    action: Action
    steps: list[Step] = field(default_factory=list)
    subject: str = ""
    conflicts: list[tuple[int, str, str]] = field(default_factory=list)
    seen: list[Record] = field(default_factory=list)
    undoes: int | None = None
    settings: Json = field(default_factory=dict)
    entries: list[tuple[Entry, Entry]] = field(default_factory=list)


def commit(project: Project, changeset: Changeset) -> int:
    """Carry out and store a changeset, within a writing transaction. Gives its id."""
    db, id, steps = project.db, project.last_changeset + 1, changeset.steps
    sql = "SELECT id FROM changesets WHERE request_key = ?"
    if earlier := db.execute(sql, (project.request_key,)).fetchone():
        raise ConflictError(f"This request has been carried out already, as edit {earlier[0]}.")
    old, new = ([r for step in steps for r in getattr(step, side)] for side in ("old", "new"))
    before, numbers, neighbours = _make_room(project, steps, old, new)
    if changeset.entries:
        project.store_entries([entry for _, entry in changeset.entries])
    project.apply_lexicon(new)
    for record in new:
        project.insert(numbers[record.id], record, id)
    if any(step.old and not step.new for step in steps):
        left = {text for (text,) in db.execute("SELECT DISTINCT text FROM sentences")}
        for around, step in zip(neighbours, steps, strict=True):
            is_whole_text = bool(step.old) and not step.new and step.old[0].text not in left
            around.append(is_whole_text)
    first = min([*(numbers[r.id] for r in new), *(before[r.id] for r in old)], default=1)
    db.execute(
        "INSERT INTO changesets "
        "(id, action, number, subject, neighbours, conflicts, settings, entries, undoes, "
        "request_key) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            id, changeset.action, first, changeset.subject, json.dumps(neighbours),
            json.dumps(changeset.conflicts), json.dumps(changeset.settings),
            json.dumps(changeset.entries), changeset.undoes, project.request_key,
        ),
    )  # fmt: skip
    store_versions(project, id, changeset)
    states = [(state, conflict) for conflict, _, state in changeset.conflicts]
    db.executemany("UPDATE conflicts SET state = ? WHERE id = ?", states)
    if settings := {name: value for name, (_, value) in changeset.settings.items()}:
        project.store_options(settings)
    has_new_text = not all(step.old and step.new for step in steps)
    # The editor asks for new guesses after an edit, but nothing does after a mass edit.
    is_mass_edit = changeset.action in ("rewrite", "import") or len(steps) > 1
    always = has_new_text or bool(settings or changeset.entries or (is_mass_edit and steps))
    _request_learning(project, old, new, always=always)
    return id


def _make_room(
    project: Project, steps: Sequence[Step], old: Sequence[Record], new: Sequence[Record]
) -> tuple[_Numbers, _Numbers, _Neighbours]:
    """Delete the old sentences, and renumber the rest. Gives the numbers before and after."""
    db, old_ids = project.db, [record.id for record in old]
    # Most edits move no sentence, and then take no longer in a long text.
    if is_in_place := all([r.id for r in s.old] == [r.id for r in s.new] for s in steps):
        sql = "SELECT id, number FROM sentences WHERE id IN (SELECT value FROM json_each(?))"
        before = dict(db.execute(sql, [json.dumps(old_ids)]).fetchall())
    else:
        before = dict(db.execute("SELECT id, number FROM sentences ORDER BY number").fetchall())
    db.executemany("DELETE FROM sentences WHERE id = ?", [(id,) for id in old_ids])
    _make_unique(project, new, before.keys() - old_ids)
    if is_in_place:
        return before, before, []
    numbers, neighbours = _placed(list(before), steps)
    if not numbers:
        remedy = "Add another text first, or delete the project."
        raise ConflictError("That would leave the project with no sentence.", remedy)
    moved = [(number, id) for id, number in numbers.items() if before.get(id, number) != number]
    db.executemany("UPDATE sentences SET number = ? WHERE id = ?", moved)
    return before, numbers, neighbours


def store_versions(project: Project, id: int, changeset: Changeset) -> None:
    sides = [(0, "seen", changeset.seen)] + [
        (at, side, getattr(step, side))
        for at, step in enumerate(changeset.steps)
        for side in ("old", "new")
    ]
    project.db.executemany(
        "INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?)",
        (
            (id, at, side, record.version, digest(record.letters, 18), record.pack())
            for at, side, records in sides
            for record in records
        ),
    )


def _make_unique(project: Project, records: Sequence[Record], ids: set[str]) -> None:
    """Give a new id or `sent_id` to each record whose own is taken."""
    labels = unique_names([record.sent_id for record in records], project.has_sent_id)
    for record, label in zip(records, labels, strict=True):
        record.id = new_id() if record.id in ids else record.id
        ids.add(record.id)
        if label != record.sent_id:
            record.sentence = replace(record.sentence)
            record.sentence.set_comment("sent_id", label)


def _placed(order: list[str], steps: Sequence[Step]) -> tuple[_Numbers, _Neighbours]:
    """Each sentence's new number, and the sentences around each step's place."""
    places = {id: at for at, id in enumerate(order)}
    gone = {record.id for step in steps for record in step.old}
    inserted: dict[int, list[Step]] = {}
    for step in sorted(steps, key=lambda step: bool(step.old)):
        last = places.get(step.after or "", len(order) - 1)
        at = places[step.old[0].id] if step.old else places.get(step.before or "", last + 1)
        inserted.setdefault(at, []).append(step)
    ids: list[str | None] = [None]
    ends = {}
    for at, kept in enumerate([*order, None]):
        for step in inserted.get(at, ()):
            ends[id(step)] = len(ids)
            ids += [record.id for record in step.new]
        ids += [] if kept in gone else [kept]
    neighbours: _Neighbours = [[ids[ends[id(s)] - 1], ids[ends[id(s)] + len(s.new)]] for s in steps]
    return {each: number for number, each in enumerate(ids) if each}, neighbours


def _request_learning(
    project: Project, old: Iterable[Record], new: Iterable[Record], *, always: bool
) -> None:
    """Raise the training revision, if the checked sentences have changed or `always`."""
    was, now = ({r.id: r for r in side if r.checked} for side in (old, new))
    if always or {*map(content, was.values())} != {*map(content, now.values())}:
        project.db.execute("UPDATE project SET training_revision = training_revision + 1")
    # The tuned parser may have learnt a tree that is no longer so.
    if any(id not in now or _tree(now[id]) != _tree(was[id]) for id in was):
        project.db.execute("UPDATE project SET invalidated_at = training_revision")


def _tree(record: Record) -> list[list[str]]:
    names = ["FORM", *(column.name for column in required())]
    return [list(record.sentence.column(name)) for name in names]


def stored_changeset(project: Project, id: int) -> Changeset:
    row = project.db.execute("SELECT * FROM changesets WHERE id = ?", (id,)).fetchone()
    if row is None:
        raise NotFoundError(f"There is no edit {id}.")
    steps: dict[int, dict[str, list[Record]]] = {}
    sql = "SELECT step, side, record FROM versions WHERE changeset = ? AND side != 'seen'"
    for step, side, packed in project.db.execute(f"{sql} ORDER BY rowid", (id,)):
        steps.setdefault(step, {"old": [], "new": []})[side].append(Record.unpack(packed))
    neighbours = dict(enumerate(json.loads(row["neighbours"])))
    return Changeset(
        row["action"],
        [Step(sides["old"], sides["new"], *neighbours.get(at, ())) for at, sides in steps.items()],
        row["subject"],
        json.loads(row["conflicts"]),
        undoes=row["undoes"],
        settings=json.loads(row["settings"]),
        entries=[(Entry(*old), Entry(*new)) for old, new in json.loads(row["entries"])],
    )


def removals(project: Project) -> list[Step]:
    """The steps of the removals that have not been undone, the latest last."""
    rows = project.db.execute("SELECT id FROM changesets WHERE action = 'remove' AND NOT undone")
    return [step for (id,) in rows.fetchall() for step in stored_changeset(project, id).steps]


def first_number(project: Project, id: int) -> int:
    """The number that a changeset's first sentence had."""
    return int(
        project.db.execute("SELECT number FROM changesets WHERE id = ?", (id,)).fetchone()[0]
    )


def stored_versions(project: Project, clause: str, *values: object) -> list[Record]:
    rows = project.db.execute(f"SELECT record FROM versions WHERE {clause}", values)
    return [Record.unpack(packed) for (packed,) in rows]


def last_seen(project: Project, version: str) -> int:
    """The latest import that had this version, or 0."""
    sql = "SELECT coalesce(max(changeset), 0) FROM versions WHERE version = ? AND side = 'seen'"
    return int(project.db.execute(sql, (version,)).fetchone()[0])
