"""POST /v1/merge."""

from functools import partial

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from ilps.corpus import Warnings
from ilps.features import CancelCheck
from ilps.merging.outside import SystemOutput
from ilps.merging.reparsing import METHOD, merged_trees
from ilps.pipeline.options import MergeOptions
from ilps.pipeline.results import Tree
from ilps.pipeline.stream import checking
from ilps.service.http.answers import Spool, conllu_response, spooled_json
from ilps.service.http.bodies import Body, check_systems, read_body
from ilps.service.http.inputs import decode_json, json_request, read_options
from ilps.service.http.lanes import in_lane
from ilps.service.http.openapi import FILES, form_body, json_body, own_body
from ilps.service.http.problems import member
from ilps.service.routes.parse import TREE_ANSWER, wants_json
from ilps.service.routes.trees import ParseAnswer, ParsedSentence
from ilps.service.settings import Settings

router = APIRouter(tags=["parsing"])


class _Systems(BaseModel):
    systems: list[str] = Field(min_length=2, description="Each system's CoNLL-U.")


_ROWS = "1\tDogs\t_\tNOUN\t_\t_\t{}\t{}\t_\t_\n2\tbark\t_\tVERB\t_\t_\t{}\t{}\t_\t_\n\n"
_RIGHT, _WRONG = _ROWS.format(2, "nsubj", 0, "root"), _ROWS.format(0, "root", 1, "acl")
_EXAMPLE = {"systems": [_WRONG, _RIGHT, _RIGHT], "weights": [3, 2, 2]}
_CONTENT = json_body(MergeOptions, _Systems, {"Two outvote one": _EXAMPLE}) | form_body(FILES)


@router.post(
    "/v1/merge", responses={200: TREE_ANSWER}, openapi_extra=own_body(MergeOptions, _CONTENT)
)
async def merge(request: Request) -> Response:
    """Merge several systems' trees by reparsing. The first supplies the other columns.

    JSON in gives JSON out, and a form with a `file` for each system gives CoNLL-U.
    """
    settings, body = request.app.state.settings, await read_body(request, ("file", "files"))
    as_json = wants_json(request.headers.get("accept", ""), body.is_json)

    def work(check: CancelCheck) -> Response:
        (options, outputs), warnings = _read(body, settings), Warnings()
        check_systems(len(outputs))
        trees = checking(merged_trees(outputs, options, warnings, check), check)
        write = partial(Tree.to_conllu, confidence=options.confidence, warnings=warnings)
        limit = settings.max_answer_bytes
        if not as_json:
            return conllu_response((write(t).encode() for t in trees), METHOD, warnings, limit)
        described = Spool(limit, beside=(text := Spool(limit)))
        for tree in trees:
            described.write_item(ParsedSentence.of(tree))
            text.write_text(write(tree))
        messages = warnings.messages(member)
        answer = ParseAnswer(
            method=METHOD, warnings=messages, predicted_uas=None, sentences=[], conllu=""
        )
        return spooled_json(answer, sentences=described, conllu=text)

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
