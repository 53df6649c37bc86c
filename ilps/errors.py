"""Faults that a user can mend. Every front end shows them without a traceback."""

from collections.abc import Callable, Iterable
from string import Template

# How a front end names its control for an option.
Control = Callable[[str], str]
# What a remedy may name beside options, as the command line has it.
_COMMANDS = {
    "adapt": "`ilps adapt`",
    "adapt_word_list": "a word list: `ilps adapt --word-list FILE --name NAME`",
}


def flag(option: str) -> str:
    """The command line's name for an option."""
    return _COMMANDS.get(option) or f"--{option.replace('_', '-')}"


def keyword(option: str) -> str:
    """The library's name for an option."""
    return _COMMANDS.get(option) or f"{option} ({flag(option)} on the command line)"


class IlpsError(Exception):
    """A `cause` and its `remedy`, in which `$name` stands for the control of an option.

    `field` is the option or member at fault: by default, the first that the remedy names.
    """

    place = ""

    def __init__(self, cause: str, remedy: str = "", *, field: str | None = None) -> None:
        self.cause, self.remedy = cause, remedy
        options = (name for name in Template(remedy).get_identifiers() if name not in _COMMANDS)
        self.field = field or next(options, None)
        super().__init__(self.explain())

    def advice(self, control: Control = keyword) -> str:
        """The remedy, with a front end's own names for its options."""
        remedy = Template(self.remedy)
        return remedy.safe_substitute({name: control(name) for name in remedy.get_identifiers()})

    def explain(self, control: Control = keyword) -> str:
        """Where, what, and how to mend it."""
        message = f"{self.cause} {self.advice(control)}".rstrip()
        return f"{self.place}: {message}" if self.place else message


class InputError(IlpsError):
    """A fault in the sentences. `source` names their file or item, and `line` counts from 1."""

    def __init__(
        self,
        cause: str,
        remedy: str = "",
        *,
        field: str | None = None,
        source: str | None = None,
        line: int | None = None,
    ) -> None:
        self.source, self.line = source, line
        self.place = ", ".join(filter(None, [source, f"line {line}" if line else None]))
        super().__init__(cause, remedy, field=field)

    def at(self, source: str | None, line: int | None = None) -> "InputError":
        """The same fault, once more is known of its place."""
        line = line or self.line
        return type(self)(self.cause, self.remedy, field=self.field, source=source, line=line)


class LimitError(InputError):
    """Input that is larger than a settable limit allows."""


class OptionError(IlpsError):
    """An option that is unknown, missing or at odds with another."""


class ConflictError(IlpsError):
    """A change that would overwrite someone's work."""


class StorageError(IlpsError):
    """A bundle, profile or job store that is damaged or cannot be used."""


def unknown(kind: str, name: str, choices: Iterable[str], field: str | None = None) -> OptionError:
    """Refuse `name`, with the nearest choices and, where they are few, all of them."""
    from difflib import get_close_matches

    known = {choice.casefold(): choice for choice in choices}
    few, remedy = len(known) <= 80, ""
    if nearest := get_close_matches(name.casefold()[:100], known, cutoff=0.6 if few else 0.0):
        remedy += f"Nearest: {', '.join(known[match] for match in nearest)}. "
    if known and few:
        remedy += f"Choose from: {', '.join(known.values())}."
    return OptionError(f'Unknown {kind} "{name[:100]}".', remedy.strip(), field=field or kind)
