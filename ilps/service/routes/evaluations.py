"""/v1/evaluations: scoring methods against uploaded gold trees, as jobs."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Literal, cast

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, StreamingResponse
from msgspec.json import encode

from ilps.corpus import Warnings
from ilps.errors import OptionError
from ilps.evaluation import tidy
from ilps.evaluation.experiment import Experiment
from ilps.evaluation.gold import describe
from ilps.evaluation.report import POLICY, as_html
from ilps.features import CancelCheck
from ilps.merging.outside import SystemOutput
from ilps.options import option
from ilps.pipeline.methods import LEXICAL
from ilps.pipeline.options import EvaluationOptions, names
from ilps.service.http.bodies import check_systems, read_body
from ilps.service.http.encoder import check_encoder_words
from ilps.service.http.inputs import read_options
from ilps.service.http.lanes import USES_DISK, in_lane
from ilps.service.http.openapi import FILES, TEXT, form_body, own_body, text_body
from ilps.service.http.problems import Problem, documented, with_status
from ilps.service.routes.dependencies import Jobs
from ilps.service.routes.jobs import ACCEPTED, accepted, add_job_routes, find_job, submit
from ilps.service.workers.job import File, Job, Json, Task
from ilps.service.workers.job_runner import stored_options

router = APIRouter(prefix="/v1/evaluations", tags=["evaluation"])

_KIND = "evaluation"
# Each sentence has three figures for every parser, and a result is held whole.
_WORDS_PER_TABLED_SENTENCE = 40
_CSV = {200: {"content": {"text/csv": TEXT}}, **documented(404, 409, 503)}
Table = Literal["methods", "sources", "sentences"]
_HOW = 'Send a gold file as text/plain, or a form with one "file" for each treebank.'
_FEWER = "Send fewer at a time, or raise ILPS_MAX_JOB_WORDS."
_EXAMPLE = "1\tDogs\t_\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tbark\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n"
_FORM = form_body(FILES, description="`predictions.NAME` is an outside system's file.")


@dataclass(frozen=True, kw_only=True)
class _UploadOptions(EvaluationOptions):
    name: str = option("input", "The file name of a plain body.")


@dataclass
class EvaluationList:
    evaluations: list[Job]


_START = own_body(_UploadOptions, text_body("CoNLL-U", _EXAMPLE) | _FORM)


@router.post("", status_code=202, responses={202: ACCEPTED}, openapi_extra=_START)
async def start_evaluation(request: Request, jobs: Jobs) -> Response:
    """Check gold files, each a treebank, and any systems' predictions. Queue their evaluation."""
    state, body = request.app.state, await read_body(request, ("file", "files", "predictions"))
    settings, asked = state.settings, read_options(_UploadOptions, body.fields, state.settings)
    if not body.files:
        raise Problem(422, "The request has no gold trees.", _HOW)
    if body.is_json:
        raise Problem(415, "An evaluation takes no JSON.", _HOW)
    files = [File(upload.name or asked.name[:300], upload.content) for upload in body.files]
    outside = [
        (system, SystemOutput(upload.name or system, upload.content, upload.charset))
        for given, upload in body.predictions
        for system in [given or describe(upload.name or "predictions")[0]]
    ]
    check_systems(len(dict(outside)))

    def work(check: CancelCheck) -> Response:
        experiment, charsets = Experiment(state.pipeline, asked), [u.charset for u in body.files]
        for file, charset in zip(files, charsets, strict=True):
            experiment.add_file(*file, charset, check)
            if experiment.words > (most := settings.max_job_words):
                raise Problem(413, f"The files hold more than the limit of {most:,} words.", _FEWER)
        most = settings.max_job_words // _WORDS_PER_TABLED_SENTENCE
        if asked.tables and sum(len(each.sentences) for each in experiment.treebanks) > most:
            raise Problem(413, f"With tables, the limit is {most:,} sentences.", _FEWER)
        experiment.add_uploads(outside, check)
        experiment.methods(Warnings())
        if LEXICAL.name in names(asked.methods):
            check_encoder_words(experiment.words, settings)
        options = stored_options("setup", asked, EvaluationOptions) | {"charsets": charsets}
        options["predictions"] = [[system, output.charset] for system, output in outside]
        stored = [*files, *(File(output.name, output.content) for _, output in outside)]
        task = Task(_KIND, [treebank.name for treebank in experiment.treebanks], options, stored)
        return accepted(submit(task, request), router.prefix, request)

    return await in_lane(request, work, USES_DISK)


@router.get("", responses=documented(503))
def list_evaluations(jobs: Jobs) -> EvaluationList:
    """The evaluations, newest first, without their results."""
    return EvaluationList(jobs.newest(_KIND))


@router.get("/{id}/report", response_class=HTMLResponse, responses=documented(404, 409, 503))
def get_report(id: str, jobs: Jobs) -> Response:
    """The figures and their charts as one self-contained page."""
    return HTMLResponse(as_html(_result(id, jobs)), headers={"Content-Security-Policy": POLICY})


@router.get("/{id}/tables/{name}.csv", response_class=Response, responses=_CSV)
def get_table_as_csv(id: str, name: Table, jobs: Jobs) -> Response:
    """A tidy table. All but `methods` need an evaluation with `tables`."""
    return StreamingResponse(tidy.csv_pieces(_rows(id, name, jobs)), media_type="text/csv")


@router.get("/{id}/tables/{name}", response_model=list[Json], responses=documented(404, 409, 503))
def get_table(id: str, name: Table, jobs: Jobs) -> Response:
    """The same table as a list of records."""
    pieces = enumerate(tidy.in_pieces(_rows(id, name, jobs)))
    items = ((b"," if number else b"[") + encode(piece)[1:-1] for number, piece in pieces)
    return StreamingResponse(chain(items, [b"]"]), media_type="application/json")


def _rows(id: str, name: str, jobs: Jobs) -> Iterator[Json]:
    with with_status(409, OptionError):
        return tidy.rows(_result(id, jobs), name)


def _result(id: str, jobs: Jobs) -> Json:
    if (job := find_job(jobs, id, _KIND)).status != "done":
        remedy = job.error or "Only one that is done has a report and tables."
        raise Problem(409, f"The evaluation is {job.status}.", remedy)
    return cast(Json, job.result)


add_job_routes(router, _KIND)
