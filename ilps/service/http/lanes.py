"""Work runs off the event loop, in lanes, so that long requests hold up no short ones."""

import asyncio
import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from fastapi import Request
from starlette.requests import ClientDisconnect

from ilps.features import CancelCheck
from ilps.service.http.problems import busy
from ilps.service.settings import MEGABYTE

Result = TypeVar("Result")
Work = Callable[[CancelCheck], Result]

# A lane's largest body, and the CPU seconds that it gives one. Size alone does not tell the cost:
# a small body may be compressed, or ask for every parser.
_BOUNDS = {8192: 0.25, MEGABYTE: 10.0, math.inf: math.inf}
# Sizes for `in_lane`. Work that waits for the disk must stay out of the shortest lane, and work
# that must not start twice needs the lane with no time limit.
USES_DISK, RUNS_ONCE = MEGABYTE, MEGABYTE + 1
# Watching for the client to leave would only slow down work that is over by then.
_UNWATCHED_SECONDS = 0.02
# Work that overruns the shortest lane can stop only between its steps, and the next does not wait.
_SPARE_THREADS = 3
_ENCODER = "encoder"


class _TooSlow(Exception):
    pass


class _NeedsEncoder(Exception):
    pass


class _Lane:
    def __init__(self, places: int, seconds: float, threads: int, name: str = "") -> None:
        self._executor = ThreadPoolExecutor(threads, name)
        self._free_places, self._seconds = places, seconds
        self._gate, self._last_done, self._last_deadline = threading.Lock(), threading.Event(), 0.0

    @contextmanager
    def _turn(self) -> Iterator[float]:
        """Wait until the last work is done or overdue, and give the deadline for this one."""
        with self._gate:
            self._last_done.wait(self._last_deadline - time.monotonic())
            done = self._last_done = threading.Event()
            deadline = self._last_deadline = time.monotonic() + self._seconds
        try:
            yield deadline
        finally:
            done.set()

    async def run(self, request: Request, work: Work[Result]) -> Result:
        if not self._free_places:
            raise busy("The service's queue is full.")
        gone = False

        def job() -> Result:
            started = time.thread_time()

            def check() -> None:
                if gone:
                    raise ClientDisconnect
                # The wall clock is the cheaper one to read, and never behind the thread's own.
                if time.monotonic() > deadline and time.thread_time() - started > self._seconds:
                    raise _TooSlow

            with self._turn() as deadline:
                check()
                return work(check)

        self._free_places -= 1
        queued = self._executor.submit(job)
        result = asyncio.wrap_future(queued)
        try:
            await asyncio.wait([result], timeout=_UNWATCHED_SECONDS)
            gone = not result.done() and await _disconnects_before(result, request)
            if gone and queued.cancel():
                raise ClientDisconnect
            return await result
        finally:
            gone = True
            self._free_places += 1


async def _disconnects_before(result: asyncio.Future[Any], request: Request) -> bool:
    # The body has been read, so the only message left is that the client has gone.
    leaving = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([result, leaving], return_when=asyncio.FIRST_COMPLETED)
        return not result.done()
    finally:
        leaving.cancel()


class Lanes:
    """A worker's lanes: by their largest body, and one for the encoder, which is far slower."""

    def __init__(self, places: int) -> None:
        self.by_size = {
            size: _Lane(places, seconds, 1 + _SPARE_THREADS * (size == min(_BOUNDS)))
            for size, seconds in _BOUNDS.items()
        }
        self.encoder = _Lane(places, math.inf, 1, _ENCODER)


async def in_lane(request: Request, work: Work[Result], size: int) -> Result:
    """Call after `read_body`. Work that overruns its lane starts again in the next."""
    lanes: Lanes = request.app.state.lanes
    for lane in [lane for largest, lane in lanes.by_size.items() if size <= largest]:
        try:
            return await lane.run(request, work)
        except _TooSlow as overrun:
            overrun.__traceback__ = None  # frees what was read
        except _NeedsEncoder:
            break
    return await lanes.encoder.run(request, work)


def move_to_encoder_lane() -> None:
    """Work that calls this in another lane starts again in the encoder's."""
    if not threading.current_thread().name.startswith(_ENCODER):
        raise _NeedsEncoder
