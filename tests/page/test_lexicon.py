"""The view "Lexicon"."""

from playwright.sync_api import expect

from tests.page.actions import upload
from tests.support.projects import GLOSSED

MARKUP = "<img/src=x>"
TEXT = f"ka ka ka ka mira .\nka mira mira mira {MARKUP} .\ntapo tapo tapo .\n"


def lexicon(editor, link="Lexicon"):
    editor.page.get_by_role("link", name=link, exact=True).click()
    expect(editor.page.locator("#entries tr[aria-current]")).to_be_visible()
    return editor.page


def stored(editor):
    """The members that are set, by form, once the page has sent all."""
    expect(editor.page.locator("#entry .saving")).to_have_text("")
    entries = editor.client.get(f"{editor.path}/lexicon?only=set").json()["entries"]
    members = ("upos", "lemma", "feats")
    return {e["form"]: {m: e[m] for m in members if m not in e["guessed"]} for e in entries}


def pick(page, key, typed):
    page.keyboard.press(key)
    page.keyboard.type(typed)
    page.keyboard.press("Enter")


def test_a_new_project_begins_with_its_lexicon_by_keys(edit):
    editor = edit(TEXT, format="text")
    page = lexicon(editor, "Begin with the lexicon")
    chosen = page.locator("#entries tr[aria-current] .form")
    expect(chosen).to_have_text("ka")
    for key, typed in [("t", "sym"), ("+", "intj"), ("e", "kaa"), ("f", "-"), ("f", "pl")]:
        pick(page, key, typed)
    page.keyboard.press("Enter")
    pick(page, "t", "verb")
    pick(page, "f", "?")
    page.keyboard.press("Enter")
    page.keyboard.press("Shift+Enter")
    expect(chosen).to_have_text("tapo")
    assert stored(editor) == {
        "ka": {"upos": ["SYM", "INTJ"], "lemma": "kaa", "feats": "Number=Plur"},
        "mira": {"upos": "VERB", "lemma": "mira"},
        ".": {"upos": "PUNCT"},
    }
    page.keyboard.press("Control+z")
    expect(chosen).to_have_text(".")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Delete")
    assert list(stored(editor)) == ["ka"]
    expect(page.locator("#coverage h2")).to_contain_text("Entries cover")
    expect(page.locator("#coverage progress")).to_have_attribute("value", "5")
    page.get_by_role("link", name="Sentences", exact=True).click()
    expect(page.locator("#canvas .lemma").first).to_have_text("kaa")
    expect(page.locator("#first-step")).to_be_hidden()


def test_by_mouse_with_a_disagreement_and_links_to_uses(edit):
    editor = edit(GLOSSED.replace("Gloss=cat", f"Gloss={MARKUP}"))
    words = [{"form": "tapo", "upos": "NUM"}, {"form": "suniti"}]
    editor.client.put(f"{editor.path}/sentences/2", json={"words": words})
    page = lexicon(editor)
    page.get_by_label("Find a word or a gloss").fill("IMG")
    expect(page.locator("#entries tbody .gloss")).to_have_text([MARKUP])
    page.locator("#entry-tag-options [data-value=SYM]").click()
    page.get_by_role("button", name="Leave the features open").click()
    page.get_by_role("button", name="Confirm").click()
    assert stored(editor) == {"tapo": {"upos": "SYM", "lemma": "tapo"}}
    expect(page.locator("#disagreements li")).to_contain_text("tag: NUM")
    page.get_by_role("link", name="All 2 uses").click()
    expect(page.locator("#search-results mark .form")).to_have_text(["tapo", "tapo"])
    page.go_back()
    page.locator("#disagreements a").click()
    expect(page.locator("#canvas .word.place .form")).to_have_text("tapo")


def test_confirming_runs_on_across_pages_and_a_failure_is_shown(edit):
    editor = edit(" ".join(f"w{a}{b}" for a in "abcdefghijk" for b in "aeiou"))
    page = lexicon(editor)
    chosen = page.locator("#entries tr[aria-current] .form")
    page.get_by_label("Show").select_option("open")
    expect(page.locator("#lexicon")).to_have_attribute("aria-busy", "false")
    for key in ["ArrowDown"] * 47 + ["Enter"] * 3:
        page.keyboard.press(key)
    expect(chosen).to_have_text("wka")
    assert list(stored(editor)) == ["wji", "wjo", "wju"]
    page.route("**/lexicon", lambda route: route.fulfill(status=503, json={"detail": "Full."}))
    page.keyboard.press("Enter")
    expect(page.locator("#entry")).to_contain_text("Not saved")
    expect(page.locator("#entries [data-member] .user-set")).to_have_count(0)


def test_a_new_project_says_where_its_maps_are_changed(visit, service, client):
    page = visit(service.url, "/#project")
    upload(page, "glossed.conllu", GLOSSED.encode())
    page.get_by_text("More options").first.click()
    page.locator("#gloss-feats").check()
    page.get_by_label("Project name").fill("mapped")
    page.get_by_role("button", name="Make the project").click()
    advice = "open “Labels and abbreviations…” in the tab “Lexicon”"
    expect(page.locator("#notices li", has_text=advice)).to_have_count(2)
    client.delete("/v1/projects/mapped")


def test_maps_and_files(edit):
    editor = edit(GLOSSED)
    page = lexicon(editor)
    page.get_by_role("button", name="Labels and abbreviations…").click()
    expect(page.locator("#maps tr", has_text="PST").last).to_contain_text("Tense=Past")
    page.get_by_label("Tag of n").select_option("PROPN")
    page.get_by_label("Features of PST").fill("perfect")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("dialog footer")).to_contain_text("not a feature")
    page.get_by_label("Features of PST").fill("Aspect=Perf")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#entry")).to_contain_text("Saved the maps")
    maps = editor.client.get(f"{editor.path}/settings").json()
    assert (maps["tag_map"], maps["gloss_map"]) == ({"n": "PROPN"}, {"PST": "Aspect=Perf"})

    for said in ("1 word, and left 0", "0 words, and left 1"):
        page.get_by_role("button", name="Add a file…").click()
        file = {"name": "words.txt", "mimeType": "text/plain", "buffer": b"tapo n"}
        page.get_by_label("File", exact=True).set_input_files(file)
        page.get_by_role("button", name="Add", exact=True).click()
        expect(page.locator("#entry")).to_contain_text(said)
    with page.expect_download() as download:
        page.get_by_role("button", name="Export", exact=True).click()
    assert download.value.path().read_text("utf-8-sig").split("\n")[1] == "tapo\tPROPN\t\t\t"
    page.get_by_role("button", name="Undo", exact=True).click()
    expect(page.locator("#entry")).to_contain_text("Undid the entries")
    assert stored(editor) == {}
