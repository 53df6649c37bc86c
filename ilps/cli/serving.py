"""`serve`."""

import os
from typing import Annotated

from typer import Option

from ilps.cli import common


def serve(
    host: Annotated[str | None, Option(help="Default: 127.0.0.1, this machine alone.")] = None,
    port: Annotated[int | None, Option(min=0, max=65535, help="Default: 8000.")] = None,
    workers: Annotated[int | None, Option(min=1, help="Processes, one a core. Default: 1.")] = None,
    max_words: Annotated[
        int | None, Option(min=1, help="The longest sentence to accept. Default: 2000.")
    ] = None,
    bundle: common.BundleFolder = None,
) -> None:
    """Start the HTTP service. ILPS_ variables set its limits and API key."""
    given = {"HOST": host, "PORT": port, "WORKERS": workers, "MAX_WORDS": max_words}
    # Workers and jobs are new processes, which read their settings from the environment.
    for name, value in {**given, "BUNDLE": bundle}.items():
        if value is not None:
            os.environ[f"ILPS_{name}"] = str(value)
    from ilps.service.server import run

    run()
