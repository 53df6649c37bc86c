"""Lemmas, features, glosses and comments in the editor, and what a check vouches for."""

from playwright.sync_api import expect

from tests.page.actions import texts
from tests.page.editor import SAVING

GLOSSED = """\
\\t kedi-ler uyu-du
\\g cat-PL sleep-PST
\\l The 🐈 cats slept

\\t kuş öt-tü
\\g bird sing-PST
\\l A bird sang
"""
TREE = "upos,head,deprel"


def cells(editor, *columns, number=1):
    return [tuple(word[c] for c in columns) for word in editor.stored(number)["words"]]


def test_a_few_keys_correct_a_lemma_or_a_feature(edit):
    editor = edit(GLOSSED)
    page = editor.page
    assert texts(page, "#word-1 .guess") == ["NOUN", "kedi", "Number=Plur"]
    editor.keys("e", "Backspace", "Enter", "f", "acc", "Enter")
    assert cells(editor, "lemma", "feats")[0] == ("ked", "Case=Acc|Number=Plur")
    assert texts(page, "#word-1 .user-set") == ["ked", "Case=Acc", "Number=Plur"]
    editor.keys("e", "<b>", "Enter", "f", "-ca sg evident=vis", "Enter")
    assert texts(page, "#word-1 .user-set") == ["<b>", "Evident=Vis", "Number=Sing"]

    # The project's own feature is now offered, and having none is a value.
    editor.keys("ArrowRight", "f", "vi")
    expect(page.locator("#features-options .name").first).to_have_text("Evident=Vis")
    editor.keys("Escape", "f", "-", "Enter")
    feats, guessed = cells(editor, "feats", "guessed")[1]
    assert feats == "_" and "feats" not in guessed
    editor.keys("Enter")
    expect(page.locator(".check-bar title")).to_have_text("Sentence 1: 5 edits in 2 words")
    assert cells(editor, "guessed") == [([],), ([],)]


def test_the_table_is_edited_by_mouse(edit):
    editor = edit(GLOSSED)
    page = editor.page
    editor.press("Table")
    row = page.locator("#word-1")
    expect(row.locator(".guess")).to_have_count(5)
    row.locator("[data-column=lemma]").click()
    expect(page.get_by_role("combobox", name="Lemma")).to_be_focused()
    page.locator('#lemma-options [data-value="kedi-ler"]').click()
    editor.press("Number=Plur")
    page.locator("#features-options").get_by_text("Number=Dual").click()
    page.locator("#features-options").get_by_text("Case…").click()
    page.locator("#features-options").get_by_text("Case=Erg").click()
    editor.press("Remove Number")
    editor.wait()
    assert texts(row, ".user-set") == ["kedi-ler", "Case=Erg"]
    assert cells(editor, "lemma", "feats")[0] == ("kedi-ler", "Case=Erg")
    editor.keys("v")
    expect(page.locator("#canvas .tree")).to_be_visible()


def test_a_check_vouches_for_what_was_on_screen(edit):
    editor = edit(GLOSSED, columns=TREE)
    page = editor.page
    assert texts(page, ".picker label") == ["HeadH", "LabelL", "TagT"]
    editor.keys("Enter")
    editor.keys("p")
    editor.press("Columns…")
    for name in ("lemmas", "features"):
        editor.dialog.get_by_label(name).check()
    editor.press("Save")
    expect(page.locator("#status")).to_have_text("checked, but for lemmas and features")
    editor.keys("l", "voc", "Enter")
    assert editor.stored()["unchecked"] == ["lemma", "feats"]

    # The new gloss brings other guesses, but only after Enter has been pressed.
    page.locator("#partly-checked").click()
    expect(page.locator("#places-count")).to_have_text("1 of 1")
    editor.keys("ArrowRight")
    expect(page.locator("#word-2 .feats")).to_have_text("Tense=Past")
    held = []
    page.route(SAVING, lambda route: held.append(route), times=1)
    page.keyboard.press("o")
    editor.dialog.get_by_role("textbox").fill("sleep-FUT")
    editor.keys("Enter", state="Saving…")
    page.keyboard.press("Enter")
    held[0].continue_()
    expect(page.locator("#status")).to_have_text("checked")
    editor.wait()
    assert cells(editor, "gloss", "feats", "guessed")[1] == ("sleep-FUT", "Tense=Past", [])


def test_the_form_chooses_a_new_projects_columns(page, client):
    page.get_by_role("link", name="Start a project").click()
    page.locator("#text").fill("Dogs bark")
    page.get_by_label("Project name").fill("lemmas")
    page.get_by_label("features", exact=True).uncheck()
    page.get_by_role("button", name="Make the project").click()
    expect(page.locator(".picker label")).to_have_text(["HeadH", "LabelL", "TagT", "LemmaE"])
    client.delete("/v1/projects/lemmas")


def test_words_translations_notes_and_flags_are_edited_and_undone(edit):
    editor = edit(GLOSSED)
    page, before = editor.page, editor.stored()
    for key, text in (("Shift+T", "<i>Cats slept"), ("c", "ask <b>Ayşe"), ("a", "de")):
        page.keyboard.press(key)
        editor.dialog.get_by_role("textbox").fill(text)
        editor.keys("Enter")
    expect(page.locator("#word .form")).to_have_text("de")
    editor.keys("x", "Home", "Delete")
    after, kept = editor.stored(), ("text", "translation", "note", "flagged")
    assert texts(page, "#canvas .form") == [w["form"] for w in after["words"]] == ["de", "uyu-du"]
    assert [after[key] for key in kept[1:]] == ["<i>Cats slept", "ask <b>Ayşe", True]
    assert texts(page, "#translation, #note") == ["<i>Cats slept", "Note: ask <b>Ayşe"]
    expect(page.locator("#flag")).to_have_attribute("aria-pressed", "true")
    for _ in range(5):
        editor.keys("u")
    assert [editor.stored()[key] for key in kept] == [before[key] for key in kept]


def test_the_chosen_word_is_marked_in_the_translation(edit):
    editor = edit(GLOSSED)
    expect(editor.page.locator("#translation mark")).to_have_text("cats")
    editor.keys("ArrowRight")
    expect(editor.page.locator("#translation mark")).to_have_text("slept")
