"""The requests and answers of UDPipe's protocol."""

from pydantic import BaseModel, Field

from ilps.service.http.answers import Answer
from ilps.service.http.bodies import FORM
from ilps.service.http.openapi import (
    FILE,
    form_body,
    named_examples,
    own_body,
    query_parameters,
    reference,
)
from ilps.service.http.problems import documented

_EXAMPLE = "The old dog sleeps in the garden."


class UdpipeRequest(BaseModel):
    # Swagger UI fills a form from the examples of its fields.
    data: str = Field(description="The input, as text or as a file.", examples=[_EXAMPLE])
    model: str = Field("auto", description="One of /udpipe/models, or its name up to a hyphen.")
    input: str = Field(
        "conllu",
        description="conllu, horizontal, vertical, generic_tokenizer or generic_tokenizer=OPTIONS.",
    )
    output: str = Field(
        "conllu",
        description="conllu, horizontal, vertical, plaintext or plaintext=normalized_spaces.",
    )
    tokenizer: str | None = Field(
        None,
        description="Empty, or presegmented, normalized_spaces and ranges, separated by `;`.",
        examples=[""],
    )
    tagger: str | None = Field(
        None, description="Empty, to fill blank tags; or none, for off.", examples=[""]
    )
    parser: str | None = Field(
        None, description="Empty, to parse; or none, for off.", examples=[""]
    )


class UdpipeAnswer(Answer):
    model: str
    acknowledgements: list[str]
    result: str


class UdpipeModels(BaseModel):
    models: dict[str, list[str]] = Field(description="Each model's components.")
    default_model: str


_query = {each["name"]: each for each in query_parameters(UdpipeRequest)}
for _name, _parameter in _query.items():
    _parameter["required" if _name == "data" else "allowEmptyValue"] = True
# In a query, Swagger UI sends an empty value only if it is told to, so this example has none.
_query["data"]["example"], _query["input"]["example"] = _EXAMPLE, "generic_tokenizer"
AS_QUERY = {"parameters": [*_query.values()], "responses": documented(400, 408, 413, 415, 503)}

_examples = {"Plain text": {"data": _EXAMPLE, "tokenizer": "", "tagger": "", "parser": ""}}
_form = {"schema": reference(UdpipeRequest), "examples": named_examples(_examples)}
_upload = UdpipeRequest.model_json_schema()
_upload["properties"]["data"] = FILE
AS_FORM = own_body(None, {FORM: _form} | form_body(**_upload))
