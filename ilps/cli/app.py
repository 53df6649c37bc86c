"""The list of commands."""

from typing import Annotated

import typer

from ilps import __version__
from ilps.cli import adapting, evaluating, parsing, serving, training

app = typer.Typer(
    help="Dependency trees for languages that have no parser.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"ilps {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


app.command()(serving.serve)
app.command()(parsing.parse)
app.command()(parsing.rank)
app.command()(evaluating.evaluate)
app.command()(parsing.parsers)
app.command()(adapting.adapt)
app.command()(adapting.review)
app.add_typer(adapting.profiles, name="profiles")
app.command()(training.download)
app.command()(training.train)
