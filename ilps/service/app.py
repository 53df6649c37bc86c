"""The application: one pipeline, and the routes that share it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline

from ilps.library.pipeline import load
from ilps.projects.inconsistencies.held_out import HeldOutProfiles
from ilps.projects.store import ProjectStore
from ilps.service.http.encoder import set_up_encoder
from ilps.service.http.guard import Guard
from ilps.service.http.lanes import Lanes
from ilps.service.http.observer import Observer
from ilps.service.http.openapi import complete_description
from ilps.service.http.problems import answer_with_problems
from ilps.service.routes import (
    catalogue,
    evaluations,
    history,
    inconsistencies,
    jobs,
    lexicon,
    merge,
    page,
    parse,
    preview,
    profiles,
    project_settings,
    projects,
    release,
    search,
    sentences,
    texts,
    udpipe,
)
from ilps.service.settings import Settings, load_settings
from ilps.service.workers.job_queue import JobQueue
from ilps.service.workers.job_store import JobStore
from ilps.service.workers.learning import Learning
from ilps.system import VERSION, home, usable_cores


def create_app(settings: Settings | None = None) -> FastAPI:
    settings = settings or load_settings()
    # It serves Swagger UI's files itself, so that /docs makes no outside request.
    app = FastAPIOffline(
        title="ilps",
        summary="Dependency trees for languages that have no parser.",
        version=VERSION,
        lifespan=_run_supervisors,
        redoc_url=None,
        static_url="/docs/assets",
        swagger_ui_parameters={"validatorUrl": None, "tryItOutEnabled": True},
    )
    app.state.settings = settings
    app.state.pipeline = load(settings.bundle, threads=settings.threads)
    set_up_encoder(app.state.pipeline, settings)
    app.state.held_out = HeldOutProfiles(app.state.pipeline)
    app.state.lanes = Lanes(settings.max_queue)

    for routes in (
        parse,
        merge,
        preview,
        projects,
        sentences,
        texts,
        lexicon,
        release,
        search,
        inconsistencies,
        history,
        project_settings,
        catalogue,
        evaluations,
        profiles,
        jobs,
        udpipe,
        page,
    ):
        app.include_router(routes.router)
    app.include_router(projects.deleting)
    answer_with_problems(app)
    app.add_middleware(Guard, settings=settings)
    # CORS goes outside the guard: a preflight brings no key, and a listed page must see a refusal.
    if origins := settings.allowed_origins:
        app.add_middleware(CORSMiddleware, origins, ["*"], ["*"], expose_headers=["*"])
    app.add_middleware(Observer, settings=settings)
    complete_description(app)
    return app


@asynccontextmanager
async def _run_supervisors(app: FastAPI) -> AsyncIterator[None]:
    state, jobs = app.state, JobStore(home().absolute() / "jobs.sqlite")
    state.job_queue = JobQueue(jobs, state.settings.job_threads or usable_cores())
    state.projects = ProjectStore(state.pipeline.profiles)
    bundle = str(state.pipeline.bundle.folder.absolute())
    state.quick_learning = Learning(state.projects, "quick", bundle)
    supervisors = state.job_queue, state.quick_learning, Learning(state.projects, "tuning", bundle)
    for supervisor in supervisors:
        supervisor.start()
    try:
        yield
    finally:
        for supervisor in supervisors:
            await asyncio.to_thread(supervisor.stop)
