"""A project's editor, as a user works in it."""

import re

from playwright.sync_api import expect

SAVING = re.compile(r"/sentences/s\d+(\?merge=true)?$")


class Editor:
    def __init__(self, page, client, path):
        self.page, self.client, self.path = page, client, path
        self.dialog, self.outcome = page.get_by_role("dialog"), page.locator("#outcome")
        self.wait()

    def wait(self, state="Saved"):
        expect(self.page.locator("#editor-view")).not_to_have_attribute("aria-busy", "true")
        expect(self.page.locator("#save-state")).to_have_text(state)

    def keys(self, *keys, state="Saved"):
        """Names of keys, or text in lower case to type."""
        for key in keys:
            (self.page.keyboard.type if key.islower() else self.page.keyboard.press)(key)
        self.wait(state)

    def word(self, id):
        return self.page.locator(f"#word-{id} .form")

    def stored(self, number=1):
        return self.client.get(f"{self.path}/sentences/{number}").json()

    def arcs(self, number=1):
        return [(word["head"], word["deprel"]) for word in self.stored(number)["words"]]

    def press(self, *buttons):
        """Each by its whole name."""
        for name in buttons:
            expect(self.page.locator("dialog[aria-busy=true]")).to_have_count(0)
            self.page.get_by_role("button", name=name, exact=True).last.click()

    def block_saves(self):
        def handle(route):
            return route.abort() if route.request.method == "PUT" else route.fallback()

        self.page.route(SAVING, handle)

    def differences(self):
        rows = self.dialog.locator(".differences tbody tr")
        return rows.evaluate_all("rows => rows.map(row => [...row.cells].map(c => c.textContent))")

    def history(self):
        """The actions, oldest first."""
        edits = self.client.get(f"{self.path}/history").json()["edits"]
        return [edit["action"] for edit in reversed(edits)]
