"""The loop of correcting, checking and learning, as a user goes through it."""

import re

from playwright.sync_api import expect

from tests.page.actions import downloaded, press, texts, upload
from tests.page.editor import Editor
from tests.support.graphs import SHARED_HEAD, deps_of, typed
from tests.support.projects import RICH, as_words, make, rows, settled
from tests.support.toy import blanked, toy_treebank

TEXT = "The/DET old/ADJ dog/NOUN sleeps/VERB ./PUNCT\nCats/NOUN purr/VERB ./PUNCT\n"


def test_a_parsed_text_becomes_a_project_until_it_is_deleted(page, client):
    press(page, "Glossed")
    page.get_by_role("link", name="Correct these trees").click()
    page.get_by_label("Project name").fill("my notes")
    page.get_by_role("button", name="Make the project").click()
    expect(page.locator("#progress-title")).to_have_text("0 of 2 checked")
    offered = client.get("/v1/projects/my-notes/sentences?order=review").json()["sentences"][0]
    expect(page.locator("#translation")).to_have_text(offered["translation"])
    assert texts(page, ".gloss") == [word["gloss"] for word in offered["words"] if word["gloss"]]

    page.get_by_role("link", name="Projects").click()
    for answer, status in (("Cancel", 200), ("Delete", 404)):
        page.get_by_role("button", name="Delete my-notes").click()
        page.get_by_role("dialog").get_by_role("button", name=answer).click()
        expect(page.get_by_role("link", name="my-notes")).to_have_count(int(status == 200))
        assert client.get("/v1/projects/my-notes").status_code == status


def test_by_keyboard_alone_a_tree_is_corrected_checked_and_undone(edit):
    editor = edit(TEXT)
    page, before = editor.page, editor.arcs()
    expect(page.locator("#head-options li").first).to_contain_text(re.compile(r"dog.*%"))
    other = int(page.locator("#head-options li").nth(1).get_attribute("data-value"))
    editor.keys("h", "Enter")
    assert editor.arcs()[0][0] == other != before[0][0]
    editor.keys("h", "do", "Enter", "l", "nmod:poss", "Enter", "t", "pro", "Enter")
    editor.keys("ArrowRight", "h", "4", "Enter", "l", "xc", "Enter")
    assert editor.arcs()[:2] == [(3, "nmod:poss"), (4, "xcomp")]
    assert editor.stored()["words"][0]["upos"] == "PRON"

    editor.keys("Enter")
    expect(page.locator("#sentence-text")).to_have_text("Cats purr .")
    expect(page.locator(".check-bar")).to_have_count(1)
    page.reload()
    expect(page.locator("#sentence-text")).to_have_text("Cats purr .")
    editor.keys("Control+z")
    assert (page.locator("#number").input_value(), editor.stored()["status"]) == ("1", "draft")
    editor.keys("Control+Shift+z")
    assert editor.stored()["status"] == "checked"


def test_by_mouse_violations_show_and_only_a_cycle_blocks(edit):
    editor = edit(TEXT)
    page = editor.page
    editor.word(4).drag_to(editor.word(2))
    expect(page.locator("#violations")).to_contain_text("form a cycle")
    page.locator("#check").click()
    editor.wait()
    assert editor.stored()["status"] == "draft"

    page.locator('#head-options [data-value="0"]').click()
    editor.word(1).click()
    editor.word(4).click(modifiers=["Shift"])
    page.locator('#label-options [data-value="aux"]').click()
    expect(page.locator("#violations")).to_have_text("UD: The (1) is DET, which cannot be aux.")
    page.locator("#check").click()
    expect(page.locator("#progress-title")).to_have_text("1 of 2 checked")
    assert editor.arcs()[::3] == [(4, "aux"), (0, "root")]


def test_words_and_sentences_split_merge_and_come_back(edit):
    editor = edit(RICH, checked=True)
    page = editor.page
    for id, key, form in ((5, "s", "merca do"), (3, "m", "ao")):
        editor.word(id).click()
        page.keyboard.press(key)
        page.get_by_role("dialog").get_by_role("textbox").fill(form)
        editor.keys("Enter")
    assert texts(page, "#canvas .form")[2:5] == ["ao", "merca", "do"]
    assert texts(page, "#canvas .gloss")[2:5] == ["to-the", "trade", "PLACE"]
    editor.word(6).click()
    editor.keys("Shift+S")
    expect(page.locator("#total")).to_have_text("2")
    editor.keys("Shift+M")
    expect(page.locator("#total")).to_have_text("1")
    for _ in range(4):
        editor.keys("u")
    name, text = downloaded(page, "Export checked")
    assert name.endswith("-checked.conllu") and rows(text) == rows(RICH)

    page.get_by_role("button", name="Import").click()
    upload(page, name, text.replace("\tobl\t", "\tobj\t").encode(), "dialog [type=file] >> nth=0")
    editor.press("Preview", "Import")
    expect(page.locator('.label[data-id="5"]')).to_have_text("obj")


def test_an_edit_stays_on_screen_until_it_is_saved(edit):
    editor = edit(TEXT)
    page = editor.page
    editor.block_saves()
    editor.keys("l", "voc", "Enter", state="Not saved")
    editor.keys("n", state="Not saved")
    expect(page.locator('.label[data-id="1"]')).to_contain_text("vocative")
    assert editor.arcs()[0][1] == "det"

    # It outlasts a reload, with another edit after it.
    editor.keys("t", "pro", "Enter", state="Not saved")
    page.reload()
    editor.wait("Not saved")
    expect(page.locator('.label[data-id="1"]')).to_contain_text("vocative")
    page.unroute_all()
    page.evaluate("dispatchEvent(new Event('online'))")
    editor.wait()
    assert (editor.arcs()[0][1], editor.stored()["words"][0]["upos"]) == ("vocative", "PRON")


def test_checks_redo_the_draft_in_view_and_the_next_follows_the_order(edit, client):
    gold = toy_treebank(20)
    trees = [as_words(cells) for cells in rows(gold).values()]
    editor = edit(blanked(gold, 3, 6, 7), 18)
    page, tags = editor.page, [word["upos"] for word in trees[17]]
    editor.keys("ArrowRight")
    for number, words in enumerate(trees[:15], 1):
        client.put(f"{editor.path}/sentences/{number}", json={"words": words, "status": "checked"})
    page.evaluate("dispatchEvent(new Event('focus'))")
    settled(client, editor.path)
    # A draft that is being worked on changes only when the user asks.
    expect(page.get_by_role("button", name="newer draft")).to_be_visible()
    assert (old := texts(page, "#canvas .tag")) != tags
    page.get_by_role("button", name="newer draft").click()
    expect(page.locator("#canvas .tag")).to_have_text(tags)
    assert texts(page, "#canvas .tag.changed") == [
        n for n, o in zip(tags, old, strict=True) if n != o
    ]
    expect(page.locator("#changed")).to_contain_text("new guess")

    review = client.get(f"{editor.path}/sentences?order=review").json()["sentences"]
    for number in [each["number"] for each in review if each["number"] != 18][:2]:
        editor.keys("j")
        expect(page.locator("#number")).to_have_value(str(number))
    page.locator("#number").fill("20")
    editor.keys("Enter")
    page.get_by_label("Offer next").select_option("text")
    page.locator("#skip").click()
    expect(page.locator("#number")).to_have_value("16")


def test_a_right_to_left_text_fits_a_phone_and_words_stay_text(edit, tab):
    tab.set_viewport_size({"width": 375, "height": 700})
    editor = edit("دختر/NOUN کتاب/NOUN <b>/X خرید/VERB")
    editor.keys("ArrowLeft")
    expect(tab.locator("#word .form")).to_have_text("کتاب")
    tab.get_by_role("button", name="Pick").click()
    editor.word(3).click()
    editor.wait()
    assert editor.arcs()[1][0] == 3 and "<b>" in texts(tab, "#head-options .name")
    assert tab.evaluate("document.documentElement.scrollWidth") <= 375
    expect(tab.locator("#check")).to_be_in_viewport()


def test_an_export_can_have_enhanced_graphs(edit):
    page = edit(blanked(typed(SHARED_HEAD), 2, 8), columns="upos,head,deprel").page
    assert set(deps_of(downloaded(page, "Export all")[1])) == {"_"}
    page.get_by_label("Enhanced graph in an export").select_option("case_markers")
    assert deps_of(downloaded(page, "Export all")[1]) == deps_of(typed(SHARED_HEAD))
    expect(page.locator("#notices")).to_contain_text("no LEMMA")


def test_keys_and_clicks_reach_only_the_project_that_is_open(edit, client):
    first, path = edit(TEXT), make(client, "second", TEXT)
    page, before = first.page, first.stored()
    expect(page.locator("#queue button")).to_have_count(1)
    page.get_by_role("link", name="Projects").click()
    expect(page.get_by_role("link", name="second", exact=True)).to_be_visible()
    page.keyboard.press("r")
    page.evaluate("location.hash = '#second/1'")
    expect(page.locator("#title")).to_have_text("second")
    second = Editor(page, client, path)
    second.keys("l", "voc", "Enter")
    second.word(1).drag_to(second.word(2))
    second.wait()
    page.locator("#queue button").click()
    expect(page).to_have_url(re.compile(f"#second/{second.stored(2)['id']}$"))
    assert second.arcs()[0] == (2, "vocative") and first.stored() == before
    assert len(client.get(f"{path}/history").json()["edits"]) == 2
    client.delete(path)
