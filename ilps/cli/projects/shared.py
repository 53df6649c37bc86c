"""What the commands of projects share. They import its store only when they run."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ilps.cli import common
from ilps.library.pipeline import Pipeline

if TYPE_CHECKING:
    from ilps.projects.storage.database import Project
    from ilps.projects.store import ProjectStore


def store() -> "ProjectStore":
    from ilps.projects.store import ProjectStore

    return ProjectStore()


@contextmanager
def opened(name: str, pipeline: Pipeline) -> Iterator["Project"]:
    """For a change, which the project then learns."""
    from ilps.projects.learning import retraining

    with store().open(name) as project:
        yield project
        if retraining.needs_learning(project):
            retraining.learn(pipeline, name)


def print_rows(
    member: str, rows: Sequence[Mapping[str, object]], header: Sequence[str], as_json: bool
) -> None:
    if as_json:
        common.print_json({member: rows})
    else:
        common.print_table(header, [[row[key] for key in header] for row in rows])
