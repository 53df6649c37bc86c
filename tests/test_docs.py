"""The manual's links lead somewhere, and so do the pages that the code names."""

import re

import pytest

from tests.support.docs import DOCS

ROOT = DOCS.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("examples/*.md"), *sorted(DOCS.rglob("*.md"))]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each file of the repository that the page links to, and the anchor in it."""
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_to_files_and_headings(page):
    broken = [
        f"{target}#{anchor}"
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_index_lists_every_page():
    index = DOCS / "README.md"
    assert set(DOCS.rglob("*.md")) - {target for target, _ in links(index)} == {index}


def test_every_picture_is_shown():
    assert set(DOCS.glob("images/*")) <= {target for page in PAGES for target, _ in links(page)}


def test_the_pages_that_the_code_names_exist():
    named = {
        path
        for folder in ("ilps", "benchmarks", "tests")
        for source in (ROOT / folder).rglob("*")
        if source.suffix in (".py", ".js", ".html", ".toml")
        for path in re.findall(r"docs/[\w/-]+\.md", source.read_text("utf-8"))
    }
    assert named and [path for path in named if not (ROOT / path).exists()] == []
