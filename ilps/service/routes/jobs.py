"""/v1/jobs: a job of any kind. Including this router starts the supervisor."""

from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from ilps.service.http.problems import documented
from ilps.service.routes.job_schemas import Job
from ilps.service.workers.job_queue import Jobs, lifespan

router = APIRouter(prefix="/v1/jobs", tags=["jobs"], lifespan=lifespan)

ACCEPTED: dict[str, Any] = {
    "model": Job,
    "description": "The job is queued.",
    "headers": {"Location": {"schema": {"type": "string"}, "description": "Where to watch it."}},
}


def add_job_routes(router: APIRouter, kind: str | None = None) -> None:
    """For jobs of one kind, or of any."""
    noun, responses = kind or "job", documented(404, 503)

    @router.get("/{id}", name=f"get_{noun}", response_model=Job, responses=responses)
    def get(id: str, jobs: Jobs) -> Response:
        """Its status and progress and, once it is done, its result."""
        return JSONResponse(jobs.find(id, kind))

    @router.post("/{id}/cancel", name=f"cancel_{noun}", response_model=Job, responses=responses)
    def cancel(id: str, jobs: Jobs) -> Response:
        """Stop it. One that has finished stays as it is."""
        jobs.store.cancel(jobs.find(id, kind)["id"])
        return JSONResponse(jobs.find(id, kind))

    @router.delete("/{id}", name=f"delete_{noun}", status_code=204, responses=responses)
    def delete(id: str, jobs: Jobs) -> None:
        """Stop it and forget it. A profile that it has made stays."""
        jobs.store.delete(jobs.find(id, kind)["id"])


add_job_routes(router)
