"""The folder of profiles under ILPS_HOME."""

import re
from pathlib import Path

from ilps.corpus import atomic_write
from ilps.errors import OptionError, StorageError, unknown
from ilps.home import home
from ilps.profiles.profile import Profile

SUFFIX = ".profile"


class UnknownProfileError(OptionError):
    pass


class ProfileStore:
    """A file is replaced in one step, so a reader sees the old profile or the new, whole."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or home() / "profiles"

    def names(self) -> list[str]:
        return sorted(path.stem for path in self.folder.glob(f"*{SUFFIX}") if _valid(path.stem))

    def path(self, name: str) -> Path:
        if not _valid(name):
            raise OptionError(
                f'"{name[:100]}" cannot name a profile. Use up to 64 letters, digits, "-", "_" '
                'and ".", starting with a letter or digit.'
            )
        return self.folder / f"{name}{SUFFIX}"

    def stamp(self, name: str) -> tuple[int, int, int]:
        """Changes whenever the profile does."""
        try:
            status = self.path(name).stat()
        except OSError as error:
            raise self._failure(name, error) from None
        return status.st_ino, status.st_mtime_ns, status.st_size

    def get(self, name: str) -> Profile:
        try:
            return Profile.unpack(name, self.path(name).read_bytes())
        except OSError as error:
            raise self._failure(name, error) from None

    def save(self, profile: Profile) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with atomic_write(self.path(profile.name)) as file:
                file.write(profile.pack())
        except OSError as error:
            raise StorageError(
                f"Cannot store the profile in {self.folder}: {error.strerror}. "
                "Free some space, or set ILPS_HOME to a folder that can be written."
            ) from None

    def delete(self, name: str) -> None:
        try:
            self.path(name).unlink()
        except OSError as error:
            raise self._failure(name, error) from None

    def _failure(self, name: str, error: OSError) -> Exception:
        if isinstance(error, FileNotFoundError):
            message = unknown("profile", name, self.names())
            return UnknownProfileError(f"{message} Make one with `ilps adapt`.")
        return StorageError(f"Cannot use {self.path(name)}: {error.strerror}.")


def _valid(name: str) -> bool:
    return bool(re.fullmatch(r"[^\W_][\w.-]{0,63}", name)) and len(name.encode()) < 200
