"""Running the application under uvicorn, as one process or as supervised workers."""

import os
import signal
import socket
import sys
import tempfile

import uvicorn
from uvicorn.supervisors import Multiprocess

from ilps.bundle import Bundle
from ilps.errors import IlpsError, OptionError
from ilps.service.settings import Settings, load_settings

_LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s [%(process)d] %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "loggers": {
        "ilps": {"handlers": ["stderr"], "level": "INFO"},
        "uvicorn": {"handlers": ["stderr"], "level": "INFO"},
        # Its warnings quote the request.
        "python_multipart": {"level": "CRITICAL"},
    },
}


class _Supervisor(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        from prometheus_client.multiprocess import mark_process_dead

        # While this end is open here too, a ping to a worker that dies waits out its whole timeout.
        for process in self.processes:
            process.child_conn.close()
        before = {process.pid for process in self.processes}
        super().keep_subprocess_alive()
        for pid in before - {process.pid for process in self.processes}:
            mark_process_dead(pid)  # type: ignore[no-untyped-call]


def run() -> None:
    settings = load_settings()
    Bundle(settings.bundle)  # a damaged one is reported once, before any worker starts
    config = uvicorn.Config(
        "ilps.service.worker:start",
        factory=True,
        workers=settings.workers,
        ws="none",
        log_config=_LOGGING,
        access_log=False,  # uvicorn's own has query strings
        server_header=False,
        timeout_worker_healthcheck=60,  # a busy machine is no reason to kill a worker
    )
    with _listen(settings, config.backlog) as listener:
        if settings.workers == 1:
            # uvicorn raises the signal again once the open requests are finished.
            signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(0))
            uvicorn.Server(config).run([listener])
            return
        with tempfile.TemporaryDirectory(prefix="ilps-metrics-") as folder:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
            supervisor = _Supervisor(config, sockets=[listener])
            supervisor.run()
        if any(
            process.exitcode == uvicorn.config.STARTUP_FAILURE for process in supervisor.processes
        ):
            raise IlpsError("A worker could not start. The log above says why.")


def _listen(settings: Settings, backlog: int) -> socket.socket:
    """Clients that connect while the models load wait for their answers."""
    host, is_ipv6 = settings.host, ":" in settings.host
    family = socket.AF_INET6 if is_ipv6 else socket.AF_INET
    try:
        listener = socket.create_server((host, settings.port), family=family, backlog=backlog)
    except (OSError, OverflowError, TypeError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise OptionError(
            f"Cannot listen on {host}, port {settings.port}: {cause.partition(' (')[0]}. "
            "Choose another --port or --host, or stop the program that uses this one."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    url = f"http://{f'[{host}]' if is_ipv6 else host}:{listener.getsockname()[1]}"
    print(f"Serving on {url}, with the API at {url}/docs. Ctrl-C stops.", file=sys.stderr)
    return listener
