"""UDPipe's REST protocol, for the clients that are written against it."""

from fastapi import APIRouter, Request, Response

from ilps import __version__
from ilps.corpus import Notes, ReadOptions, read
from ilps.methods import Options
from ilps.pipeline import Check
from ilps.service import udpipe
from ilps.service.bodies import read_body
from ilps.service.inputs import checking
from ilps.service.openapi import UDPIPE_GET, UDPIPE_POST
from ilps.service.problems import Problem
from ilps.service.schemas import UdpipeModels
from ilps.service.spool import Spool, opening, respond, warning_header

router = APIRouter(prefix="/udpipe", tags=["udpipe"])

ACKNOWLEDGEMENTS = [
    f"ilps {__version__}. /v1/parsers lists its source treebanks and their licences.",
    "https://universaldependencies.org",
]


@router.get("/models")
@router.post("/models")
def models(request: Request) -> UdpipeModels:
    """The methods and profiles, as UDPipe's models."""
    known = udpipe.models(request.app.state.pipeline)
    return UdpipeModels(models=known, default_model=Options.method)


@router.get("/process", **UDPIPE_GET)
@router.post("/process", **UDPIPE_POST)
async def process(request: Request) -> Response:
    """`tokenizer`, `tagger` and `parser` are switched on by their presence, even when empty."""
    pipeline, settings = request.app.state.pipeline, request.app.state.settings
    body = await read_body(request, ["data"], urlencoded=True)

    def work(check: Check) -> Response:
        task = udpipe.Task.of(dict(body.fields), pipeline)
        notes, result = Notes(), Spool(settings.max_answer_bytes)
        if not (body.files or body.has_blank):
            raise Problem(400, 'The field "data" is missing. Give the input there.')
        # As in UDPipe, no data is no fault.
        if body.files and body.file.content.strip():
            how = ReadOptions(
                task.format,
                body.file.charset,
                max_words=settings.max_words,
                max_bytes=settings.max_request_bytes,
            )
            how = pipeline.reading(how, task.options.profile)
            sentences = checking(read(body.file.content, how, notes, name="data"), check)
            for tree in checking(task.trees(sentences, pipeline, notes, check), check):
                result.write_text(task.write(tree))
        head = opening({"model": task.model, "acknowledgements": ACKNOWLEDGEMENTS})
        return respond(head, b'"result":"', result, b'"}', headers=warning_header(notes))

    answer: Response = await request.app.state.lanes.run(request, work, body.size)
    return answer
