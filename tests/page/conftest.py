import os

import pytest
from playwright.sync_api import expect

from tests.page.browser import chromium, find_chromium
from tests.page.editor import Editor
from tests.support.projects import make
from tests.support.server import serving

PATIENCE_MILLISECONDS = 60_000


@pytest.fixture(scope="module")
def browser():
    """Playwright holds this thread's event loop until it closes, and later tests need one."""
    if not (path := find_chromium()):
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("needs Chromium or Chrome on PATH")
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with chromium(path) as browser:
        yield browser


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    with serving(env={"ILPS_HOME": tmp_path_factory.mktemp("page-home")}) as server:
        yield server


@pytest.fixture(scope="session")
def client(service):
    with service.client() as client:
        yield client


@pytest.fixture(scope="module")
def tab(browser):
    """One for a module's tests, since a new one takes longer than most of them do."""
    tab = browser.new_page()
    tab.set_default_timeout(PATIENCE_MILLISECONDS)
    return tab


@pytest.fixture
def visit(tab):
    """Loads a page. The test fails if a script throws, breaks the policy or leaves the origin."""
    origins, requests, messages, errors = [], [], [], []
    listeners = {
        "request": lambda request: requests.append(request.url),
        "console": lambda message: messages.append(message.text),
        "pageerror": lambda error: errors.append(error.stack),
    }

    def visit(origin, path="/"):
        origins.append(f"{origin}/")
        tab.goto(origin + path)
        return tab

    tab.set_viewport_size({"width": 1280, "height": 800})
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield visit
    tab.evaluate("location.protocol === 'http:' && sessionStorage.clear()")
    tab.goto("about:blank")
    tab.unroute_all()
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert [url for url in requests if not url.startswith((*origins, "blob:", "data:"))] == []
    assert [text for text in messages if "Content Security" in text] == []
    assert errors == []


@pytest.fixture
def page(visit, service):
    return visit(service.url)


@pytest.fixture
def edit(visit, service, client, request):
    """Makes a project of a text, and opens its editor."""
    name = request.node.name[5:40]

    def edit(text, number=1, **options):
        path = make(client, name, text, **options)
        return Editor(visit(service.url, f"/projects#{name}/{number}"), client, path)

    yield edit
    client.delete(f"/v1/projects/{name}")
