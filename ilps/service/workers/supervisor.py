"""The processes that work for the service, give way to it and end with it."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

_BEAT_SECONDS = 0.25


def start_child(module: str, *arguments: str, stdin: int) -> subprocess.Popen[bytes]:
    """The module must call `become_child`."""
    return subprocess.Popen(
        # -P: modules in the working folder must not shadow the installed ones.
        [sys.executable, "-P", "-m", module, *arguments],
        bufsize=0,
        stdin=stdin,
        stdout=subprocess.PIPE,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        # Ctrl-C is for the service, which then stops its children in good order.
        start_new_session=True,
    )


def become_child(niceness: int) -> int:
    """Gives the pipe to the service, on which spaces go out for as long as it is there."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows has no sessions to keep Ctrl-C away
    if hasattr(os, "nice"):
        os.nice(niceness)
    with suppress(OSError):  # if memory runs out, this goes before the service
        Path("/proc/self/oom_score_adj").write_text("1000")
    # Whatever a library prints must not be taken for an answer.
    pipe = os.dup(1)
    os.dup2(2, 1)
    threading.Thread(target=_end_with_service, args=(pipe,), daemon=True).start()
    return pipe


def _end_with_service(pipe: int) -> None:
    """Writing fails once the service is gone, however it ended.

    Waiting on standard input instead would make Windows hang when it loads numerical libraries.
    """
    with suppress(OSError):
        while os.write(pipe, b" "):
            time.sleep(_BEAT_SECONDS)
    os._exit(1)
