"""For operators: readiness."""

from fastapi import APIRouter, Request

from ilps import __version__
from ilps.service.schemas import Health

router = APIRouter(tags=["status"])


@router.get("/healthz")
async def health(request: Request) -> Health:
    """A worker answers once its models are loaded and warm."""
    return Health(status="ok", version=__version__, bundle=request.app.state.pipeline.bundle.digest)
