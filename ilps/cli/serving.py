"""`serve`."""

import os
from typing import Annotated

import typer

from ilps.cli import common


def serve(
    host: Annotated[
        str | None, typer.Option(help="Default: 127.0.0.1, this machine alone.")
    ] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="Default: 8000.")] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, help="Processes, one a core. Default: 1.")
    ] = None,
    max_words: Annotated[
        int | None, typer.Option(min=1, help="The longest sentence to accept. Default: 2000.")
    ] = None,
    encoder: Annotated[
        bool, typer.Option("--encoder", help="Offer the method lexical, with its 1.1 GB encoder.")
    ] = False,
    bundle: common.BundleFolder = None,
) -> None:
    """Start the HTTP service. ILPS_ variables set its limits and API key."""
    settings = {"HOST": host, "PORT": port, "WORKERS": workers, "MAX_WORDS": max_words}
    # Workers and jobs are new processes, which read their settings from the environment.
    for name, value in {**settings, "BUNDLE": bundle, "LOAD_ENCODER": encoder or None}.items():
        if value is not None:
            os.environ[f"ILPS_{name}"] = str(value)
    from ilps.service.server import run

    run()
