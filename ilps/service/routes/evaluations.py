"""/v1/evaluations: scoring methods against uploaded gold trees, as jobs."""

from dataclasses import asdict

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse

from ilps.corpus import Notes, ReadOptions
from ilps.evaluation.experiment import Experiment
from ilps.evaluation.options import Setup
from ilps.evaluation.report import POLICY, as_html
from ilps.pipeline import Check
from ilps.service.allowance import SMALL_BYTES
from ilps.service.bodies import MULTIPART, read_body
from ilps.service.inputs import is_json
from ilps.service.jobs.queue import Jobs, accepted
from ilps.service.jobs.routes import ACCEPTED, DELETED, ONE_JOB
from ilps.service.jobs.schemas import EvaluationList, EvaluationOptions
from ilps.service.jobs.store import File, Task
from ilps.service.openapi import BODY_PROBLEMS, TEXT, _query
from ilps.service.options import read_options
from ilps.service.problems import Problem, documented

router = APIRouter(prefix="/v1/evaluations", tags=["evaluation"])

_KIND = "evaluation"
_HOW = 'Send a gold file as text/plain, or a form with one "file" for each treebank.'
_EXAMPLE = "1\tDogs\t_\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tbark\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n"
_FILES = {"type": "array", "items": {"type": "string", "format": "binary"}}
_CONTENT = {
    MULTIPART: {"schema": {"type": "object", "properties": {"file": _FILES}, "required": ["file"]}},
    "text/plain": {**TEXT, "examples": {"CoNLL-U": {"value": _EXAMPLE}}},
}


@router.post(
    "",
    status_code=202,
    responses={202: ACCEPTED, **documented(*BODY_PROBLEMS)},
    openapi_extra={
        "parameters": _query(EvaluationOptions),
        "requestBody": {"required": True, "content": _CONTENT},
    },
)
async def start_evaluation(request: Request, jobs: Jobs) -> Response:
    """Check gold files, each a treebank, and queue their evaluation."""
    state, body = request.app.state, await read_body(request, ("file", "files"))
    settings, asked = state.settings, read_options(EvaluationOptions, body.fields)
    if not body.files:
        raise Problem(422, f"The request has no gold trees. {_HOW}")
    if is_json(body):
        raise Problem(415, f"An evaluation takes no JSON. {_HOW}")
    encoding = asked.encoding or body.files[0].charset
    setup = Setup(**asked.model_dump(exclude={"name", "encoding"}), encoding=encoding)
    files = [File(upload.name or asked.name, upload.content) for upload in body.files]

    def work(check: Check) -> Response:
        limits = ReadOptions(max_words=settings.max_words, max_bytes=settings.max_request_bytes)
        experiment = Experiment(state.pipeline, setup, limits)
        for name, content in files:
            experiment.add_file(name, content, check)
            if experiment.words > settings.max_job_words:
                raise Problem(
                    413,
                    f"The files hold more than the limit of {settings.max_job_words:,} words. "
                    "Send fewer at a time, or use `ilps evaluate` without --url.",
                )
        experiment.methods(Notes())
        options = {"setup": asdict(setup), "max_words": settings.max_words}
        task = Task(_KIND, [treebank.name for treebank in experiment.treebanks], options, files)
        return accepted(jobs.submit(task), router.prefix, request)

    # Always the slow lane: the quick one must not wait for the disk.
    answer: Response = await state.lanes.run(request, work, SMALL_BYTES + 1)
    return answer


@router.get("", response_model=EvaluationList, responses=documented(503))
def list_evaluations(jobs: Jobs) -> Response:
    """The evaluations, newest first, without their results."""
    return JSONResponse({"evaluations": jobs.store.newest(_KIND)})


@router.get("/{id}", **ONE_JOB)
def get_evaluation(id: str, jobs: Jobs) -> Response:
    """An evaluation's status and progress and, once it is done, its figures."""
    return JSONResponse(jobs.find(id, _KIND))


@router.get("/{id}/report", response_class=HTMLResponse, responses=documented(404, 409, 503))
def get_report(id: str, jobs: Jobs) -> Response:
    """The figures and their charts as one self-contained page."""
    job = jobs.find(id, _KIND)
    if job["status"] != "done":
        raise Problem(
            409, f"The evaluation is {job['status']}. Only one that is done has a report."
        )
    return HTMLResponse(as_html(job["result"]), headers={"Content-Security-Policy": POLICY})


@router.post("/{id}/cancel", **ONE_JOB)
def cancel_evaluation(id: str, jobs: Jobs) -> Response:
    """Stop an evaluation. One that has finished stays as it is."""
    return JSONResponse(jobs.cancel(id, _KIND))


@router.delete("/{id}", **DELETED)
def delete_evaluation(id: str, jobs: Jobs) -> None:
    """Stop an evaluation, and forget it and its result."""
    jobs.store.delete(jobs.find(id, _KIND)["id"])
