"""How an interlinear input was read, so that its owner can see a wrong choice at once."""

from collections.abc import Iterable
from dataclasses import dataclass, field

_MAX_NAMES = 200


@dataclass
class ReadingSummary:
    """`tiers` has the tiers, markers or columns that gave each role, and `choices` all of them."""

    sentences: int = 0
    words: int = 0
    glossed_words: int = 0
    translated_sentences: int = 0
    tiers: dict[str, list[str]] = field(default_factory=dict)
    choices: list[str] = field(default_factory=list)

    def use(self, role: str, name: str) -> None:
        """The role is one that the option `tiers` knows."""
        _extend(self.tiers.setdefault(role, []), [name])

    def offer(self, names: Iterable[str]) -> None:
        """These can be named in the option `tiers`."""
        _extend(self.choices, names)


def _extend(listed: list[str], names: Iterable[str]) -> None:
    for name in names:
        if name not in listed and len(listed) < _MAX_NAMES:
            listed.append(name)
