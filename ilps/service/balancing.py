"""A connection stays with the worker that accepted it, however busy that one is."""

import time

from starlette.types import ASGIApp, Message, Receive, Scope, Send

_PAUSE_SECONDS = 0.1


class Balancer:
    """A worker with requests waiting closes a connection now and then, for another to take."""

    def __init__(self, app: ASGIApp) -> None:
        self._app, self._open, self._next = app, 0, 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def shedding(message: Message) -> None:
            if message.get("status") == 200 and self._open > 1 and time.monotonic() > self._next:
                self._next = time.monotonic() + _PAUSE_SECONDS
                message["headers"] = [*message.get("headers", ()), (b"connection", b"close")]
            await send(message)

        self._open += 1
        try:
            await self._app(scope, receive, shedding)
        finally:
            self._open -= 1
