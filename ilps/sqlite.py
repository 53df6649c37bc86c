"""Opening an SQLite file that threads and processes share, and explaining its faults."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from ilps.errors import StorageError

_BUSY_TIMEOUT_SECONDS = 30
# A commit outlasts a power cut: on macOS, only `fullfsync` flushes the drive's own cache. The
# default journal, unlike WAL, leaves all in one file, which a full disk still lets one read.
_PRAGMAS = "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON"


@dataclass(frozen=True)
class SqliteFile:
    """`title` names it in errors, as in 'the project "notes"'. `format` is the newest known."""

    path: Path
    title: str
    format: int
    remedy_for_damage: str

    @contextmanager
    def connect(self, *, create: bool = False) -> Iterator[sqlite3.Connection]:
        """A connection for one thread. Outside a `transaction`, each statement commits itself."""
        uri = f"{self.path.absolute().as_uri()}?mode={'rwc' if create else 'rw'}"
        with self.explain_errors():
            if create:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            db = sqlite3.connect(uri, _BUSY_TIMEOUT_SECONDS, isolation_level=None, uri=True)
            with closing(db):
                db.row_factory = sqlite3.Row
                db.executescript(_PRAGMAS)
                if (found := stored_format(db)) > self.format:
                    cause = f"it has format {found}, and this ilps reads {self.format}"
                    raise self._error(cause, "Upgrade ilps to use it.")
                yield db

    @contextmanager
    def explain_errors(self) -> Iterator[None]:
        """Refuse a network share, and turn what the disk or SQLite raises into a StorageError."""
        if urlsplit(self.path.absolute().as_uri()).netloc:
            cause = f"{self.path.parent} is on a network, and projects and jobs need a local disk"
            raise self._error(cause, "Set ILPS_HOME to a folder on this computer.")
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise self._error(cause, self._remedy(getattr(error, "sqlite_errorname", ""))) from None

    def _error(self, cause: str, remedy: str) -> StorageError:
        return StorageError(f"Cannot use {self.title}: {cause}.", remedy)

    def _remedy(self, code: str) -> str:
        if code.startswith("SQLITE_BUSY"):
            return "Close any other program that has its file open, and try again."
        if code.startswith("SQLITE_FULL"):
            return "Free some space on its disk. What is stored is unharmed."
        if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
            return f"{self.path} is damaged, or was not made by ilps: {self.remedy_for_damage}."
        return f"Check that {self.path.parent} (in ILPS_HOME) can be written, and has free space."


def stored_format(db: sqlite3.Connection) -> int:
    """0 until a schema has set it."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


@contextmanager
def transaction(db: sqlite3.Connection, *, write: bool = False) -> Iterator[None]:
    """All or nothing. Writers take turns from the start, so what they read stays true."""
    with db:
        db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        yield
