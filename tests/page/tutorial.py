"""The steps of docs/tutorial/README.md, for its test and for its pictures."""

from playwright.sync_api import expect

from tests.page.editor import Editor
from tests.support.docs import DOCS
from tests.support.projects import as_words, rows, settled

TEXT = DOCS.parent / "examples" / "swahili.txt"
TREES = rows(TEXT.with_name("swahili-trees.conllu").read_text("utf-8"))
ADVERBS = ("jana", "leo", "kesho")
PATTERN, COMMAND = "pattern { e: N -[nmod]-> P }", "e.label = nmod:poss"


def start(page, client):
    page.get_by_role("link", name="Start a project").click()
    page.locator("#file").set_input_files(TEXT)
    page.get_by_label("Project name").fill("swahili")
    page.locator("#lang").fill("Swahili")
    expect(page.get_by_text("20 sentences (100% translated)")).to_be_visible()
    page.get_by_role("button", name="Make the project").click()
    expect(page.locator("#progress-title")).to_have_text("0 of 20 checked")
    return Editor(page, client, "/v1/projects/swahili")


def fill_the_lexicon(editor):
    page = editor.page
    page.get_by_role("link", name="Begin with the lexicon").click()
    chosen = page.locator("#entries tr[aria-current] .form")
    for form in (".", "Juma", "samaki"):
        expect(chosen).to_have_text(form, ignore_case=True)
        page.keyboard.press("Enter")
    find = page.get_by_label("Find a word or a gloss")
    for form in ADVERBS:
        find.fill(form)
        expect(page.locator("#entries tbody .form")).to_have_text([form], ignore_case=True)
        chosen.click()
        page.keyboard.press("t")
        page.keyboard.type("adv")
        page.keyboard.press("Enter")
        page.keyboard.press("Enter")
    expect(page.locator("#entry .saving")).to_have_text("")
    settled(editor.client, editor.path)


def open_a_draft(editor):
    page = editor.page
    page.get_by_role("link", name="Sentences", exact=True).click()
    page.get_by_label("Offer next").select_option("text")
    page.locator("#number").fill("4")
    page.keyboard.press("Enter")
    expect(page.locator("#sentence-text")).to_contain_text("Jana")
    editor.word(6).click()
    expect(page.locator("#head-options .odds").first).to_be_visible()


def correct(editor):
    """One sentence by its keys. The others go through the route that the editor uses."""
    editor.keys("h", "3", "Enter", "l", "obl", "Enter")
    editor.keys("Enter")
    expect(editor.page.locator("#progress-title")).to_have_text("1 of 20 checked")
    for number, tree in TREES.items():
        if (draft := editor.stored(number))["status"] == "draft":
            words = [old | new for old, new in zip(draft["words"], as_words(tree), strict=True)]
            change = {"words": words, "status": "checked"}
            editor.client.put(f"{editor.path}/sentences/{number}", json=change).raise_for_status()


def preview_a_rewrite(editor):
    page = editor.page
    page.get_by_role("link", name="Search", exact=True).click()
    page.get_by_label("A word, a gloss, or a pattern").fill(PATTERN)
    page.keyboard.press("Enter")
    page.get_by_text("Change the matches…").click()
    page.get_by_label("Commands").fill(COMMAND)
    editor.press("Show what would change")
    expect(page.locator("#preview li input")).to_have_count(4)


def rewrite(editor):
    editor.press("Change 4 matches")
    expect(editor.page.locator("#search-message")).to_contain_text("Changed 4 sentences.")


def release(editor):
    page = editor.page
    page.get_by_role("link", name="Release", exact=True).click()
    page.get_by_label("Name", exact=True).fill("Tutorial")
    page.get_by_label("Licence", exact=True).fill("CC BY-SA 4.0")
    with page.expect_download() as download:
        editor.press("Download the release")
    expect(page.get_by_role("link", name="nmod:poss 4")).to_be_visible()
    return download.value
