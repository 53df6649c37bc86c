"""A sentence as columns, one entry for each syntactic word."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(slots=True)
class Sentence:
    """Blank cells are `_`. `heads` and `deprels` hold what the input had, unchecked."""

    forms: Sequence[str]
    tags: Sequence[str]
    feats: Sequence[str]
    heads: Sequence[str]
    deprels: Sequence[str]

    def __len__(self) -> int:
        return len(self.tags)
