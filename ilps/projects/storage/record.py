"""A sentence as a project keeps it: with its status, its identity and its ancestry.

Its JSON has the sentence as `conllu`, and `origins` with a letter for each cell: (g)uessed, from
the (i)nput, (s)et by a person, or (a)ccepted by a check.
"""

import json
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2s
from itertools import accumulate, chain, pairwise, zip_longest
from typing import Any, NamedTuple, Self

import msgspec

from ilps.corpus import Sentence
from ilps.corpus.annotation import has_guesses
from ilps.corpus.cells import ACCEPTED, GIVEN, GUESSED, USER_SET, Origin
from ilps.corpus.columns import optional, predicted, required
from ilps.corpus.conllu.block import from_block
from ilps.corpus.conllu.writer import to_conllu
from ilps.corpus.sentence import OWN_LABELS
from ilps.corpus.trees import tree_faults

Json = dict[str, Any]
# A word of a sentence as it first came in: that sentence's id, and an index.
Place = tuple[str, int]

ID = r"s\d{18}"
ORIGINS = {"g": GUESSED, "i": GIVEN, "s": USER_SET, "a": ACCEPTED}
_LETTERS = {origin.kind: letter for letter, origin in ORIGINS.items()}


def digest(text: str, digits: int) -> str:
    """A hash in decimal digits, which a replacement of letters in an export cannot touch."""
    number = int.from_bytes(blake2s(text.encode(errors="replace"), digest_size=12).digest())
    return f"{number % 10**digits:0{digits}}"


def new_id(seed: str = "") -> str:
    return "s" + digest(seed or secrets.token_hex(), 18)


class Span(NamedTuple):
    """Some words of a sentence as it first came in. Splits and merges cut and join spans."""

    source: str  # that sentence's id
    start: int
    end: int


@dataclass(slots=True)
class Record:
    """A sentence of a project.

    `versions` names this state of it, and then all that it descends from. `edits` counts the cells
    that a person changed, and is -1 where that is unknown.
    """

    sentence: Sentence
    checked: bool = False
    edits: int = 0
    text: str = ""
    id: str = field(default_factory=new_id)
    spans: Sequence[Span] = ()
    versions: Sequence[str] = ()

    def __post_init__(self) -> None:
        self.spans = self.spans or [Span(self.id, 0, len(self.sentence))]

    @property
    def version(self) -> str:
        return self.versions[0]

    @property
    def sent_id(self) -> str:
        return self.sentence.sent_id or ""

    @property
    def status(self) -> str:
        return "checked" if self.checked else "draft"

    @property
    def confidence(self) -> float:
        """The expected share of right heads."""
        origins = self.sentence.origins("HEAD")
        return round(sum(origin.confidence for origin in origins) / len(origins), 4)

    @property
    def guessed(self) -> list[str]:
        """The columns in which it has guesses."""
        return [column.name for column in predicted() if has_guesses(self.sentence, column.name)]

    @property
    def letters(self) -> str:
        """Its text without spaces, which stays the same however its words are divided."""
        return "".join(self.sentence.surface().split())

    @property
    def places(self) -> list[Place]:
        """The places that its spans cover, in order."""
        return places_in(self.spans)

    def after(self, *parents: "Record") -> Self:
        """A copy as a new version, which descends from these parents."""
        ancestors = chain.from_iterable(zip_longest(*(parent.versions for parent in parents)))
        version = digest(secrets.token_hex(), 9)
        return replace(self, versions=[version, *filter(None, dict.fromkeys(ancestors))])

    def pack(self) -> str:
        sentence = self.sentence
        members = {name: getattr(self, name) for name in _PACKED} | {
            "conllu": to_conllu(sentence),
            "origins": {c.name: origin_letters(sentence.origins(c.name)) for c in predicted()},
            "confidences": [origin.confidence for origin in sentence.origins("HEAD")],
            "learnt_confidences": _learnt_confidences(sentence),
        }
        return json.dumps(members, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def unpack(cls, packed: str) -> Self:
        members = json.loads(packed)
        sentence = from_block(members["conllu"])
        sentence.own_labels = OWN_LABELS in sentence.comments
        origins = {
            name: [*map(ORIGINS.__getitem__, each)] for name, each in members["origins"].items()
        }
        known = {"HEAD": members["confidences"], **members.get("learnt_confidences", {})}
        for name, confidences in known.items():
            pairs = zip(origins[name], confidences, strict=True)
            origins[name] = [Origin(origin.kind, confidence) for origin, confidence in pairs]
        sentence.known_origins = origins
        members["spans"] = [Span(*span) for span in members["spans"]]
        return cls(sentence, **{name: members[name] for name in _PACKED})


_PACKED = ("checked", "edits", "text", "id", "spans", "versions")


def unpack_sentence(packed: str) -> Sentence:
    """A packed record's cells alone, without their origins. That is several times as quick."""
    return from_block(_CONLLU.decode(packed).conllu)


class _Conllu(msgspec.Struct):
    conllu: str


_CONLLU = msgspec.json.Decoder(_Conllu)


def is_checkable(sentence: Sentence) -> bool:
    """Whether it is a whole tree, with no guess among its tags, heads and labels."""
    return not (any(has_guesses(sentence, c.name) for c in required()) or tree_faults(sentence))


def _learnt_confidences(sentence: Sentence) -> dict[str, list[float]]:
    """The confidences of lemmas and of FEATS, if a model has guessed any. Otherwise all are 1."""
    columns = {c.name: [o.confidence for o in sentence.origins(c.name)] for c in optional()}
    return {name: confidences for name, confidences in columns.items() if min(confidences) < 1}


def origin_letters(origins: Iterable[Origin]) -> str:
    return "".join(_LETTERS[origin.kind] for origin in origins)


def places(records: Iterable[Record]) -> list[Place]:
    return [place for record in records for place in record.places]


def places_in(spans: Iterable[Span]) -> list[Place]:
    return [(span.source, word) for span in spans for word in range(span.start, span.end)]


def share_spans(old: Sequence[Record], new: Sequence[Record]) -> None:
    """Give the `new` division of some sentences their spans, in proportion to their words."""
    covered, ends = places(old), list(accumulate(len(record.sentence) for record in new))
    for record, bounds in zip(new, pairwise([0, *ends]), strict=True):
        start, end = (bound * len(covered) // ends[-1] for bound in bounds)
        record.spans = spans_of(covered[start : max(end, start + 1)])


def spans_of(covered: Iterable[Place]) -> list[Span]:
    spans: list[Span] = []
    for source, word in covered:
        if spans and (spans[-1].source, spans[-1].end) == (source, word):
            spans[-1] = spans[-1]._replace(end=word + 1)
        else:
            spans.append(Span(source, word, word + 1))
    return spans
