"""What holds for every route: the API key, and the limits on a body."""

import asyncio
import hmac
from contextlib import suppress
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ilps.service.allowance import Allowance, Budget
from ilps.service.problems import Problem
from ilps.service.settings import Settings

PROTECTED = ("/v1/", "/udpipe/", "/metrics")
_LINGER_SECONDS = 5


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._budget = app, Budget(settings)
        self._key = settings.api_key and settings.api_key.get_secret_value().encode()
        self._patience = settings.stall_seconds

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        app, headers = self._app, Headers(scope=scope)
        allowance = scope.setdefault("state", {})["allowance"] = Allowance(self._budget)
        try:
            if self._key and scope["path"].startswith(PROTECTED):
                _check_key(headers, self._key)
            allowance.grow_to(int(headers.get("content-length", 0)))
        except Problem as problem:
            app = problem.response(scope["path"])
        closes = headers.get("connection", "").lower() == "close"
        exchange = _Exchange(receive, send, allowance, self._patience, closes)
        try:
            await app(scope, exchange.receive, exchange.send)
        except _Stalled:
            pass  # the server closes a connection whose answer is unfinished
        finally:
            allowance.release()


@dataclass
class _Exchange:
    """One request's messages. A client that stalls must not keep its allowance for ever."""

    _receive: Receive
    _send: Send
    allowance: Allowance
    patience: float
    closes: bool
    size: int = 0
    unread: bool = True

    async def receive(self) -> Message:
        if not self.unread:
            return await self._receive()
        # FastAPI's own body reader lets no exception but HTTPException through.
        try:
            async with asyncio.timeout(self.patience):
                message = await self._receive()
            self.size += len(message.get("body", b""))
            self.unread = message.get("more_body", False)
            self.allowance.grow_to(self.size)
        except TimeoutError:
            raise HTTPException(408, "The body stopped arriving. Send it again.") from None
        except Problem as problem:
            raise HTTPException(problem.status, str(problem), problem.headers) from None
        return message

    async def send(self, message: Message) -> None:
        if message.get("more_body"):
            try:
                async with asyncio.timeout(self.patience):
                    await self._send(message)
            except TimeoutError:
                raise _Stalled from None
        elif self.closes and self.unread and message["type"] == "http.response.body":
            await self._linger(message)
        else:
            await self._send(message)

    async def _linger(self, last: Message) -> None:
        """Closing on a client that is still sending would lose it the answer."""
        await self._send({**last, "more_body": True})
        with suppress(TimeoutError):
            async with asyncio.timeout(_LINGER_SECONDS):
                while (await self._receive()).get("more_body"):
                    pass
        await self._send({"type": last["type"]})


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
