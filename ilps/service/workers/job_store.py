"""The queue and its results, in one SQLite file that every worker shares."""

import json
import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from ilps.errors import StorageError
from ilps.pipeline.options import names as method_names
from ilps.service.workers.job import File, Job, Json, Task
from ilps.sqlite import SqliteFile, stored_format, transaction

FORMAT = 1
# A job that is cut off this often may be the cause of it.
MAX_ATTEMPTS = 2

_DAMAGED = "This job's record in jobs.sqlite is damaged. Delete the job, and send it again."
_UNSAVED = (
    "The job could not be saved: the disk that holds ILPS_HOME is full, or cannot be written. "
    "Free some space, and send the job again."
)

_NOW = "strftime('%Y-%m-%dT%H:%M:%SZ', 'now')"
_OPEN = "status IN ('queued', 'running')"
# A job that has ended has no options any more.
_METHODS = """CASE
    WHEN json_valid(result) THEN (SELECT json_group_array(json_extract(value, '$.method'))
        FROM json_each(result, '$.results') WHERE type = 'object')
    WHEN json_valid(options) THEN json_quote(json_extract(options, '$.setup.methods'))
END"""
_SHOWN = f"id, kind, status, progress, names, {_METHODS} AS methods, created, finished, error"
_SCHEMA = (
    f"""CREATE TABLE jobs (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        id TEXT NOT NULL UNIQUE,
        kind TEXT NOT NULL,
        names TEXT NOT NULL,
        status TEXT NOT NULL DEFAULT 'queued',
        progress REAL NOT NULL DEFAULT 0,
        attempts INTEGER NOT NULL DEFAULT 0,
        created TEXT NOT NULL DEFAULT ({_NOW}),
        finished TEXT,
        error TEXT,
        options TEXT NOT NULL,
        result TEXT
    )""",
    """CREATE TABLE inputs (
        job TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
        name TEXT NOT NULL,
        content BLOB NOT NULL
    )""",
    "CREATE INDEX inputs_by_job ON inputs (job)",
    # A user's sentences are kept no longer than they are needed.
    f"""CREATE TRIGGER finish AFTER UPDATE OF status ON jobs WHEN NOT NEW.{_OPEN} BEGIN
        DELETE FROM inputs WHERE job = NEW.id;
        UPDATE jobs SET finished = {_NOW}, options = '{{}}' WHERE id = NEW.id;
    END""",
    f"PRAGMA user_version = {FORMAT}",
)


class JobStore:
    """Each call has a connection of its own. The file is made when the first job arrives."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def add(self, task: Task, *, max_open: int, max_kept: int) -> Job | None:
        """None if the queue is full. The oldest finished jobs beyond `max_kept` are forgotten."""
        id = secrets.token_hex(12)
        with self._connect(create=True) as db, transaction(db, write=True):
            if db.execute(f"SELECT count(*) FROM jobs WHERE {_OPEN}").fetchone()[0] >= max_open:
                return None
            db.execute(
                "INSERT INTO jobs (id, kind, names, options) VALUES (?, ?, ?, ?)",
                (id, task.kind, json.dumps(task.names), json.dumps(task.options)),
            )
            db.executemany("INSERT INTO inputs VALUES (?, ?, ?)", [(id, *f) for f in task.files])
            db.execute(
                f"DELETE FROM jobs WHERE number IN (SELECT number FROM jobs WHERE NOT {_OPEN} "
                "ORDER BY number DESC LIMIT -1 OFFSET ?)",
                (max_kept,),
            )
            added = db.execute(f"SELECT {_SHOWN} FROM jobs WHERE id = ?", (id,))
            return self._job(added.fetchone())

    def get(self, id: str) -> Job | None:
        rows = self._run(f"SELECT {_SHOWN}, result FROM jobs WHERE id = ?", id)
        return self._job(rows[0]) if rows else None

    def newest(self, kind: str) -> list[Job]:
        """Without their results."""
        rows = self._run(f"SELECT {_SHOWN} FROM jobs WHERE kind = ? ORDER BY number DESC", kind)
        return list(map(self._job, rows))

    def task(self, id: str) -> Task | None:
        """None once the job is no longer running."""
        files = self._run("SELECT name, content FROM inputs WHERE job = ? ORDER BY rowid", id)
        sql = "SELECT kind, names, options FROM jobs WHERE id = ? AND status = 'running'"
        for kind, names, options in self._run(sql, id):
            names, options = _loaded(names, list[str]), _loaded(options, dict)
            if not names or options is None:
                raise StorageError(_DAMAGED)
            return Task(kind, names, options, [File(*f) for f in files])
        return None

    def cancel(self, id: str) -> None:
        self._run(f"UPDATE jobs SET status = 'cancelled' WHERE id = ? AND {_OPEN}", id)

    def delete(self, id: str) -> None:
        self._run("DELETE FROM jobs WHERE id = ?", id)
        self._failure_marker(id).unlink(missing_ok=True)

    def unfinished(self) -> list[Job]:
        """Oldest first."""
        rows = self._run(f"SELECT {_SHOWN} FROM jobs WHERE {_OPEN} ORDER BY number")
        return list(map(self._job, rows))

    def is_running(self, id: str) -> bool:
        return bool(self._run("SELECT 1 FROM jobs WHERE id = ? AND status = 'running'", id))

    def start(self, id: str) -> None:
        """Also a job that was cut off: it starts anew, or fails if that has happened too often."""
        if self._failure_marker(id).exists():
            self._update(id, "status = 'failed', error = ?", _UNSAVED)
            self._failure_marker(id).unlink(missing_ok=True)
        self._run(
            "UPDATE jobs SET status = 'running', progress = 0, attempts = attempts + 1 "
            f"WHERE id = ? AND {_OPEN}",
            id,
        )
        self._run(
            "UPDATE jobs SET status = 'failed', error = ? "
            f"WHERE id = ? AND {_OPEN} AND attempts > ?",
            f"The job was cut off {MAX_ATTEMPTS} times, by a crash or for lack of memory. "
            "Send it again, perhaps in smaller parts.",
            id,
            MAX_ATTEMPTS,
        )

    def requeue(self, id: str) -> None:
        """An orderly stop is not held against the job."""
        self._update(id, "status = 'queued', progress = 0, attempts = attempts - 1")

    def set_progress(self, id: str, progress: float) -> None:
        with suppress(StorageError):  # the disk may have room again when the job ends
            self._update(id, "progress = ?", progress)

    def finish(self, id: str, result: Json) -> None:
        try:
            self._update(id, "status = 'done', progress = 1, result = ?", json.dumps(result))
        except StorageError:
            self.fail(id, _UNSAVED)

    def fail(self, id: str, error: str) -> None:
        error = error.encode(errors="replace").decode()
        try:
            self._update(id, "status = 'failed', error = ?", error)
        except StorageError:
            self._failure_marker(id).touch()

    def _failure_marker(self, id: str) -> Path:
        """Marks a failure until `start` can record it. An empty file fits on a full disk."""
        return self.path.with_suffix(f".{id}.unsaved")

    def _job(self, row: sqlite3.Row) -> Job:
        stored: Json = dict(row)
        stored["names"] = _loaded(row["names"], list[str]) or []
        stored["methods"] = method_names(_loaded(row["methods"], str | list[str]) or "")
        stored["result"] = _loaded(stored.get("result"), dict)
        job = Job(**stored)
        if job.status == "running" and self._failure_marker(job.id).exists():
            job.status, job.error = "failed", _UNSAVED
        elif job.status == "done" and "result" in dict(row) and not job.result:
            job.status, job.error = "failed", _DAMAGED
        elif not job.names:
            job.error = _DAMAGED
        return job

    def _update(self, id: str, changes: str, *values: object) -> None:
        self._run(f"UPDATE jobs SET {changes} WHERE id = ? AND status = 'running'", *values, id)

    def _run(self, sql: str, *values: object) -> list[sqlite3.Row]:
        if not os.path.exists(self.path):  # noqa: PTH110 (Path.exists raises in a closed folder)
            return []
        with self._connect() as db:
            return db.execute(sql, values).fetchall()

    @contextmanager
    def _connect(self, *, create: bool = False) -> Iterator[sqlite3.Connection]:
        file = SqliteFile(self.path, "the job store", FORMAT, "move it away")
        with file.connect(create=create) as db:
            # One damaged cell must not make a list of jobs unreadable.
            db.text_factory = lambda text: text.decode(errors="replace")
            if not stored_format(db):
                db.execute("PRAGMA auto_vacuum = FULL")
                with transaction(db, write=True):
                    # Another worker may have been first.
                    for statement in () if stored_format(db) else _SCHEMA:
                        db.execute(statement)
            yield db


def _loaded(text: str | None, kind: Any) -> Any:
    """None unless it is JSON of that kind."""
    with suppress(TypeError, ValueError, RecursionError):
        return msgspec.convert(json.loads(text or "null"), kind)
    return None
