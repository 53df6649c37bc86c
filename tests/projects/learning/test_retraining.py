import pytest

from ilps.corpus.conllu.writer import to_conllu
from ilps.errors import ConflictError
from ilps.profiles.fitting import QUICK, fit_trees
from ilps.projects.editing import actions
from ilps.projects.editing.suggestions import suggest
from ilps.projects.learning import retraining
from ilps.projects.learning.drafting import current_drafter
from tests.support.projects import rows
from tests.support.toy import blanked, toy_treebank

GOLD = toy_treebank(40, head_final=True)
TREES = list(rows(GOLD).values())
WORDS = blanked(GOLD, 3, 6, 7)


def save(project, number, checked=True):
    words = [
        actions.WordEdit(row[1], {"UPOS": row[3], "HEAD": row[6], "DEPREL": row[7]})
        for row in TREES[number - 1]
    ]
    return project.save(number, words, checked)


def accuracy(project, name, column):
    """On the last twenty sentences."""
    right = [
        cell == row[column]
        for number, record in project.page(after=20)
        for cell, row in zip(record.sentence.column(name), TREES[number - 1], strict=True)
    ]
    return sum(right) / len(right)


def test_checked_sentences_teach_and_drafts_do_not(opened, pipeline):
    project = opened(WORDS)
    assert accuracy(project, "UPOS", 3) < 0.7
    for number in range(1, 21):
        save(project, number, checked=False)
    assert not retraining.needs_learning(project)
    retraining.learn(pipeline, project.name)
    assert pipeline.profiles.summary(project.name)["trees"] == 0

    for number in range(1, 21):
        save(project, number)
    assert retraining.needs_learning(project)
    retraining.learn(pipeline, project.name)
    assert not retraining.needs_learning(project)
    assert accuracy(project, "UPOS", 3) > 0.95 and accuracy(project, "HEAD", 6) > 0.8
    for method in ("auto", "kl", "ens-ilps"):
        tree = pipeline.parse(WORDS, profile=project.name, method=method)[-1]
        assert list(tree.tags) == [row[3] for row in TREES[-1]]


def test_a_redraft_spares_set_cells_and_later_edits(opened, pipeline):
    project = opened(WORDS)
    outdated = project[30]
    words = [actions.WordEdit(form, {}) for form in outdated.sentence.forms]
    # A cycle, which no tree can keep.
    words[0] = words[0]._replace(cells={"UPOS": "SYM", "HEAD": "2"}, user_set=["UPOS", "HEAD"])
    words[1] = words[1]._replace(cells={"HEAD": "1", "DEPREL": "list"}, user_set=["HEAD", "DEPREL"])
    project.save(30, words)
    project.redraft([outdated], 1)
    for number in range(1, 9):
        save(project, number)
    retraining.learn(pipeline, project.name)
    first, second, *rest = project[30].sentence.rows()
    assert (first["UPOS"], first["HEAD"], second["HEAD"], second["DEPREL"]) == (
        "SYM",
        "2",
        "1",
        "list",
    )
    taught = {row[1]: row[3] for tree in TREES[:8] for row in tree}
    assert all(word["UPOS"] == taught[word["FORM"]] for word in rest if word["FORM"] in taught)
    assert [word["UPOS"] for word in rest] != [
        word["UPOS"] for word in outdated.sentence.rows()[2:]
    ]


def test_edits_are_undone_in_turn_and_a_check_is_unlearnt(opened, pipeline):
    project = opened(WORDS)
    before = [to_conllu(record.sentence) for _, record in project.page()]
    edits = [save(project, 2), project.split(1, 2), project.merge(2)]
    with pytest.raises(ConflictError):
        project.undo(edits[0])
    undone = [project.undo(edit) for edit in reversed(edits)]
    assert [to_conllu(record.sentence) for _, record in project.page()] == before
    retraining.learn(pipeline, project.name)
    assert pipeline.profiles.summary(project.name)["trees"] == 0
    project.undo(undone[-1])
    assert project[2].checked and retraining.needs_learning(project)


def test_the_tuned_parser_joins_in_and_leaves_with_its_trees(opened, pipeline):
    pytest.importorskip("torch")
    project = opened(WORDS, tune=True)
    for number in range(1, 11):
        assert not retraining.needs_tuning(project)
        save(project, number)
    assert retraining.needs_tuning(project)
    retraining.tune(pipeline, project.name)
    save(project, 11)
    retraining.learn(pipeline, project.name)
    learnt = pipeline.profiles.summary(project.name)
    assert (learnt["tuned"], learnt["trees"], retraining.needs_tuning(project)) == (True, 11, False)
    assert accuracy(project, "HEAD", 6) > 0.8

    # A label that is newer than the tuned parser is learnt beside it.
    words = [actions.WordEdit(row[1], {}) for row in TREES[11]]
    words[-1] = words[-1]._replace(cells={"DEPREL": "punct:new"})
    project.save(12, words, True)
    retraining.learn(pipeline, project.name)
    loaded = pipeline.profile(project.name)
    assert loaded.parser and "punct:new" in loaded.labels.names

    for number in (1, 2, 3):
        save(project, number, checked=False)
    assert retraining.needs_tuning(project)
    retraining.tune(pipeline, project.name)
    retraining.learn(pipeline, project.name)
    assert not pipeline.profiles.summary(project.name)["tuned"]


@pytest.mark.parametrize("method", ["auto", "ens-ilps"])
def test_suggestions_lead_with_the_likeliest(opened, pipeline, method):
    project = opened("The/DET dog/NOUN sleeps/VERB ./PUNCT", method=method)
    found = suggest(current_drafter(pipeline, project), project[1].sentence, 0)
    assert found.heads[0].head == 2
    assert {each.head for each in found.heads} == {0, 2, 3, 4}
    assert found.heads[0].labels[0].value == "det"
    assert "DET" in [tag.value for tag in found.tags[:2]]


def test_after_many_trees_a_correction_reaches_the_next_drafts_before_arcs_are_learnt(
    opened, pipeline, monkeypatch
):
    project = opened(toy_treebank(1000) + WORDS, checked=True, method="fast")
    assert project.words("checked") > QUICK.tagger
    retraining.learn(pipeline, project.name)
    project.add("Zork sleeps.\nZork purrs.\nZork dreams.")
    project.change(1041, True, upos="INTJ", lemma="zorkle", feats="Own=Yes")

    def cells(number):
        return [project[number].sentence.column(name)[0] for name in ("UPOS", "LEMMA", "FEATS")]

    def check_meanwhile(*arguments):
        assert cells(1042) == cells(1043) == cells(1041)
        project.save(1042, checked=True)
        return fit_trees(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(retraining, "fit_trees", check_meanwhile)
        retraining.learn(pipeline, project.name)
    assert project[1042].checked and retraining.needs_learning(project)
    retraining.learn(pipeline, project.name)
    assert cells(1043) == cells(1041) and not retraining.needs_learning(project)
