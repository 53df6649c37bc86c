"""POST /v1/parse."""

from collections.abc import Iterable
from itertools import count
from typing import Any

import msgspec
from fastapi import APIRouter, Request, Response
from python_multipart.multipart import parse_options_header

from ilps.corpus import Notes, read_parts
from ilps.methods import Options
from ilps.pipeline import Check
from ilps.results import Tree
from ilps.service.bodies import read_body
from ilps.service.inputs import checking, is_json, read_file, read_request
from ilps.service.openapi import PARSE
from ilps.service.schemas import ParseOptions
from ilps.service.spool import Spool, opening, respond, warning_header

router = APIRouter(tags=["parsing"])

_CONLLU_TYPES = ("text/plain", "text/x-conllu", "text/conllu", "application/x-conllu", "text/*")


class _Word(msgspec.Struct, gc=False):
    id: int
    form: str
    upos: str
    head: int
    deprel: str
    confidence: float


@router.post("/v1/parse", **PARSE)
async def parse(request: Request) -> Response:
    """Give sentences their trees.

    JSON in gives JSON out. Any other body, or an uploaded file, gives CoNLL-U. `Accept` overrides.
    """
    state, body = request.app.state, await read_body(request)
    as_json = _wants_json(request.headers.get("accept", ""), is_json(body))
    limit = state.settings.max_answer_bytes

    def work(check: Check) -> Response:
        pipeline, notes = state.pipeline, Notes()
        asked, sentences = read_request(ParseOptions, body, pipeline, state.settings, notes, check)
        options = Options(
            asked.method,
            asked.lang,
            asked.top_k,
            asked.threshold,
            asked.parsers,
            asked.profile,
            asked.rules,
            asked.keep,
            confidence=as_json or asked.confidence or asked.highlight,
            votes=as_json and asked.votes,
            skip_bad=asked.skip_bad,
        )
        method = options.resolve(pipeline.methods, Notes()).name
        if options.plain and not is_json(body):
            parts = read_file(read_parts, body.file, asked, pipeline, state.settings, notes)
            blocks = pipeline.conllu(checking(parts, check), options, notes, check)
            return _conllu_answer(method, checking(blocks, check), notes, limit)
        trees = checking(pipeline.stream(sentences, options, notes, check), check)
        if as_json:
            return _json_answer(method, trees, asked, notes, limit)
        blocks = (_conllu(tree, asked, notes).encode() for tree in trees)
        return _conllu_answer(method, blocks, notes, limit)

    answer: Response = await state.lanes.run(request, work, body.size)
    return answer


def _wants_json(accept: str, default: bool) -> bool:
    as_json = as_conllu = 0.0
    for kind, parameters in map(parse_options_header, accept.lower().split(",")):
        try:
            quality = float(parameters.get(b"q", 1))
        except ValueError:
            continue
        if kind == b"application/json":
            as_json = quality
        elif kind.decode("latin-1") in _CONLLU_TYPES:
            as_conllu = max(as_conllu, quality)
    return default if as_json == as_conllu else as_json > as_conllu


def _conllu(tree: Tree, asked: ParseOptions, notes: Notes) -> str:
    return tree.to_conllu(confidence=asked.confidence, highlight=asked.highlight, notes=notes)


def _conllu_answer(method: str, blocks: Iterable[bytes], notes: Notes, limit: int) -> Response:
    text = Spool(limit)
    for block in blocks:
        text.write(block)
    headers = {"Ilps-Method": method, **warning_header(notes)}
    return respond(text, media_type="text/plain", headers=headers)


def _json_answer(
    method: str, trees: Iterable[Tree], asked: ParseOptions, notes: Notes, limit: int
) -> Response:
    sentences, text = Spool(limit), Spool(limit)
    words, expected = 0, 0.0
    for tree in trees:
        sentences.write_item(_described(tree))
        if asked.conllu:
            text.write_text(_conllu(tree, asked, notes))
        words += len(tree.confidences)
        expected += sum(tree.confidences)
    uas = round(expected / words, 4) if words else None
    head = opening({"method": method, "warnings": notes.messages(), "predicted_uas": uas})
    tail: list[bytes | Spool] = [b'],"conllu":"', text, b'"}'] if asked.conllu else [b"]}"]
    return respond(head, b'"sentences":[', sentences, *tail)


def _described(tree: Tree) -> dict[str, Any]:
    chances = [round(chance, 4) for chance in tree.confidences]
    described: dict[str, Any] = {
        "sent_id": tree.sentence.sent_id,
        "text": tree.sentence.text,
        "confidence": tree.confidence and round(tree.confidence, 4),
        "parsers": [{"parser": name, "weight": round(say, 4)} for name, say in tree.parsers],
        "words": list(
            map(_Word, count(1), tree.forms, tree.tags, tree.heads, tree.deprels, chances)
        ),
    }
    if tree.votes is not None:
        described["votes"] = tree.votes
    if tree.sentence.problem is not None:
        described["error"] = str(tree.sentence.problem)
    return described
