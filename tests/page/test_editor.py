"""The editor shows what it is about to act on, and says what it has done."""

import pytest
from playwright.sync_api import expect

from tests.page.actions import annotated, boxes, texts, upload

TEXT = "The/DET 3/NUM dogs/NOUN sleep/VERB\nCats/NOUN purr/VERB\nBirds/NOUN sing/VERB\n"
# What the pointer would hit at both ends of a word is that word.
IS_SEEN = """id => {
  const box = document.querySelector(`#word-${id} rect`);
  const { left, right, y, height } = box.getBoundingClientRect();
  return [left + 4, right - 4].every(x =>
    document.elementFromPoint(x, y + height / 2)?.closest("[data-id]")?.dataset.id == id);
}"""


@pytest.mark.parametrize("layout", ["across", "down"])
def test_the_chosen_word_and_its_head_are_in_view(edit, layout):
    heads = [40, 1, 20, *[1] * 36, 0, 2]
    editor = edit(annotated(heads).replace("\tw", "\tlongword"))
    page = editor.page
    page.get_by_label("Words run").select_option(layout)
    for id, head in enumerate(heads, 1):
        assert page.evaluate(IS_SEEN, id) and page.evaluate(IS_SEEN, head or id), id
        page.keyboard.press("ArrowDown")
    editor.keys("h", *"17")
    assert page.evaluate(IS_SEEN, 41) and page.evaluate(IS_SEEN, 17)
    editor.keys("Escape")
    page.get_by_label("Words run").select_option("auto")


def test_a_double_click_checks_or_skips_one_sentence(edit):
    editor = edit(TEXT)
    page = editor.page
    page.get_by_label("Offer next").select_option("text")
    for button, number in (("#check", "2"), ("#skip", "3")):
        page.locator(button).click()
        expect(page.locator("#number")).to_have_value(number)
        editor.wait()
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
        editor.wait()
        expect(page.locator("#number")).to_have_value(number)
    assert editor.history() == ["check"]


def test_keys_reach_the_sentence_from_any_control(edit):
    editor = edit(TEXT)
    page = editor.page
    editor.keys("h", "3", "Enter")
    assert editor.arcs()[0][0] == 3
    for control, tag in (("#number", "pron"), ("#order", "adj"), ("#layout", "sym")):
        page.locator(control).focus()
        editor.keys("t", tag, "Enter")
        assert editor.stored()["words"][0]["upos"] == tag.upper()
    page.locator("#number").focus()
    editor.keys("Enter", "ArrowRight")
    expect(page.locator("#word .form")).to_have_text("3")
    editor.press("All")
    editor.keys("Enter")
    assert editor.stored()["status"] == "checked"


def test_a_draft_that_is_redone_at_a_glance_marks_what_changed(edit, tab):
    def redrafted(route):
        sentence = route.fetch().json()
        sentence["words"][0]["deprel"] = "vocative"
        route.fulfill(json=sentence)

    def learning(route):
        route.fulfill(json=route.fetch().json() | {"learning": True, "stage": "quick"})

    editor = edit(TEXT)
    tab.evaluate("void (performance.now = () => 0)")
    editor.keys("n")
    tab.route(f"**{editor.path}/sentences/s*", redrafted)
    tab.route(f"**{editor.path}", learning, times=1)
    tab.evaluate("dispatchEvent(new Event('focus'))")
    expect(tab.locator("#changed")).to_have_text("1 new guess")
    assert [label.rstrip("?") for label in texts(tab, "#canvas .changed")] == ["vocative"]


def test_a_checked_sentence_that_becomes_a_draft_says_so(edit):
    editor = edit(annotated([2, 0, 2]), checked=True)
    notice = editor.page.locator("#unchecked")
    editor.keys("r")
    editor.keys("ArrowRight", "h", "1", "Enter")
    expect(notice).to_contain_text("was checked, and is now a draft")
    editor.keys("Enter")
    expect(notice).to_be_hidden()
    assert editor.stored()["status"] == "checked"


def test_a_split_says_what_became_of_the_translation_and_of_the_tag(edit):
    rows = (
        "1\tleau\t_\tNOUN\t_\t_\t2\tnsubj\t_\tMSeg=l=eau|Gloss=DEF=water\n"
        "2\tcoule\t_\tVERB\t_\t_\t0\troot\t_\tGloss=flow\n"
    )
    editor = edit(f"# text_en = The water flows\n{rows}", checked=True)
    editor.page.keyboard.press("s")
    editor.dialog.get_by_role("textbox").fill("l eau")
    editor.keys("Enter")
    expect(editor.outcome).to_contain_text("“eau” keeps the tag and arcs")
    assert editor.arcs()[1] == (3, "nsubj")
    editor.keys("End", "Shift+S")
    expect(editor.outcome).to_contain_text("Both sentences have the whole translation")


def test_the_files_own_text_and_label_are_shown_for_what_they_are(edit):
    page = edit(f"# sent_id = 7\n# text_orig = w1 <b>(laughs)\n{annotated([0])}").page
    expect(page.locator("#text-orig")).to_have_text("In the file: w1 <b>(laughs)")
    expect(page.locator("#sent-id")).to_have_text("sent_id 7")


def test_a_new_project_opens_with_whole_notices_and_leaves_a_blank_form(visit, service, client):
    page = visit(service.url, "/#project")
    upload(page, "first.txt", "ᏂᎦᏓ ᎠᏂᏴᏫ ᏂᎨᎫᏓᎸᎾ ᎠᎴ ᎤᏂᏠᏱ ᎤᎾᏕᎿ ᏚᏳᎧᏛ ᎨᏒᎢ.".encode())
    page.locator("#lang").fill("Cherokee")
    page.get_by_label("Project name").fill("first")
    page.get_by_role("button", name="Make the project").click()
    expect(page.locator("#notices")).to_contain_text("the project learns from them")
    page.set_viewport_size({"width": 400, "height": 800})
    last, notices = boxes(page, "#notices li")[-1], boxes(page, "#notices ul")[0]
    assert notices["height"] > 100 and last["bottom"] <= notices["bottom"]

    page.get_by_role("link", name="Projects").click()
    page.get_by_role("link", name="New project").click()
    expect(page.locator("#parse-button")).to_be_enabled()
    assert [page.input_value(field) for field in ("#lang", "#project-name")] == ["", ""]
    client.delete("/v1/projects/first")
