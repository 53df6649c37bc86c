"""Names that no other text or sentence of a project has."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count


def unique_names(names: Sequence[str], is_taken: Callable[[str], bool]) -> Iterator[str]:
    """The names, with a number after any that is taken or recurs: `story-2`."""
    wanted, given = set(names), set()
    numbers: dict[str, Iterator[int]] = {}
    for name in names:
        if name in given or is_taken(name):
            others = (f"{name}-{number}" for number in numbers.setdefault(name, count(2)))
            name = next(n for n in others if not (n in wanted or n in given or is_taken(n)))
        given.add(name)
        yield name
