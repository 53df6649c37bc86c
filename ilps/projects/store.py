"""The folder of projects: `NAME.sqlite`, and beside it the profile that it has learnt."""

import json
import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from ilps.errors import ConflictError, OptionError
from ilps.library.catalogue import ProfileCatalogue
from ilps.profiles.file import Profile
from ilps.profiles.store import check_case
from ilps.projects.migration import BACKUP_SUFFIX, migrate
from ilps.projects.storage.database import NotFoundError, Project, not_found
from ilps.projects.storage.record import Json, Record
from ilps.projects.storage.schema import FORMAT, create_tables
from ilps.sqlite import SqliteFile, stored_format
from ilps.system import atomic_write

SUFFIX = ".sqlite"
KEPT_DAYS = 30
_KEPT_SECONDS = KEPT_DAYS * 86_400
_COMPANIONS = ("-journal", BACKUP_SUFFIX)


@dataclass(frozen=True)
class DeletedProject:
    """A deleted project, with the time `until` which it can be restored."""

    name: str
    deleted: str
    until: str


class ProjectStore:
    """The folder of projects. Any number of threads and processes may use it at once."""

    def __init__(self, profiles: ProfileCatalogue | None = None) -> None:
        self.profiles = profiles or ProfileCatalogue()
        self.folder = self.profiles.of_projects.folder
        self._bin = self.folder / ".deleted"

    def names(self) -> list[str]:
        return sorted(path.stem for path in self.folder.glob(f"[!.]*{SUFFIX}"))

    def path(self, name: str) -> Path:
        try:
            return self.profiles.of_projects.path(name).with_suffix(SUFFIX)
        except OptionError as error:
            cause = error.cause.replace("a profile.", "a project.")
            raise OptionError(cause, error.remedy, field="name") from None

    def check_free(self, name: str) -> None:
        for kind, path in {"project": self.path(name), "profile": self.profiles.path(name)}.items():
            check_case(path, "name")
            if os.path.exists(path):  # noqa: PTH110 (Path.exists raises in a closed folder)
                cause = f'A {kind} is named "{name}" already.'
                raise ConflictError(cause, "Choose another name.", field="name")

    def create(self, name: str, options: Json, records: Sequence[Record], profile: Profile) -> None:
        """Store a new project, whole or not at all."""
        with closing(sqlite3.connect(":memory:")) as db:
            create_tables(db)
            sql = "INSERT INTO project (options, training_revision) VALUES (?, ?)"
            db.execute(sql, (json.dumps(options), sum(record.checked for record in records)))
            project = Project(self.path(name), db)
            for number, record in enumerate(records, 1):
                project.insert(number, record)
            db.commit()
            content = db.serialize()
        with self._locked(name):
            self.check_free(name)
            _erase(self.path(name))
            with atomic_write(self.path(name)) as file:
                file.write(content)
                self._write_profile(profile)

    @contextmanager
    def open(self, name: str) -> Iterator[Project]:
        path = self._existing(name)
        with self._file(name).connect() as db:
            if stored_format(db) == 1:
                migrate(Project(path, db))
            yield Project(path, db)

    def publish(self, project: Project, profile: Profile, revision: int) -> None:
        """Make `profile` the project's, unless it has one of a later revision, or is gone."""
        token = project.state["token"]
        with self._locked(project.name), self.open(project.name) as current:
            if (state := current.state)["token"] == token and state["profile_revision"] <= revision:
                self._write_profile(profile)
                current.update(profile_revision=revision)

    def rename(self, old: str, new: str) -> None:
        with self._locked(old):
            check_case(path := self._existing(old), "name")
            if new == old:
                return
            self.check_free(new)
            self._move(path, self.path(new))

    def delete(self, name: str) -> None:
        """Move a project to the bin, from which it can be restored for `KEPT_DAYS`."""
        with self._locked(name):
            check_case(path := self._existing(name), "name")
            self._bin.mkdir(exist_ok=True)
            self._move(path, self._bin / f"{name}@{time.time_ns()}{SUFFIX}")

    def deleted(self) -> list[DeletedProject]:
        """The projects in the bin, latest first."""

        def stamp(seconds: float) -> str:
            return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))

        found = self._in_bin()
        return [DeletedProject(n, stamp(at), stamp(at + _KEPT_SECONDS)) for at, n, _ in found]

    def restore(self, name: str, new_name: str | None = None) -> None:
        """Bring back the project of this name that was deleted last."""
        with self._locked(name):
            path = self._deleted_paths(name)[0]
            try:
                self.check_free(new_name or name)
            except ConflictError as error:
                remedy = "Restore it under another name, with $to."
                raise ConflictError(error.cause, remedy) from None
            self._move(path, self.path(new_name or name))

    def erase(self, name: str) -> None:
        """Erase all deleted projects of this name for good."""
        with self._locked(name):
            for path in self._deleted_paths(name):
                _erase(path)

    def _deleted_paths(self, name: str) -> list[Path]:
        found = self._in_bin()
        if not (paths := [path for _, each, path in found if each == name]):
            raise not_found("deleted project", name, [each for _, each, _ in found])
        return paths

    def _in_bin(self) -> list[tuple[float, str, Path]]:
        """The time, name and path of each deleted project, latest first. It erases expired ones."""
        found = []
        for path in self._bin.glob(f"*@*{SUFFIX}"):
            name, _, nanoseconds = path.stem.rpartition("@")
            with suppress(OSError, ValueError):  # it is not ours, or cannot be erased now
                if time.time() - (seconds := int(nanoseconds) / 1e9) > _KEPT_SECONDS:
                    _erase(path)
                else:
                    found.append((seconds, name, path))
        return sorted(found, reverse=True)

    def _move(self, old: Path, new: Path) -> None:
        # Opening it rolls back what a crash left half done, and waits for any writer.
        with suppress(sqlite3.Error), closing(sqlite3.connect(old, 30)) as db:
            db.execute("BEGIN IMMEDIATE")
        _erase(new)
        old.rename(new)
        for source, target in zip(_companions(old), _companions(new), strict=True):
            with suppress(FileNotFoundError):
                source.rename(target)

    def _write_profile(self, profile: Profile) -> None:
        with atomic_write(self.profiles.of_projects.path(profile.name)) as file:
            file.write(profile.pack())

    def _existing(self, name: str) -> Path:
        if not os.path.exists(path := self.path(name)):  # noqa: PTH110 (as above)
            if any(each == name for _, each, _ in self._in_bin()):
                raise NotFoundError(f'The project "{name}" was deleted.', "It can be restored.")
            raise not_found("project", name, self.names())
        return path

    @contextmanager
    def _locked(self, name: str) -> Iterator[None]:
        with self._file(name).explain_errors():
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / ".files.lock"):
                yield

    def _file(self, name: str) -> SqliteFile:
        return SqliteFile(self.path(name), f'the project "{name}"', FORMAT, "restore a copy of it")


def _companions(path: Path) -> list[Path]:
    return [path.with_suffix(".profile"), *(Path(f"{path}{suffix}") for suffix in _COMPANIONS)]


def _erase(path: Path) -> None:
    for each in [*_companions(path), path]:
        each.unlink(missing_ok=True)
