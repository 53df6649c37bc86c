"""The jobs as routes see them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Annotated

from fastapi import Depends, FastAPI, Request
from fastapi.responses import JSONResponse

from ilps.corpus.notes import quoted
from ilps.errors import StorageError
from ilps.home import home, usable_cores
from ilps.service.jobs.store import JobStore, Json, Task
from ilps.service.jobs.supervisor import Supervisor
from ilps.service.problems import Problem


class JobQueue:
    def __init__(self, app: FastAPI) -> None:
        self._settings = app.state.settings
        self._bundle = str(app.state.pipeline.bundle.folder.absolute())
        self.store = JobStore(home().absolute() / "jobs.sqlite")
        self.supervisor = Supervisor(self.store, self._settings.job_threads or usable_cores())

    def submit(self, task: Task) -> Json:
        task = replace(task, options={**task.options, "bundle": self._bundle})
        most = self._settings.max_jobs
        job = self.store.add(task, max_open=most, max_kept=self._settings.kept_jobs)
        if job is None:
            detail = f"The queue is full: it takes {most} unfinished jobs. Try again later."
            raise Problem(503, detail, headers={"Retry-After": "5"})
        self.supervisor.wake()
        return job

    def find(self, id: str, kind: str | None = None) -> Json:
        job = self.store.get(id)
        if job is None or kind not in (None, job["kind"]):
            detail = f"There is no {kind or 'job'} {quoted(id)}. It may have been deleted."
            raise Problem(404, detail)
        return job

    def cancel(self, id: str, kind: str | None = None) -> Json:
        self.store.cancel(self.find(id, kind)["id"])
        return self.find(id, kind)


def accepted(job: Json, route: str, request: Request) -> JSONResponse:
    location = f"{request.scope.get('root_path', '')}{route}/{job['id']}"
    return JSONResponse(job, 202, {"Location": location})


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    jobs = app.state.jobs = JobQueue(app)
    jobs.supervisor.start()
    try:
        yield
    finally:
        await asyncio.to_thread(jobs.supervisor.stop)


async def _queue(request: Request) -> AsyncIterator[JobQueue]:
    try:
        yield request.app.state.jobs
    except StorageError as error:
        # An ILPS_HOME that cannot be used takes out these routes, and the rest goes on.
        raise Problem(503, str(error)) from None


Jobs = Annotated[JobQueue, Depends(_queue)]
