"""/v1/projects: making, listing, exporting, importing and deleting projects."""

from dataclasses import asdict, dataclass
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel

from ilps.corpus import Warnings
from ilps.features import CancelCheck
from ilps.pipeline.graphs import graph_model
from ilps.pipeline.options import CASE_MARKERS, ENHANCED, InputOptions
from ilps.projects.drafting import current_drafter
from ilps.projects.export import export, with_graphs
from ilps.projects.intake import create
from ilps.projects.merging import Merged, merge_file
from ilps.projects.options import ProjectOptions
from ilps.projects.summary import ProjectSummary, summaries, summary
from ilps.service.http.answers import warning_header
from ilps.service.http.bodies import read_body
from ilps.service.http.inputs import read_request
from ilps.service.http.lanes import RUNS_ONCE, in_lane
from ilps.service.http.openapi import TEXT, form_body, json_body, own_body, text_body
from ilps.service.http.problems import Problem, Unreadable, documented, member
from ilps.service.routes.dependencies import ProjectName, Projects
from ilps.service.routes.project_schemas import Status
from ilps.service.routes.trees import Input

router = APIRouter(prefix="/v1/projects", tags=["projects"], responses=documented(503))

_TEXT = "Hundurin svevur í garðinum.\nKettan etur fisk."
_ADDED = (
    "# sent_id = added\n# ilps_status = checked\n"
    "1\tVit\t_\tPRON\t_\t_\t2\tnsubj\t_\t_\n2\tsigla\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n"
)
_NAME = {"name": "name", "in": "query", "required": True, "example": "faroese", **TEXT}
_CREATE = own_body(
    ProjectOptions,
    json_body(ProjectOptions, Input, {"Plain text": {"text": _TEXT, "lang": "fo"}})
    | text_body("Plain text", _TEXT)
    | form_body(),
    _NAME | {"description": "Also the name of the project's profile."},
)
_IMPORT = own_body(None, text_body("A further sentence", _ADDED) | form_body())


class NewProject(ProjectSummary):
    warnings: list[str]


class ProjectList(BaseModel):
    projects: list[ProjectSummary | Unreadable]


@dataclass(frozen=True)
class ImportReport(Merged):
    warnings: list[str]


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
        create(state.pipeline, name, sentences, options.with_known_lang(), warnings, check)
        with store.open(name) as project:
            return {**summary(project), "warnings": warnings.messages(member)}

    return await in_lane(request, work, RUNS_ONCE)


@router.get("")
def list_projects(store: Projects) -> ProjectList:
    """Every project's summary. One that cannot be read has only its name and an error."""
    return ProjectList.model_validate({"projects": summaries(store)})


@router.get("/{name}", responses=documented(404))
def get_project(name: ProjectName, store: Projects) -> ProjectSummary:
    """A project's summary. `learning` is true until the drafts reflect every saved correction."""
    with store.open(name) as project:
        return summary(project)


@router.delete("/{name}", status_code=204, responses=documented(404))
def delete_project(name: ProjectName, store: Projects) -> None:
    """Delete a project, with its history and its profile. This cannot be undone."""
    store.delete(name)


@router.get("/{name}/conllu", response_class=PlainTextResponse, responses=documented(404))
def export_project(
    name: ProjectName,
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


@router.post("/{name}/conllu", responses=documented(404), openapi_extra=_IMPORT)
async def import_corrections(
    name: ProjectName,
    request: Request,
    store: Projects,
    checked: bool = False,
    overwrite: bool = False,
) -> ImportReport:
    """Merge an exported file that was changed in another editor. A new sent_id adds a sentence.

    An edited draft becomes checked, and with `checked` so does a whole tree that has no mark.
    A sentence that the project has also changed stays as it is, unless `overwrite` is true.
    """
    state, body = request.app.state, await read_body(request)
    body.fields = [field for field in body.fields if field[0] not in ("checked", "overwrite")]

    def work(check: CancelCheck) -> ImportReport:
        warnings = Warnings()
        with store.open(name) as project:
            _, sentences = read_request(InputOptions, body, state, warnings, check)
            fill = current_drafter(state.pipeline, project).fill
            merged = merge_file(
                project, sentences, fill, warnings, checked=checked, overwrite=overwrite
            )
        return ImportReport(**asdict(merged), warnings=warnings.messages(member))

    return await in_lane(request, work, RUNS_ONCE)
