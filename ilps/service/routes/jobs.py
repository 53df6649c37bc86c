"""/v1/jobs: a job of any kind."""

from typing import Any

from fastapi import APIRouter, Request, Response

from ilps.corpus.warnings import quoted
from ilps.service.http.answers import unchecked
from ilps.service.http.openapi import TEXT
from ilps.service.http.problems import Problem, documented
from ilps.service.routes.dependencies import Jobs
from ilps.service.workers.job import Job, Task

router = APIRouter(prefix="/v1/jobs", tags=["jobs"])

ACCEPTED: dict[str, Any] = {
    "model": Job,
    "description": "The job is queued.",
    "headers": {"Location": {**TEXT, "description": "Where to watch it."}},
}


def submit(task: Task, request: Request) -> Job:
    state, most = request.app.state, request.app.state.settings.max_jobs
    task.options["bundle"] = str(state.pipeline.bundle.folder.absolute())
    jobs: Jobs = state.job_queue.store
    if not (job := jobs.add(task, max_open=most, max_kept=state.settings.kept_jobs)):
        detail = f"The queue is full: it takes {most} unfinished jobs. Try again later."
        raise Problem(503, detail, headers={"Retry-After": "5"})
    state.job_queue.wake()
    return job


def accepted(job: Job, route: str, request: Request) -> Response:
    location = f"{request.scope.get('root_path', '')}{route}/{job.id}"
    return unchecked(job, 202, {"Location": location})


def find_job(jobs: Jobs, id: str, kind: str | None = None) -> Job:
    job = jobs.get(id)
    if job is None or kind not in (None, job.kind):
        raise Problem(404, f"There is no {kind or 'job'} {quoted(id)}. It may have been deleted.")
    return job


def add_job_routes(router: APIRouter, kind: str | None = None) -> None:
    """For jobs of one kind, or of any."""
    noun, responses = kind or "job", documented(404, 503)

    @router.get("/{id}", name=f"get_{noun}", response_model=Job, responses=responses)
    def get(id: str, jobs: Jobs) -> Response:
        """Its status and progress and, once it is done, its result."""
        return unchecked(find_job(jobs, id, kind))

    @router.post("/{id}/cancel", name=f"cancel_{noun}", response_model=Job, responses=responses)
    def cancel(id: str, jobs: Jobs) -> Response:
        """Stop it. One that has finished stays as it is."""
        jobs.cancel(find_job(jobs, id, kind).id)
        return unchecked(find_job(jobs, id, kind))

    @router.delete("/{id}", name=f"delete_{noun}", status_code=204, responses=responses)
    def delete(id: str, jobs: Jobs) -> None:
        """Stop it and forget it. A profile that it has made stays."""
        jobs.delete(find_job(jobs, id, kind).id)


add_job_routes(router)
