import itertools

import pytest

from ilps.projects.store import ProjectStore
from tests.projects.workbench import Workbench


@pytest.fixture
def opened(pipeline):
    """Makes a project of a text, and opens it."""
    store, numbers, benches = ProjectStore(pipeline.profiles), itertools.count(), []

    def opened(text, **options):
        benches.append(Workbench.made(pipeline, f"project{next(numbers)}", text, **options))
        return benches[-1]

    yield opened
    for bench in benches:
        bench.close()
        store.delete(bench.name)
        store.erase(bench.name)
