import itertools

import pytest

from ilps.corpus import Warnings
from ilps.projects.intake import create
from ilps.projects.options import ProjectOptions
from ilps.projects.store import ProjectStore
from ilps.reading import read


@pytest.fixture
def opened(pipeline):
    """Makes a project of a text, and opens it. Its `warnings` are those of making it."""
    store, numbers, contexts = ProjectStore(pipeline.profiles), itertools.count(), []

    def opened(text, **options):
        name, warnings = f"project{next(numbers)}", Warnings()
        options = ProjectOptions(**{"tune": False} | options)
        create(pipeline, name, read(text, options, warnings), options, warnings)
        contexts.append((name, context := store.open(name)))
        project = context.__enter__()
        project.warnings = " ".join(warnings.messages())
        return project

    yield opened
    for name, context in contexts:
        context.__exit__(None, None, None)
        store.delete(name)
