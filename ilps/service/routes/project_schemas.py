"""Shapes of the requests and answers about projects."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any, Literal

from fastapi import Path
from pydantic import (
    AfterValidator,
    BaseModel,
    Field,
    StringConstraints,
    create_model,
)

from ilps.corpus.columns import COLUMNS, Column, predicted
from ilps.projects.editing import WordEdit
from ilps.projects.violations import Violation

Status = Literal["draft", "checked"]
Cell = StrEnum("Cell", [column.member for column in predicted()])  # type: ignore[misc]

EXAMPLE_NAME = "faroese"
LARGEST = 2**31
Name = Annotated[str, Path(openapi_examples={"name": {"value": EXAMPLE_NAME}})]
Number = Annotated[
    int, Path(le=LARGEST, description="From 1.", openapi_examples={"first": {"value": 1}})
]
_Trimmed = Annotated[str, StringConstraints(strip_whitespace=True, max_length=10_000)]


class RecentCheck(BaseModel):
    number: int
    words: int
    edits: int = Field(description="The tags, heads and labels that were changed.")


class ProjectSummary(BaseModel):
    name: str
    format: int
    created: str
    lang: str | None
    columns: list[Cell] = Field(description="The members of a word that the project annotates.")
    sentences: int
    checked: int
    learning: bool = Field(description="True until the drafts reflect every saved correction.")
    stage: Literal["quick", "tuning"] | None = Field(
        description="While `learning`. In `tuning`, the drafts already reflect quick learning."
    )
    tuned: bool = Field(description="Whether a parser that was tuned with torch takes part.")
    learning_error: str | None = Field(description="Why learning last failed, if it did.")
    recent: list[RecentCheck] = Field(description="The latest checked sentences, oldest first.")


class NewProject(ProjectSummary):
    warnings: list[str]


class UnreadableProject(BaseModel):
    name: str
    error: str


class ProjectList(BaseModel):
    projects: list[ProjectSummary | UnreadableProject]


class ImportReport(BaseModel):
    changed: int
    added: int
    unchanged: int
    conflicts: list[str] = Field(description="The sent_id of each that both sides have changed.")
    warnings: list[str]


class _Word(BaseModel):
    id: int
    form: str
    guessed: list[Cell] = Field(description="The cells that a later draft may change.")
    confidence: float = Field(description="The probability that the head is right.")
    gloss: str | None
    lemma: str | None
    feats: str | None


class MultiwordToken(BaseModel):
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
    ProjectWord = _Word
    WordChange = _WordChange
else:  # each has a member for every column that projects annotate
    ProjectWord = create_model(
        "ProjectWord", __base__=_Word, **{c.member: (c.json_type, ...) for c in predicted()}
    )
    WordChange = create_model(
        "WordChange",
        __base__=_WordChange,
        __doc__=_WordChange.__doc__,
        form=(_checked(COLUMNS["FORM"]), ...),
        **{c.member: (_checked(c) | None, Field(None, description=c.wanted)) for c in predicted()},
    )


class SentenceAnswer(BaseModel):
    number: int
    sent_id: str
    status: Status
    etag: str = Field(description="For If-Match. An edit changes it, and a new draft does not.")
    text: str
    translation: str | None
    confidence: float = Field(description="The expected share of right heads.")
    words: list[ProjectWord]
    tokens: list[MultiwordToken]
    breaches: list[Violation]


class EditedSentence(SentenceAnswer):
    edit: int = Field(description="The edit's id in the history, by which to undo it.")


class SentencePage(BaseModel):
    total: int = Field(description="How many sentences the project has, of the status asked for.")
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
