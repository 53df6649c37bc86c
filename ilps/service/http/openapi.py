"""What FastAPI cannot derive for OpenAPI: bodies that routes read themselves, and the guard."""

import re
from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel, TypeAdapter, create_model

from ilps.service.http.bodies import MULTIPART
from ilps.service.http.guard import PROTECTED
from ilps.service.http.inputs import options_model
from ilps.service.http.origins import is_guarded
from ilps.service.http.problems import ProblemDocument, documented

Json = dict[str, Any]

TEXT = {"schema": {"type": "string"}}
FILE = {"type": "string", "format": "binary"}
FILES = {"type": "array", "items": FILE}
_CROSS_SITE = "A browser asks for a page of another site, which ILPS_ALLOWED_ORIGINS does not list."
_components: Json = {}  # the schemas that `reference` has pointed to


def reference(kind: type) -> Json:
    schema = TypeAdapter(kind).json_schema(ref_template="#/components/schemas/{model}")
    _components.update(schema.pop("$defs", {}) | {kind.__name__: schema})
    return {"$ref": f"#/components/schemas/{kind.__name__}"}


def named_examples(values: Json) -> Json:
    return {name: {"value": value} for name, value in values.items()}


def json_body(options: type, data: type[BaseModel], examples: Json) -> Json:
    """An object with the members of `data`, and the options."""
    name = options.__name__.replace("Options", "Request")
    schema = reference(create_model(name, __base__=(options_model(options), data)))
    return {"application/json": {"schema": schema, "examples": named_examples(examples)}}


def text_body(name: str, example: str) -> Json:
    """When the media type is switched, Swagger UI takes the example from the schema."""
    schema = {"type": "string", "examples": [example]}
    return {"text/plain": {"schema": schema, "examples": named_examples({name: example})}}


def form_body(file: Json = FILE, **keywords: object) -> Json:
    """A form with a `file`. `keywords` override those of its schema."""
    schema = {"type": "object", "properties": {"file": file}, "required": ["file"]}
    return {MULTIPART: {"schema": schema | keywords}}


def own_body(options: type | None, content: Json, *parameters: Json) -> Json:
    """The `openapi_extra` of a route that calls `read_body`. The options may be in its query."""
    return {
        "parameters": [*parameters, *(query_parameters(options_model(options)) if options else ())],
        "requestBody": {"required": True, "content": content},
        "responses": documented(400, 408, 413, 415, 422, 503),
    }


def query_parameters(model: type[BaseModel]) -> list[Json]:
    parameters = []
    for name, field in model.model_json_schema()["properties"].items():
        schema = field.get("anyOf", [field])[0]
        if schema["type"] in ("object", "array"):
            schema = {"type": "string"}
        # Swagger UI would send a default with every request.
        left_out = ("default", "description", "examples")
        schema = {key: schema[key] for key in schema if key not in left_out}
        described = {"description": field["description"]} if "description" in field else {}
        parameters.append({"name": name, "in": "query", "schema": schema, **described})
    return parameters


def complete_description(app: FastAPI) -> None:
    """Add the schemas that no signature names, and the problems that any route may meet."""
    document = app.openapi()
    components = document["components"]
    reference(ProblemDocument)
    components["schemas"] |= _components
    del components["schemas"]["HTTPValidationError"], components["schemas"]["ValidationError"]
    keyed = app.state.settings.api_key is not None
    if keyed:
        components["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
    for path, operations in document["paths"].items():
        for operation in operations.values():
            # FastAPI lists a dependency's parameters last, also where the path begins with them.
            places = {name: at for at, name in enumerate(re.findall(r"{(\w+)}", path))}
            operation.get("parameters", []).sort(key=lambda p: places.get(p["name"], len(places)))
            answers = operation["responses"]
            statuses = [408, 413, 503] if "requestBody" in operation else []
            if "HTTPValidationError" in str(answers.get("422")):
                statuses.append(422)
            if keyed and path.startswith(PROTECTED):
                operation["security"] = [{"key": []}]
                statuses.append(401)
            answers |= documented(*statuses)
            if is_guarded(path):
                answers["403"] = documented(403)["403"] | {"description": _CROSS_SITE}
            if path.startswith("/udpipe/"):
                answers.pop("422", None)
                for status in answers.keys() - {"200"}:
                    answers[status] = answers[status] | {"content": {"text/plain": TEXT}}
    app.openapi = lambda: document  # type: ignore[method-assign]
