"""An encoding, a format and tiers describe one file, and never reach the next one unseen."""

import pytest
from playwright.sync_api import expect

from tests.page.actions import annotated, parse, press, texts, upload
from tests.page.editor import Editor
from tests.support.projects import make

TEXT = "Në/ADP shtëpi/NOUN"
FORMS = ["Në", "shtëpi"]


def drop(page, name, text, form="#parse-form"):
    files = page.evaluate_handle(
        """([name, text]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], name));
            return transfer;
        }""",
        [name, text],
    )
    page.locator(form).dispatch_event("drop", {"dataTransfer": files})


def give_options(page, **values):
    page.locator("#more-options summary").click()
    for field, value in values.items():
        control = page.locator(f"#{field}")
        (control.select_option if field == "format" else control.fill)(value)
    page.locator("#more-options summary").click()


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def reload(page):
    page.reload()
    expect(page.locator("#parse-button")).to_be_enabled()


def choose_next(page):
    upload(page, "new.txt", TEXT.encode())


WAYS = {
    "choosing": [choose_next],
    "dropping": [lambda page: drop(page, "new.txt", TEXT)],
    "typing": [lambda page: click(page, "Remove"), lambda page: page.fill("#text", TEXT)],
    "removing": [lambda page: click(page, "Remove"), choose_next],
    "an example": [lambda page: press(page, "Faroese"), choose_next],
    "a reload": [reload, choose_next],
    "an example and a reload": [
        lambda page: press(page, "Faroese"),
        reload,
        lambda page: click(page, "Bring back your own input"),
        choose_next,
    ],
}


@pytest.mark.parametrize("way", WAYS)
def test_a_files_options_go_with_it(page, way):
    upload(page, "old.txt", "Në shtëpi".encode("cp1252"))
    give_options(page, encoding="windows-1252", format="text", tiers="word=tx")
    for step in WAYS[way]:
        step(page)
    parse(page)
    assert texts(page, ".tree .form") == FORMS
    for field in ("#encoding", "#format", "#tiers"):
        expect(page.locator(field)).to_have_value("")


def test_an_encoding_waits_for_the_first_file_and_comes_back_with_it(page):
    give_options(page, encoding="windows-1252")
    upload(page, "old.txt", TEXT.encode("cp1252"))
    press(page, "Faroese")
    click(page, "Bring back your own input")
    parse(page)
    assert texts(page, ".tree .form") == FORMS


def test_a_file_that_was_saved_again_keeps_its_format_but_not_its_encoding(page):
    upload(page, "old.txt", "Në shtëpi".encode("cp1252"))
    give_options(page, encoding="windows-1252", format="text")
    summary = page.locator("#more-options summary")
    expect(summary).to_have_text("More options (set: Format, File encoding)")
    upload(page, "old.txt", "Në shtëpi".encode())
    expect(summary).to_have_text("More options (set: Format)")
    parse(page)
    assert texts(page, ".tree .form") == FORMS


def test_a_typed_texts_format_is_in_sight_until_a_file_replaces_it(page):
    page.fill("#text", "Në shtëpi")
    give_options(page, format="text")
    reload(page)
    expect(page.locator("#more-options summary")).to_have_text("More options (set: Format)")
    choose_next(page)
    parse(page)
    assert texts(page, ".tree .form") == FORMS


def test_the_gold_files_encoding_goes_when_they_change(visit, service):
    page, gold = visit(service.url, "/#evaluate"), annotated([2, 0])
    encoding, summary = page.locator("#gold-encoding"), page.locator("#gold-options summary")
    expect(page.locator("#evaluate-button")).to_be_enabled()
    summary.click()
    encoding.fill("windows-1252")
    upload(page, "a.conllu", gold.encode(), "#gold")
    expect(page.locator("#gold-files li")).to_have_count(1)
    for change in (
        lambda: upload(page, "b.conllu", gold.encode(), "#gold"),
        lambda: drop(page, "c.conllu", gold, "#evaluate-form"),
        lambda: click(page, "Remove a.conllu"),
        lambda: reload(page),
    ):
        expect(summary).to_have_text("More options (set: File encoding)")
        change()
        expect(encoding).to_have_value("")
        if not encoding.is_visible():
            summary.click()
        encoding.fill("windows-1252")


def test_an_imports_encoding_goes_with_its_file(visit, service, client):
    path = make(client, "encodings", TEXT)
    page = visit(service.url, "/projects#encodings/1")
    encoding = page.get_by_role("dialog").get_by_label("File encoding")
    page.locator("#import").click()
    page.get_by_role("dialog").get_by_text("More options").click()
    encoding.fill("windows-1252")
    for name, left in [("old.conllu", "windows-1252"), ("new.conllu", "")]:
        upload(page, name, b"", "dialog [type=file] >> nth=0")
        expect(encoding).to_have_value(left)
    encoding.fill("windows-1252")
    click(page, "Cancel")
    expect(page.locator("#editor-view")).to_have_attribute("aria-busy", "false")
    page.locator("#import").click()
    expect(encoding).to_have_value("")
    client.delete(path)


def test_a_file_of_translations_goes_with_its_own_text_alone(visit, service, client):
    page = visit(service.url, "/#project")
    page.fill("#text", "Kom nú\nTakk")
    page.fill("#project-name", "translated")
    page.locator("#more-options summary").click()
    upload(page, "english.txt", b"Come now\nThanks\nMore\n", "#translation-file")
    click(page, "Make the project")
    expect(page.locator("#parse-problem")).to_contain_text("Give “File of translations” under")
    upload(page, "english.txt", b"Come now\nThanks\n", "#translation-file")
    click(page, "Make the project")
    editor = Editor(page, client, "/v1/projects/translated")
    editor.press("Texts…", "Add a text…")
    editor.dialog.get_by_label("Or paste the text").fill("Far væl")
    upload(page, "english.txt", b"Goodbye", "dialog details [type=file]")
    editor.press("Add")
    expect(editor.outcome).to_contain_text("Added 1 sentence")
    assert [editor.stored(n)["translation"] for n in (1, 2, 3)] == ["Come now", "Thanks", "Goodbye"]
    client.delete(editor.path)

    page = visit(service.url)
    for replace_text in (lambda page: press(page, "Faroese"), choose_next):
        upload(page, "english.txt", b"Goodbye", "#translation-file")
        replace_text(page)
        expect(page.locator("#translation-file")).to_have_value("")
