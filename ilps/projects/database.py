"""One project's SQLite file: its sentences, the history of their edits, and how far it has learnt.

docs/projects.md describes the format.
"""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ilps.corpus import Sentence
from ilps.corpus.cells import GIVEN, Origin
from ilps.corpus.columns import predicted
from ilps.corpus.conllu.block import from_block
from ilps.corpus.conllu.writer import to_conllu
from ilps.corpus.sentence import OWN_LABELS
from ilps.errors import IlpsError
from ilps.sqlite import transaction

Json = dict[str, Any]

FORMAT = 1
_NOW = "strftime('%Y-%m-%dT%H:%M:%SZ', 'now')"
SCHEMA = f"""
CREATE TABLE project (
    token TEXT NOT NULL DEFAULT (lower(hex(randomblob(8)))),
    created TEXT NOT NULL DEFAULT ({_NOW}),
    options TEXT NOT NULL,
    lesson INTEGER NOT NULL DEFAULT 0,
    profiled INTEGER NOT NULL DEFAULT 0,
    drafted INTEGER NOT NULL DEFAULT 0,
    outdated INTEGER NOT NULL DEFAULT 0,
    tuned INTEGER NOT NULL DEFAULT 0,
    tuned_trees INTEGER NOT NULL DEFAULT 0,
    error TEXT
);
CREATE TABLE sentences (
    number INTEGER NOT NULL,
    sent_id TEXT NOT NULL UNIQUE,
    status TEXT NOT NULL CHECK (status IN ('draft', 'checked')),
    revision INTEGER NOT NULL,
    edits INTEGER NOT NULL,
    words INTEGER NOT NULL,
    confidence REAL NOT NULL,
    lesson INTEGER NOT NULL,
    conllu TEXT NOT NULL,
    guesses TEXT NOT NULL
);
CREATE INDEX by_number ON sentences (number);
CREATE INDEX by_status ON sentences (status, number);
CREATE INDEX by_doubt ON sentences (status DESC, confidence, number, lesson);
CREATE INDEX by_check ON sentences (revision, words, edits) WHERE status = 'checked';
CREATE TABLE history (
    id INTEGER PRIMARY KEY,
    time TEXT NOT NULL DEFAULT ({_NOW}),
    action TEXT NOT NULL,
    number INTEGER NOT NULL,
    old TEXT NOT NULL,
    new TEXT NOT NULL
);
CREATE TABLE tuning (profile BLOB NOT NULL);
PRAGMA user_version = {FORMAT};
"""
_STORED = ("status", "revision", "edits", "conllu", "guesses")
_SELECT = f"SELECT number, {', '.join(_STORED)} FROM sentences"
_ORDERS = {"text": "number", "review": "status DESC, confidence, number"}


class NotFoundError(IlpsError):
    """There is no such project, sentence or edit."""


@dataclass(slots=True)
class Record:
    """A sentence in a project. `revision` is the edit that left it so, or 0.

    `edits` counts the cells that a person changed, and is -1 where nobody knows.
    """

    sentence: Sentence
    checked: bool = False
    revision: int = 0
    edits: int = 0

    @property
    def sent_id(self) -> str:
        return self.sentence.sent_id or ""

    @property
    def confidence(self) -> float:
        """The expected share of right heads."""
        origins = self.sentence.origins("HEAD")
        return round(sum(origin.confidence for origin in origins) / len(origins), 4)


class Numbered(NamedTuple):
    number: int
    record: Record


class Edit(NamedTuple):
    """The sentences from `number` on, as they were and as they became."""

    id: int
    time: str
    action: str
    number: int
    old: list[Record]
    new: list[Record]


class Project:
    """An open project, for one thread."""

    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self.path, self.name, self.db = path, path.stem, db

    def transaction(self, *, write: bool = False) -> AbstractContextManager[None]:
        return transaction(self.db, write=write)

    @property
    def state(self) -> Json:
        return dict(self.db.execute("SELECT * FROM project").fetchone())

    @property
    def options(self) -> Json:
        return dict(json.loads(self.state["options"]))

    def update(self, **values: object) -> None:
        changes = ", ".join(f"{name} = :{name}" for name in values)
        self.db.execute(f"UPDATE project SET {changes}", values)

    def count(self, status: str | None = None) -> int:
        """Takes no longer for a long text, since only the checked sentences are gone through."""
        total, checked = self.db.execute(
            "SELECT (SELECT coalesce(max(number), 0) FROM sentences), "
            "(SELECT count(*) FROM sentences WHERE status = 'checked')"
        ).fetchone()
        return int({None: total, "checked": checked, "draft": total - checked}[status])

    def get(self, number: int) -> Record:
        total = self.count()
        if not 1 <= number <= total:
            raise NotFoundError(f"There is no sentence {number}: they run from 1 to {total}.")
        return self.select("number = ?", number)[0].record

    def find(self, sent_id: str) -> Numbered | None:
        return next(iter(self.select("sent_id = ?", sent_id)), None)

    def page(
        self,
        *,
        order: str = "text",
        status: str | None = None,
        after: int = 0,
        offset: int = 0,
        limit: int = -1,
    ) -> list[Numbered]:
        """Sentences with a number above `after`. In review order, the least confident is first."""
        conditions = ["status = ?" if status else "? IS NULL", "number > ?" if after else "? = 0"]
        clause = f"{' AND '.join(conditions)} ORDER BY {_ORDERS[order]} LIMIT ? OFFSET ?"
        return self.select(clause, status, after, limit, offset)

    def select(self, clause: str, *values: object) -> list[Numbered]:
        rows = self.db.execute(f"{_SELECT} WHERE {clause}", values).fetchall()
        return [Numbered(row["number"], _loaded(row)) for row in rows]

    def snapshot(self, status: str | None) -> Iterator[Record]:
        """All sentences as they stand now, each made only when its turn comes."""
        sql = f"{_SELECT} WHERE status = coalesce(?, status) ORDER BY number"
        return map(_loaded, self.db.execute(sql, (status,)).fetchall())

    def recent_checks(self, count: int) -> list[Json]:
        """The edits that the latest sentences needed, oldest first."""
        rows = self.db.execute(
            "SELECT number, words, edits FROM sentences INDEXED BY by_check "
            "WHERE status = 'checked' AND revision > 0 AND edits >= 0 "
            "ORDER BY revision DESC LIMIT ?",
            (count,),
        )
        return [dict(row) for row in rows][::-1]

    def insert(self, number: int, sentences: Sequence[Record]) -> None:
        self.db.executemany(
            "INSERT INTO sentences VALUES (:number, :sent_id, :status, :revision, :edits, :words, "
            ":confidence, 0, :conllu, :guesses)",
            (_columns(each) | {"number": at} for at, each in enumerate(sentences, number)),
        )

    def replace(
        self,
        action: str,
        number: int,
        old: Sequence[Record],
        new: Sequence[Record],
    ) -> int:
        """Within a transaction, put `new` in the place of `old`. Gives the edit's id."""
        edit: int = self.db.execute("SELECT coalesce(max(id), 0) + 1 FROM history").fetchone()[0]
        # What is restored keeps its revision, so that the edit before it can be undone in turn.
        for sentence in new if action != "undo" else ():
            sentence.revision = edit
        self.db.execute(
            "INSERT INTO history (id, action, number, old, new) VALUES (?, ?, ?, ?, ?)",
            (edit, action, number, _dumps([*map(_stored, old)]), _dumps([*map(_stored, new)])),
        )
        end = number + len(old)
        self.db.execute("DELETE FROM sentences WHERE number >= ? AND number < ?", (number, end))
        if shift := len(new) - len(old):
            sql = "UPDATE sentences SET number = number + ? WHERE number >= ?"
            self.db.execute(sql, (shift, end))
        self.insert(number, new)
        was, now = (
            [to_conllu(each.sentence) for each in side if each.checked] for side in (old, new)
        )
        if was != now:
            self.db.execute("UPDATE project SET lesson = lesson + 1")
            if was:
                self.db.execute("UPDATE project SET outdated = lesson")
        return edit

    def redraft(self, sentences: Sequence[Record], lesson: int) -> None:
        """Store new guesses, unless a sentence was edited meanwhile. They are no edits."""
        values = [_columns(each) | {"lesson": lesson} for each in sentences]
        with self.transaction(write=True):
            self.db.executemany(
                "UPDATE sentences SET conllu = :conllu, guesses = :guesses, lesson = :lesson, "
                "confidence = :confidence "
                "WHERE sent_id = :sent_id AND revision = :revision AND lesson < :lesson",
                values,
            )

    def history(self, clause: str = "ORDER BY id", *values: object) -> Iterator[Edit]:
        for row in self.db.execute(f"SELECT * FROM history {clause}", values).fetchall():
            old, new = ([*map(_loaded, json.loads(row[side]))] for side in ("old", "new"))
            yield Edit(row["id"], row["time"], row["action"], row["number"], old, new)


def _stored(record: Record) -> Json:
    sentence = record.sentence
    origins = {column.member: sentence.origins(column.name) for column in predicted()}
    guesses = [
        [" ".join(name for name in origins if origins[name][word].is_guess), head.confidence]
        for word, head in enumerate(origins["head"])
    ]
    status = "checked" if record.checked else "draft"
    values = status, record.revision, record.edits, to_conllu(sentence), _dumps(guesses)
    return dict(zip(_STORED, values, strict=True))


def _columns(record: Record) -> Json:
    derived = {"words": len(record.sentence), "confidence": record.confidence}
    return _stored(record) | derived | {"sent_id": record.sent_id}


def _loaded(row: sqlite3.Row | Json) -> Record:
    sentence, guesses = from_block(row["conllu"]), json.loads(row["guesses"])
    sentence.own_labels = OWN_LABELS in sentence.comments
    sentence.known_origins = {
        column.name: [
            Origin("guessed", confidence) if column.member in names.split() else GIVEN
            for names, confidence in guesses
        ]
        for column in predicted()
    }
    return Record(sentence, row["status"] == "checked", row["revision"], row["edits"])


def _dumps(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
