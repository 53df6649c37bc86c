"""The list of commands, and `serve`."""

import os
from typing import Annotated

import typer

from ilps.cli import (
    common,
    converting,
    evaluating,
    merging,
    parsing,
    profiles,
    projects,
    reordering,
    training,
)
from ilps.system import VERSION

app = typer.Typer(
    help="Dependency trees for languages that have no parser.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"ilps {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


@app.command()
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


app.command()(parsing.parse)
app.command()(parsing.rank)
app.command()(converting.convert)
app.command()(merging.merge)
app.command()(reordering.reorder)
app.command()(evaluating.evaluate)
app.command()(parsing.parsers)
app.command()(profiles.adapt)
app.command()(profiles.review)
app.add_typer(profiles.profiles, name="profiles")
app.add_typer(projects.projects, name="projects")
app.command()(training.download)
app.command()(training.train)
