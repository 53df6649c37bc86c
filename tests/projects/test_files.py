"""What comes into a project, what goes out, and what comes back."""

import re
import sqlite3
from pathlib import Path

import pytest

from ilps.corpus import Warnings, drafts
from ilps.corpus.annotation import without_guesses
from ilps.errors import InputError, StorageError
from ilps.projects import editing
from ilps.projects.drafting import current_drafter
from ilps.projects.export import export
from ilps.projects.merging import Merged, merge_file
from ilps.projects.store import ProjectStore
from ilps.projects.summary import summaries
from ilps.reading import read
from tests.reading.helpers import INPUTS, parsed, validator_report
from tests.support.projects import RICH, rows
from tests.support.toy import blanked, toy_treebank

GOLD = toy_treebank(5)
TEXT = blanked(GOLD, 6, 7)
GOOD_INPUTS = [
    line.split("\t")[0]
    for line in (INPUTS / "cases.tsv").read_text().splitlines()
    if line.split("\t")[1] == "kept"
]


def exported(project):
    return "".join(export(project))


def change(project, number, checked=None, **cells):
    """Set cells of the first word."""
    words = [editing.WordEdit(form, {}) for form in project.get(number).sentence.forms]
    words[0] = words[0]._replace(cells={name.upper(): cell for name, cell in cells.items()})
    with project.transaction(write=True):
        return editing.save(project, number, words, checked, None)


def edited(conllu, sent_id, column, value):
    """With a cell of a sentence's first word changed."""
    cells = rows(conllu)[sent_id]
    old = "\n".join(map("\t".join, cells))
    cells[0][column] = value
    return conllu.replace(old, "\n".join(map("\t".join, cells)))


@pytest.fixture
def merge(pipeline):
    def merge(project, conllu, **options):
        fill = current_drafter(pipeline, project).fill
        return merge_file(project, read(conllu), fill, Warnings(), **options)

    return merge


@pytest.mark.parametrize("name", [*GOOD_INPUTS, "table.csv"])
def test_the_export_adds_no_flaw_and_has_all_that_came_in(opened, name):
    out = exported(opened(INPUTS / name))
    # Some of these files have flaws of their own, which are kept like all else.
    assert validator_report(out) in ("", validator_report(parsed(INPUTS / name)))
    for given, kept in zip(read(INPUTS / name), read(out), strict=True):
        for column in ("FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "DEPS"):
            assert list(given.column(column)) == list(kept.column(column))
        assert given.glosses == kept.glosses
        assert len(given.extras) == len(kept.extras)
        assert set(re.sub("# global.*\n", "", given.comments).split("\n")) <= {
            *kept.comments.split("\n")
        }
        assert drafts.status(kept) == "draft"


def test_trees_that_come_in_are_kept_checked_or_replaced(opened):
    kept, checked, replaced = opened(RICH), opened(RICH, checked=True), opened(RICH, keep=False)
    assert rows(exported(kept)) == rows(exported(checked)) == rows(RICH)
    assert (kept.count("checked"), checked.count("checked")) == (0, 1)
    assert "teach nothing until they are checked" in kept.warnings
    assert {
        name
        for row in replaced.get(1).sentence.rows()
        for name, o in row.origins.items()
        if o.is_guess
    } == {"HEAD", "DEPREL"}


def test_what_cannot_be_a_tree_or_a_sentence_is_not_lost(opened):
    cycle = "1\ta\t_\tX\t_\t_\t2\tdep\t_\t_\n2\tb\t_\tX\t_\t_\t1\tdep\t_\t_\n\n"
    project = opened(f"{cycle}1\tbroken\trow\n\n{GOLD}{GOLD}", skip_bad=True)
    out = exported(project)
    assert validator_report(out) == ""
    assert "OrigHead=2|OrigDeprel=dep" in out and "# skipped = 1\tbroken\trow" in out
    assert list(rows(out))[:2] == ["1-2", "1"] and len(rows(out)) == 11


def test_deps_follows_a_corrected_arc(opened):
    project = opened(RICH)
    change(project, 1, head="5", deprel="nmod")
    assert rows(out := exported(project))["rich"][0][6:9] == ["5", "nmod", "5:nmod"]
    assert validator_report(out) == ""
    guessed = rows(exported(opened(RICH.replace("5\tdet\t5:det", "1\tobj\t1:obj"), keep=False)))
    assert guessed["rich"][4][6:9] == ["5", "det", "5:det"]


def test_an_export_makes_the_same_project_again(opened):
    project = opened(TEXT)
    change(project, 1, True)
    change(project, 2, deprel="nmod:own")
    copy = opened(exported(project))
    for (_, own), (_, other) in zip(project.page(), copy.page(), strict=True):
        assert without_guesses(own.sentence).rows() == without_guesses(other.sentence).rows()
        assert own.sentence.comments == other.sentence.comments
        assert own.checked == other.checked


def test_a_draft_with_two_roots_is_exported_as_a_tree(opened, merge):
    project = opened(GOLD)
    change(project, 1, head="0", deprel="root")
    out = exported(project)
    assert validator_report(out) == "" and ":0:root" in out
    assert merge(project, out) == Merged(0, 0, 5, [])


def test_corrections_merge_and_an_old_export_undoes_nothing(opened, merge):
    project = opened(TEXT)
    change(project, 3, True)
    change(project, 4, True)
    out = exported(project)
    change(project, 4, deprel="dep:later")
    change(project, 5, deprel="dep:here")
    for sent_id in "135":
        out = edited(out, sent_id, 7, "dep:there")
    out = edited(out, "2", 2, "lemma")

    assert merge(project, out) == Merged(3, 0, 1, ["5"])
    first = [(s.checked, s.sentence.deprels[0]) for _, s in project.page()]
    assert first[0] == first[2] == (True, "dep:there")
    assert first[3:] == [(True, "dep:later"), (False, "dep:here")]
    second = project.get(2)
    assert (second.checked, second.sentence.column("LEMMA")[0]) == (False, "lemma")
    assert second.sentence.origins("HEAD")[0].is_guess

    assert merge(project, out, overwrite=True) == Merged(1, 0, 4, [])
    assert project.get(5).sentence.deprels[0] == "dep:there"


def test_sentences_that_were_split_or_joined_elsewhere_merge(opened, merge):
    def block(sent_id, *forms):
        cells = (f"{id}\t{form}" + "\t_" * 8 for id, form in enumerate(forms, 1))
        return "\n".join([f"# sent_id = {sent_id}", *cells, "", ""])

    project = opened(block("a", "one", "two") + block("b", "three") + block("c", "four"))
    changed = block("a", "one") + block("a2", "two") + block("b", "three", "four")
    assert merge(project, changed) == Merged(2, 1, 0, [])
    assert [s.sentence.forms for _, s in project.page()] == [
        ["one"],
        ["two"],
        ["three", "four"],
    ]


def test_another_text_with_the_same_numbers_is_refused_whole(opened, merge):
    project = opened(TEXT)
    before = exported(project)
    with pytest.raises(InputError, match='sentence "2" has other words'):
        merge(project, GOLD.split("\n\n")[0] + "\n\n" + RICH.replace("= rich", "= 2"))
    assert exported(project) == before


def test_a_newer_or_damaged_file_is_named_and_left_alone(opened, pipeline):
    store, newer, damaged = ProjectStore(pipeline.profiles), opened(TEXT), opened(TEXT)
    with sqlite3.connect(newer.path) as db:
        db.execute("PRAGMA user_version = 2")
    damaged.path.write_bytes(b"no database" * 100)
    errors = {each["name"]: each.get("error") for each in summaries(store)}
    assert "has format 2" in errors[newer.name] and "damaged" in errors[damaged.name]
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
