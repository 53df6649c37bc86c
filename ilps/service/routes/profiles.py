"""/v1/profiles: what was learnt about a user's language."""

from contextlib import suppress
from itertools import takewhile
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from ilps.errors import StorageError
from ilps.models.languages import language_code
from ilps.parsers.decoding import partial_heads
from ilps.pipeline import Check
from ilps.profiles.store import ProfileStore, UnknownProfileError
from ilps.service.allowance import SMALL_BYTES
from ilps.service.bodies import MULTIPART
from ilps.service.jobs import routes as job_routes
from ilps.service.jobs.profile_request import read_task, receive
from ilps.service.jobs.queue import JobQueue, Jobs, accepted
from ilps.service.jobs.schemas import ProfileList, ProfileOptions, ProfileRequest, ProfileSummary
from ilps.service.jobs.tasks import make_profile
from ilps.service.openapi import BODY_PROBLEMS, TEXT, _query
from ilps.service.problems import Problem, documented

router = APIRouter(prefix="/v1/profiles", tags=["profiles"])

_TAGGED = "Hundurin/NOUN svevur/VERB í/ADP garðinum/NOUN ./PUNCT"
_EXAMPLE = {"sentences": [_TAGGED], "word_list": {"kettan": ["NOUN"]}, "lang": "fo"}
_FILE = {"type": "string", "format": "binary"}
_CONTENT = {
    "application/json": {
        "schema": ProfileRequest.model_json_schema(),
        "examples": {"Tagged words and a word list": {"value": _EXAMPLE}},
    },
    "text/plain": {**TEXT, "examples": {"Tagged words": {"value": _TAGGED}}},
    MULTIPART: {"schema": {"type": "object", "properties": {"file": _FILE, "word_list": _FILE}}},
}


@router.get("", response_model=ProfileList)
def list_profiles(request: Request) -> Response:
    """Every profile's summary. A damaged one has only its name and an error."""
    store: ProfileStore = request.app.state.pipeline.profiles
    found: list[dict[str, Any]] = []
    for name in store.names():
        try:
            with suppress(UnknownProfileError):  # deleted meanwhile
                found.append(store.get(name).summary())
        except StorageError as error:
            found.append({"name": name, "error": str(error)})
    return JSONResponse({"profiles": found})


@router.put(
    "/{name}",
    responses={
        200: {"model": ProfileSummary, "description": "The profile is replaced."},
        201: {"model": ProfileSummary, "description": "The profile is made."},
        202: job_routes.ACCEPTED,
        **documented(404, *BODY_PROBLEMS),
    },
    openapi_extra={
        "parameters": _query(ProfileOptions),
        "requestBody": {"required": True, "content": _CONTENT},
    },
)
async def put_profile(name: str, request: Request, jobs: Jobs) -> Response:
    """Learn from tagged sentences, corrected trees, a word list, or a mix of them.

    With trees it is a job, and any old profile of this name serves until that is done.
    """
    state = request.app.state
    pipeline = state.pipeline
    pipeline.profiles.path(name)
    received = await receive(request)

    def work(check: Check) -> Response:
        from ilps.adaptation import check_can_tune

        task, sentences = read_task(name, received, pipeline, state.settings, check)
        options = task.options["adapt"]
        if options["lang"]:
            language_code(options["lang"])
        if max((max(partial_heads(sentence)) for sentence in sentences), default=-1) >= 0:
            if options["tune"]:
                check_can_tune(pipeline)
            job = jobs.submit(task)
            _cancel_jobs(jobs, name, before=job["id"])
            return accepted(job, job_routes.router.prefix, request)
        status = 200 if name in pipeline.profiles.names() else 201
        summary = make_profile(task, pipeline)
        _cancel_jobs(jobs, name)
        return JSONResponse(summary, status)

    answer: Response = await state.lanes.run(request, work, SMALL_BYTES + 1)
    return answer


@router.get("/{name}", response_model=ProfileSummary, responses=documented(404, 409, 422))
def get_profile(name: str, request: Request) -> Response:
    """A profile's summary. A damaged one is a conflict, which PUT or DELETE clears."""
    try:
        return JSONResponse(request.app.state.pipeline.profiles.get(name).summary())
    except StorageError as error:
        raise Problem(409, str(error)) from None


@router.delete("/{name}", status_code=204, responses=documented(404, 422, 503))
def delete_profile(name: str, request: Request, jobs: Jobs) -> None:
    """Delete a profile, and cancel any job that is making it."""
    pending = _cancel_jobs(jobs, name)
    try:
        request.app.state.pipeline.profiles.delete(name)
    except UnknownProfileError:
        if not pending:
            raise


def _cancel_jobs(jobs: JobQueue, name: str, before: str | None = None) -> bool:
    """The latest request for a name wins, so an earlier job must not finish after it."""
    earlier = []
    with suppress(StorageError):  # a store that cannot be used runs no job
        unfinished = takewhile(lambda job: job["id"] != before, jobs.store.unfinished())
        earlier = [job for job in unfinished if (job["kind"], job["names"]) == ("profile", [name])]
        for job in earlier:
            jobs.store.cancel(job["id"])
    return bool(earlier)
