"""The views "Search" and "Inconsistencies"."""

from playwright.sync_api import expect

from tests.search.samples import STORY

MARKUP = "<img/src=x>"


def tab(editor, name):
    editor.page.get_by_role("link", name=name, exact=True).click()
    return editor.page


def ask(page, label, text):
    page.get_by_label(label).fill(text)
    page.keyboard.press("Enter")


def search(page, pattern):
    ask(page, "A word, a gloss, or a pattern", pattern)


def test_a_search_is_grouped_limited_and_gone_through(edit):
    editor = edit(STORY.replace("today", MARKUP), checked=True)
    editor.client.put(f"{editor.path}/sentences/2", json={"status": "draft"})
    page = tab(editor, "Search")
    marked, heading = page.locator("mark .form"), page.locator("#search-results h2").first
    editor.press("Objects")
    expect(marked).to_have_text(["saw", "dogs"])
    search(page, "dog")  # the ready pattern's key has gone
    expect(marked).to_have_text(["dog", "dogs"])
    search(page, "pattern { X [upos=NOUN }")
    expect(page.locator("#search-message")).to_contain_text("line 1, column 24")
    assert page.evaluate("document.activeElement.selectionStart") == 23
    page.get_by_label("Group by").fill("X.lemma")
    search(page, "pattern { X [upos=NOUN] }")
    expect(marked).to_have_text(["dog", "café", "dogs", MARKUP])
    page.get_by_role("button", name="hound").click()
    expect(marked).to_have_text(["dogs"])
    page.get_by_label("Among").select_option("checked")
    expect(heading).to_have_text("2 matches in 1 sentence")
    editor.press("Go through them in the editor")
    expect(page.locator("#places-count")).to_have_text("1 of 2")
    expect(page.locator("#check")).to_contain_text("Next in the list")
    editor.keys(".")
    expect(page.locator("#canvas .word.place .form")).to_have_text("café")
    expect(tab(editor, "Search").locator("mark .form")).to_have_text(["dog", "café"])


def test_a_rewrite_changes_what_is_ticked_and_is_undone(edit):
    def tags():
        return [word["upos"] for number in (1, 2) for word in editor.stored(number)["words"]]

    editor = edit(STORY, checked=True)
    page, before = tab(editor, "Search"), tags()
    search(page, "pattern { X [upos=NOUN] }")
    page.get_by_text("Change the matches…").click()
    ask(page, "Commands", "X.upos = PROPN; X.xpos = X.form[3:]")
    boxes, message = page.locator("#preview li input"), page.locator("#search-message")
    expect(page.locator("#preview .reason")).to_contain_text("Word 2 cannot get")
    expect(page.locator("#preview .beside p").first).to_have_text("café, tag: NOUN → PROPN")
    boxes.nth(3).uncheck()
    editor.client.put(f"{editor.path}/sentences/2", json={"status": "draft"})
    editor.press("Change 2 matches")
    expect(message).to_contain_text("Nothing was rewritten")
    assert [box.is_checked() for box in boxes.all()] == [False, True, False, False]
    boxes.nth(2).check()
    editor.press("Change 2 matches")
    expect(message).to_contain_text("Changed 2 sentences.")
    assert [at for at, tag in enumerate(tags()) if tag == "PROPN"] == [5, 9]
    editor.press("Undo")
    expect(message).to_contain_text("Undid the rewrite.")
    expect(page.locator("mark")).to_have_count(4)
    assert (tags(), editor.history()) == (before, ["edit", "rewrite", "undo"])


def test_inconsistencies_and_flagged_sentences_lead_to_the_editor(edit):
    first = STORY[: STORY.index("\n\n") + 2]
    editor = edit(first * 2 + first.replace("ADP", "SCONJ"), checked=True)
    editor.client.put(f"{editor.path}/sentences/2", json={"flagged": True, "note": MARKUP})
    page = tab(editor, "Inconsistencies")
    expect(page.locator("#flagged .beside")).to_have_text([MARKUP])
    expect(page.locator("#inconsistencies .beside")).to_have_text(
        ["Its tag is SCONJ. Perhaps ADP?Going by 2 other uses of this word."]
    )
    page.get_by_role("link", name="Sentence 3").click()
    expect(page.locator("#canvas .word.place .form")).to_have_text("in")
