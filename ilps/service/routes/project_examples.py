"""The OpenAPI description of the projects' routes, with examples that work in turn."""

from typing import Any

from fastapi.openapi.models import Example

from ilps.projects.options import ProjectOptions
from ilps.service.http import schemas
from ilps.service.http.bodies import MULTIPART
from ilps.service.http.openapi import TEXT, operation, text_body
from ilps.service.http.problems import documented
from ilps.service.routes.project_schemas import EXAMPLE_NAME, ImportReport, NewProject

_SENTENCES = ["Hundurin svevur í garðinum.", "Kettan etur fisk."]
_WORDS = [
    ("Hundurin", "NOUN", 2, "nsubj"),
    ("svevur", "VERB", 0, "root"),
    ("í", "ADP", 4, "case"),
    ("garðinum", "NOUN", 2, "obl"),
    (".", "PUNCT", 2, "punct"),
]
_TREE = [dict(zip(("form", "upos", "head", "deprel"), word, strict=True)) for word in _WORDS]
_ADDED = (
    "# sent_id = added\n# ilps_status = checked\n"
    "1\tVit\t_\tPRON\t_\t_\t2\tnsubj\t_\t_\n2\tsigla\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n"
)
_FILE = {"type": "object", "properties": {"file": {"type": "string", "format": "binary"}}}
_UPLOAD = {MULTIPART: {"schema": {**_FILE, "required": ["file"]}}}

CREATE = operation(
    ProjectOptions,
    {
        "application/json": {
            "schema": schemas.reference(schemas.ParseRequest),
            "examples": {"Plain text": {"value": {"text": "\n".join(_SENTENCES), "lang": "fo"}}},
        },
        "text/plain": text_body("Plain text", "\n".join(_SENTENCES)),
        **_UPLOAD,
    },
    {201: {"model": NewProject}, **documented(409)},
)
CREATE["openapi_extra"]["parameters"].insert(
    0,
    {
        "name": "name",
        "in": "query",
        "required": True,
        "description": "Also the name of the project's profile.",
        "example": EXAMPLE_NAME,
        **TEXT,
    },
)
IMPORT: dict[str, Any] = {
    "responses": {200: {"model": ImportReport}, **documented(400, 404, 415)},
    "openapi_extra": {
        "requestBody": {
            "required": True,
            "content": {
                "text/plain": text_body("A further sentence", _ADDED),
                **_UPLOAD,
            },
        }
    },
}
SPLITS: dict[str, Example] = {"Before the third word": {"value": {"word": 3}}}
CHANGES: dict[str, Example] = {
    "A corrected tree": {"value": {"words": _TREE, "status": "checked"}},
    "Back to a draft": {"value": {"status": "draft"}},
}
