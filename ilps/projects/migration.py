"""Bringing a project of format 1 up to date, with its history."""

import json
import sqlite3
from dataclasses import replace
from itertools import chain

from ilps.corpus import Sentence
from ilps.corpus.annotation import annotated, without_guesses
from ilps.corpus.cells import ACCEPTED, GIVEN, GUESSED, USER_SET, Cells, Origin
from ilps.corpus.columns import required
from ilps.corpus.conllu.block import from_block
from ilps.projects.history.changesets import Changeset, Step, store_versions
from ilps.projects.history.undoing import mark_undone
from ilps.projects.storage.database import Project
from ilps.projects.storage.record import Json, Record, digest, new_id, share_spans
from ilps.projects.storage.schema import create_tables
from ilps.projects.storage.texts import name_texts
from ilps.projects.storage.values import derived_version
from ilps.reading.tagsets.mapping import Tagset
from ilps.reading.tagsets.own_labels import without_mapped_tags
from ilps.sqlite import stored_format
from ilps.system import atomic_write

BACKUP_SUFFIX = ".format-1"


def migrate(project: Project) -> None:
    """Convert the project in one transaction, once a copy of the old file is on disk."""
    db = project.db
    with project.transaction(write=True):
        if stored_format(db) != 1:  # another process was quicker
            return
        with atomic_write(f"{project.path}{BACKUP_SUFFIX}") as file:
            file.write(db.serialize())
        state, edits = project.state, db.execute("SELECT * FROM history ORDER BY id").fetchall()
        rows = db.execute("SELECT * FROM sentences ORDER BY number").fetchall()
        for table in ("project", "sentences", "history"):
            db.execute(f"DROP TABLE {table}")
        create_tables(db)
        # Format 1's names for the columns of `project`, in the order that they have now.
        names = "token created options lesson profiled drafted outdated tuned tuned_trees error"
        values = [*map(state.get, names.split()), len(edits) and edits[-1]["id"]]
        db.execute(f"INSERT INTO project VALUES ({', '.join('?' * len(values))})", values)

        replay = _Replay(state["token"])
        steps = [replay.step(edit) for edit in edits]
        records = [replay.record(row) for row in rows]
        tagset = Tagset(project.options["tag_map"])
        for record in chain(records, *(chain(step.old, step.new) for step in steps)):
            _reopen_mapped_tags(record, tagset)
        name_texts(records, project.name, set())
        texts = {span.source: record.text for record in records for span in record.spans}
        for row, record in zip(rows, records, strict=True):
            project.insert(row["number"], record, row["revision"])
            sql = "UPDATE sentences SET draft_revision = ? WHERE id = ?"
            db.execute(sql, (row["lesson"], record.id))
        for edit, step in zip(edits, steps, strict=True):
            for record in [*step.old, *step.new]:
                record.text = texts.get(record.spans[0].source, records[0].text)
            sql = "INSERT INTO changesets (id, time, action, number) VALUES (?, ?, ?, ?)"
            db.execute(sql, [edit[name] for name in ("id", "time", "action", "number")])
            if undone := replay.undoes.get(edit["id"]):
                db.execute("UPDATE changesets SET undoes = ? WHERE id = ?", (undone, edit["id"]))
                mark_undone(project, undone)
            store_versions(project, edit["id"], Changeset(edit["action"], [step]))


def _reopen_mapped_tags(record: Record, tagset: Tagset) -> None:
    """Make guesses of the tag map's tags. Format 1 took them as given, and never corrected them."""
    given = without_guesses(record.sentence)
    if not record.checked and (opened := without_mapped_tags(given, tagset)) is not given:
        guessed = record.sentence.with_columns({}, {"UPOS": [GUESSED] * len(given)})
        record.sentence = replace(guessed, own_labels=True, comments=opened.comments)


class _Replay:
    """Goes through the edits, to find each sentence's id, ancestors and origins.

    All follow from the file alone, so that two copies of it still fit together.
    """

    def __init__(self, token: str) -> None:
        self._token = token
        self._known: dict[tuple[str, int], Record] = {}
        self._stored_deps: dict[tuple[str, str], Cells] = {}  # by id and version
        self._edits: dict[str, int] = {}  # by the revisions that they led from and to
        self.undoes: dict[int, int] = {}

    def step(self, edit: sqlite3.Row) -> Step:
        rows = [json.loads(edit[side]) for side in ("old", "new")]
        old = [self.record(row) for row in rows[0]]
        new = [self.record(row, old) for row in rows[1]]
        keys = [[_key(row) for row in side] for side in rows]
        self._edits[str(keys)] = edit["id"]
        if edit["action"] == "undo":
            self.undoes[edit["id"]] = self._edits.get(str(keys[::-1]), 0)
            new = [self._restored(*each, old) for each in zip(keys[1], new, strict=True)]
        elif old:
            share_spans(old, new)
        return Step(old, new)

    def _restored(self, key: tuple[str, int], record: Record, undone: list[Record]) -> Record:
        """A restored record as a new version. Format 1 went back to the earlier one instead."""
        later = self._known[key] = record.after(*undone, record)
        later.versions = [digest(str(later.versions[1:]), 9), *later.versions[1:]]
        self._stored_deps[later.id, later.version] = self._stored_deps[record.id, record.version]
        return replace(later)

    def record(self, row: sqlite3.Row | Json, parents: list[Record] | None = None) -> Record:
        sentence, checked = _sentence(row), row["status"] == "checked"
        if known := self._known.get(key := _key(row)):
            return replace(known, sentence=self._changed_from(known, sentence, checked))
        deps = sentence.column("DEPS")
        ids = {parent.sent_id: parent.id for parent in parents or ()}
        if parents and len(parents[0].sentence) == len(sentence):
            sentence = self._changed_from(parents[0], sentence, checked)
        id = ids.get(key[0]) or new_id(f"{self._token} {key} {sentence.forms}")
        record = self._known[key] = Record(sentence, checked, row["edits"], id=id)
        ancestors = record.after(*parents or ()).versions[1:]
        record.versions = [derived_version(key, record), *ancestors]
        self._stored_deps[id, record.version] = deps
        return record

    def _changed_from(self, old: Record, new: Sentence, checked: bool) -> Sentence:
        return _as_changed_from(old.sentence, self._stored_deps[old.id, old.version], new, checked)


def _key(row: sqlite3.Row | Json) -> tuple[str, int]:
    """What named a version in format 1."""
    return from_block(row["conllu"]).sent_id or "", row["revision"]


def _sentence(row: sqlite3.Row | Json) -> Sentence:
    guesses = json.loads(row["guesses"])
    origins = {
        column.name: [
            Origin("guessed", confidence) if column.member in names.split() else GIVEN
            for names, confidence in guesses
        ]
        for column in required()
    }
    return from_block(row["conllu"]).with_columns({}, origins)


def _as_changed_from(old: Sentence, deps_before: Cells, new: Sentence, checked: bool) -> Sentence:
    """The new sentence with full origins and current DEPS, neither of which format 1 kept."""
    origins = {name: list(each) for name, each in new.known_origins.items()}
    for name, each in origins.items():
        for word, was in enumerate(old.origins(name)):
            is_same = old.column(name)[word] == new.column(name)[word]
            if not each[word].is_guess:
                kept = was if not was.is_guess else ACCEPTED if checked else USER_SET
                each[word] = kept if is_same else USER_SET
    if deps_before != new.column("DEPS"):  # the edit itself brought a graph
        return new.with_columns({}, origins)
    deps = annotated(old, {"HEAD": new.heads, "DEPREL": new.deprels}).column("DEPS")
    return new.with_columns({"DEPS": deps}, origins)
