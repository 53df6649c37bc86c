"""What the service offers, and how it is doing."""

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel, Field

from ilps.models.lineage import SourceParser
from ilps.pipeline.methods import ORACLES
from ilps.pipeline.options import ParseOptions
from ilps.reading.formats import FORMATS
from ilps.service.http import observer
from ilps.system import VERSION

router = APIRouter()


class ParserList(BaseModel):
    parsers: list[SourceParser]


class Choice(BaseModel):
    name: str
    description: str


class MethodInfo(Choice):
    default: bool
    needs_lang: bool
    adjustable: bool = Field(description="Whether top_k and threshold have an effect.")
    top_k: int | None
    threshold: float | None
    rules: bool
    ranker: str | None = Field(description="The one of `rankers` that chooses its parsers.")


class RankerInfo(Choice):
    default: bool
    higher_is_better: bool
    needs_lang: bool
    by_sentence: bool = Field(description="Whether each sentence has a ranking of its own.")


class MethodList(BaseModel):
    methods: list[MethodInfo]
    oracles: list[Choice] = Field(description="Further methods, for evaluations alone.")
    rankers: list[RankerInfo]
    formats: list[Choice]


class Health(BaseModel):
    status: str
    version: str
    bundle: str = Field(description="The digest of the bundle's manifest.")


@router.get("/v1/parsers", tags=["catalogue"])
def parsers(request: Request) -> ParserList:
    """The pool's parsers, their languages' families, and the treebanks that they learnt from."""
    return ParserList(parsers=request.app.state.pipeline.parsers)


@router.get("/v1/methods", tags=["catalogue"])
async def methods(request: Request) -> MethodList:
    """The methods of /v1/parse, with their defaults, and the other things to choose from."""
    rankers = request.app.state.pipeline.rankers
    return MethodList(
        methods=[
            MethodInfo(
                name=method.name,
                description=method.description,
                default=method.name == ParseOptions.method,
                needs_lang=method.needs_lang,
                adjustable=method.adjustable,
                top_k=method.selection.top_k if method.adjustable else None,
                threshold=method.selection.threshold if method.adjustable else None,
                rules=method.rules,
                ranker=next((n for n, r in rankers.items() if r is method.ranker), None),
            )
            for method in request.app.state.pipeline.offered.values()
        ],
        oracles=[Choice(name=name, description=text) for name, text in ORACLES.items()],
        rankers=[
            RankerInfo(
                name=name,
                description=r.description,
                default=place == 0,
                higher_is_better=r.higher_is_better,
                needs_lang=bool(r.lacks),
                by_sentence=bool(r.by_sentence),
            )
            for place, (name, r) in enumerate(rankers.items())
        ],
        formats=[Choice(name=name, description=f.description) for name, f in FORMATS.items()],
    )


@router.get("/healthz", tags=["status"])
async def health(request: Request) -> Health:
    """A worker answers once its models are loaded and warm."""
    return Health(status="ok", version=VERSION, bundle=request.app.state.pipeline.bundle.digest)


@router.get("/metrics", response_class=PlainTextResponse, tags=["status"])
def metrics() -> PlainTextResponse:
    """Prometheus metrics, summed over the workers."""
    return PlainTextResponse(observer.metrics(), media_type="text/plain; version=0.0.4")
