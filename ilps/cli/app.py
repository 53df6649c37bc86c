"""The list of commands."""

from importlib import import_module
from typing import Annotated

import typer

from ilps.system import VERSION

# Each command, or group of commands, and the module that has it under that name.
_MODULES = {
    "serve": "serving",
    "parse": "parsing",
    "rank": "parsing",
    "convert": "converting",
    "search": "searching",
    "rewrite": "searching",
    "merge": "merging",
    "reorder": "reordering",
    "evaluate": "evaluating",
    "parsers": "parsing",
    "adapt": "profiles",
    "review": "profiles",
    "profiles": "profiles",
    "projects": "projects",
    "download": "training",
    "train": "training",
}


def make_app(asked: str) -> typer.Typer:
    """With only the command that is asked for, if it is known, since each slows the start."""
    app = typer.Typer(
        help="Dependency trees for languages that have no parser.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(_options)
    for name in [asked] if asked in _MODULES else _MODULES:
        command = getattr(import_module(f"ilps.cli.{_MODULES[name]}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command()(command)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"ilps {VERSION}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass
