"""The folder of projects: `NAME.sqlite`, and beside it the profile that it has learnt."""

import json
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock

from ilps.errors import ConflictError, OptionError, unknown
from ilps.library.catalogue import ProfileCatalogue
from ilps.profiles.file import Profile
from ilps.profiles.store import check_case
from ilps.projects.database import FORMAT, SCHEMA, Json, NotFoundError, Project, Record
from ilps.sqlite import SqliteFile
from ilps.system import atomic_write

SUFFIX = ".sqlite"


class ProjectStore:
    """Any number of threads and processes may use one folder at once."""

    def __init__(self, profiles: ProfileCatalogue | None = None) -> None:
        self.profiles = profiles or ProfileCatalogue()
        self.folder = self.profiles.of_projects.folder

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

    def create(
        self, name: str, options: Json, sentences: Sequence[Record], profile: Profile
    ) -> None:
        """The project appears whole or not at all."""
        with closing(sqlite3.connect(":memory:")) as db:
            db.executescript(SCHEMA)
            lesson = sum(sentence.checked for sentence in sentences)
            sql = "INSERT INTO project (options, lesson) VALUES (?, ?)"
            db.execute(sql, (json.dumps(options), lesson))
            Project(self.path(name), db).insert(1, sentences)
            db.commit()
            content = db.serialize()
        with self._locked(name):
            self.check_free(name)
            self._remove_leftovers(name)
            with atomic_write(self.path(name)) as file:
                file.write(content)
                self._write_profile(profile)

    @contextmanager
    def open(self, name: str) -> Iterator[Project]:
        path = self._existing(name)
        with self._file(name).connect() as db:
            yield Project(path, db)

    def delete(self, name: str) -> None:
        check_case(path := self._existing(name), "name")
        with self._locked(name):
            path.unlink()
            self._remove_leftovers(name)

    def publish(self, project: Project, profile: Profile, lesson: int) -> None:
        """Make `profile` the project's, unless it has learnt a later lesson, or is gone."""
        token = project.state["token"]
        with self._locked(project.name), self.open(project.name) as current:
            if (state := current.state)["token"] == token and state["profiled"] <= lesson:
                self._write_profile(profile)
                current.update(profiled=lesson)

    def _write_profile(self, profile: Profile) -> None:
        with atomic_write(self.profiles.of_projects.path(profile.name)) as file:
            file.write(profile.pack())

    def _remove_leftovers(self, name: str) -> None:
        self.profiles.of_projects.path(name).unlink(missing_ok=True)
        Path(f"{self.path(name)}-journal").unlink(missing_ok=True)

    def _existing(self, name: str) -> Path:
        if not os.path.exists(path := self.path(name)):  # noqa: PTH110 (as above)
            fault = unknown("project", name, self.names())
            raise NotFoundError(fault.cause, fault.remedy)
        return path

    @contextmanager
    def _locked(self, name: str) -> Iterator[None]:
        with self._file(name).explain_errors():
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / ".files.lock"):
                yield

    def _file(self, name: str) -> SqliteFile:
        return SqliteFile(self.path(name), f'the project "{name}"', FORMAT, "restore a copy of it")
