"""Tables of rankers, parser families and input formats, which other packages may add to."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from importlib import metadata
from inspect import getdoc
from pkgutil import resolve_name
from typing import Any, TypeVar
from warnings import warn

from ilps.errors import OptionError, unknown

Entry = TypeVar("Entry")

# Methods are named after rankers and families, and these names have other meanings there.
_RESERVED = r"auto|fast|msp|named|all|paper|generalist|profile|(ens|or|sbps)-.*"
_installed = cache(metadata.entry_points)


class Registry(Mapping[str, Entry]):
    """Entries by name, imported on first use: the built-in ones, then the entry points of `group`.

    `built_in` gives each one's place as `module:name`. `adapt` makes an entry of an outside object.
    """

    def __init__(
        self, kind: str, group: str, adapt: Callable[[Any], Entry], built_in: Mapping[str, str]
    ) -> None:
        self.kind, self.built_in, self._group, self._adapt = kind, built_in, group, adapt

    @cached_property
    def _entries(self) -> dict[str, Entry]:
        entries = {name: resolve_name(place) for name, place in self.built_in.items()}
        for point in sorted(_installed().select(group=self._group), key=lambda point: point.name):
            try:
                entries[point.name] = self._checked(point.name, point.load())
            except Exception as error:  # One broken package must not stop every command.
                warn(f"ilps left out the {self.kind} {point.value}: {error!r}", stacklevel=1)
        return entries

    def register(self, name: str, outside: object) -> None:
        """Add an entry, in place of any outside one of that name."""
        self._entries[name] = self._checked(name, outside)

    def _checked(self, name: str, outside: object) -> Entry:
        if not isinstance(name, str) or not re.fullmatch(r"[a-z][a-z0-9_-]*", name):
            remedy = 'Use lower-case letters, digits, "-" and "_".'
            raise OptionError(f"{name!r} cannot name a {self.kind}.", remedy, field="name")
        if name in self.built_in or re.fullmatch(_RESERVED, name):
            raise OptionError(f'The name "{name}" is taken.', "Choose another.", field="name")
        return self._adapt(outside)

    def find(self, name: str) -> Entry:
        """The entry that a user has named."""
        if name not in self:
            raise unknown(self.kind, name, self)
        return self[name]

    def __getitem__(self, name: str) -> Entry:
        return self._entries[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


def function_of(outside: object, name: str) -> Callable[..., Any]:
    """An outside module's or object's function `name`, or else the function that it is."""
    function = getattr(outside, name, outside)
    if not callable(function):
        raise OptionError(f"{outside!r:.100} is no function.", "Give one.", field=name)
    return function


def summary(outside: object) -> str:
    """The first line of its docstring."""
    return (getdoc(outside) or "From another package.").partition("\n")[0]
