"""Shapes of the requests and answers about projects."""

from typing import Annotated, Literal

from fastapi import Path
from pydantic import BaseModel, Field, StringConstraints, field_validator

from ilps.corpus.inventory import BLANK, TAGS
from ilps.projects.editing import WordEdit
from ilps.projects.sentence import TREE_CELLS
from ilps.projects.violations import Violation

Status = Literal["draft", "checked"]
Cell = Literal["upos", "head", "deprel"]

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


class ProjectWord(BaseModel):
    id: int
    form: str
    upos: str
    head: int = Field(description="0 for the root.")
    deprel: str
    guessed: list[Cell] = Field(description="The cells that a later draft may change.")
    confidence: float = Field(description="The probability that the head is right.")
    gloss: str | None
    lemma: str | None
    feats: str | None


class MultiwordToken(BaseModel):
    first: int
    last: int
    form: str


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


class WordChange(BaseModel):
    """A cell that is left out stays. One that is null is guessed. Other members are ignored."""

    form: _Trimmed
    upos: str | None = Field(None, examples=["NOUN"])
    head: int | None = Field(None, ge=0, description="0 for the root.")
    deprel: _Trimmed | None = Field(None, examples=["nmod:poss"])
    own: list[Cell] | None = Field(
        None,
        description="The cells that no draft may change. Default: those that were set before, "
        "and those that differ from the stored ones.",
    )

    @field_validator("form")
    @classmethod
    def _is_a_form(cls, form: str) -> str:
        if len(form.splitlines()) != 1 or any(c < " " for c in form) or "  " in form:
            raise ValueError("give a word, with no tab, line end or run of spaces")
        return form

    @field_validator("upos")
    @classmethod
    def _is_a_tag(cls, tag: str | None) -> str | None:
        if tag is not None and tag not in TAGS:
            raise ValueError(f"give one of {', '.join(TAGS[:-1])}")
        return tag

    @field_validator("deprel")
    @classmethod
    def _is_a_label(cls, label: str | None) -> str | None:
        if label is not None and not (label and label.isprintable() and not {*" |"} & {*label}):
            raise ValueError("give a label such as nsubj or nmod:poss, with no space or |")
        return label

    def as_edit(self) -> WordEdit:
        cells = self.model_dump(include=set(TREE_CELLS), exclude_unset=True)
        texts = {name: BLANK if cell is None else str(cell) for name, cell in cells.items()}
        return WordEdit(self.form, texts, self.own)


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
