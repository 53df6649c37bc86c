"""Shapes of the requests and answers about the sentences of projects."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any, Literal

from fastapi import Path
from pydantic import AfterValidator, BaseModel, Field, StringConstraints, create_model
from typing_extensions import TypedDict

from ilps.corpus.columns import COLUMNS, Column, predicted
from ilps.projects.editing import WordEdit
from ilps.projects.violations import Violation

Status = Literal["draft", "checked"]
Cell = StrEnum("Cell", [column.member for column in predicted()])  # type: ignore[misc]

LARGEST = 2**31
Number = Annotated[
    int, Path(le=LARGEST, description="From 1.", openapi_examples={"first": {"value": 1}})
]
_Trimmed = Annotated[str, StringConstraints(strip_whitespace=True, max_length=10_000)]


class _Word(TypedDict):
    id: int
    form: str
    guessed: Annotated[list[Cell], Field(description="The cells that a later draft may change.")]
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

    def as_edit(self) -> WordEdit:
        sent = {
            c.name: getattr(self, c.member)
            for c in predicted()
            if c.member in self.model_fields_set
        }
        cells = {name: None if cell is None else str(cell) for name, cell in sent.items()}
        return WordEdit(self.form, cells, None if self.own is None else {*map(str.upper, self.own)})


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
    number: int
    sent_id: str
    status: Status
    etag: Annotated[str, Field(description="For If-Match. Edits change it, and new drafts do not.")]
    text: str
    translation: str | None
    confidence: Annotated[float, Field(description="The expected share of right heads.")]
    words: list[ProjectWord]
    tokens: list[MultiwordToken]
    breaches: list[Violation]


class EditedSentence(SentenceAnswer):
    edit: Annotated[int, Field(description="The edit's id in the history, by which to undo it.")]


class SentencePage(TypedDict):
    total: Annotated[int, Field(description="All the project's sentences of the status asked for.")]
    sentences: list[SentenceAnswer]


class EditRecord(BaseModel):
    id: int
    time: str
    action: Literal["edit", "check", "split", "merge", "import", "undo"]
    number: int = Field(description="The sentence's number at the time.")
    old: str = Field(description="As CoNLL-U.")
    new: str


class History(BaseModel):
    edits: list[EditRecord] = Field(description="The latest first.")


class SentenceChange(BaseModel):
    """Needs `words`, `status` or both."""

    words: list[WordChange] | None = Field(
        None, min_length=1, description="All of them. Other forms split, merge or respell words."
    )
    status: Status | None = None
    at: int | None = Field(
        None, ge=1, description="The word that is split or first merged, if forms leave it open."
    )
    multiword: bool = Field(False, description="Keep a word that is split as one written token.")


class SentenceSplit(BaseModel):
    word: int = Field(le=LARGEST, description="The word that starts the second.")
