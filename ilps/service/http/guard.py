"""What every request must pass: its site, its key, and the limits on its bytes."""

import asyncio
import hmac
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ilps.service.http.origins import check_site
from ilps.service.http.problems import Problem, busy
from ilps.service.settings import Settings

# Bodies up to this size are not counted, so that large ones cannot shut them out.
SMALL_BYTES = 1 << 16
PROTECTED = ("/v1/", "/udpipe/", "/metrics")
_DRAIN_SECONDS = 5


class ByteBudget:
    """How many bytes one request may bring, and how many a worker holds for all of them."""

    def __init__(self, settings: Settings) -> None:
        self._max_each, self._lock = settings.max_request_bytes, threading.Lock()
        self._max_held = max(settings.max_held_bytes, self._max_each)
        self._held: dict[int, int] = {}  # by request

    def reserve(self, request: int, size: int) -> None:
        if size > self._max_each:
            cause = (
                f"The request is over the limit of {self._max_each:,} bytes after decompression."
            )
            remedy = "Split it into smaller parts, or raise ILPS_MAX_REQUEST_BYTES."
            raise Problem(413, cause, remedy)
        with self._lock:
            if size > (reserved := self._held.get(request, 0)) and size > SMALL_BYTES:
                if sum(self._held.values()) - reserved + size > self._max_held:
                    raise busy("The service holds as many large requests as it may.")
                self._held[request] = size

    def release(self, request: int) -> None:
        with self._lock:
            self._held.pop(request, None)


class Guard:
    """Checks the site, the key and the limits before a route sees a request."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._budget = app, ByteBudget(settings)
        self._key = settings.api_key and settings.api_key.get_secret_value().encode()
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        app, headers = self._app, Headers(scope=scope)
        reserve = scope.setdefault("state", {})["reserve"] = partial(
            self._budget.reserve, id(scope)
        )
        try:
            needs_key = bool(self._key) and scope["path"].startswith(PROTECTED)
            check_site(scope, self._settings, needs_key=needs_key)
            if self._key and needs_key:
                _check_key(headers, self._key)
            reserve(int(headers.get("content-length", 0)))
        except Problem as problem:
            app = problem.response(scope["path"])
        closes = headers.get("connection", "").lower() == "close"
        exchange = _Exchange(receive, send, reserve, self._settings.stall_seconds, closes)
        try:
            await app(scope, exchange.receive, exchange.send)
        except _Stalled:
            pass  # the server closes a connection whose answer is unfinished
        finally:
            self._budget.release(id(scope))


@dataclass
class _Exchange:
    """One request's messages. A client that stalls must not keep its reservation for ever."""

    _receive: Receive
    _send: Send
    reserve: Callable[[int], None]
    stall_seconds: float
    closes: bool
    size: int = 0
    unread: bool = True

    async def receive(self) -> Message:
        if not self.unread:
            return await self._receive()
        try:
            async with asyncio.timeout(self.stall_seconds):
                message = await self._receive()
        except TimeoutError:
            raise Problem(408, "The body stopped arriving.", "Send it again.") from None
        self.size += len(message.get("body", b""))
        self.unread = message.get("more_body", False)
        self.reserve(self.size)
        return message

    async def send(self, message: Message) -> None:
        if message.get("more_body"):
            try:
                async with asyncio.timeout(self.stall_seconds):
                    await self._send(message)
            except TimeoutError:
                raise _Stalled from None
        elif self.closes and self.unread and message["type"] == "http.response.body":
            await self._drain_body(message)
        else:
            await self._send(message)

    async def _drain_body(self, last: Message) -> None:
        """Closing on a client that is still sending would lose it the answer."""
        await self._send({**last, "more_body": True})
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                while (await self._receive()).get("more_body"):
                    pass
        await self._send({"type": last["type"]})


class _Stalled(Exception):
    pass


def _check_key(headers: Headers, key: bytes) -> None:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    given = token.strip() if scheme.lower() == "bearer" else headers.get("x-api-key", "")
    if not hmac.compare_digest(given.encode("latin-1"), key):
        cause = "The API key is missing or wrong."
        remedy = 'Send it as "Authorization: Bearer KEY".'
        raise Problem(401, cause, remedy, headers={"WWW-Authenticate": "Bearer"})
