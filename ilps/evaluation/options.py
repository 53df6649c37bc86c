"""What an evaluation compares, and how it counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ilps.errors import unknown

BREAKDOWNS = ("relation", "length")


@dataclass(frozen=True)
class Setup:
    """Plain values, so that it travels as a query and is stored as JSON."""

    methods: str | Sequence[str] = "auto"
    lang: str | None = None
    top_k: int | None = None
    threshold: float | None = None
    profile: str | None = None
    rules: bool | None = None
    punct: bool = True
    feats: bool = True
    by: str | Sequence[str] = ()
    tag_map: Mapping[str, str] | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        for name in names(self.by):
            if name not in BREAKDOWNS:
                raise unknown("breakdown", name, BREAKDOWNS)


def names(listed: str | Sequence[str]) -> list[str]:
    """From "A,B" or a list."""
    text = listed if isinstance(listed, str) else ",".join(listed)
    return text.replace(",", " ").lower().split()
