"""Work runs off the event loop, in three lanes, so that long jobs do not hold up short ones."""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from fastapi import Request
from starlette.requests import ClientDisconnect

from ilps.pipeline import Check
from ilps.service.problems import busy
from ilps.service.settings import MEGABYTE

Result = TypeVar("Result")

# A lane's largest body, and the CPU seconds that it gives one. Size alone does not tell the cost:
# a small body may be compressed, or ask for every parser.
_BOUNDS = {8192: 0.25, MEGABYTE: 10.0}
# Watching for the client to leave would only slow down work that is over by then.
_UNWATCHED_SECONDS = 0.02


class _TooSlow(Exception):
    pass


class _Lane:
    def __init__(self, places: int, seconds: float) -> None:
        self._executor = ThreadPoolExecutor(1)
        self._free, self._seconds = places, seconds

    async def run(self, request: Request, work: Callable[[Check], Result]) -> Result:
        if not self._free:
            raise busy("The service's queue is full.")
        gone = False

        def job() -> Result:
            deadline = time.monotonic() + self._seconds
            started = time.thread_time()

            def check() -> None:
                if gone:
                    raise ClientDisconnect
                # The wall clock is the cheaper one to read, and never behind the thread's own.
                if time.monotonic() > deadline and time.thread_time() - started > self._seconds:
                    raise _TooSlow

            return work(check)

        self._free -= 1
        queued = self._executor.submit(job)
        result = asyncio.wrap_future(queued)
        try:
            await asyncio.wait([result], timeout=_UNWATCHED_SECONDS)
            gone = not result.done() and await _leaves_before(result, request)
            if gone and queued.cancel():
                raise ClientDisconnect
            return await result
        finally:
            gone = True
            self._free += 1


async def _leaves_before(result: asyncio.Future[Any], request: Request) -> bool:
    # The body has been read, so the only message left is that the client has gone.
    leaving = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([result, leaving], return_when=asyncio.FIRST_COMPLETED)
        return not result.done()
    finally:
        leaving.cancel()


class Lanes:
    def __init__(self, places: int) -> None:
        self._bounded = {size: _Lane(places, seconds) for size, seconds in _BOUNDS.items()}
        self._last = _Lane(places, math.inf)

    async def run(self, request: Request, work: Callable[[Check], Result], size: int) -> Result:
        """Call after `read_body`. Work that overruns its lane starts again in the next."""
        for largest, lane in self._bounded.items():
            try:
                if size <= largest:
                    return await lane.run(request, work)
            except _TooSlow as overrun:
                overrun.__traceback__ = None  # frees what was read
        return await self._last.run(request, work)
