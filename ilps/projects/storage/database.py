"""An open project: reading and writing its sentences, its lexicon and its state of learning."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

from ilps.corpus.annotation import with_guesses
from ilps.corpus.notes import is_flagged
from ilps.corpus.warnings import quoted
from ilps.errors import IlpsError, unknown
from ilps.features.spelling import normalize
from ilps.morphology.first_drafts import first_drafts
from ilps.projects.storage.columns import guessed_columns
from ilps.projects.storage.entries import Entry, Lexicon, pack_uses, unpack_use
from ilps.projects.storage.record import Json, Record, places
from ilps.sqlite import transaction

_ORDERS = {"text": "number", "review": "status DESC, confidence, number"}


class NotFoundError(IlpsError):
    """There is no such project, text, sentence, changeset or conflict."""


def not_found(kind: str, name: str, known: Iterable[str]) -> NotFoundError:
    fault = unknown(kind, name, known)
    return NotFoundError(fault.cause, fault.remedy)


class Numbered(NamedTuple):
    number: int
    record: Record


class Project:
    """An open project, for one thread."""

    # A client's name for the change that it asks for, by which it can find that in the history.
    request_key: str | None = None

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

    @property
    def last_changeset(self) -> int:
        return int(self.db.execute("SELECT coalesce(max(id), 0) FROM changesets").fetchone()[0])

    def update(self, **values: object) -> None:
        changes = ", ".join(f"{name} = :{name}" for name in values)
        self.db.execute(f"UPDATE project SET {changes}", values)

    def count(self, status: str | None = None) -> int:
        """The number of sentences. It is quick in a long text, since it reads no drafts."""
        total, checked = self.db.execute(
            "SELECT (SELECT coalesce(max(number), 0) FROM sentences), "
            "(SELECT count(*) FROM sentences WHERE status = 'checked')"
        ).fetchone()
        return int({None: total, "checked": checked, "draft": total - checked}[status])

    def words(self, status: str) -> int:
        sql = "SELECT total(words) FROM sentences WHERE status = ?"
        return int(self.db.execute(sql, (status,)).fetchone()[0])

    def count_among(self, among: str, status: str | None = None) -> int:
        sql = f"SELECT count(*) FROM sentences WHERE {among} AND status = coalesce(?, status)"
        return int(self.db.execute(sql, (status,)).fetchone()[0])

    def get(self, key: int | str) -> Numbered:
        """The sentence of this number or id."""
        if found := self.select("number = ?" if isinstance(key, int) else "id = ?", key):
            return found[0]
        if isinstance(key, int):
            raise NotFoundError(f"There is no sentence {key}: they run from 1 to {self.count()}.")
        cause = f"There is no sentence with the id {quoted(key)}."
        raise NotFoundError(cause, "It may have been removed, or merged into the one before it.")

    def open_conflicts(self) -> list[int]:
        """The ids of the open conflicts, oldest first."""
        sql = "SELECT id FROM conflicts WHERE state = 'open' ORDER BY id"
        return [id for (id,) in self.db.execute(sql)]

    def has_sent_id(self, sent_id: str) -> bool:
        sql = "SELECT 1 FROM sentences WHERE sent_id = ?"
        return bool(self.db.execute(sql, (sent_id,)).fetchone())

    def overlapping(self, records: Sequence[Record]) -> list[Numbered]:
        """The sentences that now have any of these records' words."""
        wanted, names = set(places(records)), sources(records).split()
        sql = "EXISTS (SELECT 1 FROM json_each(?) WHERE instr(sources, value)) ORDER BY number"
        found = self.select(sql, json.dumps(names))
        return [each for each in found if not wanted.isdisjoint(each.record.places)]

    def page(
        self,
        *,
        order: str = "text",
        status: str | None = None,
        among: str = "1",
        after: int = 0,
        offset: int = 0,
        limit: int = -1,
    ) -> list[Numbered]:
        """The sentences above the number `after` that meet `among`, a condition in SQL."""
        conditions = ["status = ?" if status else "? IS NULL", "number > ?" if after else "? = 0"]
        conditions.append(among)
        clause = f"{' AND '.join(conditions)} ORDER BY {_ORDERS[order]} LIMIT ? OFFSET ?"
        return self.select(clause, status, after, limit, offset)

    def select(self, clause: str, *values: object) -> list[Numbered]:
        rows = self.db.execute(f"SELECT number, record FROM sentences WHERE {clause}", values)
        return [Numbered(number, Record.unpack(packed)) for number, packed in rows.fetchall()]

    def snapshot(self, status: str | None = None) -> Iterator[Record]:
        """All sentences as they stand now, each made only when its turn comes."""
        sql = "SELECT record FROM sentences WHERE status = coalesce(?, status) ORDER BY number"
        return (Record.unpack(packed) for (packed,) in self.db.execute(sql, (status,)).fetchall())

    def recent_checks(self, count: int) -> list[Json]:
        """The edits that the latest sentences needed, oldest first."""
        rows = self.db.execute(
            "SELECT number, words, edits FROM sentences INDEXED BY by_check "
            "WHERE status = 'checked' AND changeset > 0 AND edits >= 0 "
            "ORDER BY changeset DESC LIMIT ?",
            (count,),
        )
        return [dict(row) for row in rows][::-1]

    def insert(self, number: int, record: Record, changeset: int = 0) -> None:
        """Store a sentence. In a project that is in use, only `commit` may call this."""
        self.db.execute(
            "INSERT INTO sentences VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?, ?, ?)",
            (
                record.id, number, record.text, record.sent_id, sources([record]), record.status,
                changeset, record.edits, " ".join(record.guessed), is_flagged(record.sentence),
                len(record.sentence), record.confidence, record.version,
                pack_uses(record.sentence), record.pack(),
            ),
        )  # fmt: skip

    def redraft(self, records: Sequence[Record], revision: int, *, is_final: bool = True) -> None:
        """Store new guesses, unless a sentence was edited meanwhile. They are no changeset."""
        reached = revision if is_final else revision - 1
        with self.transaction(write=True):
            self.apply_lexicon(records)  # which may have changed since they were drafted
            for record in records:
                values = pack_uses(record.sentence), record.pack(), record.confidence, reached
                self.db.execute(
                    "UPDATE sentences SET uses = ?, record = ?, confidence = ?, draft_revision = ? "
                    "WHERE id = ? AND version = ? AND draft_revision < ?",
                    (*values, record.id, record.version, revision),
                )

    def uses(self) -> dict[int, str]:
        """Each sentence's packed uses, by its number."""
        return dict(
            self.db.execute("SELECT number, uses FROM sentences ORDER BY number").fetchall()
        )

    def lexicon(self, forms: Iterable[str] | None = None) -> Lexicon:
        """The entries for these forms, or else all."""
        sql, values = "SELECT form, gloss, members FROM lexicon", []
        if forms is not None:
            sql += " WHERE folded IN (SELECT value FROM json_each(?))"
            values = [json.dumps([*map(normalize, set(forms))])]
        rows = self.db.execute(sql, values).fetchall()
        entries = (Entry(form, gloss, json.loads(members)) for form, gloss, members in rows)
        return Lexicon(entries, guessed_columns(self.options))

    def apply_lexicon(self, records: Sequence[Record]) -> None:
        """Make the records' guesses agree with the lexicon, as all stored records must."""
        lexicon = self.lexicon(form for record in records for form in record.sentence.forms)
        for record in records:
            record.sentence = lexicon.applied(record.sentence)

    def store_entries(self, entries: Sequence[Entry]) -> None:
        """Store entries for `commit`, and update their words' guesses. Empty ones are deleted."""
        rows = [(*entry.key, entry.form, json.dumps(entry.values)) for entry in entries]
        self.db.executemany("INSERT OR REPLACE INTO lexicon VALUES (?, ?, ?, ?)", rows)
        self.db.execute("DELETE FROM lexicon WHERE members = '{}'")
        lexicon, forms = self.lexicon(e.form for e in entries), {e.key[0] for e in entries}
        sentences = {number: packed.split("\n") for number, packed in self.uses().items()}
        lines = set().union(*sentences.values())
        uses = {line: unpack_use(line) for line in lines if line.partition("\t")[0] in forms}
        outdated = {
            line
            for line, use in uses.items()
            if use.differences(lexicon.values(use.key), guessed=True)
        }
        numbers = [number for number, lines in sentences.items() if not outdated.isdisjoint(lines)]
        for _, record in self.select(
            "number IN (SELECT value FROM json_each(?))", json.dumps(numbers)
        ):
            record.sentence = lexicon.applied(record.sentence)
            self._store_guesses(record)

    def store_options(self, changes: Json) -> None:
        """For `history.commit`. A new column is guessed at once, lest a check accept its blanks."""
        before = guessed_columns(self.options)
        self.update(options=json.dumps(options := self.options | changes))
        if not (added := set(guessed_columns(options)) - set(before)):
            return
        lexicon = self.lexicon()
        for record in self.snapshot():
            cells = first_drafts(record.sentence, options.get("gloss_map") or {})
            guessed = with_guesses(record.sentence, {name: cells[name] for name in added})
            record.sentence = lexicon.applied(guessed)
            self._store_guesses(record)

    def _store_guesses(self, record: Record) -> None:
        sql = "UPDATE sentences SET uses = ?, record = ? WHERE id = ?"
        self.db.execute(sql, (pack_uses(record.sentence), record.pack(), record.id))


def partly_checked(columns: Sequence[str]) -> str:
    """The condition, in SQL, for a checked sentence with guesses in any of these columns."""
    found = " OR ".join(f"instr(guessed, '{name}')" for name in columns)
    return f"(status = 'checked' AND ({found}))"


def sources(records: Sequence[Record]) -> str:
    """The ids that the records' spans name, as the column `sources` holds them."""
    return " ".join({span.source: None for record in records for span in record.spans})
