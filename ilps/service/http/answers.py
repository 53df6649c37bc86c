"""Long answers. Each is finished before it is sent, so that a late fault gets its own status."""

import asyncio
import json
from collections.abc import AsyncIterator, Iterable, Mapping
from tempfile import SpooledTemporaryFile
from typing import Any

import msgspec
from fastapi import Response
from fastapi.responses import StreamingResponse
from msgspec.json import encode
from pydantic import GetCoreSchemaHandler, create_model

from ilps.corpus import Warnings
from ilps.service.http.problems import Problem, busy, member
from ilps.service.settings import MEGABYTE

_PIECE = MEGABYTE // 4
_HEADER_CHARACTERS = 3000  # proxies often allow 4 KB for all headers


class Answer(msgspec.Struct, gc=False, omit_defaults=True):
    """An answer, or a part of one, that may be too long for FastAPI to check and encode whole.

    A member is left out while it has its default.
    """

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type, handler: GetCoreSchemaHandler) -> Any:
        """Lets FastAPI describe it."""
        fields: dict[str, Any] = {
            each.name: (each.type, ... if each.required else each.default)
            for each in msgspec.structs.fields(cls)
        }
        return handler(create_model(cls.__name__, __doc__=cls.__doc__, **fields))


class Spool:
    """Part of an answer. A long one moves to a nameless temporary file.

    A further part of the same answer is made `beside` the first, and counts towards its limit.
    """

    def __init__(self, limit: int, beside: "Spool | None" = None) -> None:
        self.size, self._limit = 0, limit
        self._total: list[int] = beside._total if beside else [0]
        self.file = SpooledTemporaryFile(4 * MEGABYTE)  # noqa: SIM115 (closed when it is dropped)

    def __del__(self) -> None:
        self.file.close()

    def write(self, content: bytes) -> None:
        self.size += len(content)
        self._total[0] += len(content)
        if self._total[0] > self._limit:
            remedy = "Split the input, or ask for less: CoNLL-U, no votes, or a limit on rankings."
            raise Problem(413, f"The answer would pass the limit of {self._limit:,} bytes.", remedy)
        try:
            self.file.write(content)
        except OSError:
            raise busy("The service has no room for a long answer.") from None

    def write_item(self, value: object) -> None:
        """The next item of a JSON list."""
        self.write(b"," + encode(value) if self.size else encode(value))

    def write_text(self, text: str) -> None:
        """The next piece of a JSON string."""
        self.write(encode(text)[1:-1])


def warning_header(warnings: Warnings) -> dict[str, str]:
    """A JSON list in ASCII, with as many of the warnings as fit."""
    messages, listed = warnings.messages(member), list[str]()
    for warning in messages:
        if len(json.dumps([*listed, warning])) > _HEADER_CHARACTERS:
            listed.append(f"{len(messages) - len(listed):,} more. A JSON answer lists them all.")
            break
        listed.append(warning)
    return {"Ilps-Warnings": json.dumps(listed)} if listed else {}


def unchecked(
    answer: object, status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    """JSON that skips FastAPI's check of the `response_model`, which is slow for a long answer."""
    return Response(encode(answer), status, headers, "application/json")


def spooled_json(
    answer: Answer, headers: Mapping[str, str] | None = None, **spools: Spool
) -> Response:
    """The answer has its long lists and strings empty, and `spools` hold their contents."""
    parts: list[bytes | Spool] = []
    for name, value in msgspec.to_builtins(answer).items():
        pair = (b"," if parts else b"{") + encode({name: value})[1:-1]
        parts += [pair[:-1], spools[name], pair[-1:]] if name in spools else [pair]
    return _response([*parts, b"}"], "application/json", headers or {})


def conllu_response(
    pieces: Iterable[bytes], method: str, warnings: Warnings, limit: int
) -> Response:
    text = Spool(limit)
    for piece in pieces:
        text.write(piece)
    headers = {"Ilps-Method": method, **warning_header(warnings)}
    if warnings.reading:
        headers["Ilps-Reading"] = json.dumps(str(warnings.reading)[:400])
    return _response([text], "text/plain", headers)


def _response(parts: list[bytes | Spool], media_type: str, headers: Mapping[str, str]) -> Response:
    size = 0
    for part in parts:
        size += len(part) if isinstance(part, bytes) else part.size
        if isinstance(part, Spool):
            part.file.seek(0)
    if size <= _PIECE:
        whole = b"".join(part if isinstance(part, bytes) else part.file.read() for part in parts)
        return Response(whole, headers=headers, media_type=media_type)

    async def pieces() -> AsyncIterator[bytes]:
        for part in parts:
            if isinstance(part, bytes):
                yield part
                continue
            while piece := await asyncio.to_thread(part.file.read, _PIECE):
                yield piece

    headers = {**headers, "Content-Length": str(size)}
    return StreamingResponse(pieces(), headers=headers, media_type=media_type)
