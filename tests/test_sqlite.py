from pathlib import Path

import pytest

from ilps.errors import StorageError
from ilps.sqlite import SqliteFile


@pytest.fixture
def file(tmp_path):
    return SqliteFile(tmp_path / "home #1?" / "notes.sqlite", "the notes", 1, "move it away")


def test_a_commit_reaches_the_drive(file):
    with file.connect(create=True) as db:
        names = ("fullfsync", "synchronous", "journal_mode")
        assert [db.execute(f"PRAGMA {name}").fetchone()[0] for name in names] == [1, 3, "delete"]
    assert file.path.exists()


def test_opening_makes_no_file(file):
    file.path.parent.mkdir()
    with pytest.raises(StorageError, match="Cannot use the notes"), file.connect():
        pass
    assert not file.path.exists()


def test_nothing_is_made_on_a_network_share(file, monkeypatch):
    monkeypatch.setattr(Path, "as_uri", lambda path: f"file://server/share/{path.name}")
    with pytest.raises(StorageError, match="jobs need a local disk"), file.connect(create=True):
        pass
    assert not file.path.parent.exists()
