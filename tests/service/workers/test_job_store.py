"""A full disk and damaged records, which must cost no other job."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from ilps.errors import StorageError
from ilps.service.workers.job import Task
from ilps.service.workers.job_runner import run
from ilps.service.workers.job_store import JobStore
from tests.support.toy import toy_treebank


@pytest.fixture
def store(tmp_path):
    return JobStore(tmp_path / "jobs.sqlite")


def started(store, pipeline):
    options = {"setup": {}, "max_words": 100, "bundle": str(pipeline.bundle.folder)}
    task = Task("evaluation", ["toy"], options, [("toy", toy_treebank(2).encode())])
    id = store.add(task, max_open=9, max_kept=9).id
    store.start(id)
    return id


@pytest.fixture
def good(store, pipeline):
    store.finish(id := started(store, pipeline), {"uas": 80})
    return id


def test_a_disk_that_fills_during_a_job(store, pipeline, good):
    resource = pytest.importorskip("resource")
    id, limits = started(store, pipeline), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))  # no byte can be written to any file
    try:
        run(store, id, 1)
        failed, other = store.get(id), store.get(good)
        with pytest.raises(StorageError, match="free space"):
            store.start(id)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (failed.status, "is full" in failed.error) == ("failed", True)
    assert other.result == {"uas": 80}
    store.start(id)
    assert (store.unfinished(), store.get(id).error) == ([], failed.error)
    assert list(store.path.parent.iterdir()) == [store.path]


@pytest.mark.parametrize("damage", ["'{\"cut'", "'7'", "CAST(x'fffe00' AS TEXT)", "x'80'", "''"])
@pytest.mark.parametrize("column", ["names", "options", "result"])
def test_a_damaged_record(store, pipeline, good, column, damage):
    id = started(store, pipeline)
    if column == "result":
        store.finish(id, {"uas": 1})
    with closing(sqlite3.connect(store.path)) as db, db:
        db.execute(f"UPDATE jobs SET {column} = {damage} WHERE id = ?", (id,))
    for job in store.unfinished():
        run(store, job.id, 1)
    job = store.get(id)
    assert (job.status, "damaged" in job.error, job.result) == ("failed", True, None)
    assert [job.id for job in store.newest("evaluation")] == [id, good]
    assert store.get(good).result == {"uas": 80}


def test_the_runner_does_not_wait_on_standard_input(store, pipeline):
    id = started(store, pipeline)
    command = [sys.executable, "-m", "ilps.service.workers.job_runner", store.path, id, "1"]
    subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, check=True)
    assert store.get(id).status == "done"
