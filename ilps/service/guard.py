"""How many bytes one request may bring, and how many a worker holds for all of them."""

import asyncio
import hmac
import threading
from contextlib import suppress
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ilps.service.problems import Problem, busy
from ilps.service.settings import Settings

# Bodies up to this size are not counted, so that large ones cannot shut them out.
SMALL_BYTES = 1 << 16


class ByteBudget:
    """How many bytes one request may bring, and how many a worker holds for all of them."""

    def __init__(self, settings: Settings) -> None:
        self.each = settings.max_request_bytes
        self._free = max(settings.max_held_bytes, self.each)
        self._lock = threading.Lock()

    def take(self, size: int) -> None:
        """A negative size gives bytes back."""
        with self._lock:
            if size > self._free:
                raise busy("The service holds as many large requests as it may.")
            self._free -= size


class Reservation:
    """One request's share of the budget."""

    def __init__(self, budget: ByteBudget) -> None:
        self._budget, self._held = budget, 0

    def grow_to(self, size: int) -> None:
        if size > self._budget.each:
            raise Problem(
                413,
                f"The request holds more than the limit of {self._budget.each:,} bytes, counted "
                "after decompression.",
                "Split it into smaller parts, or use `ilps parse`.",
            )
        if size > max(self._held, SMALL_BYTES):
            self._budget.take(size - self._held)
            self._held = size

    def release(self) -> None:
        self._budget.take(-self._held)
        self._held = 0


PROTECTED = ("/v1/", "/udpipe/", "/metrics")
_LINGER_SECONDS = 5


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._budget = app, ByteBudget(settings)
        self._key = settings.api_key and settings.api_key.get_secret_value().encode()
        self._patience = settings.stall_seconds

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        app, headers = self._app, Headers(scope=scope)
        reservation = scope.setdefault("state", {})["reservation"] = Reservation(self._budget)
        try:
            if self._key and scope["path"].startswith(PROTECTED):
                _check_key(headers, self._key)
            reservation.grow_to(int(headers.get("content-length", 0)))
        except Problem as problem:
            app = problem.response(scope["path"])
        closes = headers.get("connection", "").lower() == "close"
        exchange = _Exchange(receive, send, reservation, self._patience, closes)
        try:
            await app(scope, exchange.receive, exchange.send)
        except _Stalled:
            pass  # the server closes a connection whose answer is unfinished
        finally:
            reservation.release()


@dataclass
class _Exchange:
    """One request's messages. A client that stalls must not keep its reservation for ever."""

    _receive: Receive
    _send: Send
    reservation: Reservation
    patience: float
    closes: bool
    size: int = 0
    unread: bool = True

    async def receive(self) -> Message:
        if not self.unread:
            return await self._receive()
        try:
            async with asyncio.timeout(self.patience):
                message = await self._receive()
        except TimeoutError:
            raise Problem(408, "The body stopped arriving.", "Send it again.") from None
        self.size += len(message.get("body", b""))
        self.unread = message.get("more_body", False)
        self.reservation.grow_to(self.size)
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
        cause = "The API key is missing or wrong."
        remedy = 'Send it as "Authorization: Bearer KEY".'
        raise Problem(401, cause, remedy, headers={"WWW-Authenticate": "Bearer"})
