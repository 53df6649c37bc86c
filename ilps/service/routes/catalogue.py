"""What the service offers: its parsers and methods."""

from fastapi import APIRouter, Request

from ilps.methods import Options
from ilps.service.schemas import MethodInfo, MethodList, ParserList

router = APIRouter(tags=["catalogue"])


@router.get("/v1/parsers")
async def parsers(request: Request) -> ParserList:
    """The pool's parsers, and the treebanks that they learnt from."""
    return ParserList(parsers=request.app.state.pipeline.parsers)


@router.get("/v1/methods")
async def methods(request: Request) -> MethodList:
    """The methods of /v1/parse, with their defaults."""
    return MethodList(
        methods=[
            MethodInfo(
                name=method.name,
                description=method.description,
                default=method.name == Options.method,
                needs_lang=method.needs_lang,
                adjustable=method.adjustable,
                top_k=method.selection.top_k if method.adjustable else None,
                threshold=method.selection.threshold if method.adjustable else None,
                rules=method.rules,
            )
            for method in request.app.state.pipeline.methods.values()
        ]
    )
