"""The application: one pipeline, and the routes that share it."""

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from ilps.library.pipeline import load
from ilps.service.http.encoder import set_up_encoder
from ilps.service.http.guard import Guard
from ilps.service.http.lanes import Lanes
from ilps.service.http.observer import Observer
from ilps.service.http.openapi import complete_description
from ilps.service.http.problems import answer_with_problems
from ilps.service.routes import (
    catalogue,
    evaluations,
    jobs,
    merge,
    page,
    parse,
    profiles,
    projects,
    sentences,
    udpipe,
)
from ilps.service.settings import Settings, load_settings
from ilps.system import VERSION


def create_app(settings: Settings | None = None) -> FastAPI:
    settings = settings or load_settings()
    # It serves Swagger UI's files itself, so that /docs makes no outside request.
    app = FastAPIOffline(
        title="ilps",
        summary="Dependency trees for languages that have no parser.",
        version=VERSION,
        redoc_url=None,
        static_url="/docs/assets",
        swagger_ui_parameters={"validatorUrl": None, "tryItOutEnabled": True},
    )
    app.state.settings = settings
    app.state.pipeline = load(settings.bundle, threads=settings.threads)
    set_up_encoder(app.state.pipeline, settings)
    app.state.lanes = Lanes(settings.max_queue)

    for routes in (
        parse,
        merge,
        projects,
        sentences,
        catalogue,
        evaluations,
        profiles,
        jobs,
        udpipe,
        page,
    ):
        app.include_router(routes.router)
    answer_with_problems(app)
    app.add_middleware(Guard, settings=settings)
    app.add_middleware(Observer, settings=settings)
    complete_description(app)
    return app
