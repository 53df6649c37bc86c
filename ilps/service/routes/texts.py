"""/v1/projects/{name}/texts and /conllu: what comes into a project, and what goes out."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from fastapi import APIRouter, Path, Query, Response
from fastapi.responses import PlainTextResponse
from typing_extensions import TypedDict

from ilps.corpus import Warnings
from ilps.features import CancelCheck
from ilps.pipeline.graphs import graph_model
from ilps.pipeline.options import CASE_MARKERS, ENHANCED
from ilps.projects.editing.actions import remove
from ilps.projects.exchange.adding import add_texts
from ilps.projects.exchange.export import export, with_graphs
from ilps.projects.exchange.importing import import_file
from ilps.projects.exchange.merge.reconciling import ImportReport
from ilps.projects.learning.drafting import own_profile
from ilps.projects.options import ImportOptions, TextOptions
from ilps.projects.storage.texts import Text, sentences_of_text, text_name, texts
from ilps.service.http.answers import warning_header
from ilps.service.http.bodies import Body, read_body
from ilps.service.http.inputs import read_request
from ilps.service.http.lanes import RUNS_ONCE, in_lane
from ilps.service.http.openapi import form_body, json_body, own_body, text_body
from ilps.service.http.problems import documented, member
from ilps.service.routes.dependencies import ProjectCall
from ilps.service.routes.project_schemas import EditedSentence, Status
from ilps.service.routes.sentences import EDITS, edited
from ilps.service.routes.trees import Input, Reading

router = APIRouter(prefix="/v1/projects/{name}", tags=["projects"], responses=documented(404, 503))

_TEXT = "Báturin siglir."
# Later examples remove the one text, and release the other.
_TREES = (
    "# newdoc id = text\n1\tKom\tkoma\tVERB\t_\t_\t0\troot\t_\t_\n\n"
    "# newdoc id = thanks\n1\tTakk\ttakk\tINTJ\t_\t_\t0\troot\t_\t_\n\n"
)
_CHECKED = {"text": _TREES, "checked": True}
_RIVAL = "Hundurin/PROPN svevur/VERB í/ADP garðinum/NOUN ./PUNCT"
_ADD = own_body(
    TextOptions,
    json_body(TextOptions, Input, {"Checked trees": _CHECKED, "Plain text": {"text": _TEXT}})
    | text_body("Plain text", _TEXT)
    | form_body(),
)
_IMPORT = own_body(ImportOptions, text_body("Another tag for the first word", _RIVAL) | form_body())


class TextList(TypedDict):
    texts: list[Text]


class AddedTexts(TextList):
    """`added` counts their sentences, and `edit` is the changeset."""

    added: int
    edit: int
    warnings: list[str]
    reading: Reading | None


@dataclass
class ImportAnswer(ImportReport):
    warnings: list[str] = field(default_factory=list)
    reading: Reading | None = None


@router.get("/texts")
def list_texts(call: ProjectCall) -> TextList:
    """The project's texts, in their order."""
    with call.open() as project:
        return {"texts": texts(project)}


@router.post("/texts", status_code=201, openapi_extra=_ADD)
async def add_text(call: ProjectCall) -> AddedTexts:
    """Add any input as new texts, read with the project's own tag map and options."""
    body = await read_body(call.request)

    def work(check: CancelCheck) -> AddedTexts:
        warnings, pipeline = Warnings(), call.pipeline
        with call.open() as project:

            def adjust(options: TextOptions) -> TextOptions:
                return replace(
                    options.within(project.options), profile=own_profile(pipeline, project)
                )

            state = call.request.app.state
            options, sentences = read_request(TextOptions, body, state, warnings, check, adjust)
            edit, added = add_texts(
                pipeline, project, sentences, options, warnings, check, title=_title(options, body)
            )
        count = sum(text.sentences for text in added)
        return {
            "texts": added,
            "added": count,
            "edit": edit,
            "warnings": warnings.messages(member),
            "reading": Reading.of(warnings),
        }

    return await in_lane(call.request, work, RUNS_ONCE)


@router.delete("/texts/{text:path}", responses=EDITS)
def remove_text(
    call: ProjectCall, text: Annotated[str, Path(openapi_examples={"added": {"value": "text"}})]
) -> EditedSentence:
    """Remove a text, and give the sentence that takes its place. This can be undone."""
    with call.editing() as project:
        return edited(call, project, remove(project, sentences_of_text(project, text), text))


@router.get("/conllu", response_class=PlainTextResponse)
def export_project(
    call: ProjectCall,
    status: Status | None = None,
    enhanced: Annotated[bool, Query(description=ENHANCED)] = False,
    case_markers: Annotated[bool, Query(description=CASE_MARKERS)] = False,
) -> Response:
    """All sentences in their order, or those of one status. A comment marks each one's."""
    with call.open() as project:
        blocks, warnings = export(project, status), Warnings()
        gloss_map = project.options.get("gloss_map")
    if enhanced or case_markers:
        model = graph_model(call.pipeline.bundle)
        blocks = with_graphs(
            blocks, model, warnings, case_markers=case_markers, gloss_map=gloss_map
        )
    return PlainTextResponse("".join(blocks), headers=warning_header(warnings))


@router.post("/conllu", openapi_extra=_IMPORT)
async def import_corrections(call: ProjectCall) -> ImportAnswer:
    """Merge a file into the project, cell by cell: an export that was changed, or any other input.

    Where both have changed a cell, the project's stays and a conflict is stored.
    """
    body = await read_body(call.request)

    def work(check: CancelCheck) -> ImportAnswer:
        warnings, state = Warnings(), call.request.app.state
        with call.open() as project:
            options, sentences = read_request(
                ImportOptions, body, state, warnings, check, lambda o: o.within(project.options)
            )
            report = import_file(
                call.pipeline, project, sentences, options, warnings, source=_title(options, body)
            )
        return ImportAnswer(
            **vars(report), warnings=warnings.messages(member), reading=Reading.of(warnings)
        )

    return await in_lane(call.request, work, RUNS_ONCE)


def _title(options: TextOptions, body: Body) -> str | None:
    return (options.title or "").strip()[:200] or text_name(body.file.name)
