"""All the profiles that a name can mean: the user's, and those that projects keep up to date."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from ilps.errors import OptionError
from ilps.profiles.store import ProfileStore
from ilps.system import home


class ProjectProfileError(OptionError):
    """The name is a project's, whose profile only the project may change."""


class ProfileCatalogue(ProfileStore):
    """The store under ILPS_HOME. A name that it lacks may be a project's, which can be read."""

    def __init__(self) -> None:
        super().__init__(home() / "profiles")
        self.of_projects = ProfileStore(home() / "projects")

    def _is_project(self, name: str) -> bool:
        with suppress(OSError):  # reading or writing will name the fault
            return not self.path(name).exists() and self.of_projects.path(name).exists()
        return False

    def names(self) -> list[str]:
        return sorted({*super().names(), *self.of_projects.names()})

    def path_to_read(self, name: str) -> Path:
        return (self.of_projects if self._is_project(name) else self).path(name)

    def summary(self, name: str) -> dict[str, Any]:
        return super().summary(name) | ({"project": True} if self._is_project(name) else {})

    def check_writable(self, name: str) -> None:
        super().check_writable(name)
        if self._is_project(name):
            cause = f'The profile "{name}" belongs to a project, which keeps it up to date.'
            remedy = "Use another name, or delete the project with `ilps projects delete`."
            raise ProjectProfileError(cause, remedy, field="profile")
