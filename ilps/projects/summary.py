"""How far a project has come."""

from contextlib import suppress

from ilps.corpus.columns import predicted
from ilps.errors import IlpsError
from ilps.projects.database import FORMAT, Json, NotFoundError, Project
from ilps.projects.retraining import needs_learning, needs_tuning
from ilps.projects.store import ProjectStore

_RECENT = 40


def summary(project: Project) -> Json:
    with project.transaction():
        state = project.state
        stage = "quick" if needs_learning(project) else "tuning" if needs_tuning(project) else None
        return {
            "name": project.name,
            "format": FORMAT,
            "created": state["created"],
            "lang": project.options["lang"],
            "columns": [column.member for column in predicted()],
            "sentences": project.count(),
            "checked": project.count("checked"),
            "learning": stage is not None,
            "stage": stage,
            "tuned": bool(project.db.execute("SELECT 1 FROM tuning").fetchone()),
            "learning_error": state["error"],
            "recent": project.recent_checks(_RECENT),
        }


def summaries(store: ProjectStore) -> list[Json]:
    """A project that cannot be read has only its name and an error."""
    found = []
    for name in store.names():
        try:
            with suppress(NotFoundError), store.open(name) as project:  # unless deleted meanwhile
                found.append(summary(project))
        except IlpsError as error:
            found.append({"name": name, "error": str(error)})
    return found
