"""Errors as RFC 9457 problem documents."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import Field
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from ilps.errors import ConflictError, IlpsError, LimitError, StorageError
from ilps.library.catalogue import ProjectProfileError
from ilps.projects.storage.database import NotFoundError

MEDIA_TYPE = "application/problem+json"
CLIENT_GONE = 499  # nginx's status; only the log and the metrics see it
_STATUSES = {
    NotFoundError: 404,
    ConflictError: 409,
    ProjectProfileError: 409,
    LimitError: 413,
    StorageError: 500,
}
_CONTROLS = {
    "max_words": "ILPS_MAX_WORDS (--max-words of ilps serve)",
    "adapt": "PUT /v1/profiles/NAME",
    "adapt_word_list": "the word_list of PUT /v1/profiles/NAME",
}


def member(option: str) -> str:
    """The service's name for an option. The page puts its own controls for these."""
    return _CONTROLS.get(option, f"`{option}`")


@dataclass
class ProblemDocument:
    type: str
    title: str
    status: int
    detail: Annotated[str, Field(description="Where, what, and how to mend it.")]
    remedy: Annotated[str | None, Field(description="The part of `detail` on mending it.")] = None
    field: str | None = None
    line: int | None = None


@dataclass
class Unreadable:
    name: str
    error: str


class Problem(IlpsError):
    """A refusal with its own status. Routes may raise this or any other `IlpsError`."""

    def __init__(
        self,
        status: int,
        cause: str,
        remedy: str = "",
        *,
        field: str | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(cause, remedy, field=field)
        self.status, self.headers = status, headers
        self.line: int | None = None

    def response(self, path: str) -> Response:
        detail, remedy = self.explain(member), self.advice(member) or None
        if path.startswith("/udpipe/"):
            # UDPipe's clients expect a plain cause, and 400 for every fault of the request.
            status = 400 if self.status == 422 else self.status
            text = f"{detail}\n".encode(errors="replace")
            return Response(text, status, self.headers, "text/plain")
        title = HTTPStatus(self.status).phrase
        document = ProblemDocument(
            "about:blank", title, self.status, detail, remedy, self.field, self.line
        )
        members = {name: value for name, value in asdict(document).items() if value is not None}
        return Response(json.dumps(members), self.status, self.headers, MEDIA_TYPE)


def busy(cause: str) -> Problem:
    return Problem(503, cause, "Try again shortly.", headers={"Retry-After": "1"})


@contextmanager
def with_status(status: int, kind: type[IlpsError]) -> Iterator[None]:
    """Within the block, errors of this kind get this status in place of their usual one."""
    try:
        yield
    except kind as error:
        raise _as_problem(error, status) from None


def _as_problem(error: IlpsError, status: int | None = None) -> Problem:
    if isinstance(error, Problem):
        return error
    usual = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 422)
    problem = Problem(status or usual, error.cause, error.remedy, field=error.field)
    problem.place, problem.line = error.place, getattr(error, "line", None)
    return problem


def invalid(fault: Mapping[str, Any]) -> Problem:
    """From one of pydantic's faults."""
    steps = [step for step in fault["loc"] if step not in ("body", "query", "path")]
    field = "".join(f"[{s}]" if isinstance(s, int) else f".{s[:100]}" for s in steps).lstrip(".")
    return Problem(422, f"{field or 'The request'}: {fault['msg']}.", field=field or None)


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """A route's `responses`, for the problems that it can answer with."""
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/ProblemDocument"}}}
    return {
        str(code): {"description": HTTPStatus(code).phrase, "content": content} for code in statuses
    }


async def _answer(request: Request, error: Exception) -> Response:
    # Its frames hold the body, in a cycle that would last until the next collection.
    error.__traceback__ = error.__context__ = None
    if isinstance(error, IlpsError):
        problem = _as_problem(error)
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
