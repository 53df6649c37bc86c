"""The stores that a route can ask for. If ILPS_HOME cannot be used, only such routes fail."""

from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import Depends, Path, Request, Response

from ilps.errors import StorageError
from ilps.library.pipeline import Pipeline
from ilps.projects.editing.completing import Fill
from ilps.projects.learning.drafting import fill_blanks
from ilps.projects.storage.database import Project
from ilps.projects.store import ProjectStore
from ilps.service.http.problems import with_status
from ilps.service.workers.job_store import JobStore


async def _jobs(request: Request) -> AsyncIterator[JobStore]:
    with with_status(503, StorageError):
        yield request.app.state.job_queue.store


async def _projects(request: Request) -> AsyncIterator[ProjectStore]:
    with with_status(503, StorageError):
        yield request.app.state.projects
    if request.method != "GET":
        request.app.state.quick_learning.wake()


Jobs = Annotated[JobStore, Depends(_jobs)]
Projects = Annotated[ProjectStore, Depends(_projects)]
ProjectName = Annotated[str, Path(openapi_examples={"name": {"value": "faroese"}})]


@dataclass
class _ProjectCall:
    """A request about the project that its path names."""

    name: str
    store: ProjectStore
    request: Request
    response: Response

    @contextmanager
    def open(self) -> Iterator[Project]:
        # A new draft keeps a sentence's ETag, so no cache may go by that.
        self.response.headers["Cache-Control"] = "no-store"
        with self.store.open(self.name) as project:
            project.request_key = self.request.headers.get("Ilps-Request-Key") or None
            yield project

    @contextmanager
    def editing(self) -> Iterator[Project]:
        with self.open() as project, project.transaction(write=True):
            yield project

    @property
    def pipeline(self) -> Pipeline:
        pipeline: Pipeline = self.request.app.state.pipeline
        return pipeline

    def filler(self, project: Project) -> Fill:
        return partial(fill_blanks, self.pipeline, project)


async def _call(
    name: ProjectName, store: Projects, request: Request, response: Response
) -> _ProjectCall:
    return _ProjectCall(name, store, request, response)  # FastAPI would call a class in a thread


ProjectCall = Annotated[_ProjectCall, Depends(_call)]
