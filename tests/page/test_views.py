"""A project's views, their addresses, and the lists of places that they hand to the editor."""

import re

from playwright.sync_api import expect

from tests.page.actions import texts

TEXT = (
    "Dogs/NOUN bark/VERB\nThe/DET dogs/NOUN see/VERB dogs/NOUN\nCats/NOUN purr/VERB\nOh/X dogs/NOUN"
)
DOGS_VIEW = """
VIEWS.push({ name: "dogs", title: "Dogs", async show(view) {
  const { sentences } = await view.routes.sentences({});
  const places = sentences.flatMap(({ id, words }) =>
    words.filter(({ form }) => /dogs/i.test(form)).map((w) => ({ sentence: id, words: [w.id] })));
  const add = (name, properties) =>
    view.element.append(Object.assign(document.createElement(name), properties));
  add("input", { ariaLabel: "State", value: view.query.get("q"),
    oninput: ({ target }) => view.setQuery({ q: target.value }) });
  add("a", { textContent: "Third", href: view.addressOf(places[2]) });
  add("button", { textContent: "Go", onclick: () => view.goThrough("All dogs", places) });
} });
"""


def test_a_view_takes_one_entry_and_hands_places_to_the_editor(edit, tab):
    def with_view(route):
        route.fulfill(response=(answer := route.fetch()), body=answer.text() + DOGS_VIEW)

    def expect_place(number, word):
        expect(tab.locator("#number")).to_have_value(str(number))
        expect(tab.locator("#canvas .word.picked")).to_have_id(f"word-{word}")
        editor.wait()

    tab.route("**/editor/views.js", with_view)
    editor, state = edit(TEXT, 3), tab.get_by_label("State")
    tab.get_by_role("link", name="Dogs", exact=True).click()
    state.fill("a/b?c")
    tab.reload()
    expect(state).to_have_value("a/b?c")
    expect(tab.locator("#editor-view")).to_be_hidden()
    tab.keyboard.press("Enter")
    tab.get_by_role("link", name="Third").click()
    expect_place(2, 4)
    assert editor.history() == []
    tab.go_back()
    expect(state).to_have_value("a/b?c")

    tab.get_by_role("button", name="Go", exact=True).click()
    expect_place(1, 1)
    for key, place in ((".", (2, 2)), (".", (2, 4)), (",", (2, 2)), ("j", (4, 2))):
        editor.keys(key)
        expect_place(*place)
    tab.reload()
    expect_place(4, 2)
    expect(tab.locator("#places")).to_contain_text(re.compile(r"All dogs\s+4 of 4"))
    assert texts(tab, "#canvas .place .form") == ["dogs"]
    editor.press("Leave this list")
    expect(tab.locator("#places")).to_be_hidden()
    tab.get_by_role("link", name="Dogs", exact=True).click()
    expect(state).to_be_visible()


def test_back_and_forward_go_through_the_sentences_that_were_shown(edit):
    editor = edit(TEXT)
    page = editor.page
    editor.keys("n")
    editor.keys("n")
    for move, number in ((page.go_back, 2), (page.go_back, 1), (page.go_forward, 2)):
        move()
        expect(page.locator("#sentence-text")).to_have_text(editor.stored(number)["text"])
        expect(page.locator("#canvas")).to_be_focused()
