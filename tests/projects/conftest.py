import itertools

import pytest

import ilps
from ilps.projects.store import ProjectStore
from tests.projects.workbench import Workbench


@pytest.fixture(scope="session")
def pipeline(isolated_home, tmp_path_factory):
    """With a home of its own, or the service of other tests would redraft these projects."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ILPS_HOME", str(home := tmp_path_factory.mktemp("projects-home")))
        pipeline = ilps.load(threads=1)
        assert pipeline.profiles.folder.parent == home  # its first use fixes the folder
        return pipeline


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
