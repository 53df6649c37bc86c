"""The OpenAPI description of the routes that read their own bodies."""

from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from ilps.pipeline.options import ParseOptions, RankOptions
from ilps.service.http import schemas
from ilps.service.http.bodies import FORM, MULTIPART
from ilps.service.http.guard import PROTECTED
from ilps.service.http.origins import is_guarded
from ilps.service.http.problems import documented

Json = dict[str, Any]

TEXT = {"schema": {"type": "string"}}
_FILES = {"type": "array", "items": {"type": "string", "format": "binary"}}
FILES = {"schema": {"type": "object", "properties": {"file": _FILES}, "required": ["file"]}}

_CROSS_SITE = "A browser asks for a page of another site, which ILPS_ALLOWED_ORIGINS does not list."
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
    "By predicted accuracy": {"sentences": [_FAROESE, _TAGGED], "limit": 3},
    "By typology": {"sentences": [_FAROESE], "ranker": "l2v", "lang": "fo", "limit": 0},
}


def text_body(name: str, example: str) -> Json:
    """When the media type is switched, Swagger UI takes the example from the schema."""
    schema = {"type": "string", "examples": [example]}
    return {"schema": schema, "examples": {name: {"value": example}}}


def _query(options: type[BaseModel]) -> list[Json]:
    parameters = []
    for name, field in options.model_json_schema()["properties"].items():
        schema = field.get("anyOf", [field])[0]
        if schema["type"] in ("object", "array"):
            schema = {"type": "string"}
        # Swagger UI would send a default with every request.
        left_out = ("default", "description", "examples")
        schema = {key: schema[key] for key in schema if key not in left_out}
        described = {"description": field["description"]} if "description" in field else {}
        parameters.append({"name": name, "in": "query", "schema": schema, **described})
    return parameters


def operation(options: type, content: Json, answers: dict[Any, Any]) -> Json:
    """The keywords of a route that reads its own body."""
    body = {"required": True, "content": content}
    return {
        "responses": answers | documented(400, 408, 413, 415, 422, 503),
        "openapi_extra": {
            "parameters": _query(schemas.options_model(options)),
            "requestBody": body,
        },
    }


def _operation(options: type, request: type[BaseModel], examples: Json, answer: Json) -> Json:
    upload = {"type": "object", "properties": {"file": {"type": "string", "format": "binary"}}}
    content = {
        "application/json": {
            "schema": schemas.reference(request),
            "examples": {name: {"value": value} for name, value in examples.items()},
        },
        "text/plain": text_body("Tagged words", _TAGGED),
        MULTIPART: {"schema": {**upload, "required": ["file"]}},
    }
    return operation(options, content, {200: answer})


PARSE = _operation(
    ParseOptions,
    schemas.ParseRequest,
    _PARSE_EXAMPLES,
    {
        "model": schemas.ParseAnswer,
        "content": {"text/plain": TEXT},
        "headers": {
            "Ilps-Method": {**TEXT, "description": "With CoNLL-U: the method."},
            "Ilps-Warnings": {**TEXT, "description": "With CoNLL-U: a JSON list, if any."},
        },
    },
)
RANK = _operation(RankOptions, schemas.RankRequest, _RANK_EXAMPLES, {"model": schemas.RankAnswer})

_UDPIPE_ANSWERS = {200: {"model": schemas.UdpipeAnswer}, **documented(400, 408, 413, 415, 503)}
_UDPIPE_EXAMPLE = {
    name: field.examples[0]
    for name, field in schemas.UdpipeRequest.model_fields.items()
    if field.examples
}
_UDPIPE_FORM = {
    "schema": schemas.reference(schemas.UdpipeRequest),
    "examples": {"Plain text": {"value": _UDPIPE_EXAMPLE}},
}
# In a query, Swagger UI sends an empty value only if it is told to, so this has none.
_UDPIPE_QUERY_EXAMPLE = {"data": _UDPIPE_EXAMPLE["data"], "input": "generic_tokenizer"}
_UDPIPE_QUERY = [
    field
    | {"required" if field["name"] == "data" else "allowEmptyValue": True}
    | ({"example": example} if (example := _UDPIPE_QUERY_EXAMPLE.get(field["name"])) else {})
    for field in _query(schemas.UdpipeRequest)
]
_UDPIPE_UPLOAD = schemas.UdpipeRequest.model_json_schema()
_UDPIPE_UPLOAD["properties"]["data"] = {"type": "string", "format": "binary"}
_UDPIPE_BODY = {
    "required": True,
    "content": {FORM: _UDPIPE_FORM, MULTIPART: {"schema": _UDPIPE_UPLOAD}},
}
UDPIPE_GET: Json = {"responses": _UDPIPE_ANSWERS, "openapi_extra": {"parameters": _UDPIPE_QUERY}}
UDPIPE_POST: Json = {"responses": _UDPIPE_ANSWERS, "openapi_extra": {"requestBody": _UDPIPE_BODY}}


def complete_description(app: FastAPI) -> None:
    """Add what FastAPI cannot see: models that no signature names, and the guard's answers."""
    document = app.openapi()
    components = document.setdefault("components", {})
    unseen = (
        schemas.ParseRequest,
        schemas.RankRequest,
        schemas.UdpipeRequest,
        schemas.ProblemDocument,
    )
    _, found = models_json_schema(
        [(model, "validation") for model in unseen], ref_template="#/components/schemas/{model}"
    )
    components["schemas"] |= found["$defs"]
    for name in ("HTTPValidationError", "ValidationError"):
        components["schemas"].pop(name, None)
    keyed = app.state.settings.api_key is not None
    if keyed:
        components["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
    for path, operations in document["paths"].items():
        for operation in operations.values():
            answers = operation["responses"]
            statuses = [408, 413, 503] if "requestBody" in operation else []
            if "HTTPValidationError" in str(answers.get("422")):
                statuses.append(422)
            if keyed and path.startswith(PROTECTED):
                operation["security"] = [{"key": []}]
                statuses.append(401)
            answers |= {str(status): answer for status, answer in documented(*statuses).items()}
            if is_guarded(path):
                answers["403"] = documented(403)[403] | {"description": _CROSS_SITE}
            if path.startswith("/udpipe/"):
                for status in answers.keys() - {"200"}:
                    answers[status] = answers[status] | {"content": {"text/plain": TEXT}}
    app.openapi = lambda: document  # type: ignore[method-assign]
