"""What the pipeline gives back."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from ilps.corpus import Notes, Sentence, to_tokenlist, write

if TYPE_CHECKING:
    from conllu import TokenList

DOUBTFUL = 0.5
_FIGURE = r"[01]\.\d\d"
_OWN_REMARK = rf"(^|\|)Confidence=(?!{_FIGURE}($|\|))"


class Vote(NamedTuple):
    parser: str
    weight: float


class Score(NamedTuple):
    parser: str
    score: float


@dataclass(slots=True)
class Tree:
    """A parsed sentence. One that was skipped has no words, and a `sentence.problem`."""

    sentence: Sentence
    tags: Sequence[str]
    heads: Sequence[int] = ()
    deprels: Sequence[str] = ()
    parsers: Sequence[Vote] = ()
    confidences: Sequence[float] = ()
    votes: Mapping[str, Sequence[int]] | None = None  # each parser's own heads

    @property
    def forms(self) -> Sequence[str]:
        return self.sentence.forms

    @property
    def confidence(self) -> float | None:
        """The expected share of right heads."""
        return sum(self.confidences) / len(self.confidences) if self.confidences else None

    def to_conllu(
        self, *, confidence: bool = False, highlight: bool = False, notes: Notes | None = None
    ) -> str:
        """`confidence` goes to MISC and a comment; `highlight` marks doubtful arcs."""
        extras = self._extras(confidence, highlight, notes)
        return write(self.sentence, self.heads, self.deprels, notes=notes, **extras)

    def to_tokenlist(self, *, confidence: bool = False, highlight: bool = False) -> "TokenList":
        extras = self._extras(confidence, highlight)
        return to_tokenlist(self.sentence, self.heads, self.deprels, **extras)

    def _extras(
        self, confidence: bool, highlight: bool, notes: Notes | None = None
    ) -> dict[str, Any]:
        extras: dict[str, Any] = {}
        if self.tags is not self.sentence.tags:
            extras["tags"] = self.tags
        if confidence:
            # An earlier run's figures are replaced, and a user's own remarks are not.
            taken = [bool(re.search(_OWN_REMARK, cell)) for cell in self.sentence.column("MISC")]
            extras["misc"] = [
                "" if own else f"Confidence={chance:.2f}"
                for own, chance in zip(taken, self.confidences, strict=False)
            ]
            if re.fullmatch(_FIGURE, self.sentence.comment("confidence") or "0.00"):
                extras["comments"] = [f"confidence = {self.confidence or 0:.2f}"]
            if notes and (any(taken) or "comments" not in extras):
                notes.count("Kept your own notes of confidence", "sentence", self.sentence.line)
        if highlight:
            words = [str(i) for i, chance in enumerate(self.confidences, 1) if chance < DOUBTFUL]
            # A mark from an earlier run is emptied, so that it points at no corrected arc.
            if words or self.sentence.comment("highlight deprels"):
                extras.setdefault("comments", []).append(f"highlight deprels = {' '.join(words)}")
        return extras


@dataclass
class ParseResult:
    """Iterates over its trees."""

    method: str
    sentences: list[Tree]
    notes: Notes = field(repr=False)

    def __iter__(self) -> Iterator[Tree]:
        return iter(self.sentences)

    def __len__(self) -> int:
        return len(self.sentences)

    def __getitem__(self, index: int) -> Tree:
        return self.sentences[index]

    @property
    def warnings(self) -> list[str]:
        return self.notes.messages()

    @property
    def predicted_uas(self) -> float | None:
        """The expected share of right heads in the whole input, from 0 to 1."""
        words = sum(len(tree.confidences) for tree in self)
        return sum(sum(tree.confidences) for tree in self) / words if words else None

    def to_conllu(self, *, confidence: bool = False, highlight: bool = False) -> str:
        return "".join(
            tree.to_conllu(confidence=confidence, highlight=highlight, notes=self.notes)
            for tree in self
        )

    def to_tokenlists(self, *, confidence: bool = False) -> "list[TokenList]":
        return [tree.to_tokenlist(confidence=confidence) for tree in self]


@dataclass
class RankResult:
    """Best first. Only `ilps` ranks by sentence: with the others, each has the input's ranking."""

    ranker: str
    ranking: list[Score]
    sentences: list[list[Score]]
    warnings: list[str]

    def to_json(self) -> dict[str, Any]:
        def listed(ranking: list[Score]) -> list[dict[str, Any]]:
            return [{"parser": parser, "score": round(score, 4)} for parser, score in ranking]

        return {
            "ranker": self.ranker,
            "warnings": self.warnings,
            "ranking": listed(self.ranking),
            "sentences": [{"ranking": listed(ranking)} for ranking in self.sentences],
        }
