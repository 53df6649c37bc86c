"""The stores that a route can ask for. If ILPS_HOME cannot be used, only such routes fail."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Depends, Request

from ilps.errors import StorageError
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
