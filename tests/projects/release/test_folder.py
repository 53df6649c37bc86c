"""Releasing again and again into one folder."""

import errno
import os
import re

import pytest

from ilps.errors import ConflictError, InputError, OptionError, StorageError
from ilps.projects.release import files, splits
from ilps.projects.release.stored import past_releases
from tests.projects.release.helpers import TEST_FILE, block, contents, release


def sent_ids(folder):
    return {
        path.stem.rpartition("-")[2]: re.findall("# sent_id = (.*)", path.read_text())
        for path in folder.glob("*.conllu")
    }


def story(name, *numbers):
    blocks = (block(number, f"{name} now often {number}") for number in numbers)
    return f"# newdoc id = {name}\n{''.join(blocks)}"


def test_splits_and_ids_outlast_splitting_merging_and_removing(opened, tmp_path, monkeypatch):
    for name, words in {"LEAST": 8, "TRAIN_ABOVE": 16, "DEV_ABOVE": 1000}.items():
        monkeypatch.setattr(splits, name, words)
    project = opened(story("a", 1, 2) + story("b", 3, 4) + story("c", 5), checked=True)
    folder, _ = release(project, tmp_path)
    first = contents(folder)
    assert folder.name == "UD_Faroese-Tales"
    assert sent_ids(folder) == {"test": ["1", "2"], "train": ["3", "4", "5"]}
    assert contents(release(project, folder)[0]) == first and len(past_releases(project)) == 1

    project.remove(5)
    project.merge(3)
    project.split(1, 3)
    for number in (1, 2, 4):
        project.save(number, checked=True)
    project.add(story("d", 5, 4), checked=True)
    release(project, tmp_path)
    assert sent_ids(folder) == {"test": ["1", "1-2", "2"], "train": ["3", "5-2", "4-2"]}
    assert "Sentences: 3 added, 2 changed, 2 removed.\n  * First" in contents(folder)["README.md"]

    for _ in range(3):
        project.remove(4)
    release(project, tmp_path)
    assert set(contents(folder)) == {"README.md", "LICENSE.txt", TEST_FILE}


def test_the_users_own_files_stay(opened, tmp_path):
    project = opened(block(1), checked=True)
    folder, _ = release(project, tmp_path)
    (folder / ".git").mkdir()
    own = {
        ".git/HEAD": "ref",
        "README.md": "My words",
        "backup.conllu": contents(folder)[TEST_FILE],
    }
    for name, text in own.items():
        (folder / name).write_text(text)
    _, warnings = release(project, tmp_path, license="CC BY-SA 4.0")
    now = contents(folder)
    assert own.items() <= now.items() and "Your own README.md stays" in warnings
    assert "License: CC BY-SA 4.0" in now["not-to-release/ilps-README.md"]
    assert "licenses/by-sa/4.0/" in now["LICENSE.txt"]

    (folder / TEST_FILE).write_text(now[TEST_FILE].replace("ADV", "ADJ"))
    edited = contents(folder)
    with pytest.raises(ConflictError, match="was edited"):
        release(project, tmp_path, license="CC BY 4.0")
    assert contents(folder) == edited
    release(project, tmp_path, force=True)
    assert contents(folder)[TEST_FILE] == now[TEST_FILE]
    assert own.items() <= contents(folder).items()

    (folder / "not-to-release/ilps-README.md").write_text("More of my words")
    with pytest.raises(ConflictError, match=r"ilps-README\.md was edited"):
        release(project, tmp_path, force=True)


def test_a_full_disk_changes_no_file_and_records_nothing(opened, tmp_path, monkeypatch):
    def fail_at_the_last(path):
        if path.name == TEST_FILE:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return atomic_write(path)

    project, atomic_write = (
        opened(block(1) + block(2, "Cats sleep"), checked=True),
        files.atomic_write,
    )
    before = contents(release(project, tmp_path)[0])
    project.remove(2)
    monkeypatch.setattr(files, "atomic_write", fail_at_the_last)
    with pytest.raises(StorageError, match=r"release to .*UD_Faroese-Tales: No space"):
        release(project, tmp_path)
    assert contents(tmp_path / "UD_Faroese-Tales") == before and len(past_releases(project)) == 1
    with pytest.raises(StorageError, match="No space"):
        release(project, tmp_path / "new")
    assert not (tmp_path / "new").exists()


def test_a_release_needs_names_and_a_checked_sentence(opened, tmp_path):
    project = opened(block(1))
    with pytest.raises(OptionError, match="needs the language"):
        release(project, tmp_path, lang="")
    with pytest.raises(InputError, match="No sentence is checked"):
        release(project, tmp_path)
    assert contents(tmp_path) == {}
