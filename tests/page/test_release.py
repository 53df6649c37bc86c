"""The view "Release"."""

from zipfile import ZipFile

from playwright.sync_api import expect

from tests.projects.release.helpers import TEST_FILE, block

FAULTY = block(2, "Cats <b>often</b> sleep", "# speaker = Ana\n").replace("advmod", "nummod:odd")


def test_answers_are_remembered_and_the_release_is_downloaded(edit):
    editor = edit(block(1, comments="# newdoc id = Ana farm\n") + FAULTY, checked=True, lang="fo")
    page, tab = editor.page, editor.page.get_by_role("link", name="Release", exact=True)
    tab.click()
    expect(page.locator("#release-withheld")).to_contain_text("speaker (1)")
    expect(page.locator("#release-id-words")).to_contain_text("speaker, farm")
    editor.press("Download the release")
    expect(page.locator("#release-contents .problem")).to_contain_text("Give it as “Name”.")
    editor.press("the treebank's name")
    page.keyboard.type("My tales")
    page.keyboard.press("Tab")
    expect(page.locator("#release-details .problem")).to_contain_text("plain letters")
    page.get_by_label("Release speakers’ names").check()
    page.get_by_label("Name", exact=True).fill("Tales")
    with page.expect_download() as download:
        editor.press("Download the release")
    assert download.value.suggested_filename == "UD_Faroese-Tales.zip"
    with ZipFile(download.value.path()) as archive:
        assert b"# speaker = Ana\n" in archive.read(f"UD_Faroese-Tales/{TEST_FILE}")
    expect(page.get_by_text("1 earlier release")).to_be_visible()

    page.locator("#release-validation [open]").get_by_role("link", name="Sentence 2").last.click()
    expect(page.locator("#canvas .word.place .form")).to_have_text("<b>often</b>")
    tab.click()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Tales")
    page.get_by_role("link", name="nummod:odd 2").click()
    expect(page.locator("#search-results mark .form")).to_have_text(["Cats", "<b>often</b>"])


def test_nothing_goes_out_by_a_choice_that_the_form_does_not_show(edit):
    editor = edit(FAULTY, checked=True, lang="fo")
    page, path = editor.page, f"{editor.path}/release"
    page.get_by_role("link", name="Release", exact=True).click()
    expect(page.locator("#release-withheld")).to_contain_text("speaker (1)")
    editor.client.put(path, json={"treebank": "Tales", "speakers": True})
    editor.press("Download the release")
    expect(page.locator("#release-contents .problem")).to_contain_text("changed elsewhere")
    assert editor.client.get(path).json()["releases"] == []
    expect(page.get_by_label("Name", exact=True)).to_have_value("Tales")
    page.get_by_label("Release speakers’ names").click()
    with page.expect_download() as download:
        editor.press("Download the release")
    with ZipFile(download.value.path()) as archive:
        assert b"Ana" not in archive.read(f"UD_Faroese-Tales/{TEST_FILE}")
