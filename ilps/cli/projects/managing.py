"""Listing, renaming, deleting and restoring projects."""

import sys
from dataclasses import asdict
from functools import partial
from typing import Annotated

from typer import Option, confirm

from ilps.cli import common
from ilps.cli.projects.shared import opened, print_rows, store
from ilps.corpus.warnings import counted
from ilps.errors import OptionError, StorageError
from ilps.library.pipeline import load
from ilps.projects.options import SettingsOptions

Yes = Annotated[bool, Option("--yes", "-y", help="Do not ask first.")]


def list_projects(
    as_json: common.AsJson = False,
    deleted: Annotated[bool, Option("--deleted", help="List those that can be restored.")] = False,
) -> None:
    """Show every project."""
    from ilps.projects.summary import summaries

    if deleted:
        listed, header = list(map(asdict, store().deleted())), ["name", "deleted", "until"]
    else:
        listed = summaries(store())
        header = ["name", "created", "lang", "sentences", "checked", "conflicts"]
    common.warn(each["error"] for each in listed if "error" in each)
    print_rows("projects", [each for each in listed if "error" not in each], header, as_json)


@common.with_flags(SettingsOptions)
def project_settings(
    name: str, bundle: common.BundleFolder = None, *, options: SettingsOptions
) -> None:
    """Show a project's columns, tag map and gloss map, or change them. This can be undone."""
    from ilps.projects.editing.settings import change_settings, settings
    from ilps.projects.learning.drafting import fill_blanks

    with opened(name, pipeline := load(bundle)) as project, project.transaction(write=True):
        change_settings(project, options, partial(fill_blanks, pipeline, project))
        common.print_json(asdict(settings(project)))


def rename_project(old: str, new: str) -> None:
    """Give a project, and so its profile, another name."""
    store().rename(old, new)


def delete_project(name: str, yes: Yes = False) -> None:
    """Delete a project, with its history and its profile. It can be restored for 30 days."""
    try:
        with store().open(name) as project:
            what = f'"{name}", with its {counted(project.count("checked"), "checked sentence")}'
    except StorageError:
        what = f'"{name}", which cannot be read'
    _confirm(f"delete {what}", yes)
    store().delete(name)
    print(f"For 30 days, `ilps projects restore {name}` brings it back.", file=sys.stderr)


def restore_project(
    name: str, to: Annotated[str | None, Option(help="Another name, if its own is taken.")] = None
) -> None:
    """Bring back a deleted project."""
    store().restore(name, to)


def erase_project(name: str, yes: Yes = False) -> None:
    """Erase a deleted project for good."""
    _confirm(f'erase every deleted project named "{name}", for good', yes)
    store().erase(name)


def _confirm(action: str, yes: bool) -> None:
    if not yes and not sys.stdin.isatty():
        raise OptionError(f"This would {action}.", "Add --yes to do so.")
    if not yes:
        confirm(f"{action[0].upper()}{action[1:]}?", abort=True, err=True)
