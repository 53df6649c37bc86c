"""The request log and the metrics. Both name routes, and never hold what a user sent."""

import logging
import os
import time
import traceback
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ilps.service.http.problems import CLIENT_GONE, Problem
from ilps.service.settings import Settings

log = logging.getLogger("ilps.service")

_LIFETIME_LOCK: list[object] = []
_LOCAL = CollectorRegistry()
_BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60, 300)
_ANSWERED = Counter("ilps_requests", "Requests.", ["method", "route", "status"], registry=_LOCAL)
_SECONDS = Histogram(
    "ilps_request_seconds", "Time to answer.", ["route"], buckets=_BUCKETS, registry=_LOCAL
)
_OPEN = Gauge("ilps_open_requests", "Open requests.", multiprocess_mode="livesum", registry=_LOCAL)


def metrics() -> bytes:
    """Of all workers, where they share a folder."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(_LOCAL)
    everyone = CollectorRegistry()
    MultiProcessCollector(everyone)  # type: ignore[no-untyped-call]
    return generate_latest(everyone)


def forget_dead_workers() -> None:
    """A worker holds a lock for life. One whose lock is free has no open requests any more."""
    folder = Path(os.environ["PROMETHEUS_MULTIPROC_DIR"])
    for path in folder.glob("*.lock"):
        with suppress(Timeout), FileLock(path, blocking=False):
            mark_process_dead(path.stem)  # type: ignore[no-untyped-call]
    _LIFETIME_LOCK.append(FileLock(folder / f"{os.getpid()}.lock").acquire())


class Observer:
    """Times, counts and logs each request, and answers for one that crashes."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._settings, self._open, self._next_closing = app, settings, 0, 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        status, started = None, time.perf_counter()

        async def observe(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            # A connection stays with its worker, so a busy one closes some, for others to take.
            is_busy = self._settings.workers > 1 and self._open > 1
            if is_busy and message.get("status") == 200 and time.monotonic() > self._next_closing:
                self._next_closing = time.monotonic() + 0.1
                message["headers"] = [*message.get("headers", ()), (b"connection", b"close")]
            await send(message)

        self._open += 1
        _OPEN.set(self._open)
        try:
            await self._app(scope, receive, observe)
        except Exception as error:
            # The exception's message is left out, since it may quote the input.
            where = "".join(traceback.format_tb(error.__traceback__))
            log.error("Unexpected %s at:\n%s", type(error).__name__, where)
            if status is None:
                problem = Problem(500, "ilps failed on this request.", "Its log says where.")
                await problem.response(scope["path"])(scope, receive, observe)
        finally:
            self._open -= 1
            _OPEN.set(self._open)
            self._record(scope, status or CLIENT_GONE, time.perf_counter() - started)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        route = getattr(scope.get("route"), "path", "other")
        _ANSWERED.labels(scope["method"], route, status).inc()
        _SECONDS.labels(route).observe(seconds)
        if self._settings.access_log:
            log.info("%s %s %d %.1f ms", scope["method"], route, status, 1000 * seconds)
