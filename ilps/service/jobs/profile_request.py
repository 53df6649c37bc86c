"""From the body of PUT /v1/profiles/{name} to a checked task."""

import json
import sys
from dataclasses import dataclass, replace

import msgspec
from fastapi import Request
from starlette.formparsers import MultiPartException, MultiPartParser

from ilps.corpus import Notes, Sentence, read_word_list
from ilps.pipeline import Check, Pipeline
from ilps.service import json_body
from ilps.service.bodies import MULTIPART, Body, Upload, read_body
from ilps.service.inputs import is_json, read_request
from ilps.service.jobs.schemas import ProfileOptions, ProfileRequest
from ilps.service.jobs.store import File, Task
from ilps.service.options import read_options
from ilps.service.problems import Problem
from ilps.service.schemas import InputOptions
from ilps.service.settings import Settings


class _InMemory(MultiPartParser):
    spool_max_size = sys.maxsize
    whole = False

    def on_end(self) -> None:
        self.whole = True


@dataclass(frozen=True)
class Received:
    """`body` holds the sentences, if there are any, and the options."""

    body: Body
    word_list: bytes | None = None


async def receive(request: Request) -> Received:
    if not request.headers.get("content-type", "").lower().startswith(MULTIPART):
        return Received(await read_body(request))
    # `read_body` keeps no part's name, and here the name tells two files apart.
    parser = _InMemory(request.headers, request.stream(), max_part_size=sys.maxsize)
    try:
        form = await parser.parse()
    except (MultiPartException, ValueError) as error:
        raise Problem(400, f"The form is damaged: {error}") from None
    if not parser.whole:
        raise Problem(400, "The form is cut short. Send it again.")
    body, lists = Body(MULTIPART, ("file", "text"), [], request.query_params.multi_items()), []
    for name, value in form.multi_items():
        if isinstance(value, str):
            part = Upload(value.encode(errors="replace"))
        else:
            part = Upload(await value.read(), value.filename)
        if name != "word_list":
            body.add(name, part)
        elif part.content:
            lists.append(part.content)
    if len(lists) > 1:
        raise Problem(422, "The form holds several word lists. Join them.", field="word_list")
    return Received(body, lists[0] if lists else None)


def read_task(
    name: str, received: Received, pipeline: Pipeline, settings: Settings, check: Check
) -> tuple[Task, list[Sentence]]:
    """Everything is read once here, under the service's limits, so that faults show at once."""
    body, word_list, members = received.body, received.word_list, {}
    if as_json := bool(body.files) and is_json(body):
        members = json_body.members(body.file, tuple(ProfileRequest.model_fields))
    data: dict[str, msgspec.Raw] = {
        key: members.pop(key) for key in ("sentences", "text") if key in members
    }
    if "word_list" in members:
        word_list = bytes(members.pop("word_list"))
        if not word_list.startswith(b"{"):
            cause = 'word_list must be an object such as {"dog": ["NOUN"]}.'
            raise Problem(422, cause, field="word_list")
    given = {key: json_body.option(key, raw) for key, raw in members.items()}
    asked = read_options(ProfileOptions, body.fields, given)

    files, sentences = [], []
    if as_json:
        asked.encoding = None
        body = replace(body, files=[Upload(msgspec.json.encode(data))] if data else [])
    if body.files:
        asked.encoding = asked.encoding or body.file.charset
        fields = [(key, value) for key, value in asked if key in ("format", "encoding") and value]
        if asked.tag_map:
            fields.append(("tag_map", json.dumps(asked.tag_map)))
        plain = replace(body, fields=fields)
        sentences = list(read_request(InputOptions, plain, pipeline, settings, Notes(), check)[1])
        files.append(_stored(data) if data else File("file", body.file.content))
    if word_list and word_list.strip(b"{} \t\r\n"):
        most = settings.max_request_bytes
        read_word_list(word_list, asked.tag_map, encoding=asked.encoding, max_bytes=most)
        files.append(File("word_list", word_list))
    return Task("profile", [name], {"adapt": asked.model_dump()}, files), sentences


def _stored(data: dict[str, msgspec.Raw]) -> File:
    if "text" in data:
        return File("file", json_body.string("text", data["text"]).encode())
    return File("sentences", bytes(data["sentences"]))
