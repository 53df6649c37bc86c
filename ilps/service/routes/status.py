"""For operators: readiness and metrics."""

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse

from ilps import __version__
from ilps.service import observer
from ilps.service.schemas import Health

router = APIRouter(tags=["status"])


@router.get("/healthz")
async def health(request: Request) -> Health:
    """A worker answers once its models are loaded and warm."""
    return Health(status="ok", version=__version__, bundle=request.app.state.pipeline.bundle.digest)


@router.get("/metrics", response_class=PlainTextResponse)
def metrics() -> PlainTextResponse:
    """Prometheus metrics, summed over the workers."""
    return PlainTextResponse(observer.metrics(), media_type="text/plain; version=0.0.4")
