"""What comes into a new project, and what goes out."""

import re

import pytest

from ilps.corpus import drafts
from ilps.corpus.annotation import without_guesses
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


@pytest.mark.parametrize("name", [*GOOD_INPUTS, "table.csv"])
def test_the_export_adds_no_flaw_and_has_all_that_came_in(opened, name):
    out = opened(INPUTS / name).export()
    # Some of these files have flaws of their own, which are kept like all else.
    assert validator_report(out) in ("", validator_report(parsed(INPUTS / name)))
    for given, kept in zip(read(INPUTS / name), read(out), strict=True):
        unguessed = drafts.without_guesses(kept)
        for column in ("FORM", "UPOS", "XPOS", "DEPS"):
            assert list(given.column(column)) == list(kept.column(column))
        for column in ("LEMMA", "FEATS"):
            assert list(given.column(column)) == list(unguessed.column(column))
        assert given.glosses == kept.glosses
        assert len(given.extras) == len(kept.extras)
        assert set(re.sub("# global.*\n", "", given.comments).split("\n")) <= {
            *kept.comments.split("\n")
        }
        assert drafts.status(kept) == "draft"


def test_trees_that_come_in_are_kept_checked_or_replaced(opened):
    kept, checked, replaced = opened(RICH), opened(RICH, checked=True), opened(RICH, keep=False)
    assert rows(kept.export()) == rows(checked.export()) == rows(RICH)
    assert (kept.count("checked"), checked.count("checked")) == (0, 1)
    assert "teach nothing until they are checked" in kept.warnings
    assert replaced[1].guessed == ["FEATS", "HEAD", "DEPREL"]
    assert (kept[1].guessed, checked[1].guessed) == (["FEATS"], [])


def test_what_cannot_be_a_tree_or_a_sentence_is_not_lost(opened):
    cycle = "1\ta\t_\tX\t_\t_\t2\tdep\t_\t_\n2\tb\t_\tX\t_\t_\t1\tdep\t_\t_\n\n"
    project = opened(f"{cycle}1\tbroken\trow\n\n{GOLD}{GOLD}", skip_bad=True)
    out = project.export()
    assert validator_report(out) == ""
    assert "OrigHead=2|OrigDeprel=dep" in out and "# skipped = 1\tbroken\trow" in out
    assert list(rows(out))[:2] == ["1", "1-2"] and len(rows(out)) == 11


def test_deps_follows_a_corrected_arc(opened):
    project = opened(RICH)
    project.change(1, head="5", deprel="nmod")
    assert rows(out := project.export())["rich"][0][6:9] == ["5", "nmod", "5:nmod"]
    assert validator_report(out) == ""
    guessed = rows(opened(RICH.replace("5\tdet\t5:det", "1\tobj\t1:obj"), keep=False).export())
    assert guessed["rich"][4][6:9] == ["5", "det", "5:det"]


def test_an_export_makes_the_same_project_again(opened):
    project = opened(TEXT)
    project.change(1, True)
    project.change(2, deprel="nmod:own")
    copy = opened(project.export())
    for (_, own), (_, other) in zip(project.page(), copy.page(), strict=True):
        assert without_guesses(own.sentence).rows() == without_guesses(other.sentence).rows()
        assert (own.id, own.versions, own.text) == (other.id, other.versions, other.text)
        assert own.checked == other.checked


def test_a_draft_with_two_roots_is_exported_as_a_tree(opened):
    project = opened(GOLD)
    project.change(1, head="0", deprel="root")
    out = project.export()
    assert validator_report(out) == "" and ":0:root" in out
    assert project.counts(out) == (0, 0, 5, [])
    assert opened(out)[1].sentence.heads == project[1].sentence.heads


def test_each_text_opens_with_newdoc_in_any_export(opened):
    project = opened(RICH + "# newdoc id = other\n" + GOLD, checked=False)
    project.change(4, True)
    assert re.findall("# newdoc.*", project.export()) == [
        "# newdoc id = story",
        "# newdoc id = other",
    ]
    assert project.export("checked").startswith("# newdoc id = other\n# sent_id = 3\n")
    assert opened(TEXT).export().startswith("# newdoc id = project1\n")


def test_features_from_glosses_remain_guesses(opened):
    glossed = RICH.replace("Person=3\t0", "_\t0")
    project = opened(glossed, gloss_feats=True, checked=True)
    out = project.export()
    assert rows(out)["rich"][1][5] == "Number=Sing|Person=3"
    assert project.counts(out) == (0, 0, 1, [])
    for copy in (project, opened(out)):
        copy.take(out.replace("go.3SG", "go.1PL"))
        assert rows(copy.export())["rich"][1][5] == "Number=Plur|Person=1"
    project.take(project.export().replace("Number=Plur|Person=1", "Mood=Ind"))
    assert project[1].sentence.feats[1] == "Mood=Ind"


def glossed_text(*words):
    lines = (
        f"{id}\tw{id}\t_\t{tag}\t_\t_\t{id - 1}\t{'dep' if id > 1 else 'root'}\t_\tGloss={gloss}"
        for id, (gloss, tag) in enumerate(words, 1)
    )
    return "# sent_id = g\n" + "\n".join(lines) + "\n\n"


def test_guessed_features_follow_the_tag_and_the_gloss_map(opened):
    text = glossed_text(("go-XY", "VERB"), ("fish-COM", "NOUN"), ("dog-PL", "NOUN"))
    project = opened(text, gloss_feats=True, gloss_map={"XY": "Aspect=Perf"})
    out = project.export()
    assert [row[5] for row in rows(out)["g"]] == ["Aspect=Perf", "Case=Com", "Number=Plur"]
    project.take(out.replace("NOUN", "VERB", 1).replace("Number=Plur", "Number=Dual"))
    assert [row[5] for row in rows(project.export())["g"]] == ["Aspect=Perf", "_", "Number=Dual"]
