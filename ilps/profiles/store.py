"""Profiles as they are stored, each in one file."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ilps.errors import OptionError, StorageError, unknown
from ilps.profiles.file import Profile
from ilps.system import atomic_write

SUFFIX = ".profile"
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|(com|lpt)[1-9¹²³])(\.|$)")


class UnknownProfileError(OptionError):
    """No profile has the name."""


class ProfileStore:
    """A folder of profiles. A reader sees the old file or the new one, whole."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def names(self) -> list[str]:
        return sorted(path.stem for path in self.folder.glob(f"*{SUFFIX}") if _valid(path.stem))

    def path(self, name: str) -> Path:
        if not _valid(name):
            remedy = 'Use up to 64 letters, digits, "-", "_" and ".", from a letter or digit on.'
            raise OptionError(f'"{name[:100]}" cannot name a profile.', remedy, field="profile")
        path = self.folder / f"{name}{SUFFIX}"
        if sys.platform == "win32" and _DEVICE.match(name) and not path.is_file():
            remedy = f'Windows keeps that name for a device. Use another, such as "my-{name}".'
            raise OptionError(f'"{name}" cannot name a profile.', remedy, field="profile")
        return path

    def path_to_read(self, name: str) -> Path:
        return self.path(name)

    def check_writable(self, name: str) -> None:
        check_case(self.path(name), "profile")

    def stamp(self, name: str) -> tuple[int, int, int]:
        """Changes whenever the profile does."""
        with self._using(name) as path:
            status = path.stat()
        return status.st_ino, status.st_mtime_ns, status.st_size

    def get(self, name: str) -> Profile:
        with self._using(name) as path:
            return Profile.unpack(name, path.read_bytes())

    def summary(self, name: str) -> dict[str, Any]:
        return self.get(name).summary()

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
        path = self.path_to_read(name)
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
