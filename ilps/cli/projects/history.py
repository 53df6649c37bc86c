"""A project's history and conflicts."""

from dataclasses import asdict
from difflib import unified_diff
from enum import StrEnum
from functools import partial
from typing import Annotated

from typer import Argument, Option

from ilps.cli import common
from ilps.cli.projects.shared import opened, print_rows, store
from ilps.corpus.conllu.writer import to_conllu
from ilps.library.pipeline import load


class _Side(StrEnum):
    ours = "ours"
    theirs = "theirs"


def show_history(
    name: str,
    count: Annotated[int, Option("--count", "-n", min=1, max=2**31, help="How many to list.")] = 50,
    as_json: common.AsJson = False,
) -> None:
    """List a project's changes, the latest first."""
    from ilps.projects.history.listing import entries

    with store().open(name) as project, project.transaction():
        rows = list(map(asdict, entries(project, 0, count)))
    if not as_json:
        rows = [row | {"undone": "undone" * row["undone"]} for row in rows]
    header = ["id", "time", "action", "number", "sentences", "subject", "undone"]
    print_rows("edits", rows, header, as_json)


def undo_changeset(
    name: str,
    edit: Annotated[
        int | None,
        Argument(min=1, max=2**31, help="Its id in the history. Default: the latest that stands."),
    ] = None,
    bundle: common.BundleFolder = None,
) -> None:
    """Take back a change whose cells have not changed since. To redo it, undo the undoing."""
    from ilps.projects.history.undoing import last_action, undo

    with opened(name, load(bundle)) as project:
        with project.transaction(write=True):
            undoing = undo(project, edit := edit or last_action(project))
        common.print_text(f"Undid edit {edit}. To redo it: ilps projects undo {name} {undoing}")


def show_conflicts(name: str) -> None:
    """Show each open conflict: the project's rows with -, and the other's with +."""
    from ilps.projects.exchange.merge.conflicts import choices, stored_conflicts

    with store().open(name) as project, project.transaction():
        for conflict in stored_conflicts(project):
            ours, theirs = choices(project, conflict)
            sides = [record for _, record in ours], theirs or conflict.theirs
            old, new = ("".join(to_conllu(r.sentence) for r in side).split("\n") for side in sides)
            place = f"sentence {ours[0].number}" if ours else "a removed sentence"
            lines = list(unified_diff(old, new, n=10**6, lineterm=""))[3:]
            common.print_text(
                "\n".join([f"conflict {conflict.id}: {place}, from {conflict.source}", *lines])
            )


def resolve_conflict(
    name: str,
    conflict: Annotated[int, Argument(min=1, max=2**31, help="Its id.")],
    choice: Annotated[_Side, Argument(help="The project's version, or the other's.")],
    bundle: common.BundleFolder = None,
) -> None:
    """Choose one side of a conflict. This can be undone."""
    from ilps.projects.exchange.merge.conflicts import resolve
    from ilps.projects.learning.drafting import fill_blanks

    with opened(name, pipeline := load(bundle)) as project, project.transaction(write=True):
        resolve(project, conflict, choice.value, partial(fill_blanks, pipeline, project))
