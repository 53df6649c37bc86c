"""POST /v1/merge."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field, create_model

from ilps.corpus import Warnings
from ilps.features import CancelCheck
from ilps.merging.outside import SystemOutput
from ilps.merging.reparsing import METHOD, merged_trees
from ilps.pipeline.options import MergeOptions
from ilps.pipeline.stream import checking
from ilps.service.http.bodies import MULTIPART, Body, check_systems, read_body
from ilps.service.http.inputs import decode_json, json_request, read_options
from ilps.service.http.lanes import in_lane
from ilps.service.http.openapi import FILES, TEXT, operation
from ilps.service.http.problems import member
from ilps.service.http.schemas import ParseAnswer, options_model
from ilps.service.http.spool import Spool, opening, respond, warning_header
from ilps.service.routes.parse import described_tree, wants_json
from ilps.service.settings import Settings

router = APIRouter(tags=["parsing"])


class _Systems(BaseModel):
    systems: list[str] = Field(min_length=2, description="Each system's CoNLL-U.")


_ROWS = "1\tDogs\t_\tNOUN\t_\t_\t{}\t{}\t_\t_\n2\tbark\t_\tVERB\t_\t_\t{}\t{}\t_\t_\n\n"
_RIGHT, _WRONG = _ROWS.format(2, "nsubj", 0, "root"), _ROWS.format(0, "root", 1, "acl")
_EXAMPLE = {"systems": [_WRONG, _RIGHT, _RIGHT], "weights": [3, 2, 2]}
_REQUEST = create_model("MergeRequest", __base__=(options_model(MergeOptions), _Systems))
_CONTENT = {
    "application/json": {
        "schema": _REQUEST.model_json_schema(),
        "examples": {"Two outvote one": {"value": _EXAMPLE}},
    },
    MULTIPART: FILES,
}
_ANSWERS = {200: {"model": ParseAnswer, "content": {"text/plain": TEXT}}}


@router.post("/v1/merge", **operation(MergeOptions, _CONTENT, _ANSWERS))
async def merge(request: Request) -> Response:
    """Merge several systems' trees by reparsing. The first supplies the other columns.

    JSON in gives JSON out, and a form with a `file` for each system gives CoNLL-U.
    """
    settings, body = request.app.state.settings, await read_body(request, ("file", "files"))
    as_json = wants_json(request.headers.get("accept", ""), body.is_json)

    def work(check: CancelCheck) -> Response:
        (options, outputs), warnings = _read(body, settings), Warnings()
        check_systems(len(outputs))
        text = Spool(settings.max_answer_bytes)
        described = Spool(settings.max_answer_bytes, beside=text)
        for tree in checking(merged_trees(outputs, options, warnings, check), check):
            block = tree.to_conllu(confidence=options.confidence, warnings=warnings)
            if as_json:
                described.write_item(described_tree(tree))
                text.write_text(block)
            else:
                text.write(block.encode())
        if not as_json:
            headers = {"Ilps-Method": METHOD, **warning_header(warnings)}
            return respond(text, media_type="text/plain", headers=headers)
        head = {"method": METHOD, "warnings": warnings.messages(member), "predicted_uas": None}
        return respond(opening(head), b'"sentences":[', described, b'],"conllu":"', text, b'"}')

    return await in_lane(request, work, body.size)


def _read(body: Body, settings: Settings) -> tuple[MergeOptions, list[SystemOutput]]:
    if body.is_json:
        options, data = json_request(MergeOptions, body, settings, ("systems",))
        texts = decode_json("systems", data.get("systems", b"[]"), list[str])
        return options, [SystemOutput(f"systems[{at}]", text) for at, text in enumerate(texts)]
    return read_options(MergeOptions, body.fields, settings), [
        SystemOutput(file.name or f"file {number}", file.content, file.charset)
        for number, file in enumerate(body.files, 1)
    ]
