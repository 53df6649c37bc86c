"""Lemmas and FEATS in a project: who they belong to, and how they travel in files."""

import re

import pytest

import ilps
from ilps.corpus import drafts
from ilps.corpus.annotation import without_guesses
from ilps.errors import ConflictError
from ilps.projects.learning import retraining
from ilps.projects.storage.values import content
from ilps.reading import read
from ilps.service.routes.project_schemas import described
from tests.projects.workbench import (
    DEPREL,
    FEATS,
    HEAD,
    LEMMA,
    UPOS,
    edited,
    merged_in_arborator,
    split_in_arborator,
    through_arborator,
)
from tests.reading.helpers import validator_report
from tests.support.projects import GLOSSED, RICH, rows
from tests.support.toy import blanked, toy_treebank

TREE = "upos,head,deprel"


def own(record, name):
    """The cells that are no guesses, by the numbers of their words."""
    cells = zip(record.sentence.column(name), record.sentence.origins(name), strict=True)
    return {word: cell for word, (cell, origin) in enumerate(cells, 1) if not origin.is_guess}


def learnt(project):
    retraining.learn(project.pipeline, project.name)
    return project.pipeline.profiles.get(project.name).summary()


def test_first_drafts_come_from_the_analysis_unless_the_project_leaves_the_columns_out(opened):
    first = rows(opened(GLOSSED).export())["1"]
    assert [(row[LEMMA], row[FEATS]) for row in first[:2]] == [
        ("kalu", "Number=Plur"),
        ("mira", "Tense=Past"),
    ]
    out = opened(GLOSSED, columns=TREE).export()
    assert {row[column] for row in rows(out)["1"] for column in (LEMMA, FEATS)} == {"_"}
    assert "lemma" not in out and "feature" not in out


@pytest.mark.parametrize("by_undoing", [False, True])
def test_an_added_column_has_its_guesses_before_anything_is_learnt(opened, by_undoing):
    project = opened(GLOSSED, columns=None if by_undoing else TREE)
    project.save(2, checked=True)
    if by_undoing:
        project.configure(columns=TREE)
        learnt(project)
        project.undo()
    else:
        project.configure(columns=f"{TREE},lemma,feats")
    for record in (project[2], project[3]):
        verb = [record.sentence.column(name)[1] for name in ("LEMMA", "FEATS")]
        assert verb == ["suni", "Tense=Past"] and own(record, "LEMMA") == {}


def test_a_check_of_the_tree_teaches_no_lemma_and_its_guesses_are_still_redone(opened):
    project = opened(GLOSSED)
    project.save(3, checked=True)
    assert (learnt(project)["lemmas"], project[3].guessed) == (False, ["LEMMA", "FEATS"])
    project.change(1, True, lemma="kal", feats="Own=Yes")
    assert learnt(project)["lemmas"]
    assert (project[3].sentence.column("LEMMA")[0], project[3].sentence.feats[0]) == (
        "kal",
        "Own=Yes",
    )
    assert project[3].checked and own(project[3], "LEMMA") == {}
    out = project.export()
    assert validator_report(out) == ""
    lemmas = [drafts.without_guesses(each).column("LEMMA")[0] for each in read(out)]
    assert lemmas == ["kal", "_", "_"]


def test_a_change_to_a_lemma_is_learnt_and_keeps_the_tuned_parser(opened):
    project = opened(GLOSSED)
    project.save(1, checked=True)
    before = project.state
    project.change(1, lemma="kal", feats="_")
    assert project.state["training_revision"] > before["training_revision"]
    assert project.state["invalidated_at"] == before["invalidated_at"]
    project.change(1, upos="PROPN")
    assert project.state["invalidated_at"] > before["invalidated_at"]


@pytest.mark.parametrize("checked", [False, True])
@pytest.mark.parametrize("editor", [str, through_arborator])
def test_only_the_cells_that_were_edited_in_a_file_become_a_persons(opened, checked, editor):
    project = opened(GLOSSED)
    project.save(1, checked=checked)
    before, out = content(project[1]), project.export()
    project.change(3, True, lemma="kal")  # so the file's guesses are no longer the project's
    learnt(project)
    assert project.counts(editor(out)) == (0, 0, 3, [])

    file = editor(edited(edited(out, 1, LEMMA, "mirar", 2), 1, FEATS, "_", 1))
    for copy in (opened(file), opened(out), project):
        copy.take(file)
        assert (own(copy[1], "LEMMA"), own(copy[1], "FEATS")) == ({2: "mirar"}, {1: "_"})
        assert copy[1].checked == checked
        assert copy.counts(file) == copy.counts(out) == (0, 0, 3, [])
    project.undo()
    assert content(project[1]) == before and project[1].sentence.column("LEMMA")[1] == "mira"
    assert project.counts(file) == (1, 0, 2, [])


def test_a_tree_that_was_corrected_in_a_file_vouches_for_no_lemma(opened):
    project = opened(GLOSSED)
    project.take(edited(edited(project.export(), 1, DEPREL, "vocative"), 1, LEMMA, "mirar", 2))
    assert project[1].checked and (own(project[1], "LEMMA"), own(project[1], "FEATS")) == (
        {2: "mirar"},
        {},
    )


def test_no_features_is_a_value_that_outlasts_drafts_copies_and_another_editors_split(opened):
    project = opened(GLOSSED)
    copy = opened(project.export())
    project.change(1, feats="_")
    project.change(3, True, feats="Number=Plur")
    learnt(project)
    copy.take(out := project.export())
    assert [own(each[1], "FEATS") for each in (project, copy, opened(out))] == [{1: "_"}] * 3
    assert rows(out)["1"][0][FEATS] == "_"

    project.change(3, lemma="kal")
    learnt(project)
    project.take(through_arborator(out, lambda s: [*split_in_arborator(s[0], 2), *s[1:]]))
    assert [own(project[number], "FEATS") for number in (1, 2)] == [{1: "_"}, {}]
    assert [own(project[number], "LEMMA") for number in (1, 2)] == [{}, {}]


def test_rival_lemmas_are_a_conflict_and_a_lemma_merges_with_a_check(opened):
    ours = opened(GLOSSED)
    theirs = opened(ours.export())
    for project, lemma in ((ours, "kal"), (theirs, "kaluma")):
        project.change(1, lemma=lemma)
    ours.save(2, checked=True)
    theirs.change(2, lemma="tap")
    assert ours.counts(theirs.export()) == (1, 0, 1, ["1"])
    assert (own(ours[1], "LEMMA"), own(ours[2], "LEMMA")) == ({1: "kal"}, {1: "tap"})
    assert ours[2].checked


def test_a_column_that_another_program_drops_stays_guessed(opened):
    project = opened(GLOSSED)
    file = project.export()
    for word in (1, 2, 3):
        file = edited(file, 1, LEMMA, "_", word)
    assert project.counts(file) == (0, 0, 3, [])


def test_a_rewritten_export_brings_just_its_new_lemmas(opened):
    project = opened(GLOSSED)
    project.take(ilps.rewrite("kaluma", 'X.lemma = "kal"', project.export()).to_conllu())
    assert [own(record, "LEMMA") for record in project.snapshot()] == [{1: "kal"}, {}, {1: "kal"}]


def test_an_export_teaches_a_profile_no_guess_and_parsing_it_keeps_an_edit(opened, pipeline):
    project = opened(GLOSSED)
    project.save(1, checked=True)
    file = edited(project.export(), 2, LEMMA, "tap")
    reparsed = rows(pipeline.parse(file, keep=True).to_conllu())
    assert [reparsed[number][0][LEMMA] for number in "12"] == ["kalu", "tap"]
    summary = ilps.adapt(project.export(), name="exported", pipeline=pipeline, tune=False)
    assert (summary["trees"], summary["lemmas"], summary["feats"]) == (1, False, False)


def test_guesses_follow_their_words_tag_and_gloss(opened):
    project = opened(GLOSSED)
    project.change(1, gloss="dog-DU")
    project.change(1, word=2, upos="INTJ")
    assert list(project[1].sentence.feats[:2]) == ["Number=Dual", "_"]


def test_a_checked_file_with_features_has_none_in_its_blanks(opened):
    assert own(opened(RICH, checked=True)[1], "FEATS")[3] == "_"
    assert 3 not in own(opened(RICH)[1], "FEATS")


def test_columns_are_taken_up_and_given_up(opened):
    project = opened(GLOSSED, columns=TREE)
    project.save(1, checked=True)
    edit = project.configure(columns=f"lemma,{TREE}")
    learnt(project)
    assert rows(project.export())["1"][0][LEMMA : FEATS + 1] == ["kalu", "NOUN", "n", "_"]
    project.change(2, lemma="tap")
    project.undo(edit)
    assert [cells[0][LEMMA] for cells in rows(project.export()).values()] == ["_", "tap", "_"]


def test_new_drafts_follow_the_maps_and_undoing_brings_the_old_back(opened):
    def first_words():
        learnt(project)
        return [(cells[0][UPOS], cells[0][FEATS]) for cells in rows(project.export()).values()]

    project = opened(GLOSSED, tag_map={"v": "VERB"})
    project.change(3, upos="ADJ")
    before, given = first_words(), without_guesses(project[1].sentence).tags
    edit = project.configure(tag_map={"n": "propn", "v": "AUX"}, gloss_map={"PL": "Number=Pauc"})
    assert first_words() == [("PROPN", "Number=Pauc"), ("PROPN", "_"), ("ADJ", "Number=Pauc")]
    assert project[1].sentence.tags[1] == "AUX"
    assert project.configure(gloss_map={"PL": "Number=Pauc"}) is None
    later = project.configure(gloss_map={})
    with pytest.raises(ConflictError, match="gloss_map has been changed"):
        project.undo(edit)
    project.undo(later)
    project.undo(edit)
    assert (first_words(), without_guesses(project[1].sentence).tags) == (before, given)


def test_comments_and_glosses_reach_a_copy_and_so_does_their_removal(opened):
    project = opened(GLOSSED)
    copy = opened(project.export())

    def state(bench):
        sentence = bench[1].sentence
        comments = (sentence.comment(key) or None for key in ("note", "flagged"))
        return sentence.glosses[0], sentence.translations, *comments

    project.change(1, gloss="hound|dog-PL")
    project.comment(
        1, note="Ask again: a = b?", flagged="yes", text_es="Perros.", text_en="Hounds."
    )
    copy.take(project.export())
    translations = {"text_en": "Hounds.", "text_es": "Perros."}
    assert state(copy) == ("hound|dog-PL", translations, "Ask again: a = b?", "yes")
    copy.change(1, gloss="")
    copy.comment(1, note="", flagged="", text_en="")
    out = copy.export()
    assert project.counts(out) == (1, 0, 2, []) and validator_report(out) == ""
    assert state(project) == (None, {"text_es": "Perros."}, None, None)
    project.undo()
    assert state(project)[1] == translations


def test_an_added_and_a_removed_word_reach_a_copy_that_has_its_own_lemma(opened):
    project = opened(GLOSSED)
    copy = opened(project.export())
    project.add_word(1, 1, "ya")
    project.remove_word(3, 1)
    copy.change(1, lemma="kal")
    assert copy.counts(project.export()) == (2, 0, 1, [])
    assert copy.forms() == project.forms() and own(copy[1], "LEMMA") == {2: "kal"}
    assert project.counts(copy.export()) == (1, 0, 2, [])
    assert [each[1].sentence.text for each in (project, copy)] == ["ya kaluma mirati tapo"] * 2


@pytest.mark.parametrize("edit", [("add_word", 2, 2, "ya"), ("remove_word", 2, 1)])
def test_a_sentence_with_other_words_is_not_doubled_when_another_editor_joins_it(opened, edit):
    project = opened("One two three.\nFour five six seven.\nEight nine.")
    copy = opened(project.export())
    getattr(copy, edit[0])(*edit[1:])
    project.take(through_arborator(copy.export(), lambda s: [merged_in_arborator(*s[:2]), s[2]]))
    assert sum(forms.count("seven") for forms in project.forms()) == 1
    assert sum(forms.count(".") for forms in project.forms()) == 3


def test_a_new_spelling_outlasts_a_word_that_both_copies_have_added(opened):
    ours = opened(GLOSSED)
    theirs = opened(ours.export())
    for project in (ours, theirs):
        project.add_word(1, 4, "ya")
    ours.change(1, form="kalumma")
    theirs.change(1, word=2, form="miratti")
    assert ours.counts(theirs.export()) == (1, 0, 2, [])
    assert ours.forms()[0] == ["kalumma", "miratti", "tapo", "ya"]


@pytest.mark.parametrize("old, new", [("ä", "a"), ("ä", "ae"), ("ä", ""), ("ä", "ää")])
def test_a_guessed_lemma_that_a_replacement_respells_stays_a_guess(opened, pipeline, old, new):
    project = opened("Mäkalä tävo sanis .\nPälo rukä lomis .\nSumo däko tukis .")
    project.change(2, lemma="pälu")
    project.take(edited(project.export(), 3, LEMMA, "däkk", word=2).replace(old, new))
    assert [own(record, "LEMMA") for record in project.snapshot()] == [
        {},
        {1: f"p{new}lu"},
        {2: f"d{new}kk"},
    ]
    assert project[1].sentence.column("LEMMA")[1] == f"t{new}vo"


def test_output_that_lost_its_marks_gives_a_new_project_no_lemmas_or_features(opened, pipeline):
    def inflected(text):
        text = re.sub(r"(?m)^(\d+\t(\w+)is\t)_\tVERB\t_\t_", r"\1\2\tVERB\t_\tTense=Pres", text)
        return re.sub(r"(?m)^(\d+\t(\w+)\t)_", r"\1\2", text)

    options = {"name": "earlier", "pipeline": pipeline, "tune": False, "estimate": False}
    ilps.adapt(inflected(toy_treebank(20)), **options)
    bare = blanked(toy_treebank(40, seed=1), UPOS, HEAD, DEPREL)
    parsed = drafts.without_status(pipeline.parse(bare, profile="earlier").to_conllu())
    project = opened(parsed, profile="earlier")
    assert "remain guesses" in project.warnings and "Tense=Pres" in parsed
    assert not any(own(r, name) for r in project.snapshot() for name in ("LEMMA", "FEATS"))
    # Lemmas that are a person's stay so, though most of them are what ilps would guess.
    project = opened(parsed.replace("\tkant\t", "\tkantar\t"), profile="earlier")
    assert all(len(own(r, "LEMMA")) == len(r.sentence) for r in project.snapshot())


def test_a_learnt_guess_keeps_its_confidence(opened):
    def confidences():
        return [word["confidences"] for word in described(project, [project.get(2)])[0]["words"]]

    project = opened("The dogs bark .\nThe cats sleep .")
    assert confidences() == [{}] * 4
    project.change(1, checked=True, word=2, lemma="dog", feats="Number=Plur")
    learnt(project)
    project.change(2, lemma="this")
    assert [list(each) for each in confidences()] == [["feats"], *[["lemma", "feats"]] * 3]
    assert 0 < confidences()[1]["lemma"] < 1
