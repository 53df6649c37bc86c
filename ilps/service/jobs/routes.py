"""/v1/jobs: a job of any kind. Including this router starts the supervisor."""

from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from ilps.service.jobs.queue import Jobs, lifespan
from ilps.service.jobs.schemas import Job
from ilps.service.problems import documented

router = APIRouter(prefix="/v1/jobs", tags=["jobs"], lifespan=lifespan)

ONE_JOB: dict[str, Any] = {"response_model": Job, "responses": documented(404, 503)}
DELETED: dict[str, Any] = {"status_code": 204, "responses": documented(404, 503)}
ACCEPTED: dict[str, Any] = {
    "model": Job,
    "description": "The job is queued.",
    "headers": {"Location": {"schema": {"type": "string"}, "description": "Where to watch it."}},
}


@router.get("/{id}", **ONE_JOB)
def get_job(id: str, jobs: Jobs) -> Response:
    """A job's status and progress and, once it is done, its result."""
    return JSONResponse(jobs.find(id))


@router.post("/{id}/cancel", **ONE_JOB)
def cancel_job(id: str, jobs: Jobs) -> Response:
    """Stop a job. One that has finished stays as it is."""
    return JSONResponse(jobs.cancel(id))


@router.delete("/{id}", **DELETED)
def delete_job(id: str, jobs: Jobs) -> None:
    """Stop a job and forget it. A profile that it has made stays."""
    jobs.store.delete(jobs.find(id)["id"])
