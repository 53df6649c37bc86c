import pytest

from ilps.errors import ConflictError
from ilps.projects.history.listing import entries
from ilps.projects.storage.texts import texts
from ilps.projects.storage.values import content
from tests.projects.workbench import DEPREL, edited
from tests.support.toy import blanked, toy_treebank

TEXT = blanked(toy_treebank(5), 6, 7)


def state(project):
    return [(r.id, r.text, content(r)) for r in project.snapshot()], len(project.conflicts())


def test_every_kind_of_change_is_undone_and_redone_in_turn(opened):
    project = opened(TEXT)
    file = edited(edited(project.export(), 1, DEPREL, "dep:there"), 2, DEPREL, "dep:there")
    steps = [
        lambda: project.change(1, deprel="dep:here"),
        lambda: project.take(file + "1\tnew\t_\t_\t_\t_\t_\t_\t_\t_\n\n"),
        lambda: project.resolve("theirs"),
        lambda: project.split(3, 2),
        lambda: project.add("More words. And more.", "more"),
        lambda: project.remove(1),
        lambda: project.merge(5),
        lambda: project.change(2, True, form="respelt"),
    ]
    states = [state(project)]
    for step in steps:
        step()
        states.append(state(project))
    undoings = []
    for before in reversed(states[:-1]):
        undoings.append(project.undo())
        assert state(project) == before
    assert [entry.undone for entry in entries(project)] == [False] * 8 + [True] * 8
    for undoing, after in zip(reversed(undoings), states[1:], strict=True):
        project.undo(undoing)
        assert state(project) == after


def test_an_import_that_was_undone_can_be_repeated(opened):
    project = opened(TEXT)
    file = edited(project.export(), 2, DEPREL, "dep:there")
    for _ in range(2):
        edit = project.take(file).edit
        project.change(1, True)
        project.undo(edit)
        assert project.statuses() == [True] + [False] * 4


def test_an_edit_is_undone_while_its_own_cells_stand(opened):
    project = opened(TEXT)
    first, second = project.change(1, deprel="dep:a"), project.change(1, word=2, upos="X")
    third = project.change(1, word=2, upos="SYM")
    project.undo(first)
    sentence = project[1].sentence
    assert sentence.origins("DEPREL")[0].is_guess and sentence.tags[1] == "SYM"
    for refused in (first, second):
        with pytest.raises(ConflictError):
            project.undo(refused)
    project.change(1, True)
    with pytest.raises(ConflictError, match="changed since"):
        project.undo(third)


def test_a_project_keeps_its_last_sentence(opened):
    with pytest.raises(ConflictError, match="no sentence"):
        opened("One").remove(1)


def test_a_removed_sentence_comes_back_after_all_parts_of_its_neighbour(opened):
    project = opened(TEXT)
    project.add(TEXT, "two")
    last, removal = project[5].id, project.remove(5)
    project.split(4, 2)
    project.undo(removal)
    assert project[6].id == last


def test_a_removed_sentence_comes_back_to_its_text_when_its_neighbours_are_gone(opened):
    project = opened(TEXT)
    project.add(TEXT, "two")
    ids, removal = [project[n].id for n in (1, 3, 5)], project.remove(3)
    project.remove(2), project.remove(2)
    project.undo(removal)
    assert [project[n].id for n in (1, 2, 3)] == ids


def test_a_removed_text_comes_back_beside_a_new_one_of_its_name(opened):
    project = opened(TEXT)
    addition, _ = project.add(TEXT, "two")
    removal = project.undo(addition)
    project.add(TEXT, "three"), project.add(TEXT, "two")
    project.undo(removal)
    assert [(text.name, text.sentences) for text in texts(project)][1:] == [
        ("two-2", 5), ("three", 5), ("two", 5),
    ]  # fmt: skip
