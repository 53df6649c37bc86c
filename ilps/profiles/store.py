"""Profiles as they are stored under ILPS_HOME."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ilps.errors import OptionError, StorageError, unknown
from ilps.profiles.file import Profile
from ilps.system import atomic_write, home

SUFFIX = ".profile"
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|(com|lpt)[1-9¹²³])(\.|$)")


class UnknownProfileError(OptionError):
    """No profile has the name."""


class ProjectProfileError(OptionError):
    """The name is a project's, whose profile only the project may change."""


class ProfileStore:
    """The folder of profiles. A reader sees the old file or the new one, whole.

    A name that no profile has may be a project's, whose profile can then be read.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or home() / "profiles"
        self._projects = self.folder.parent / "projects"

    def names(self) -> list[str]:
        paths = [*self.folder.glob(f"*{SUFFIX}"), *self._projects.glob(f"*{SUFFIX}")]
        return sorted({path.stem for path in paths if _valid(path.stem)})

    def path(self, name: str) -> Path:
        if not _valid(name):
            remedy = 'Use up to 64 letters, digits, "-", "_" and ".", from a letter or digit on.'
            raise OptionError(f'"{name[:100]}" cannot name a profile.', remedy, field="profile")
        path = self.folder / f"{name}{SUFFIX}"
        if sys.platform == "win32" and _DEVICE.match(name) and not path.is_file():
            remedy = f'Windows keeps that name for a device. Use another, such as "my-{name}".'
            raise OptionError(f'"{name}" cannot name a profile.', remedy, field="profile")
        return path

    def project_path(self, name: str) -> Path:
        """Where the project of this name keeps its profile, as `Profile.pack` gives it."""
        return self._projects / self.path(name).name

    def is_project(self, name: str) -> bool:
        with suppress(OSError):  # reading or writing will name the fault
            return not self.path(name).exists() and self.project_path(name).exists()
        return False

    def check_writable(self, name: str) -> None:
        check_case(self.path(name), "profile")
        if self.is_project(name):
            cause = f'The profile "{name}" belongs to a project, which keeps it up to date.'
            remedy = "Use another name, or delete the project with `ilps projects delete`."
            raise ProjectProfileError(cause, remedy, field="profile")

    def stamp(self, name: str) -> tuple[int, int, int]:
        """Changes whenever the profile does."""
        with self._using(name) as path:
            status = path.stat()
        return status.st_ino, status.st_mtime_ns, status.st_size

    def get(self, name: str) -> Profile:
        with self._using(name) as path:
            return Profile.unpack(name, path.read_bytes())

    def summary(self, name: str) -> dict[str, Any]:
        return self.get(name).summary() | ({"project": True} if self.is_project(name) else {})

    def summaries(self) -> list[dict[str, Any]]:
        """A damaged profile has only its name and an error."""
        found = []
        for name in self.names():
            try:
                with suppress(UnknownProfileError):  # deleted meanwhile
                    found.append(self.summary(name))
            except StorageError as error:
                found.append({"name": name, "error": str(error)})
        return found

    def save(self, profile: Profile) -> None:
        self.check_writable(profile.name)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with atomic_write(self.path(profile.name)) as file:
                file.write(profile.pack())
        except OSError as error:
            cause = f"Cannot store the profile in {self.folder}: {error.strerror}."
            remedy = "Free some space, or set ILPS_HOME to a folder that can be written."
            raise StorageError(cause, remedy) from None

    def delete(self, name: str) -> None:
        self.check_writable(name)
        with self._using(name) as path:
            path.unlink()

    @contextmanager
    def _using(self, name: str) -> Iterator[Path]:
        path = self.project_path(name) if self.is_project(name) else self.path(name)
        try:
            yield path
        except FileNotFoundError:
            fault = unknown("profile", name, self.names())
            remedy = f"{fault.remedy} Make one with $adapt.".lstrip()
            raise UnknownProfileError(fault.cause, remedy, field="profile") from None
        except OSError as error:
            raise StorageError(f"Cannot use {path}: {error.strerror}.") from None


def check_case(path: Path, field: str) -> None:
    """Refuse a name that leads to another's file, as on Windows and macOS."""
    with suppress(OSError):  # there is no such file
        for other in path.parent.iterdir():
            is_twin = other.name != path.name and other.name.lower() == path.name.lower()
            if is_twin and other.samefile(path):
                cause = f'This disk cannot tell "{path.stem}" from "{other.stem}", which exists.'
                remedy = f'Write "{other.stem}" for that one, or choose another name.'
                raise OptionError(cause, remedy, field=field)


def _valid(name: str) -> bool:
    return bool(re.fullmatch(r"[^\W_][\w.-]{0,63}", name)) and len(name.encode()) < 200
