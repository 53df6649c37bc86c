"""Running the application under uvicorn."""

import uvicorn

from ilps.bundle import Bundle
from ilps.service.settings import load_settings


def run() -> None:
    settings = load_settings()
    Bundle(settings.bundle)
    uvicorn.run(
        "ilps.service.app:create_app",
        factory=True,
        host=settings.host,
        port=settings.port,
        workers=settings.workers,
        access_log=False,
    )
