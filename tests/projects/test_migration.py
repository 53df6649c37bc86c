"""A project of format 1, and its exports."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import ilps
from ilps.projects.history.listing import entries
from ilps.projects.learning import retraining
from ilps.projects.summary import summary
from tests.projects.workbench import DEPREL, LEMMA, Workbench, blocks, edited
from tests.support.projects import rows

STORED = Path(__file__).parents[1] / "stored" / "format-2"
SAID = json.loads((STORED / "answers.json").read_text("utf-8"))["project"]
EXPORT = SAID["conllu"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("ILPS_HOME", str(tmp_path))
    return shutil.copytree(STORED / "home" / "projects", tmp_path / "projects")


@pytest.fixture
def migrated(folder):
    benches = []

    def migrated(name="notes"):
        benches.append(Workbench(ilps.load(threads=1), name))
        return benches[-1]

    yield migrated
    for bench in benches:
        bench.close()


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


def test_it_leaves_a_copy_and_its_whole_history_can_be_undone(folder, migrated):
    before = dump(folder / "notes.sqlite")
    project = migrated()
    assert dump(folder / "notes.sqlite.format-1") == before
    assert rows(project.export()) == rows(EXPORT)
    assert [entry.action for entry in entries(project)] == ["split", "check", "check", "check"]
    for _ in range(4):
        project.undo()
    assert project.statuses() == [False] * 7


def test_its_old_exports_still_merge(migrated):
    project = migrated()
    project.change(3, deprel="dep:newer")
    assert project.counts(EXPORT) == (0, 0, 8, [])
    file = edited(edited(edited(EXPORT, 2, LEMMA, "own"), 5, DEPREL, "dep:b"), 6, LEMMA, "lemma")
    assert project.counts(file) == (3, 0, 5, [])
    assert [project[n].sentence.deprels[0] for n in (3, 5)] == ["dep:newer", "dep:b"]
    assert project[2].sentence.column("LEMMA")[0] == "own"
    assert project.counts(edited(EXPORT, 3, DEPREL, "dep:rival"))[3] == ["2"]
    assert project.counts(file.replace("kalo", "qalo"))[1] == 0
    assert "kalo" not in {form for forms in project.forms() for form in forms}
    assert project.statuses() == [False, True, True, True, True, False, False, False]


def test_another_copys_old_export_overwrites_no_check_by_its_number(migrated):
    project, file = migrated(), edited(EXPORT, 2, DEPREL, "dep:theirs")
    assert re.search("checked revision:1", blocks(file)[1])
    assert project.counts(file) == (0, 0, 7, ["1"])
    project.resolve("theirs")
    assert project[2].sentence.deprels[0] == "dep:theirs"


@pytest.mark.parametrize("name", ["notes", "restored"])
def test_an_old_export_may_be_respelt_throughout(migrated, name):
    Workbench.made(ilps.load(threads=1), "restored", EXPORT).close()
    project = migrated(name)
    file = re.sub(r"(?m)^(\d+\t|# text = )[^\t\n]*", lambda m: m[0].replace("o", "ö"), EXPORT)
    statuses = project.statuses()
    _, added, _, conflicts = project.counts(file)
    assert (added, project.counts(file)) == (0, (0, 0, 8, []))
    assert name == "restored" or not conflicts
    assert project.statuses() == statuses


def test_an_undoing_stays_done(folder, migrated):
    with closing(sqlite3.connect(folder / "notes.sqlite")) as db, db:
        db.row_factory = sqlite3.Row
        check = db.execute("SELECT * FROM history WHERE id = 3").fetchone()
        (old,) = json.loads(check["old"])
        changes = ", ".join(f"{name} = :{name}" for name in old)
        db.execute(f"UPDATE sentences SET {changes} WHERE revision = 3", old)
        sql = "INSERT INTO history (id, action, number, old, new) VALUES (5, 'undo', ?, ?, ?)"
        db.execute(sql, [check["number"], check["new"], check["old"]])
    project = migrated()
    assert [(e.undoes, e.undone) for e in entries(project)][:3] == [
        (3, False), (None, False), (None, True),
    ]  # fmt: skip
    assert project.counts(EXPORT) == (0, 0, 8, [])
    for _ in range(3):
        project.undo()
    assert project.statuses() == [False] * 7


def test_two_copies_of_the_file_fit_together(folder, migrated):
    shutil.copy(folder / "notes.sqlite", folder / "copy.sqlite")
    ours, theirs = migrated(), migrated("copy")
    theirs.change(2, deprel="dep:theirs")
    theirs.merge(7)
    assert ours.counts(theirs.export()) == (2, 0, 5, [])
    assert ours.forms() == theirs.forms() and ours[2].sentence.deprels[0] == "dep:theirs"


def test_deps_that_went_stale_follows_its_corrected_arc(folder, migrated):
    with closing(sqlite3.connect(folder / "notes.sqlite")) as db, db:
        db.row_factory = sqlite3.Row
        old = dict(db.execute("SELECT * FROM sentences WHERE number = 1").fetchone())
        new = old | {"revision": 5, "conllu": old["conllu"].replace("2\tnsubj", "5\tnmod")}
        db.execute(
            "UPDATE sentences SET revision = 5, conllu = ? WHERE number = 1", [new["conllu"]]
        )
        sql = "INSERT INTO history (id, action, number, old, new) VALUES (5, 'edit', 1, ?, ?)"
        db.execute(sql, [json.dumps([old]), json.dumps([new])])
    assert rows(migrated().export())["rich"][0][6:9] == ["5", "nmod", "5:nmod"]


def test_it_annotates_only_the_tree_until_it_is_told_otherwise(migrated):
    project = migrated()
    assert summary(project)["columns"] == ["upos", "head", "deprel"]
    checked = project.export("checked")
    project.configure(columns="lemma,upos,head,deprel")
    retraining.learn(project.pipeline, project.name)
    assert not any("_" in record.sentence.column("LEMMA") for record in project.snapshot())
    assert summary(project)["partly_checked"] and project.counts(EXPORT)[:2] == (0, 0)
    project.undo()
    assert project.export("checked") == checked and not summary(project)["partly_checked"]


def test_the_tags_that_its_map_gave_become_guesses(folder, migrated):
    def labelled(text):
        return text.replace("1\tlita\t_\tADJ\t_", "1\tlita\t_\tADJ\tadj")

    with closing(sqlite3.connect(folder / "notes.sqlite")) as db, db:
        db.create_function("labelled", 1, labelled)
        db.execute("UPDATE project SET options = json_set(options, '$.tag_map.adj', 'ADJ')")
        db.execute(
            "UPDATE sentences SET conllu = labelled(conllu), guesses = ? WHERE number = 7",
            ('[["deprel head", 1]]',),
        )
    sentence = migrated()[7].sentence
    assert (list(sentence.tags), sentence.origins("UPOS")[0].is_guess) == (["ADJ"], True)
