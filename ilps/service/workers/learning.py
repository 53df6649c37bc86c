"""Sending the projects that have something to learn to processes of their own.

So a save never waits for learning, and a worker never holds its memory, or torch's.
"""

import asyncio
import json
import logging
import subprocess
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Annotated

from fastapi import Depends, FastAPI, Request
from filelock import FileLock, Timeout

from ilps.errors import IlpsError, StorageError
from ilps.projects import retraining
from ilps.projects.database import Project
from ilps.projects.store import ProjectStore
from ilps.service.http.problems import as_problem
from ilps.service.workers.supervisor import start_child

_IDLE_SECONDS = 1.0
_WATCH_SECONDS = 0.2  # for what other workers and the command line have saved
_RETRY_SECONDS = 10
# How long a process waits for more work, since starting one takes seconds.
_LINGER_SECONDS = {"quick": 600, "tuning": 120}
_TITLES = {"quick": "Learning", "tuning": "Tuning"}

log = logging.getLogger(__name__)


class Supervisor:
    """Of one stage of learning. Every worker has one, and a lock lets one act at a time."""

    def __init__(self, store: ProjectStore, stage: str, bundle: str) -> None:
        self._store, self._stage, self._bundle = store, stage, bundle
        self._woken, self._stopping = threading.Event(), False
        self._learner: subprocess.Popen[bytes] | None = None
        self._retries: dict[str, float] = {}
        self._thread = threading.Thread(target=self._serve, name=stage, daemon=True)
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        self._stopping = True
        self.wake()
        while self._thread.is_alive():
            if learner := self._learner:
                learner.kill()
            self._thread.join(_WATCH_SECONDS)

    def _serve(self) -> None:
        while not self._stopping:
            try:
                if self._due():
                    lock = FileLock(self._store.folder / f".{self._stage}.lock", blocking=False)
                    with suppress(Timeout), lock:
                        self._teach()
            except OSError as error:
                log.warning("Projects cannot learn: %s", error)
                self._rest(_RETRY_SECONDS)
            self._rest(_IDLE_SECONDS)

    def _rest(self, seconds: float) -> None:
        if not self._stopping:
            self._woken.wait(seconds)
            self._woken.clear()

    def _due(self) -> list[str]:
        due = []
        for name in self._store.names():
            # A project that cannot be read says so when it is asked for.
            with suppress(IlpsError), self._store.open(name) as project:
                if self._is_due(project) and time.monotonic() > self._retries.get(name, 0):
                    due.append(name)
        return due

    def _is_due(self, project: Project) -> bool:
        if self._stage == "quick":
            return retraining.needs_learning(project)
        # Quick learning goes first, so that a run of checks is tuned on once.
        state = project.state
        return state["profiled"] == state["lesson"] and retraining.needs_tuning(project)

    def _teach(self) -> None:
        module = "ilps.service.workers.learner"
        with start_child(module, self._stage, self._bundle, stdin=subprocess.PIPE) as learner:
            self._learner, busy = learner, time.monotonic()
            while not self._stopping and learner.poll() is None:
                for name in (due := self._due()):
                    self._record(name, _ask(learner, name))
                    busy = time.monotonic()
                if time.monotonic() - busy > _LINGER_SECONDS[self._stage]:
                    break
                if not due:
                    self._rest(_WATCH_SECONDS)

    def _record(self, name: str, fault: str | None) -> None:
        if self._stopping:
            return
        with suppress(IlpsError), self._store.open(name) as project:
            # It may have been deleted, and made anew.
            fault = fault if self._is_due(project) else None
            if fault:
                log.warning("A project cannot learn: %s", fault)
                self._retries[name] = time.monotonic() + _RETRY_SECONDS
                if self._stage == "tuning":
                    retraining.give_up_tuning(project)
            # Why tuning failed stays in view when quick learning goes on.
            prefix, old = f"{_TITLES[self._stage]} failed. ", project.state["error"] or ""
            if fault or old.startswith(prefix):
                project.update(error=fault and prefix + fault)


def _ask(learner: subprocess.Popen[bytes], name: str) -> str | None:
    assert learner.stdin and learner.stdout
    with suppress(OSError):  # it has ended
        learner.stdin.write(f"{json.dumps(name)}\n".encode())
    if answer := learner.stdout.readline().strip():
        return json.loads(answer)  # type: ignore[no-any-return]
    learner.wait()
    return "It was cut off, by a crash or for lack of memory."


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    pipeline = app.state.pipeline
    store = app.state.projects = ProjectStore(pipeline.profiles)
    bundle = str(pipeline.bundle.folder.absolute())
    supervisors = {stage: Supervisor(store, stage, bundle) for stage in _LINGER_SECONDS}
    app.state.wake_learner = supervisors["quick"].wake
    try:
        yield
    finally:
        for supervisor in supervisors.values():
            await asyncio.to_thread(supervisor.stop)


async def _store(request: Request) -> AsyncIterator[ProjectStore]:
    try:
        yield request.app.state.projects
    except StorageError as error:
        raise as_problem(error, 503) from None
    if request.method != "GET":
        request.app.state.wake_learner()


Projects = Annotated[ProjectStore, Depends(_store)]
