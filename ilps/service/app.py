"""The application: one pipeline, and the routes that share it."""

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

import ilps
from ilps.service.balancing import Balancer
from ilps.service.guard import Guard
from ilps.service.jobs import routes as jobs
from ilps.service.lanes import Lanes
from ilps.service.observer import Observer
from ilps.service.openapi import complete_description
from ilps.service.problems import answer_with_problems
from ilps.service.routes import catalogue, evaluations, page, parse, profiles, rank, status, udpipe
from ilps.service.settings import Settings, load_settings


def create_app(settings: Settings | None = None) -> FastAPI:
    settings = settings or load_settings()
    # It serves Swagger UI's files itself, so that /docs makes no outside request.
    app = FastAPIOffline(
        title="ilps",
        summary="Dependency trees for languages that have no parser.",
        version=ilps.__version__,
        redoc_url=None,
        static_url="/docs/assets",
        swagger_ui_parameters={"validatorUrl": None, "tryItOutEnabled": True},
    )
    app.state.settings = settings
    app.state.pipeline = ilps.load(settings.bundle, threads=settings.threads)
    app.state.lanes = Lanes(settings.max_queue)

    app.include_router(parse.router)
    app.include_router(rank.router)
    app.include_router(catalogue.router)
    app.include_router(evaluations.router)
    app.include_router(profiles.router)
    app.include_router(jobs.router)
    app.include_router(udpipe.router)
    app.include_router(status.router)
    app.include_router(page.router)

    answer_with_problems(app)
    app.add_middleware(Guard, settings=settings)
    app.add_middleware(Observer, access_log=settings.access_log)
    if settings.workers > 1:
        app.add_middleware(Balancer)
    complete_description(app)
    return app
