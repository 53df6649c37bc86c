"""Starts the queued jobs. Every worker has a supervisor, and a lock lets one act at a time."""

import logging
import os
import subprocess
import sys
import threading
from contextlib import suppress

from filelock import FileLock, Timeout

from ilps.errors import StorageError
from ilps.service.jobs.store import JobStore

_IDLE_SECONDS = 1.0
_WATCH_SECONDS = 0.2

log = logging.getLogger(__name__)


class Supervisor:
    def __init__(self, store: JobStore, threads: int) -> None:
        self._store, self._threads = store, threads
        self._woken, self._stopping = threading.Event(), False
        self._thread = threading.Thread(target=self._serve, name="jobs", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        """A job that is running goes back into the queue."""
        self._stopping = True
        self.wake()
        self._thread.join()

    def _serve(self) -> None:
        reported = None
        while not self._stopping:
            try:
                self._drain()
                reported = None
            except (StorageError, OSError) as error:
                if str(error) != reported:
                    log.warning("Jobs cannot run: %s", reported := str(error))
            self._woken.wait(_IDLE_SECONDS)
            self._woken.clear()

    def _drain(self) -> None:
        if not self._store.unfinished():
            return
        # The system frees the lock of a process that dies. So if we hold it and a job is
        # marked as running, that job was cut off.
        with suppress(Timeout), FileLock(self._store.path.with_suffix(".lock"), blocking=False):
            while not self._stopping and (jobs := self._store.unfinished()):
                self._run(jobs[0]["id"])

    def _run(self, id: str) -> None:
        self._store.start(id)
        if not self._store.is_running(id):
            return
        # -P: modules in the working folder must not shadow the installed ones.
        command = [sys.executable, "-P", "-m", "ilps.service.jobs.runner"]
        with subprocess.Popen(
            [*command, str(self._store.path), id, str(self._threads)],
            # The runner ends when this pipe closes, as it does however the service ends.
            stdin=subprocess.PIPE,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            # Ctrl-C is for the service, which then stops the job in good order.
            start_new_session=True,
        ) as runner:
            try:
                while runner.poll() is None and not self._stopping and self._store.is_running(id):
                    with suppress(subprocess.TimeoutExpired):
                        runner.wait(_WATCH_SECONDS)
            finally:
                runner.kill()
        if self._stopping:
            self._store.put_back(id)
