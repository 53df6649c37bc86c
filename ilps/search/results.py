"""What searching and rewriting give to the library and the command line."""

from dataclasses import dataclass, field
from typing import Any

from ilps.corpus import Sentence
from ilps.corpus.conllu.writer import to_conllu
from ilps.search.grouping import Group


@dataclass(slots=True)
class Match:
    """A match of a pattern. `number` is its sentence's place in the input, from 1.

    `nodes` has the number of each node's word, with 0 for the anchor.
    """

    sentence: Sentence = field(repr=False)
    number: int
    nodes: dict[str, int]
    group: str | None = None

    @property
    def label(self) -> str:
        """Its sentence's name, or else that one's number."""
        return self.sentence.sent_id or str(self.number)

    def in_context(self) -> str:
        """The sentence's words, with the matched ones as in `[X dog]`."""
        forms = list(self.sentence.forms)
        for name, word in self.nodes.items():
            if word:
                forms[word - 1] = f"[{name} {forms[word - 1]}]"
        return " ".join(forms)

    def to_json(self) -> dict[str, Any]:
        members = {
            "number": self.number,
            "sent_id": self.sentence.sent_id,
            "line": self.sentence.line,
            "nodes": self.nodes,
            "context": self.in_context(),
        }
        return members if self.group is None else members | {"group": self.group}


@dataclass
class SearchResult:
    """There are `total` matches, in so many `sentences`. `matches` has those within the limit."""

    total: int = 0
    sentences: int = 0
    matches: list[Match] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        return {
            "total": self.total,
            "sentences": self.sentences,
            "groups": [group._asdict() for group in self.groups],
            "matches": [match.to_json() for match in self.matches],
            "warnings": self.warnings,
        }


@dataclass
class RewriteResult:
    """Of `total` matches, some were `skipped`, each for a reason. So many sentences `changed`."""

    sentences: list[Sentence] = field(default_factory=list)
    total: int = 0
    changed: int = 0
    skipped: list[tuple[Match, str]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def to_conllu(self) -> str:
        return "".join(map(to_conllu, self.sentences))
