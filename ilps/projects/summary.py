"""How far a project has come."""

from contextlib import suppress
from typing import Literal, cast

from typing_extensions import TypedDict

from ilps.errors import IlpsError
from ilps.projects.learning.retraining import needs_learning, needs_tuning
from ilps.projects.storage.columns import annotated_columns
from ilps.projects.storage.database import NotFoundError, Project, partly_checked
from ilps.projects.storage.record import Json
from ilps.projects.storage.schema import FORMAT
from ilps.projects.store import ProjectStore

_RECENT = 40


class RecentCheck(TypedDict):
    """`edits` counts the cells that were changed, in the columns that the project annotates."""

    number: int
    words: int
    edits: int


class ProjectSummary(TypedDict):
    """How far a project has come.

    `columns` are the members of a word that it annotates. Of the `checked` sentences, the
    `partly_checked` still have guessed lemmas or FEATS. `learning` is true until the drafts
    reflect every saved correction; in the `stage` "tuning", they already reflect quick learning.
    `tuned` is whether a parser that was tuned with torch takes part. `learning_error` is why
    learning last failed, if it did. `recent` has the latest checked sentences, oldest first.
    `entries` counts those of its lexicon.
    """

    name: str
    format: int
    created: str
    lang: str | None
    columns: list[str]
    sentences: int
    checked: int
    partly_checked: int
    conflicts: int
    entries: int
    learning: bool
    stage: Literal["quick", "tuning"] | None
    tuned: bool
    learning_error: str | None
    recent: list[RecentCheck]


def summary(project: Project) -> ProjectSummary:
    with project.transaction():
        state, columns = project.state, annotated_columns(project.options)
        stage: Literal["quick", "tuning"] | None
        stage = "quick" if needs_learning(project) else "tuning" if needs_tuning(project) else None
        return {
            "name": project.name,
            "format": FORMAT,
            "created": state["created"],
            "lang": project.options["lang"],
            "columns": [name.lower() for name in columns],
            "sentences": project.count(),
            "checked": project.count("checked"),
            "partly_checked": project.count_among(partly_checked(columns)),
            "conflicts": len(project.open_conflicts()),
            "entries": project.db.execute("SELECT count(*) FROM lexicon").fetchone()[0],
            "learning": stage is not None,
            "stage": stage,
            "tuned": bool(project.db.execute("SELECT 1 FROM tuning").fetchone()),
            "learning_error": state["error"],
            "recent": [cast(RecentCheck, row) for row in project.recent_checks(_RECENT)],
        }


def summaries(store: ProjectStore) -> list[Json]:
    """The summary of each project. One that cannot be read has only its name and an error."""
    found = []
    for name in store.names():
        try:
            with suppress(NotFoundError), store.open(name) as project:  # unless deleted meanwhile
                found.append(dict(summary(project)))
        except IlpsError as error:
            found.append({"name": name, "error": str(error)})
    return found
