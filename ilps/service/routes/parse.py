"""POST /v1/parse and /v1/rank."""

from hashlib import sha256
from itertools import chain, count, repeat
from typing import Any

import msgspec
from fastapi import APIRouter, Request, Response
from python_multipart.multipart import parse_options_header

from ilps.corpus import Warnings, partial_heads
from ilps.features import CancelCheck
from ilps.library.pipeline import Pipeline
from ilps.pipeline.options import InputOptions, ParseOptions, RankOptions
from ilps.pipeline.results import Tree, scores_json
from ilps.pipeline.stream import checking
from ilps.service.http.bodies import read_body
from ilps.service.http.encoder import admitted
from ilps.service.http.inputs import read_request
from ilps.service.http.lanes import in_lane
from ilps.service.http.openapi import PARSE, RANK
from ilps.service.http.problems import member
from ilps.service.http.spool import Spool, opening, respond, warning_header

router = APIRouter(tags=["parsing"])

_CONLLU_TYPES = ("text/plain", "text/x-conllu", "text/conllu", "application/x-conllu", "text/*")


class _Word(msgspec.Struct, gc=False, omit_defaults=True):
    id: int
    form: str
    upos: str
    head: int
    deprel: str
    confidence: float
    gloss: str | None = None
    surprisal: float | None = None
    deps: str | None = None


@router.post("/v1/parse", **PARSE)
async def parse(request: Request) -> Response:
    """Give sentences their trees.

    JSON in gives JSON out. Any other body, or an uploaded file, gives CoNLL-U. `Accept` overrides.
    """
    state, body = request.app.state, await read_body(request)
    as_json = wants_json(request.headers.get("accept", ""), body.is_json)

    def work(check: CancelCheck) -> Response:
        pipeline, warnings = state.pipeline, Warnings()
        options, sentences = read_request(ParseOptions, body, state, warnings, check)
        method, used = pipeline.method(options, warnings), _used(pipeline, options)
        wanted = as_json or any(options.marks.values())
        parsed = pipeline.stream(
            admitted(method, sentences, state.settings),
            options,
            warnings,
            check,
            with_confidence=wanted,
        )
        text = Spool(state.settings.max_answer_bytes)
        if not as_json:
            for piece in checking(
                (p for w in parsed for p in w.to_conllu(options, warnings)), check
            ):
                text.write(piece)
            headers = {"Ilps-Method": method.name, **warning_header(warnings)}
            return respond(text, media_type="text/plain", headers=headers)

        described, words, expected = Spool(state.settings.max_answer_bytes, beside=text), 0, 0.0
        for tree in checking(chain.from_iterable(parsed), check):
            described.write_item(described_tree(tree))
            if options.conllu:
                text.write_text(tree.to_conllu(**options.marks, warnings=warnings))
            words += len(tree.confidences)
            expected += sum(tree.confidences)
        uas = round(expected / words, 4) if words else None
        head = {"method": method.name, "warnings": warnings.messages(member), "predicted_uas": uas}
        tail: list[bytes | Spool] = [b'],"conllu":"', text, b'"}'] if options.conllu else [b"]}"]
        return respond(opening(head | used), b'"sentences":[', described, *tail)

    return await in_lane(request, work, body.size)


@router.post("/v1/rank", **RANK)
async def rank(request: Request) -> Response:
    """Rank the parsers, best first, for the whole input and for each sentence."""
    state, body = request.app.state, await read_body(request)

    def work(check: CancelCheck) -> Response:
        warnings, listed = Warnings(), Spool(state.settings.max_answer_bytes)
        options, sentences = read_request(RankOptions, body, state, warnings, check)
        used = _used(state.pipeline, options)
        result, own = state.pipeline.rankings(sentences, options, warnings, check)
        for ranking in checking(own, check):
            listed.write_item({"ranking": scores_json(ranking)})
        head = {"ranker": result.ranker, "warnings": warnings.messages(member)}
        head["ranking"] = scores_json(result.ranking)
        return respond(opening(head | used), b'"sentences":[', listed, b"]}")

    return await in_lane(request, work, body.size)


def _used(pipeline: Pipeline, options: InputOptions) -> dict[str, Any]:
    """The members that name the language and the profile, where there is one."""
    used: dict[str, Any] = {}
    if language := pipeline.language(options):
        used["language"] = language
    if name := options.profile:
        version = sha256(repr(pipeline.profiles.stamp(name)).encode()).hexdigest()[:12]
        used["profile"] = {"name": name, "version": version}
    return used


def wants_json(accept: str, default: bool) -> bool:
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


def described_tree(tree: Tree) -> dict[str, Any]:
    probabilities = [round(probability, 4) for probability in tree.confidences]
    columns = tree.forms, tree.tags, tree.heads, tree.deprels, probabilities, tree.glosses
    surprisals = [round(bits, 4) for bits in tree.surprisals] or repeat(None)
    described: dict[str, Any] = {
        "sent_id": tree.sentence.sent_id,
        "text": tree.sentence.text,
        "confidence": tree.confidence and round(tree.confidence, 4),
        "parsers": [{"parser": name, "weight": round(weight, 4)} for name, weight in tree.parsers],
        "words": list(map(_Word, count(1), *columns, surprisals, tree.deps or repeat(None))),
    }
    if translation := tree.sentence.translation:
        described["translation"] = translation
    if tree.kept and (
        kept := [id for id, head in enumerate(partial_heads(tree.sentence), 1) if head >= 0]
    ):
        described["kept"] = kept
    if tree.deps:
        rounded = (edge._replace(confidence=round(edge.confidence, 4)) for edge in tree.enhanced)
        described["enhanced"] = [edge._asdict() for edge in rounded]
    if tree.strategy:
        described["strategy"] = tree.strategy
        described["log_probability"] = tree.log_probability and round(tree.log_probability, 4)
    if tree.votes is not None:
        described["votes"] = tree.votes
    if tree.sentence.problem is not None:
        described["error"] = tree.sentence.problem.explain(member)
    return described
