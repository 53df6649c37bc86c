"""The `ilps` command. Commands import what only they need when they run, to start quickly."""

import gc
import os
import signal
import sys

from ilps.errors import IlpsError, flag


def main() -> None:
    # BLAS threads would only compete with ours.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # As an exception, SIGTERM lets a half-written file be removed.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        # Imports leave little garbage, and looking for some would slow every start.
        gc.disable()
        from ilps.cli.app import make_app

        app = make_app("".join(sys.argv[1:2]))
        gc.freeze()
        gc.enable()
        app(prog_name="ilps")
    except KeyboardInterrupt:
        sys.exit(130)
    except IlpsError as error:
        sys.exit(f"error: {error.explain(flag)}")
    except OSError as error:
        # What is still buffered would fail again at exit, with a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"error: {place}{error.strerror or error}.")
