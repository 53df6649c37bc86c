"""Errors as RFC 9457 problem documents."""

import json
import re
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from ilps.errors import IlpsError, InputError, LimitError, StorageError
from ilps.profiles.store import UnknownProfileError

MEDIA_TYPE = "application/problem+json"
CLIENT_GONE = 499  # nginx's status; only the log and the metrics see it

# The library's messages about options, by how they begin.
_FIELDS = {
    "method": r'Unknown method|"[\w-]+" is an oracle',
    "ranker": "Unknown ranker",
    "parsers": "Unknown parser|parsers must",
    "lang": "Unknown language|L2V",
    "profile": 'Unknown profile|".*" cannot name a profile',
    "format": "Unknown format",
    "encoding": "Unknown encoding",
    "tag_map": "Unknown UPOS tag in the tag map",
}


class Problem(IlpsError):
    """A refusal with its own status. Routes may raise this or any other `IlpsError`."""

    def __init__(
        self,
        status: int,
        detail: str,
        *,
        field: str | None = None,
        line: int | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(detail)
        self.status, self.field, self.line, self.headers = status, field, line, headers

    def to_json(self) -> dict[str, Any]:
        members = {
            "type": "about:blank",
            "title": HTTPStatus(self.status).phrase,
            "status": self.status,
            "detail": str(self),
            "field": self.field,
            "line": self.line,
        }
        return {name: value for name, value in members.items() if value is not None}

    def response(self, path: str) -> Response:
        if path.startswith("/udpipe/"):
            # UDPipe's clients expect a plain cause, and 400 for every fault of the request.
            status = 400 if self.status == 422 else self.status
            text = f"{self}\n".encode(errors="replace")
            return Response(text, status, self.headers, "text/plain")
        return Response(json.dumps(self.to_json()), self.status, self.headers, MEDIA_TYPE)


def busy(cause: str) -> Problem:
    return Problem(503, f"{cause} Try again shortly.", headers={"Retry-After": "1"})


def as_problem(error: IlpsError) -> Problem:
    if isinstance(error, Problem):
        return error
    if isinstance(error, InputError):
        field = error.source if (error.source or "").startswith("sentences[") else None
        status = 413 if isinstance(error, LimitError) else 422
        return Problem(status, str(error), field=field, line=error.line)
    if isinstance(error, StorageError):
        return Problem(500, str(error))
    field = next((name for name, start in _FIELDS.items() if re.match(start, str(error))), None)
    return Problem(422, str(error), field=field)


def invalid(fault: Mapping[str, Any]) -> Problem:
    """From one of pydantic's faults."""
    steps = [step for step in fault["loc"] if step not in ("body", "query", "path")]
    field = "".join(f"[{s}]" if isinstance(s, int) else f".{s[:100]}" for s in steps).lstrip(".")
    return Problem(422, f"{field or 'The request'}: {fault['msg']}.", field=field or None)


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """A route's `responses`, for the problems that it can answer with."""
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/ProblemDocument"}}}
    return {code: {"description": HTTPStatus(code).phrase, "content": content} for code in statuses}


async def _answer(request: Request, error: Exception) -> Response:
    # Its frames hold the body, in a cycle that would last until the next collection.
    error.__traceback__ = error.__context__ = None
    if isinstance(error, IlpsError):
        problem = as_problem(error)
        if isinstance(error, UnknownProfileError) and request.url.path.startswith("/v1/profiles/"):
            problem = Problem(404, str(error))
    elif isinstance(error, RequestValidationError):
        problem = invalid(error.errors()[0])
    elif isinstance(error, HTTPException):
        detail = error.detail
        if detail == HTTPStatus(error.status_code).phrase:
            detail = f"{detail}. /docs lists the routes and their methods."
        problem = Problem(error.status_code, detail, headers=error.headers)
    else:
        return Response(status_code=CLIENT_GONE)
    return problem.response(request.scope["path"])


def answer_with_problems(app: FastAPI) -> None:
    for kind in (IlpsError, RequestValidationError, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, _answer)
