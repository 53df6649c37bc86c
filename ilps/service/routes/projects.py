"""/v1/projects: making, listing, exporting, importing and deleting projects."""

from dataclasses import asdict, replace
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse

from ilps.corpus import Warnings
from ilps.features import CancelCheck
from ilps.pipeline.graphs import graph_model
from ilps.pipeline.options import CASE_MARKERS, ENHANCED, InputOptions
from ilps.projects.drafting import current_drafter
from ilps.projects.export import export, with_graphs
from ilps.projects.intake import create
from ilps.projects.merging import merge_file
from ilps.projects.options import ProjectOptions
from ilps.projects.summary import summaries, summary
from ilps.service.http.bodies import read_body
from ilps.service.http.inputs import read_request
from ilps.service.http.lanes import in_lane
from ilps.service.http.problems import Problem, documented, member
from ilps.service.http.spool import warning_header
from ilps.service.routes.dependencies import Projects
from ilps.service.routes.project_examples import CREATE, IMPORT
from ilps.service.routes.project_schemas import Name, ProjectList, ProjectSummary, Status
from ilps.service.settings import MEGABYTE

router = APIRouter(prefix="/v1/projects", tags=["projects"], responses=documented(503))

# A size that leads to the lane with no time limit, in which work is never started twice.
_LONG = MEGABYTE + 1


@router.post("", status_code=201, **CREATE)
async def create_project(request: Request, store: Projects) -> Response:
    """Make a project of any body that /v1/parse takes, with a draft tree for each sentence."""
    state, body = request.app.state, await read_body(request)
    name = dict(body.fields).get("name")
    if not name:
        raise Problem(422, "The project has no name.", "Add ?name=NAME.", field="name")
    body.fields = [field for field in body.fields if field[0] != "name"]

    def work(check: CancelCheck) -> Response:
        warnings = Warnings()
        options, sentences = read_request(ProjectOptions, body, state, warnings, check)
        create(state.pipeline, name, sentences, options.with_known_lang(), warnings, check)
        with store.open(name) as project:
            made = summary(project) | {"warnings": warnings.messages(member)}
        location = f"{request.scope.get('root_path', '')}{router.prefix}/{quote(name)}"
        return JSONResponse(made, 201, {"Location": location})

    return await in_lane(request, work, _LONG)


@router.get("", response_model=ProjectList)
def list_projects(store: Projects) -> Response:
    """Every project's summary. One that cannot be read has only its name and an error."""
    return JSONResponse({"projects": summaries(store)})


@router.get("/{name}", response_model=ProjectSummary, responses=documented(404))
def get_project(name: Name, store: Projects) -> Response:
    """A project's summary. `learning` is true until the drafts reflect every saved correction."""
    with store.open(name) as project:
        return JSONResponse(summary(project))


@router.delete("/{name}", status_code=204, responses=documented(404))
def delete_project(name: Name, store: Projects) -> None:
    """Delete a project, with its history and its profile. This cannot be undone."""
    store.delete(name)


@router.get("/{name}/conllu", response_class=PlainTextResponse, responses=documented(404))
def export_project(
    name: Name,
    request: Request,
    store: Projects,
    status: Status | None = None,
    enhanced: Annotated[bool, Query(description=ENHANCED)] = False,
    case_markers: Annotated[bool, Query(description=CASE_MARKERS)] = False,
) -> Response:
    """All sentences in their order, or those of one status. A comment marks each one's."""
    with store.open(name) as project:
        blocks, warnings = export(project, status), Warnings()
    if enhanced or case_markers:
        model = graph_model(request.app.state.pipeline.bundle)
        blocks = with_graphs(blocks, model, warnings, case_markers=case_markers)
    return PlainTextResponse("".join(blocks), headers=warning_header(warnings))


@router.post("/{name}/conllu", **IMPORT)
async def import_corrections(
    name: Name, request: Request, store: Projects, checked: bool = False, overwrite: bool = False
) -> Response:
    """Merge an exported file that was changed in another editor. A new sent_id adds a sentence.

    An edited draft becomes checked, and with `checked` so does a whole tree that has no mark.
    A sentence that the project has also changed stays as it is, unless `overwrite` is true.
    """
    state, body = request.app.state, await read_body(request)
    fields = [field for field in body.fields if field[0] not in ("checked", "overwrite")]
    body = replace(body, fields=fields)

    def work(check: CancelCheck) -> Response:
        warnings = Warnings()
        with store.open(name) as project:
            _, sentences = read_request(InputOptions, body, state, warnings, check)
            fill = current_drafter(state.pipeline, project).fill
            merged = merge_file(
                project, sentences, fill, warnings, checked=checked, overwrite=overwrite
            )
        return JSONResponse(asdict(merged) | {"warnings": warnings.messages(member)})

    return await in_lane(request, work, _LONG)
