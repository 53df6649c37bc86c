"""/v1/projects: making, listing, renaming, deleting and restoring projects."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Body, Query, Request, Response
from pydantic import BaseModel

from ilps.corpus import Warnings
from ilps.features import CancelCheck
from ilps.projects.exchange.adding import create
from ilps.projects.options import ProjectOptions
from ilps.projects.storage.texts import text_name
from ilps.projects.store import DeletedProject
from ilps.projects.summary import ProjectSummary, summaries, summary
from ilps.service.http.bodies import read_body
from ilps.service.http.inputs import read_request
from ilps.service.http.lanes import RUNS_ONCE, in_lane
from ilps.service.http.openapi import (
    TEXT,
    form_body,
    json_body,
    named_examples,
    own_body,
    text_body,
)
from ilps.service.http.problems import Problem, Unreadable, documented, member
from ilps.service.routes.dependencies import ProjectName, Projects
from ilps.service.routes.trees import Input, Reading

router = APIRouter(prefix="/v1/projects", tags=["projects"], responses=documented(503))
# /docs lists these after all that needs the project, so that its examples work in turn.
deleting = APIRouter(prefix=router.prefix, tags=["deleting projects"], responses=documented(503))

_TEXT = "Hundurin svevur í garðinum.\nKettan etur fisk."
_NAME = {"name": "name", "in": "query", "required": True, "example": "faroese", **TEXT}
_CREATE = own_body(
    ProjectOptions,
    json_body(ProjectOptions, Input, {"Plain text": {"text": _TEXT, "lang": "fo"}})
    | text_body("Plain text", _TEXT)
    | form_body(),
    _NAME | {"description": "Also the name of the project's profile."},
)


class NewProject(ProjectSummary):
    warnings: list[str]
    reading: Reading | None


class ProjectList(BaseModel):
    projects: list[ProjectSummary | DeletedProject | Unreadable]


class NewName(BaseModel):
    to: str


_NewName = Annotated[NewName, Body(openapi_examples=named_examples({"Its own": {"to": "faroese"}}))]


@router.post("", status_code=201, responses=documented(409), openapi_extra=_CREATE)
async def create_project(request: Request, response: Response, store: Projects) -> NewProject:
    """Make a project of any body that /v1/parse takes, with a draft tree for each sentence."""
    state, body = request.app.state, await read_body(request)
    name = dict(body.fields).get("name")
    if not name:
        raise Problem(422, "The project has no name.", "Add ?name=NAME.", field="name")
    body.fields = [field for field in body.fields if field[0] != "name"]
    root = request.scope.get("root_path", "")
    response.headers["Location"] = f"{root}{router.prefix}/{quote(name)}"

    def work(check: CancelCheck) -> NewProject:
        warnings = Warnings()
        options, sentences = read_request(ProjectOptions, body, state, warnings, check)
        options, title = (
            options.with_known_lang(),
            text_name(None if body.is_json else body.file.name),
        )
        create(state.pipeline, name, sentences, options, warnings, check, title=title)
        with store.open(name) as project:
            messages = warnings.messages(member)
            return {**summary(project), "warnings": messages, "reading": Reading.of(warnings)}

    return await in_lane(request, work, RUNS_ONCE)


@router.get("")
def list_projects(
    store: Projects,
    deleted: Annotated[bool, Query(description="List those that can be restored instead.")] = False,
) -> ProjectList:
    """Every project's summary. One that cannot be read has only its name and an error."""
    return ProjectList.model_validate(
        {"projects": store.deleted() if deleted else summaries(store)}
    )


@router.get("/{name}", responses=documented(404))
def get_project(name: ProjectName, store: Projects) -> ProjectSummary:
    """A project's summary. `learning` is true until the drafts reflect every saved correction."""
    with store.open(name) as project:
        return summary(project)


@deleting.delete("/{name}", status_code=204, responses=documented(404))
def delete_project(name: ProjectName, store: Projects) -> None:
    """Delete a project, with its history and its profile. It can be restored for 30 days."""
    store.delete(name)


@deleting.post("/{name}/restore", responses=documented(404, 409))
def restore_project(
    name: ProjectName,
    store: Projects,
    to: Annotated[str | None, Query(description="Another name, if its own is taken.")] = None,
) -> ProjectSummary:
    """Bring back the project of this name that was deleted last."""
    store.restore(name, to)
    return get_project(to or name, store)


@router.post("/{name}/rename", responses=documented(404, 409))
def rename_project(name: ProjectName, body: _NewName, store: Projects) -> ProjectSummary:
    """Give a project, and so its profile, another name."""
    store.rename(name, body.to)
    return get_project(body.to, store)


@deleting.post("/{name}/erase", status_code=204, responses=documented(404))
def erase_project(name: str, store: Projects) -> None:
    """Erase the deleted projects of this name, for good.

    Nothing brings them back, so no name is filled in as an example.
    """
    store.erase(name)
