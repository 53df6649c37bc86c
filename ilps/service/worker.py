"""Getting a process ready to serve."""

import gc
import multiprocessing
import signal
import sys
import threading

from fastapi import FastAPI
from uvicorn.config import STARTUP_FAILURE

from ilps.errors import IlpsError
from ilps.parsers.compiled import always_compile
from ilps.pipeline import Pipeline
from ilps.service.app import create_app
from ilps.service.observer import log

_TAGGED = "The/DET dog/NOUN sleeps/VERB in/ADP the/DET garden/NOUN ./PUNCT"


def start() -> FastAPI:
    if multiprocessing.parent_process():
        threading.Thread(target=_follow_supervisor, daemon=True).start()
    try:
        app = create_app()
        _warm_up(app.state.pipeline)
    except IlpsError as error:
        log.error("%s", error)
        sys.exit(STARTUP_FAILURE)  # so that the supervisor does not try again for ever
    # A short request gives up the GIL many times, and waits this long for it after each.
    sys.setswitchinterval(0.0002)
    # Collections stop every thread, so they skip what lives for ever and come less often.
    gc.freeze()
    gc.set_threshold(10_000)
    return app


def _warm_up(pipeline: Pipeline) -> None:
    always_compile()
    for method in ("auto", "fast", "ens-ilps"):
        pipeline.parse([_TAGGED], method=method, votes=True).to_conllu()
    pipeline.parse("The dog sleeps.")


def _follow_supervisor() -> None:
    """A worker that outlived a killed supervisor would keep the port."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        signal.raise_signal(signal.SIGTERM)
