"""Child processes that work for the service, give way to it and end with it."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ilps.errors import StorageError

POLL_SECONDS = 0.2  # how often a supervisor at work looks for what other processes have stored
_IDLE_SECONDS = 1.0
_HEARTBEAT_SECONDS = 0.25

log = logging.getLogger(__name__)


class Supervisor(threading.Thread, ABC):
    """Gives stored work to a child process. Every worker has one; a lock lets one act at a time."""

    def __init__(self, name: str, lock: Path) -> None:
        super().__init__(name=name, daemon=True)
        self.stopping, self._woken, self._lock_path = False, threading.Event(), lock
        self._child: subprocess.Popen[bytes] | None = None

    @abstractmethod
    def pending(self) -> list[str]:
        """The ids or names of the work that waits, in order."""

    @abstractmethod
    def work(self) -> None:
        """Runs under the lock, which the system frees if its holder dies."""

    def run(self) -> None:
        reported = None
        while not self.stopping:
            try:
                if self.pending():
                    with suppress(Timeout), FileLock(self._lock_path, blocking=False):
                        self.work()
                reported = None
            except (StorageError, OSError) as error:
                if str(error) != reported:
                    log.warning("%s cannot run: %s", self.name, reported := str(error))
            self.sleep(_IDLE_SECONDS)

    def sleep(self, seconds: float) -> None:
        self._woken.wait(seconds)
        self._woken.clear()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        self.stopping = True
        while self.is_alive():  # it may be just about to start a child, or to sleep
            self.wake()
            if self._child:
                self._child.kill()
            self.join(POLL_SECONDS)

    @contextmanager
    def child(self, module: str, *arguments: str) -> Iterator[subprocess.Popen[bytes]]:
        """Run a module that calls `become_child`, until the block ends or the service stops."""
        with subprocess.Popen(
            # -P: modules in the working folder must not shadow the installed ones.
            [sys.executable, "-P", "-m", module, *arguments],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            # Ctrl-C is for the service, which then stops its children in good order.
            start_new_session=True,
        ) as self._child:
            try:
                yield self._child
            finally:
                self._child.kill()


def become_child(niceness: int) -> int:
    """Gives the pipe to the service, which also carries spaces as a heartbeat."""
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
            time.sleep(_HEARTBEAT_SECONDS)
    os._exit(1)
