"""Retake docs/images/page.png. From the repository's root: python -m benchmarks.screenshot"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page

from tests.page.browser import chromium, find_chromium
from tests.support.server import serving

IMAGE = Path(__file__).parents[1] / "docs" / "images" / "page.png"


def pose(page: Page) -> None:
    """The Faroese example, with the first tree's least sure word picked."""
    page.get_by_role("button", name="Faroese").click()
    page.locator("#sentence-ranking").wait_for()
    words = page.locator(".card").first.locator(".word").all()
    min(words, key=lambda word: int(word.locator("text").last.inner_html().rstrip("%"))).click()
    page.evaluate("scrollTo(0, 0)")


def main() -> None:
    path = find_chromium() or sys.exit("The screenshot needs Chromium or Chrome on PATH.")
    with (
        tempfile.TemporaryDirectory() as home,
        serving(env={"ILPS_HOME": home}) as server,
        chromium(path) as browser,
    ):
        page = browser.new_page(viewport={"width": 1280, "height": 1040}, device_scale_factor=1.5)
        page.goto(server.url)
        pose(page)
        page.screenshot(path=IMAGE)
    print(IMAGE)


if __name__ == "__main__":
    main()
