"""The jobs as routes see them, and the supervisor that starts them."""

import asyncio
import logging
import subprocess
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import Annotated

from fastapi import Depends, FastAPI, Request
from fastapi.responses import JSONResponse
from filelock import FileLock, Timeout

from ilps.corpus.warnings import quoted
from ilps.errors import StorageError
from ilps.service.http.problems import Problem, as_problem
from ilps.service.workers.job_store import JobStore, Json, Task
from ilps.service.workers.supervisor import start_child
from ilps.system import home, usable_cores

_IDLE_SECONDS = 1.0
_WATCH_SECONDS = 0.2

log = logging.getLogger(__name__)


class Supervisor:
    """Starts the queued jobs. Every worker has one, and a lock lets one act at a time."""

    def __init__(self, store: JobStore, threads: int) -> None:
        self._store, self._threads = store, threads
        self._woken, self._stopping = threading.Event(), False
        self._thread = threading.Thread(target=self._serve, name="jobs", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        """A job that is running goes back into the queue."""
        self._stopping = True
        self.wake()
        self._thread.join()

    def _serve(self) -> None:
        reported = None
        while not self._stopping:
            try:
                self._drain()
                reported = None
            except (StorageError, OSError) as error:
                if str(error) != reported:
                    log.warning("Jobs cannot run: %s", reported := str(error))
            self._woken.wait(_IDLE_SECONDS)
            self._woken.clear()

    def _drain(self) -> None:
        if not self._store.unfinished():
            return
        # The system frees the lock of a process that dies. So if we hold it and a job is
        # marked as running, that job was cut off.
        with suppress(Timeout), FileLock(self._store.path.with_suffix(".lock"), blocking=False):
            while not self._stopping and (jobs := self._store.unfinished()):
                self._run(jobs[0]["id"])

    def _run(self, id: str) -> None:
        self._store.start(id)
        if not self._store.is_running(id):
            return
        arguments = str(self._store.path), id, str(self._threads)
        with start_child(
            "ilps.service.workers.job_runner", *arguments, stdin=subprocess.DEVNULL
        ) as runner:
            try:
                while runner.poll() is None and not self._stopping and self._store.is_running(id):
                    with suppress(subprocess.TimeoutExpired):
                        runner.communicate(timeout=_WATCH_SECONDS)
            finally:
                runner.kill()
        if self._stopping:
            self._store.put_back(id)


class JobQueue:
    """A worker's way to submit, find and cancel jobs."""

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
        raise as_problem(error, 503) from None


Jobs = Annotated[JobQueue, Depends(_queue)]
