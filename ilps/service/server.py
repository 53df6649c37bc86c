"""Running the application under uvicorn, as one process or as supervised workers."""

import multiprocessing
import os
import signal
import socket
import sys
import tempfile
import threading
from ipaddress import ip_address

import uvicorn
from fastapi import FastAPI
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from ilps.compiled import always_compile
from ilps.encoder.files import find_encoder
from ilps.errors import IlpsError, OptionError
from ilps.layers.encoder import Encoder
from ilps.library.pipeline import Pipeline
from ilps.service.settings import Settings, load_settings
from ilps.system import collect_garbage_rarely

_TAGGED = "The/DET dog/NOUN sleeps/VERB in/ADP the/DET garden/NOUN ./PUNCT"
_NO_KEY = (
    "Warning: there is no key, so anyone who can reach this address can read and delete your "
    "projects. Set ILPS_API_KEY, or use --host 127.0.0.1 to serve this computer alone."
)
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


def run() -> None:
    settings = load_settings()
    # A damaged bundle or a missing encoder is reported once, before any worker starts.
    pipeline = Pipeline(settings.bundle)
    if settings.load_encoder:
        pipeline.layer(Encoder).require()
        find_encoder(pipeline.bundle.encoder, download=True)
    del pipeline
    config = uvicorn.Config(
        "ilps.service.server:start",
        factory=True,
        workers=settings.workers,
        ws="none",
        log_config=_LOGGING,
        access_log=False,  # uvicorn's own has query strings
        server_header=False,
        timeout_worker_healthcheck=20,  # a busy machine is no reason to kill a worker
    )
    with _listen(settings, config.backlog) as listener:
        if settings.workers == 1:
            # uvicorn raises the signal again once the open requests are finished.
            signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(0))
            uvicorn.Server(config).run([listener])
            return
        with tempfile.TemporaryDirectory(prefix="ilps-metrics-") as folder:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
            supervisor = Multiprocess(config, sockets=[listener])
            supervisor.run()
        if any(
            process.exitcode == uvicorn.config.STARTUP_FAILURE for process in supervisor.processes
        ):
            raise IlpsError("A worker could not start.", "The log above says why.")


def _listen(settings: Settings, backlog: int) -> socket.socket:
    """Clients that connect while the models load wait for their answers."""
    host, is_ipv6 = settings.host, ":" in settings.host
    family = socket.AF_INET6 if is_ipv6 else socket.AF_INET
    try:
        listener = socket.create_server((host, settings.port), family=family, backlog=backlog)
    except (OSError, OverflowError, TypeError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        cause = f"Cannot listen on {host}, port {settings.port}: {cause.partition(' (')[0]}."
        remedy = "Choose another --port or --host, or stop the program that uses this one."
        raise OptionError(cause, remedy) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    address, port = listener.getsockname()[:2]
    url = f"http://{f'[{host}]' if is_ipv6 else host or address}:{port}"
    print(f"Serving on {url}, with the API at {url}/docs. Ctrl-C stops.", file=sys.stderr)
    if not (settings.api_key or ip_address(address).is_loopback):
        print(_NO_KEY, file=sys.stderr)
    return listener


def start() -> FastAPI:
    """Get a process ready to serve."""
    # Metrics must not be made before `run` has named their folder.
    from ilps.service.app import create_app
    from ilps.service.http.observer import forget_dead_workers, log

    if multiprocessing.parent_process():
        threading.Thread(target=_end_with_supervisor, daemon=True).start()
        forget_dead_workers()
    try:
        app = create_app()
        _warm_up(app.state.pipeline)
    except IlpsError as error:
        log.error("%s", error)
        sys.exit(STARTUP_FAILURE)  # so that the supervisor does not try again for ever
    # A short request gives up the GIL many times, and waits this long for it after each.
    sys.setswitchinterval(0.0002)
    collect_garbage_rarely()  # it stops every thread
    return app


def _warm_up(pipeline: Pipeline) -> None:
    always_compile()
    for method in ("auto", "fast", "ens-ilps"):
        pipeline.parse([_TAGGED], method=method, votes=True).to_conllu()
    pipeline.parse("The dog sleeps.")


def _end_with_supervisor() -> None:
    """A worker that outlived a killed supervisor would keep the port."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        signal.raise_signal(signal.SIGTERM)
