"""The process that runs one job: `python -m ilps.service.jobs.runner STORE ID THREADS`."""

import os
import sys
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path

from ilps.errors import IlpsError
from ilps.service.jobs.store import JobStore

_REPORT_SECONDS = 0.25


def run(store: JobStore, id: str, threads: int) -> None:
    from ilps.service.jobs.tasks import perform

    reported = 0.0

    def progress(share: float) -> None:
        nonlocal reported
        if time.monotonic() - reported > _REPORT_SECONDS:
            # Only a job that is done shows 1.
            store.advance(id, round(min(share, 0.99), 3))
            reported = time.monotonic()

    try:
        if task := store.task(id):
            store.finish(id, perform(task, threads, progress))
    except IlpsError as error:
        store.fail(id, str(error))
    except Exception as error:
        traceback.print_exc()
        store.fail(id, f"The job failed with {type(error).__name__}. The service's log has more.")


def _end_with_service() -> None:
    os.read(0, 1)
    os._exit(1)


def _give_way() -> None:
    """To requests for the processor, and to the service if memory runs out."""
    if hasattr(os, "nice"):
        os.nice(5)  # any lower, and steady requests would starve the job
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")


if __name__ == "__main__":
    _give_way()
    threading.Thread(target=_end_with_service, daemon=True).start()
    run(JobStore(Path(sys.argv[1])), sys.argv[2], int(sys.argv[3]))
