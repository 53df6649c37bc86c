"""No work is lost in the editor: by two tabs, an import, a removal or a lost answer."""

import re

import pytest
from playwright.sync_api import expect

from tests.page.actions import texts, upload
from tests.page.editor import SAVING, Editor
from tests.support.projects import make, plain

TEXT = """\
The/DET old/ADJ dog/NOUN sleeps/VERB ./PUNCT
Cats/NOUN purr/VERB ./PUNCT
Birds/NOUN sing/VERB loudly/ADV ./PUNCT
"""
MARKUP = "<b>notes & more"


@pytest.fixture(scope="module")
def second_tab(browser):
    return browser.new_page()


@pytest.fixture
def tabs(edit, second_tab):
    """Two editors of one project, both at its second sentence."""
    first = edit(TEXT, 2)
    second_tab.goto(first.page.url)
    yield first, Editor(second_tab, first.client, first.path)
    second_tab.goto("about:blank")


def relabel(editor, typed, state="Saved"):
    editor.keys("l", typed, "Enter", state=state)


def forms(editor):
    sentences = editor.client.get(f"{editor.path}/sentences").json()["sentences"]
    return [" ".join(word["form"] for word in each["words"]) for each in sentences]


def preview(editor, content, name="copy.conllu"):
    editor.press("Import…")
    upload(editor.page, name, content.encode(), "dialog [type=file] >> nth=0")
    editor.press("Preview")
    expect(editor.dialog).to_contain_text(f"Preview of “{name}”")


def test_two_tabs_merge_their_edits_or_choose_between_them(tabs):
    first, second = tabs
    relabel(first, "voc")
    second.keys("t", "pro", "Enter")
    expect(second.outcome).to_contain_text("merged with that")
    assert plain(first.stored(2))[0].items() >= {"upos": "PRON", "deprel": "vocative"}.items()

    relabel(second, "obj")
    relabel(first, "iobj")
    expect(first.dialog).to_contain_text("before your edit")
    assert first.differences() == [["Cats (1)", "Label", "obj", "iobj"]]
    assert texts(first.dialog, ".label.different") == ["obj", "iobj"]
    first.keys("Enter")  # A stray key chooses nothing.
    expect(first.page.locator("#conflicts")).to_have_text("1 conflict to settle…")
    first.press("in conflict: choose…", "Take the other version")
    expect(first.page.locator("#conflicts")).to_be_hidden()
    first.wait()
    assert first.arcs(2)[0][1] == "iobj"

    first.keys("Control+z")
    expect(first.page.locator("#in-conflict")).to_be_visible()
    first.press("1 conflict to settle…", "Keep the project’s version")
    expect(first.dialog).to_have_count(0)
    assert (first.arcs(2)[0][1], first.stored(2)["conflicts"]) == ("obj", [])


def test_an_edit_outlasts_a_merge_or_a_removal_in_another_tab(tabs):
    first, second = tabs
    first.keys("Shift+M")
    relabel(second, "voc")
    expect(second.page.locator("#sentence-text")).to_contain_text("Birds sing")
    assert forms(first)[1:] == ["Cats purr . Birds sing loudly ."]
    assert first.arcs(2)[0][1] == "vocative"

    # The first tab has not seen that edit, and so may not remove it.
    first.keys("Shift+Delete")
    expect(first.page.locator("#page-problem")).to_contain_text("nothing was done")
    first.keys("Shift+Delete")
    relabel(second, "obj")
    expect(second.dialog).to_contain_text("was removed from the project")
    assert len(forms(first)) == 1
    second.press("Bring it back")
    expect(second.page.locator('#canvas .label[data-id="1"]')).to_have_text("obj")
    assert forms(first)[1:] == ["Cats purr . Birds sing loudly ."]


def test_an_import_is_previewed_and_undone_as_one(edit, client):
    editor = edit(TEXT)
    exported = client.get(f"{editor.path}/conllu").text
    editor.keys("Enter")
    editor.page.locator("#number").fill("2")
    editor.keys("Enter")
    relabel(editor, "voc")
    changed = re.sub(r"(?m)^(1\t(?:Cats|Birds)(?:\t[^\t]+){5})\t[^\t]+", r"\1\tiobj", exported)
    changed = changed.replace("# text = Birds", f"# note = {MARKUP}\n# text = Birds")

    for answer, history in (("Cancel", []), ("Import", ["import"])):
        preview(editor, changed)
        expect(editor.dialog).to_contain_text("1 sentence changed, 0 added, 1 in conflict")
        expect(editor.dialog).to_contain_text("1 draft would become checked")
        assert ["Cats (1)", "Label", "vocative", "iobj"] in editor.differences()
        assert ["", "# note", "none", MARKUP] in editor.differences()
        editor.press(answer)
        editor.wait()
        assert editor.history() == ["check", "edit", *history]
    expect(editor.page.locator("#in-conflict")).to_be_visible()
    preview(editor, changed)
    expect(editor.dialog).to_contain_text("would change nothing")
    editor.keys("Escape")

    editor.keys("Control+z")
    expect(editor.outcome).to_have_text("Undid the import of “copy.conllu”.")
    assert [editor.stored(number)["status"] for number in (1, 3)] == ["checked", "draft"]
    expect(editor.page.locator("#conflicts")).to_be_hidden()


def test_texts_come_and_go_and_the_history_undoes_any_change(edit):
    editor = edit(TEXT)
    page = editor.page
    for typed in ("voc", "obj"):
        relabel(editor, typed)
    editor.press("Texts…", "Add a text…", "Add")
    expect(editor.dialog).to_contain_text("Choose a file, or paste a text.")
    page.get_by_label("Or paste the text").fill("Fish/NOUN swim/VERB")
    page.get_by_label("Name of the text").fill(MARKUP)
    editor.press("Add")
    expect(page.locator("#text-name")).to_have_text(f"Text: {MARKUP}")
    editor.press("Texts…", f"Remove {MARKUP}", "Remove")
    expect(page.locator("#total")).to_have_text("3")
    editor.wait()
    editor.keys("Control+z")
    expect(page.locator("#sentence-text")).to_have_text("Fish swim")
    editor.press("Texts…", editor.stored()["text_name"])
    expect(page.locator("#number")).to_have_value("1")

    editor.press("History…", "Undo change 1")
    expect(editor.dialog.get_by_role("alert")).to_contain_text("has been changed since")
    assert texts(editor.dialog, ".what")[0].startswith(
        f"Undid change 4: Removed the text “{MARKUP}"
    )
    editor.press("Undo change 2", "Undo change 1", "Redo change 1", "Redo change 4", "Close")
    editor.wait()
    assert (editor.arcs()[0][1], len(forms(editor))) == ("vocative", 3)
    editor.keys("Control+z")
    assert (editor.arcs()[0][1], len(forms(editor))) == ("vocative", 4)


def test_an_action_whose_answer_is_lost_is_asked_after_and_never_repeated(edit):
    editor = edit(TEXT)
    page = editor.page

    def lose_answer(path):
        page.route(path, lambda route: (route.fetch(), route.abort()), times=1)

    lose_answer(SAVING)
    relabel(editor, "voc")
    lose_answer("**/merge")
    editor.keys("Shift+M")
    expect(page.locator("#total")).to_have_text("2")

    # Now it cannot ask either.
    page.route("**/history?*", lambda route: route.abort())
    lose_answer("**/texts?*")
    editor.press("Texts…", "Add a text…")
    page.get_by_label("Or paste the text").fill("Fish/NOUN swim/VERB")
    editor.press("Add")
    expect(page.locator("#save-state")).to_have_text("Not confirmed")
    page.unroute_all()
    editor.press("Add")
    expect(editor.outcome).to_contain_text("Added 1 sentence")
    editor.wait()
    assert editor.history() == ["edit", "merge", "add"]
    for _ in range(3):
        editor.keys("Control+z")
    assert (len(forms(editor)), editor.arcs()[0][1]) == (3, "det")


def test_a_project_is_renamed_deleted_restored_and_erased(edit, client):
    editor = edit(TEXT)
    page, name = editor.page, editor.path.rpartition("/")[2]
    relabel(editor, "voc")
    page.get_by_role("link", name="Projects").click()
    editor.press(f"Rename {name}")
    page.get_by_label("New name").fill("new name")
    editor.press("Rename", "Delete new-name")
    expect(editor.dialog).to_contain_text("For 30 days you can restore it")
    editor.press("Delete", "Restore new-name")
    page.get_by_role("link", name="new-name").click()
    renamed = Editor(page, client, "/v1/projects/new-name")
    expect(page.locator("#canvas")).to_be_focused()
    renamed.keys("Control+z")
    assert renamed.history() == ["edit", "undo"]

    client.delete(renamed.path)
    make(client, "new-name", "One/NUM")
    page.get_by_role("link", name="Projects").click()
    editor.press("Restore new-name", "Restore", "Delete new-name", "Delete")
    editor.press("Erase new-name", "Erase for good")
    expect(page.get_by_role("button", name="Restore new-name")).to_have_count(0)
    assert client.post(f"{renamed.path}/restore").status_code == 404
    assert client.get(f"{renamed.path}-restored").json()["sentences"] == 3
    client.delete(f"{renamed.path}-restored")
