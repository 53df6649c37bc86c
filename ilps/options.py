"""How an option is declared, and how a function comes to take it.

The library's keywords, the command line's flags and the service's schemas all derive from these
declarations, and their values are checked here alone.
"""

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import field, fields
from functools import cache, wraps
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, get_args, get_origin

from ilps.errors import OptionError

Result = TypeVar("Result")

FRONT_ENDS = ("library", "command", "service")


def option(
    default: Any,
    help: str,
    *,
    least: float | None = None,
    most: float | None = None,
    only: Collection[str] = FRONT_ENDS,
) -> Any:
    """Declare an option: its default, help text, bounds, and the front ends that offer it."""
    metadata = {"help": help, "least": least, "most": most, "only": only}
    return field(default=default, metadata=metadata)


class Option(NamedTuple):
    """A declared option. `kinds` are the types that it takes, the command line's first."""

    name: str
    annotation: Any
    kinds: list[Any]
    default: Any
    help: str
    least: float | None
    most: float | None
    only: Collection[str]

    def check(self, value: Any) -> None:
        if not any(self._fits(value, kind) for kind in self.kinds):
            wanted = _WANTED[self.kinds[0]].format(self.least, self.most)
            wanted = "a list of numbers" if self._of_numbers else wanted
            wanted += f" to {self.most}" if self.kinds[0] is int and self.most else ""
            raise OptionError(f"{self.name} is {value!r:.60}.", f"Give {wanted}.", field=self.name)

    @property
    def _of_numbers(self) -> bool:
        return Sequence[float] in get_args(self.annotation)

    def _fits(self, value: Any, kind: Any) -> bool:
        if kind is bool:
            return not isinstance(value, Iterable)  # "false" would count as true
        if kind in (int, float):
            whole = isinstance(value, Real) and (kind is float or value % 1 == 0)
            return whole and self.least <= value and (self.most is None or value <= self.most)
        if kind is Mapping and isinstance(value, Mapping):
            return all(isinstance(item, str) for pair in value.items() for item in pair)
        if kind is Sequence and isinstance(value, Collection) and not isinstance(value, str):
            item = (str, Real) if self._of_numbers else str
            return len(value) >= (self.least or 0) and all(isinstance(v, item) for v in value)
        return kind is not Sequence and isinstance(value, kind)


_WANTED = {
    str: "a string",
    bool: "true or false",
    int: "a whole number from {} up",
    float: "a number from {} to {}",
    Sequence: "a list of one or more names",
    Path: "a text or a list of its lines",
    Mapping: "a mapping of strings to strings",
}


@cache
def declared(options: type) -> list[Option]:
    """The options of a dataclass."""
    return [
        Option(
            each.name,
            each.type,
            [get_origin(kind) or kind for kind in get_args(each.type) or [each.type]],
            each.default,
            **each.metadata,
        )
        for each in fields(options)
    ]


def offered(options: type, front_end: str) -> list[Option]:
    """The options that a front end offers. A class may go `WITHOUT` some that it inherits."""
    without = getattr(options, "WITHOUT", ())
    return [o for o in declared(options) if front_end in o.only and o.name not in without]


def takes(
    options: type,
    front_end: str = "library",
    annotate: Callable[[Option], Any] = lambda each: each.annotation,
    convert: Callable[[Option, Any], Any] = lambda each, value: value,
) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
    """Replace a function's parameter `options` with a keyword for each option."""
    listed = offered(options, front_end)

    def decorate(function: Callable[..., Result]) -> Callable[..., Result]:
        @wraps(function)
        def call(*arguments: Any, **keywords: Any) -> Result:
            named = {o.name: convert(o, keywords.pop(o.name)) for o in listed if o.name in keywords}
            return function(*arguments, options=options(**named), **keywords)

        signature, kind = inspect.signature(function), inspect.Parameter.KEYWORD_ONLY
        taken = [each for each in signature.parameters.values() if each.name != "options"]
        taken += [
            inspect.Parameter(o.name, kind, default=o.default, annotation=annotate(o))
            for o in listed
        ]
        vars(call)["__signature__"] = signature.replace(parameters=taken)
        return call

    return decorate
