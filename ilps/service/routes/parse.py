"""POST /v1/parse and /v1/rank."""

from hashlib import sha256
from itertools import chain
from typing import Any

from fastapi import APIRouter, Request, Response
from python_multipart.multipart import parse_options_header

from ilps.corpus import Warnings
from ilps.features import CancelCheck
from ilps.library.pipeline import Pipeline
from ilps.models.languages import Language
from ilps.pipeline.options import InputOptions, ParseOptions, RankOptions
from ilps.pipeline.results import RankedParser, scores_json
from ilps.pipeline.stream import checking
from ilps.service.http.answers import Answer, Spool, conllu_response, spooled_json
from ilps.service.http.bodies import read_body
from ilps.service.http.encoder import admit
from ilps.service.http.inputs import read_request
from ilps.service.http.lanes import in_lane
from ilps.service.http.openapi import TEXT, form_body, json_body, own_body, text_body
from ilps.service.http.problems import member
from ilps.service.routes.trees import Input, ParseAnswer, ParsedSentence, Reading, UsedProfile

router = APIRouter(tags=["parsing"])

_CONLLU_TYPES = ("text/plain", "text/x-conllu", "text/conllu", "application/x-conllu", "text/*")
_TAGGED = "The/DET old/ADJ dog/NOUN sleeps/VERB in/ADP the/DET garden/NOUN ./PUNCT"
_FAROESE = "Hundurin/NOUN svevur/VERB í/ADP garðinum/NOUN ./PUNCT"
_WORDS = [{"form": "Dogs", "upos": "NOUN"}, {"form": "bark", "upos": "VERB"}]
_PARSE_EXAMPLES = {
    "Tagged words": {"sentences": [_FAROESE]},
    "Words as objects": {"sentences": [{"words": _WORDS}], "method": "ens-ilps", "top_k": 5},
    "Plain text": {"text": "The old dog sleeps in the garden. It never barks."},
    "Your own tags": {"sentences": ["Dogs/n bark/v"], "tag_map": {"n": "NOUN", "v": "VERB"}},
    "By typology, with votes": {
        "sentences": [_FAROESE],
        "method": "ens-l2v",
        "lang": "Faroese",
        "votes": True,
    },
}
_RANK_EXAMPLES = {
    "By predicted accuracy": {"sentences": [_FAROESE, _TAGGED], "top_k": 3, "limit": 3},
    "By typology": {"sentences": [_FAROESE], "ranker": "l2v", "lang": "fo", "limit": 0},
}
_FILE_BODIES = text_body("Tagged words", _TAGGED) | form_body()
_HEADERS = {
    "Ilps-Method": {**TEXT, "description": "With CoNLL-U: the method."},
    "Ilps-Reading": {**TEXT, "description": "With CoNLL-U of interlinear text: a JSON string."},
    "Ilps-Warnings": {**TEXT, "description": "With CoNLL-U: a JSON list, if any."},
}
TREE_ANSWER = {"model": ParseAnswer, "content": {"text/plain": TEXT}, "headers": _HEADERS}


class RankedSentence(Answer):
    ranking: list[RankedParser]


class RankAnswer(Answer, kw_only=True):
    """`ranking` is for the whole input, best first. The rest is as from /v1/parse."""

    ranker: str
    higher_is_better: bool
    warnings: list[str]
    ranking: list[RankedParser]
    language: Language | None = None
    profile: UsedProfile | None = None
    sentences: list[RankedSentence]


_PARSE = own_body(ParseOptions, json_body(ParseOptions, Input, _PARSE_EXAMPLES) | _FILE_BODIES)
_RANK = own_body(RankOptions, json_body(RankOptions, Input, _RANK_EXAMPLES) | _FILE_BODIES)


@router.post("/v1/parse", responses={200: TREE_ANSWER}, openapi_extra=_PARSE)
async def parse(request: Request) -> Response:
    """Give sentences their trees.

    JSON in gives JSON out. Any other body, or an uploaded file, gives CoNLL-U. `Accept` overrides.
    """
    state, body = request.app.state, await read_body(request)
    as_json = wants_json(request.headers.get("accept", ""), body.is_json)

    def work(check: CancelCheck) -> Response:
        pipeline, warnings = state.pipeline, Warnings()
        options, sentences = read_request(ParseOptions, body, state, warnings, check)
        method, used = pipeline.method(options, warnings), _language_and_profile(pipeline, options)
        admitted = admit(method, sentences, state.settings)
        wanted, limit = as_json or any(options.marks.values()), state.settings.max_answer_bytes
        windows = pipeline.stream(admitted, options, warnings, check, with_confidence=wanted)
        if not as_json:
            pieces = (piece for window in windows for piece in window.to_conllu(options, warnings))
            return conllu_response(checking(pieces, check), method.name, warnings, limit)

        text, words, expected = Spool(limit), 0, 0.0
        described = Spool(limit, beside=text)
        for tree in checking(chain.from_iterable(windows), check):
            described.write_item(ParsedSentence.of(tree))
            if options.conllu:
                text.write_text(tree.to_conllu(**options.marks, warnings=warnings))
            words += len(tree.confidences)
            expected += sum(tree.confidences)
        answer = ParseAnswer(
            method=method.name,
            warnings=warnings.messages(member),
            predicted_uas=round(expected / words, 4) if words else None,
            reading=Reading.of(warnings),
            sentences=[],
            conllu="" if options.conllu else None,
            **used,
        )
        return spooled_json(answer, sentences=described, conllu=text)

    return await in_lane(request, work, body.size)


@router.post("/v1/rank", response_model=RankAnswer, openapi_extra=_RANK)
async def rank(request: Request) -> Response:
    """Rank the parsers, best first, for the whole input and for each sentence."""
    state, body = request.app.state, await read_body(request)

    def work(check: CancelCheck) -> Response:
        warnings, listed = Warnings(), Spool(state.settings.max_answer_bytes)
        options, sentences = read_request(RankOptions, body, state, warnings, check)
        used = _language_and_profile(state.pipeline, options)
        result, by_sentence = state.pipeline.rankings(sentences, options, warnings, check)
        for ranking in checking(by_sentence, check):
            listed.write_item(RankedSentence(scores_json(ranking)))
        messages, overall = warnings.messages(member), scores_json(result.ranking)
        answer = RankAnswer(
            ranker=result.ranker,
            higher_is_better=result.higher_is_better,
            warnings=messages,
            ranking=overall,
            sentences=[],
            **used,
        )
        return spooled_json(answer, sentences=listed)

    return await in_lane(request, work, body.size)


def _language_and_profile(pipeline: Pipeline, options: InputOptions) -> dict[str, Any]:
    """These members of an answer, where they apply."""
    used: dict[str, Any] = {}
    if language := pipeline.language(options):
        used["language"] = language
    if name := options.profile:
        version = sha256(repr(pipeline.profiles.stamp(name)).encode()).hexdigest()[:12]
        used["profile"] = UsedProfile(name, version)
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
