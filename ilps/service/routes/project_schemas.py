"""A project's sentences in JSON: as they are answered, and as they are sent."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any, Literal

from fastapi import Path, Query
from pydantic import AfterValidator, BaseModel, Field, StringConstraints, create_model
from typing_extensions import TypedDict

from ilps.corpus import Sentence
from ilps.corpus.cells import gloss_of
from ilps.corpus.columns import COLUMNS, Column, predicted
from ilps.corpus.inventory import BLANK
from ilps.projects.database import Numbered, Project
from ilps.projects.drafting import with_guessed_feats
from ilps.projects.editing import Edit, WordEdit
from ilps.projects.exchange.merge.conflicts import conflict_ids
from ilps.projects.record import ID, Record
from ilps.projects.violations import Violation, violations
from ilps.service.http.openapi import named_examples

Status = Literal["draft", "checked"]
Cell = StrEnum("Cell", [column.member for column in predicted()])  # type: ignore[misc]

LARGEST = 2**31
Number = Annotated[
    int, Path(le=LARGEST, description="From 1.", openapi_examples={"first": {"value": 1}})
]


def sentence_key(example: str) -> Any:
    described = "The sentence's number, from 1, or its id."
    examples = named_examples({"A number": example})
    return Path(pattern=rf"^(\d{{1,10}}|{ID})$", description=described, openapi_examples=examples)


Key = Annotated[str, sentence_key("1")]
Limit = Annotated[int, Query(ge=1, le=1000)]
Count = Annotated[int, Query(ge=0, le=LARGEST)]
_Trimmed = Annotated[str, StringConstraints(strip_whitespace=True, max_length=10_000)]


class _Word(TypedDict):
    id: int
    form: str
    guessed: Annotated[list[str], Field(description="The cells that a later draft may change.")]
    guesses: Annotated[dict[str, str], Field(description="Their values, to be sent back.")]
    confidence: Annotated[float, Field(description="The probability that the head is right.")]
    gloss: str | None
    lemma: str | None
    feats: str | None


class MultiwordToken(TypedDict):
    first: int
    last: int
    form: str


class _WordChange(BaseModel):
    """A cell that is left out stays. One that is null is guessed. Other members are ignored."""

    form: str
    own: list[Cell] | None = Field(
        None,
        description="The cells that no draft may change. Default: those that were set before, "
        "and those that differ from the stored ones.",
    )

    guesses: dict[Cell, str] = Field(
        {}, description="As the answer had them. A cell that still has this value stays a guess."
    )

    def as_edit(self) -> WordEdit:
        sent = {
            c.name: getattr(self, c.member)
            for c in predicted()
            if c.member in self.model_fields_set
        }
        cells = {name: None if cell is None else str(cell) for name, cell in sent.items()}
        user_set = None if self.own is None else {*map(str.upper, self.own)}
        guesses = {name.upper(): cell for name, cell in self.guesses.items()}
        return WordEdit(self.form, cells, user_set, guesses)


def _checked(column: Column) -> Any:
    """The type of a cell that is sent."""

    def check(cell: object) -> object:
        if not column.accepts(str(cell)):
            raise ValueError(f"give {column.wanted}")
        return cell

    return Annotated[
        _Trimmed if column.json_type is str else column.json_type, AfterValidator(check)
    ]


if TYPE_CHECKING:
    ProjectWord = dict[str, Any]
    WordChange = _WordChange
else:  # each has a member for every column that projects annotate
    _cells = {column.member: column.json_type for column in predicted()}
    ProjectWord = TypedDict("ProjectWord", _Word.__annotations__ | _cells)
    WordChange = create_model(
        "WordChange",
        __base__=_WordChange,
        __doc__=_WordChange.__doc__,
        form=(_checked(COLUMNS["FORM"]), ...),
        **{c.member: (_checked(c) | None, Field(None, description=c.wanted)) for c in predicted()},
    )


class SentenceAnswer(TypedDict):
    id: Annotated[
        str, Field(description="It never changes, and can stand for the number in paths.")
    ]
    number: int
    sent_id: str
    text_name: Annotated[str, Field(description="The text that it belongs to.")]
    status: Status
    etag: Annotated[str, Field(description="For If-Match. Edits change it, and new drafts do not.")]
    text: str
    text_orig: Annotated[str | None, Field(description="The file's, if the words spell another.")]
    translation: str | None
    confidence: Annotated[float, Field(description="The expected share of right heads.")]
    words: list[ProjectWord]
    tokens: list[MultiwordToken]
    breaches: list[Violation]
    conflicts: Annotated[list[int], Field(description="The ids of its open conflicts.")]


class EditedSentence(SentenceAnswer):
    edit: Annotated[int, Field(description="The edit's id in the history, by which to undo it.")]


class SentencePage(TypedDict):
    total: Annotated[int, Field(description="All the project's sentences of the status asked for.")]
    sentences: list[SentenceAnswer]


class SentenceChange(BaseModel):
    """Needs `words`, `status` or both."""

    words: list[WordChange] | None = Field(
        None, min_length=1, description="All of them. Other forms split, merge or respell words."
    )
    status: Status | None = None
    id: Any = Field(None, description="As an answer has it: the sentence, whatever its number.")
    etag: str | None = Field(None, max_length=100, description="As If-Match.")
    at: int | None = Field(
        None, ge=1, description="The word that is split or first merged, if forms leave it open."
    )
    multiword: bool = Field(False, description="Keep a word that is split as one written token.")

    @property
    def sentence_id(self) -> str | None:
        """Any other `id` is the client's own business."""
        return self.id if isinstance(self.id, str) and re.fullmatch(ID, self.id) else None

    def as_edit(self) -> Edit:
        words = None if self.words is None else [word.as_edit() for word in self.words]
        return Edit(words, self.status and self.status == "checked", self.at, self.multiword)


class SentenceSplit(BaseModel):
    word: int = Field(le=LARGEST, description="The word that starts the second.")


def etag(record: Record) -> str:
    return f'"{record.id}.{record.version}"'


def described(project: Project, found: Sequence[Numbered]) -> list[SentenceAnswer]:
    options, conflicts = project.options, conflict_ids(project, [record for _, record in found])
    return [
        {
            "id": record.id,
            "number": number,
            "sent_id": record.sent_id,
            "text_name": record.text,
            "status": "checked" if record.checked else "draft",
            "etag": etag(record),
            "text": record.sentence.text,
            "text_orig": record.sentence.comment("text_orig"),
            "translation": record.sentence.translation,
            "confidence": record.confidence,
            "words": _words(record.sentence, with_guessed_feats(record.sentence, options).feats),
            "tokens": [
                {"first": row.span[0], "last": row.span[1], "form": row["FORM"]}
                for row in record.sentence.multiword_tokens
            ],
            "breaches": violations(record.sentence),
            "conflicts": own_conflicts,
        }
        for (number, record), own_conflicts in zip(found, conflicts, strict=True)
    ]


def _words(sentence: Sentence, feats: Sequence[str]) -> list[ProjectWord]:
    words = []
    for row, cell in zip((row for row in sentence.rows() if row.is_word), feats, strict=True):
        guesses = {name.lower(): row[name] for name, o in row.origins.items() if o.is_guess}
        words.append(
            {
                "id": int(row["ID"]),
                "form": row["FORM"],
                "lemma": None if row["LEMMA"] == BLANK else row["LEMMA"],
                "feats": None if cell == BLANK else cell,
                **{column.member: column.json_type(row[column.name]) for column in predicted()},
                "guessed": [*guesses, *["feats"] * (cell != row["FEATS"])],
                "guesses": guesses,
                "confidence": row.origins["HEAD"].confidence,
                "gloss": gloss_of(row["MISC"]) or None,
            }
        )
    return words
