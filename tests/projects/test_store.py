import sqlite3
import time
from pathlib import Path

import pytest

from ilps.errors import ConflictError, StorageError
from ilps.projects.storage.database import NotFoundError
from ilps.projects.store import ProjectStore
from ilps.projects.summary import summaries
from tests.projects.workbench import Workbench
from tests.support.toy import blanked, toy_treebank

TEXT = blanked(toy_treebank(5), 6, 7)


def test_a_newer_or_damaged_file_is_named_and_left_alone(opened, pipeline):
    store, newer, damaged = ProjectStore(pipeline.profiles), opened(TEXT), opened(TEXT)
    with sqlite3.connect(newer.path) as db:
        db.execute("PRAGMA user_version = 3")
    damaged.path.write_bytes(b"no database" * 100)
    errors = {each["name"]: each.get("error") for each in summaries(store)}
    assert "has format 3" in errors[newer.name] and "damaged" in errors[damaged.name]
    with pytest.raises(StorageError), store.open(damaged.name):
        pass
    assert damaged.path.read_bytes() == b"no database" * 100


def test_a_project_on_a_network_share_asks_for_a_local_disk(opened, pipeline, monkeypatch):
    store, name = ProjectStore(pipeline.profiles), opened(TEXT).name
    names = store.names()
    monkeypatch.setattr(Path, "as_uri", lambda path: f"file://server/share/{path.name}")
    with pytest.raises(StorageError, match=r"need a local disk\. Set ILPS_HOME"), store.open(name):
        pass
    with pytest.raises(StorageError, match="need a local disk"):
        opened(TEXT)
    assert store.names() == names


def test_a_project_is_renamed_deleted_and_restored_whole(opened, pipeline, monkeypatch):
    store, project = ProjectStore(pipeline.profiles), opened(TEXT)
    project.change(2, True, deprel="dep:mine")
    name, before = project.name, project.export()
    store.rename(name, "renamed")
    assert name not in store.names() and pipeline.profiles.summary("renamed")["project"]
    store.delete("renamed")
    assert "renamed" not in [*store.names(), *pipeline.profiles.names()]
    Workbench.made(pipeline, "renamed", "Other words").close()
    with pytest.raises(ConflictError, match="another name"):
        store.restore("renamed")
    store.restore("renamed", name)
    again = Workbench(pipeline, name)
    assert again.export() == before
    again.undo()
    again.close()

    store.delete("renamed")
    assert [each.name for each in store.deleted()].count("renamed") == 1
    later = time.time() + 31 * 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    with pytest.raises(NotFoundError):
        store.restore("renamed")
    assert not list(store.folder.rglob("renamed*"))
