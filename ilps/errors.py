"""Faults that a user can mend. Every front end shows them as they are, without a traceback."""

from collections.abc import Iterable


class IlpsError(Exception):
    """The message says where, what and how to mend it."""


class InputError(IlpsError):
    """A fault in the sentences. `line` counts from 1."""

    def __init__(self, cause: str, *, source: str | None = None, line: int | None = None) -> None:
        place = ", ".join(filter(None, [source, f"line {line}" if line else None]))
        super().__init__(f"{place}: {cause}" if place else cause)
        self.cause = cause
        self.source = source
        self.line = line


class LimitError(InputError):
    """Input that is larger than a settable limit allows."""


class OptionError(IlpsError):
    """An option that is unknown, missing or at odds with another."""


class StorageError(IlpsError):
    """A bundle, profile or job store that is damaged or cannot be used."""


def unknown(kind: str, name: str, choices: Iterable[str]) -> OptionError:
    """Refuse `name`, with the nearest choices and, where they are few, all of them."""
    from difflib import get_close_matches

    known = {choice.casefold(): choice for choice in choices}
    key = name.casefold()[:100]
    few = len(known) <= 80
    nearest = get_close_matches(key, known, cutoff=0.6 if few else 0.0)
    message = f'Unknown {kind} "{name[:100]}".'
    if nearest:
        message += f" Nearest: {', '.join(known[match] for match in nearest)}."
    if known and few:
        message += f" Choose from: {', '.join(known.values())}."
    return OptionError(message)
