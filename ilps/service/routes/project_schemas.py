"""A project's sentences in JSON: as they are answered, and as they are sent."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any, Literal

from fastapi import Path, Query
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, create_model
from typing_extensions import TypedDict

from ilps.corpus import Sentence
from ilps.corpus.cells import gloss_of
from ilps.corpus.columns import COLUMNS, Column, optional, predicted
from ilps.corpus.inventory import BLANK
from ilps.corpus.notes import FLAG, NOTE, is_flagged
from ilps.corpus.translations import names_translation
from ilps.projects.editing.actions import Edit
from ilps.projects.editing.violations import Violation, violations
from ilps.projects.editing.words import WordEdit
from ilps.projects.exchange.merge.conflicts import conflict_ids
from ilps.projects.storage.columns import annotated_columns, without_unwanted_guesses
from ilps.projects.storage.database import Numbered, Project
from ilps.projects.storage.record import ID, Json, Record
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
_Text = Annotated[str, StringConstraints(max_length=10_000)]
_Trimmed = Annotated[_Text, StringConstraints(strip_whitespace=True)]


def _one_line(text: str) -> str:
    if re.search(r"[\0-\x08\x0e-\x1b\x7f\ud800-\udfff]", text):
        raise ValueError("give text with no control character")
    return re.sub(r"\s*[\t-\r\x1c-\x1e\x85\u2028\u2029]\s*", " ", text.strip())


def _translation_key(key: str) -> str:
    if not names_translation(key):
        raise ValueError('name a translation "translation", or by its language, as in "text_en"')
    return key


_Line = Annotated[_Text, AfterValidator(_one_line)]
_TranslationKey = Annotated[_Text, AfterValidator(_translation_key)]


class _Word(TypedDict):
    id: int
    form: str
    guessed: Annotated[list[str], Field(description="The cells that a later draft may change.")]
    guesses: Annotated[dict[str, str], Field(description="Their values, to be sent back.")]
    confidence: Annotated[float, Field(description="The probability that the head is right.")]
    confidences: Annotated[
        dict[str, float], Field(description="The same for a lemma or FEATS that a model guessed.")
    ]
    gloss: str | None


class MultiwordToken(TypedDict):
    first: int
    last: int
    form: str


class _WordChange(BaseModel):
    """A cell that is left out stays. One that is null is guessed, and "_" is no lemma or FEATS."""

    model_config = ConfigDict(extra="forbid")

    form: str
    gloss: _Line | None = Field(None, description="Null removes it.")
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
        gloss = (self.gloss or "") if "gloss" in self.model_fields_set else None
        return WordEdit(self.form, cells, user_set, guesses, gloss)


def _checked(column: Column) -> Any:
    """The type of a cell that is sent. A lemma or FEATS is checked later, if it is new."""
    if column.predicted_as and not column.required:
        return _Text

    def check(cell: object) -> object:
        if not column.accepts(str(cell)):
            raise ValueError(f"give {column.wanted}")
        return cell

    return Annotated[
        _Trimmed if column.json_type is str else column.json_type, AfterValidator(check)
    ]


def _ignored(answer: Any, *but: str) -> dict[str, Any]:
    """The members that an answer has, so that it can be sent back."""
    field = Field(None, description="As an answer has it. It is ignored.")
    return {name: (Any, field) for name in answer.__annotations__ if name not in but}


if TYPE_CHECKING:
    Form = str
    ProjectWord = dict[str, Any]
    WordChange = _WordChange
else:  # each has a member for every column that projects annotate
    Form = _checked(COLUMNS["FORM"])
    _cells = {c.member: c.json_type if c.required else c.json_type | None for c in predicted()}
    ProjectWord = TypedDict("ProjectWord", _Word.__annotations__ | _cells)
    WordChange = create_model(
        "WordChange",
        __base__=_WordChange,
        __doc__=_WordChange.__doc__,
        form=(Form, ...),
        **_ignored(_Word, *_WordChange.model_fields),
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
    translations: Annotated[dict[str, str], Field(description="By key, such as text_en.")]
    note: str | None
    flagged: bool
    unchecked: Annotated[
        list[str], Field(description="The annotated columns that still have guesses after a check.")
    ]
    confidence: Annotated[float, Field(description="The expected share of right heads.")]
    words: list[ProjectWord]
    tokens: list[MultiwordToken]
    breaches: list[Violation]
    conflicts: Annotated[list[int], Field(description="The ids of its open conflicts.")]


class EditedSentence(SentenceAnswer):
    edit: Annotated[int, Field(description="The edit's id in the history, by which to undo it.")]
    warnings: Annotated[list[str], Field(description="What a person should be told of it.")]


class SentencePage(TypedDict):
    total: Annotated[int, Field(description="All the project's sentences of the status asked for.")]
    sentences: list[SentenceAnswer]


class _SentenceChange(BaseModel):
    """What is left out stays. A check vouches for the tree, and the lemmas and FEATS it names."""

    model_config = ConfigDict(extra="forbid")

    words: list[WordChange] | None = Field(
        None, min_length=1, description="All of them. Other forms split, merge or respell words."
    )
    status: Status | None = None
    translation: _Line | None = Field(None, description="The first of them. Null removes it.")
    translations: dict[_TranslationKey, _Line | None] = Field({}, description="Those to change.")
    note: _Line | None = Field(None, description="Null removes it.")
    flagged: bool = False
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
        sent, checked = self.model_fields_set, self.status and self.status == "checked"
        words = None if self.words is None else [word.as_edit() for word in self.words]
        comments = {key: value or "" for key, value in self.translations.items()}
        comments |= {NOTE: self.note or ""} if "note" in sent else {}
        comments |= {FLAG: "yes" * self.flagged} if "flagged" in sent else {}
        translation = (self.translation or "") if "translation" in sent else None
        return Edit(words, checked, self.at, self.multiword, comments, translation)


if TYPE_CHECKING:
    SentenceChange = _SentenceChange
else:
    SentenceChange = create_model(
        "SentenceChange",
        __base__=_SentenceChange,
        __doc__=_SentenceChange.__doc__,
        **_ignored(EditedSentence, *_SentenceChange.model_fields),
    )


class NewWord(BaseModel):
    model_config = ConfigDict(extra="forbid")

    word: int = Field(le=LARGEST, description="The number that it will have.")
    form: Form


class SentenceSplit(BaseModel):
    word: int = Field(le=LARGEST, description="The word that starts the second.")


def etag(record: Record) -> str:
    return f'"{record.id}.{record.version}"'


def described(project: Project, found: Sequence[Numbered]) -> list[SentenceAnswer]:
    options, conflicts = project.options, conflict_ids(project, [record for _, record in found])
    columns = annotated_columns(options)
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
            "translations": record.sentence.translations,
            "note": record.sentence.comment(NOTE) or None,
            "flagged": is_flagged(record.sentence),
            "unchecked": [n.lower() for n in record.guessed if n in columns]
            if record.checked
            else [],
            "confidence": record.confidence,
            "words": _words(record.sentence, options),
            "tokens": [
                {"first": row.span[0], "last": row.span[1], "form": row["FORM"]}
                for row in record.sentence.multiword_tokens
            ],
            "breaches": violations(record.sentence),
            "conflicts": own_conflicts,
        }
        for (number, record), own_conflicts in zip(found, conflicts, strict=True)
    ]


def _words(sentence: Sentence, options: Json) -> list[ProjectWord]:
    """In a column that the project does not annotate, a blank is null unless a person set it."""
    annotated, words = annotated_columns(options), []
    for row in (row for row in without_unwanted_guesses(sentence, options).rows() if row.is_word):
        cells, guesses = {}, {}
        for column in predicted():
            cell, is_guess = row[column.name], row.origins[column.name].is_guess
            is_open = is_guess and cell == BLANK and column.name not in annotated
            cells[column.member] = None if is_open else column.json_type(cell)
            if is_guess and not is_open:
                guesses[column.member] = cell
        words.append(
            {
                "id": int(row["ID"]),
                "form": row["FORM"],
                **cells,
                "guessed": list(guesses),
                "guesses": guesses,
                "confidence": row.origins["HEAD"].confidence,
                "confidences": {
                    column.member: confidence
                    for column in optional()
                    if column.member in guesses
                    and (confidence := row.origins[column.name].confidence) < 1
                },
                "gloss": gloss_of(row["MISC"]) or None,
            }
        )
    return words
