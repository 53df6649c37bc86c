"""The application: one pipeline, and the routes that share it."""

from fastapi import FastAPI

import ilps
from ilps.service.guard import Guard
from ilps.service.lanes import Lanes
from ilps.service.openapi import complete_description
from ilps.service.problems import answer_with_problems
from ilps.service.routes import catalogue, page, parse, rank, status
from ilps.service.settings import Settings, load_settings


def create_app(settings: Settings | None = None) -> FastAPI:
    settings = settings or load_settings()
    app = FastAPI(title="ilps", version=ilps.__version__, redoc_url=None)
    app.state.settings = settings
    app.state.pipeline = ilps.load(settings.bundle, threads=settings.threads)
    app.state.lanes = Lanes(settings.max_queue)

    app.include_router(parse.router)
    app.include_router(rank.router)
    app.include_router(catalogue.router)
    app.include_router(status.router)
    app.include_router(page.router)

    answer_with_problems(app)
    app.add_middleware(Guard, settings=settings)
    complete_description(app)
    return app
