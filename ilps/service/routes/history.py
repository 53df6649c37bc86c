"""/v1/projects/{name}/history and /conflicts: undoing changes, and choosing between rival ones."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Path, Query
from pydantic import Field
from typing_extensions import TypedDict

from ilps.corpus.conllu.writer import to_conllu
from ilps.projects.editing.completing import Fill, completed
from ilps.projects.exchange.merge import conflicts
from ilps.projects.history.listing import HistoryEntry, entries
from ilps.projects.history.undoing import last_action, undo
from ilps.projects.storage.database import Numbered, Project
from ilps.service.http.openapi import named_examples
from ilps.service.http.problems import documented
from ilps.service.routes.dependencies import ProjectCall
from ilps.service.routes.project_schemas import (
    Count,
    EditedSentence,
    Limit,
    Number,
    SentenceAnswer,
    described,
)
from ilps.service.routes.sentences import EDITS, edited

router = APIRouter(prefix="/v1/projects/{name}", tags=["projects"], responses=documented(404, 503))


_EditId = Annotated[
    str,
    Path(
        pattern="^([0-9]{1,10}|latest)$",
        description='Its id in the history, or "latest" for the latest that stands.',
        openapi_examples=named_examples({"The latest": "latest"}),
    ),
]
_REQUEST_KEY = (
    "Only the changeset whose request had this value in its header Ilps-Request-Key. It tells "
    "whether a request whose answer was lost is stored. No value is stored twice: that is a 409."
)


class History(TypedDict):
    edits: Annotated[list[HistoryEntry], Field(description="The latest first.")]


class Version(TypedDict):
    sentences: list[SentenceAnswer]
    conllu: str


class ConflictAnswer(TypedDict):
    """`ours` is what the project has, and `theirs` what it will have if you choose the other's.

    `source` is where that came from. `ours` has no sentences if the project has removed them.
    """

    id: int
    time: str
    source: str
    ours: Version
    theirs: Version


class ConflictPage(TypedDict):
    total: int
    conflicts: list[ConflictAnswer]


class Choice(TypedDict):
    choice: Literal["ours", "theirs"]


@router.get("/conflicts")
def list_conflicts(
    call: ProjectCall,
    offset: Count = 0,
    limit: Limit = 20,
    sentence: Annotated[str | None, Query(description="Only those of this sentence's id.")] = None,
) -> ConflictPage:
    """The open conflicts, oldest first, each with its two versions."""
    with call.open() as project, project.transaction():
        if sentence:
            (ids,) = conflicts.conflict_ids(project, [project.get(sentence).record])
        else:
            ids = project.open_conflicts()
        found = [
            conflicts.stored_conflicts(project, "id = ?", id)[0] for id in ids[offset:][:limit]
        ]
        answers = [_described(project, conflict, call.filler(project)) for conflict in found]
        return {"total": len(ids), "conflicts": answers}


@router.post("/conflicts/{conflict}", responses=EDITS)
def resolve_conflict(
    call: ProjectCall,
    conflict: Number,
    body: Annotated[Choice, Body(openapi_examples=named_examples({"Ours": {"choice": "ours"}}))],
) -> EditedSentence:
    """Choose one version. This can be undone."""
    with call.editing() as project:
        edit = conflicts.resolve(project, conflict, body["choice"], call.filler(project))
        return edited(call, project, edit)


@router.get("/history")
def get_history(
    call: ProjectCall,
    offset: Count = 0,
    limit: Limit = 100,
    request_key: Annotated[str | None, Query(description=_REQUEST_KEY)] = None,
) -> History:
    """Every changeset: a save, split, merge, import, new text, removal, choice or undoing."""
    with call.open() as project, project.transaction():
        return {"edits": entries(project, offset, limit, request_key)}


@router.post("/history/{edit}/undo", responses=EDITS)
def undo_edit(call: ProjectCall, edit: _EditId) -> EditedSentence:
    """Take back a changeset whose cells have not changed since. To redo it, undo the undoing."""
    with call.editing() as project:
        id = last_action(project) if edit == "latest" else int(edit)
        return edited(call, project, undo(project, id))


def _described(project: Project, conflict: conflicts.Conflict, fill: Fill) -> ConflictAnswer:
    ours, records = conflicts.choices(project, conflict)
    records = completed(list(records or conflict.theirs), [record for _, record in ours], fill)
    first = ours[0].number if ours else project.count() + 1
    theirs = [Numbered(*each) for each in enumerate(records, first)]

    def version(found: list[Numbered]) -> Version:
        conllu = "".join(to_conllu(record.sentence) for _, record in found)
        return {"sentences": described(project, found), "conllu": conllu}

    return {
        "id": conflict.id,
        "time": conflict.time,
        "source": conflict.source,
        "ours": version(ours),
        "theirs": version(theirs),
    }
