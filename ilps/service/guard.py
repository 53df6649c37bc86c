"""What holds for every route: the API key, and the limits on a body."""

import asyncio
import hmac

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ilps.service.allowance import Allowance, Budget
from ilps.service.problems import Problem
from ilps.service.settings import Settings

PROTECTED = ("/v1/", "/udpipe/", "/metrics")


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._budget = app, Budget(settings)
        self._key = settings.api_key and settings.api_key.get_secret_value().encode()
        self._patience = settings.stall_seconds

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        allowance = scope.setdefault("state", {})["allowance"] = Allowance(self._budget)
        try:
            if self._key and scope["path"].startswith(PROTECTED):
                _check_key(headers, self._key)
            allowance.grow_to(int(headers.get("content-length", 0)))
        except Problem as problem:
            return await problem.response(scope["path"])(scope, receive, send)
        try:
            await self._app(scope, self._counting(receive, allowance), self._impatient(send))
        except _Stalled:
            pass  # the server closes a connection whose answer is unfinished
        finally:
            allowance.release()

    def _counting(self, receive: Receive, allowance: Allowance) -> Receive:
        size, more = 0, True

        async def counted() -> Message:
            nonlocal size, more
            if not more:
                return await receive()
            # FastAPI's own body reader lets no other kind of exception through.
            try:
                async with asyncio.timeout(self._patience):
                    message = await receive()
                size, more = size + len(message.get("body", b"")), message.get("more_body", False)
                allowance.grow_to(size)
            except TimeoutError:
                raise HTTPException(408, "The body stopped arriving. Send it again.") from None
            except Problem as problem:
                raise HTTPException(problem.status, str(problem), problem.headers) from None
            return message

        return counted

    def _impatient(self, send: Send) -> Send:
        """A client that stops reading a long answer must not keep its share for ever."""

        async def timed(message: Message) -> None:
            if not message.get("more_body"):
                return await send(message)
            try:
                async with asyncio.timeout(self._patience):
                    await send(message)
            except TimeoutError:
                raise _Stalled from None

        return timed


class _Stalled(Exception):
    pass


def _check_key(headers: Headers, key: bytes) -> None:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    given = token.strip() if scheme.lower() == "bearer" else headers.get("x-api-key", "")
    if not hmac.compare_digest(given.encode("latin-1"), key):
        raise Problem(
            401,
            'The API key is missing or wrong. Send it as "Authorization: Bearer KEY".',
            headers={"WWW-Authenticate": "Bearer"},
        )
