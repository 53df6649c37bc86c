"""/v1/projects/{name}/lexicon: a project's word types, and what a person says of all their uses."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Response
from pydantic import BaseModel, ConfigDict, Field, StringConstraints
from typing_extensions import TypedDict

from ilps.corpus import Warnings
from ilps.features import CancelCheck
from ilps.projects.lexicon.changing import change_entries, checked_entry
from ilps.projects.lexicon.files import AddedEntries, add_entries, as_table, entries_of
from ilps.projects.lexicon.listing import Concordance, Only, Place, WordType, spread
from ilps.projects.lexicon.meanings import Meanings, meanings
from ilps.projects.options import LexiconOptions
from ilps.projects.storage.columns import guessed_columns
from ilps.projects.storage.database import Project
from ilps.projects.storage.entries import MEMBERS, Use
from ilps.reading.tagsets.lists import read_listed_words
from ilps.service.http.answers import unchecked
from ilps.service.http.bodies import read_body
from ilps.service.http.inputs import read_options
from ilps.service.http.lanes import RUNS_ONCE, in_lane
from ilps.service.http.openapi import TEXT, form_body, named_examples, own_body, text_body
from ilps.service.http.problems import documented, member
from ilps.service.routes.dependencies import ProjectCall
from ilps.service.routes.passages import Passage, passage
from ilps.service.routes.project_schemas import Count, Limit

router = APIRouter(prefix="/v1/projects/{name}", tags=["projects"], responses=documented(404, 503))

_TABLE = "text/tab-separated-values"
_ONLY = "Only the words with no entry, with one, or with one that some sentence disagrees with."
_EXAMPLE = {"entries": [{"form": "etur", "upos": "VERB", "lemma": "eta", "feats": "Tense=Pres"}]}
_ADD = own_body(LexiconOptions, text_body("A word list", "kettan NOUN\nvið ADP ADV") | form_body())
_Cell = Annotated[str, StringConstraints(max_length=1_000)]


class WordInContext(Passage):
    word: int


class Disagreement(WordInContext):
    cells: Annotated[dict[str, str], Field(description="Its own, where the entry has others.")]


class CellCount(TypedDict):
    value: str
    count: int


class LexiconEntry(TypedDict):
    """`upos`, `lemma` and `feats` are the entry's, or else the commonest that its uses have."""

    form: str
    gloss: str | None
    count: int
    upos: Annotated[str | list[str] | None, Field(description="A list if it has several.")]
    lemma: str | None
    feats: str | None
    guessed: Annotated[list[str], Field(description="Those of the three that no entry sets.")]
    shared: Annotated[list[str], Field(description="Those set by the entry without a gloss.")]
    cells: Annotated[dict[str, list[CellCount]], Field(description="What its uses have now.")]
    uses: list[WordInContext]
    disagreeing: Annotated[int, Field(description="Uses in which a person has set another value.")]
    disagreements: Annotated[list[Disagreement], Field(description="Some of those.")]


class LexiconPage(TypedDict):
    total: Annotated[int, Field(description="All the word types that were asked for.")]
    words: Annotated[int, Field(description="In the project.")]
    covered: Annotated[int, Field(description="Those of its words that an entry holds for.")]
    disputed: Annotated[int, Field(description="The word types with any disagreement.")]
    entries: list[LexiconEntry]


class EntryChange(BaseModel):
    """A member that is left out stays, and null unsets it. "_" is no lemma, or no features."""

    model_config = ConfigDict(extra="forbid")

    form: _Cell = Field(description="In any letter case.")
    gloss: _Cell | None = Field(None, description="With none, it holds whatever the gloss.")
    upos: _Cell | Annotated[list[_Cell], Field(max_length=20)] | None = None
    lemma: _Cell | None = None
    feats: _Cell | None = None
    # These are ignored, so that an answer can be sent back.
    count: Any = None
    guessed: Any = None
    shared: Any = None
    cells: Any = None
    uses: Any = None
    disagreeing: Any = None
    disagreements: Any = None


class LexiconChange(BaseModel):
    entries: list[EntryChange]


class ChangedLexicon(TypedDict):
    changed: Annotated[int, Field(description="The entries that differ from before.")]
    edit: Annotated[int | None, Field(description="The changeset, if any has changed.")]


@dataclass(frozen=True)
class AddedList(AddedEntries):
    warnings: list[str]


@router.get("/lexicon", response_model=LexiconPage)
def get_lexicon(
    call: ProjectCall,
    only: Annotated[Only | None, Query(description=_ONLY)] = None,
    find: Annotated[str, Query(description="Only those with this in their form or gloss.")] = "",
    offset: Count = 0,
    limit: Limit = 100,
    uses: Annotated[int, Query(ge=0, le=20, description="How many to show of each.")] = 3,
) -> Response:
    """The word types, or pairs of a form and a gloss, commonest first."""
    with call.open() as project, project.transaction():
        concordance = Concordance(project)
        found, types = concordance.listed(only, find), concordance.types.values()
        answer = LexiconPage(
            total=len(found),
            words=sum(each.count for each in types),
            covered=sum(each.count for each in types if each.values),
            disputed=sum(bool(each.disagreeing) for each in types),
            entries=_described(project, concordance, found[offset : offset + limit], uses),
        )
    return unchecked(answer, headers=call.response.headers)


@router.put("/lexicon", responses=documented(400, 409))
def put_lexicon(
    call: ProjectCall,
    change: Annotated[LexiconChange, Body(openapi_examples=named_examples({"A verb": _EXAMPLE}))],
) -> ChangedLexicon:
    """Set just the entries and members that are named, as one changeset.

    An entry with no member left is removed.

    The guessed cells of their uses change at once. Arcs follow when the drafts have been redone.
    """
    entries = [
        checked_entry(
            each.form,
            each.gloss or "",
            each.model_dump(include=set(MEMBERS), exclude_unset=True),
            f"entries[{at}]",
        )
        for at, each in enumerate(change.entries)
    ]
    with call.editing() as project:
        edit, changed = change_entries(project, entries)
    return {"changed": changed, "edit": edit}


@router.post("/lexicon/table", openapi_extra=_ADD)
async def add_word_list(call: ProjectCall) -> AddedList:
    """Add a LIFT file, a word list or an exported table. The entries that are there stay."""
    body = await read_body(call.request)

    def work(check: CancelCheck) -> AddedList:
        options = read_options(LexiconOptions, body.fields, call.request.app.state.settings)
        warnings, source = Warnings(), body.file.name or "the word list"
        with call.open() as project:
            reading = options.within(project.options, body.file.charset)
            listed = read_listed_words(body.file.content, reading, warnings, check)
            entries = entries_of(listed, source, warnings)
            with project.transaction(write=True):
                added = add_entries(project, entries, source, warnings, overwrite=options.overwrite)
        return AddedList(**vars(added), warnings=warnings.messages(member))

    return await in_lane(call.request, work, RUNS_ONCE)


@router.get("/lexicon/table", response_class=Response, responses={200: {"content": {_TABLE: TEXT}}})
def export_lexicon(call: ProjectCall) -> Response:
    """The entries as a table, which a spreadsheet opens and any project can add."""
    with call.open() as project:
        table = as_table(project.lexicon())
    return Response(table, headers=call.response.headers, media_type=_TABLE)


@router.get("/lexicon/labels")
def get_labels(call: ProjectCall) -> Meanings:
    """The text's own labels and gloss abbreviations. The settings change what they mean."""
    with call.open() as project, project.transaction():
        return meanings(project)


def _described(
    project: Project, concordance: Concordance, page: list[WordType], shown: int
) -> list[LexiconEntry]:
    columns, lexicon = guessed_columns(project.options), concordance.lexicon
    members = [each for each, name in MEMBERS.items() if name in columns]
    places = concordance.places(use for each in page for use in each.uses) if shown else {}

    @cache
    def context(number: int) -> Passage:
        record = project.get(number).record
        return passage(number, record.id, record.status, record.sentence)

    def some(uses: list[Use]) -> list[tuple[Use, Place]]:
        found = {place: use for use in uses for place in places.get(use, ())}
        return [(found[place], place) for place in spread(list(found), shown)]

    def described(word: WordType) -> LexiconEntry:
        values, own, forms = word.values, lexicon.own_values(word.key), word.cells("form")
        tags = list(values.get("upos", [tag for tag, _ in word.cells("upos")[:1]]))
        cells = {each: word.cells(each, () if each == "upos" else tags) for each in members}
        first = {each: found[0][0] for each, found in cells.items() if found}
        first |= {each: found[0] for each, found in {**values, **own}.items()}
        return {
            "form": forms[0][0] if forms else lexicon.entries[word.key].form,
            "gloss": word.key[1] or None,
            "count": word.count,
            "upos": tags if len(tags) > 1 else first.get("upos"),
            "lemma": first.get("lemma"),
            "feats": first.get("feats"),
            "guessed": [each for each in members if each not in values],
            "shared": [each for each in values if each not in own],
            "cells": {
                each: [{"value": value, "count": count} for value, count in found[:20]]
                for each, found in {**cells, "form": forms}.items()
            },
            "uses": [{**context(at.number), "word": at.word} for _, at in some(list(word.uses))],
            "disagreeing": sum(map(word.uses.__getitem__, word.disagreeing)),
            "disagreements": [
                {
                    **context(at.number),
                    "word": at.word,
                    "cells": {m: getattr(use, m) for m in use.differences(values, guessed=False)},
                }
                for use, at in some(word.disagreeing)
            ],
        }

    return list(map(described, page))
