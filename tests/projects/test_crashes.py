"""A process that is killed at any point of a write leaves a whole project."""

import shutil
import subprocess
import sys
from contextlib import closing

import pytest

import ilps
from ilps.projects.learning import retraining
from ilps.projects.storage.values import content
from tests.projects.test_migration import EXPORT, STORED
from tests.projects.workbench import DEPREL, Workbench, edited

# Kills itself before the given statement, with pages of the open transaction already in the file.
KILLED = """
import os, sqlite3, sys
import ilps
from ilps.projects.learning import retraining
from tests.projects.workbench import Workbench

connect, (statement, work) = sqlite3.connect, sys.argv[1:]

def fragile(*arguments, **options):
    db = connect(*arguments, **options)
    db.execute("PRAGMA cache_size = 1")
    db.set_trace_callback(lambda sql: sql.startswith(statement) and os.kill(os.getpid(), 9))
    return db

sqlite3.connect, pipeline = fragile, ilps.load(threads=1)
project = Workbench(pipeline, "notes")
project.take(sys.stdin.read()) if work == "import" else retraining.tune(pipeline, "notes")
"""
FILE = edited(EXPORT, 5, DEPREL, "dep:new") + "# newdoc\n1\tnew" + "\t_" * 8 + "\n\n"


@pytest.mark.parametrize(
    ("work", "is_migrated", "statement"),
    [
        ("import", False, "INSERT INTO versions"),
        ("import", True, "INSERT INTO changesets"),
        ("import", True, "UPDATE project"),
        ("tuning", True, "UPDATE project SET tuned_revision"),
    ],
)
def test_a_kill_leaves_it_as_it_was(tmp_path, monkeypatch, work, is_migrated, statement):
    monkeypatch.setenv("ILPS_HOME", str(tmp_path))
    folder = shutil.copytree(STORED / "home" / "projects", tmp_path / "projects")
    shutil.copy(folder / "notes.sqlite", folder / "twin.sqlite")
    pipeline = ilps.load(threads=1)
    if is_migrated:
        Workbench(pipeline, "notes").close()
    command = [sys.executable, "-c", KILLED, statement, work]
    killed = subprocess.run(
        command, input=FILE, encoding="utf-8", cwd=STORED.parents[2], check=False
    )
    assert killed.returncode == -9

    with (
        closing(Workbench(pipeline, "notes")) as project,
        closing(Workbench(pipeline, "twin")) as twin,
    ):
        assert project.db.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
        assert [*map(content, project.snapshot())] == [*map(content, twin.snapshot())]
        assert project.last_changeset == twin.last_changeset
        assert project.counts(FILE) == (1, 1, 7, [])
        retraining.learn(pipeline, "notes")
        assert not retraining.needs_learning(project)
