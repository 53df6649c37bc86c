from playwright.sync_api import expect

from tests.page.actions import DOG, PARSING, parse
from tests.support.server import serving


def test_the_policy_allows_no_inline_code_and_no_other_origin(service):
    with service.client() as client:
        policy = client.get("/").headers["content-security-policy"]
        script = client.get("/static/parse/main.js")
        assert script.headers["content-type"].startswith("text/javascript")
        assert client.get("/static/missing.js").status_code == 404
        assert client.get("/static/..%2Fapp.py").status_code == 404
    rules = dict(rule.split(" ", 1) for rule in policy.split("; "))
    assert rules["default-src"] == "'none'"
    assert {rules[name] for name in rules if name.endswith("-src")} == {"'none'", "'self'"}


def test_the_page_works_behind_a_path_prefix(tab, visit, service):
    outside = []

    def proxy(route):
        url = route.request.url
        if not url.startswith(f"{service.url}/tools/ilps/"):
            outside.append(url)
        route.fulfill(response=route.fetch(url=url.replace("/tools/ilps", "", 1)))

    tab.route(f"{service.url}/**", proxy)
    page = visit(service.url, "/tools/ilps/")
    parse(page, DOG)
    expect(page.locator("#input-ranking")).to_be_visible()
    assert (
        page.get_by_role("link", name="API").evaluate("link => link.pathname") == "/tools/ilps/docs"
    )
    assert outside == []


def test_the_api_reference_needs_no_outside_request(visit, service):
    expect(visit(service.url, "/docs").get_by_text("/v1/rank").first).to_be_visible()


def test_the_page_asks_for_the_api_key(visit):
    with serving(env={"ILPS_API_KEY": "open-sesame-0123456789"}) as server:
        page = visit(server.url)
        field = page.get_by_label("API key")
        field.fill("wrong")
        field.press("Enter")
        expect(page.get_by_text("refused that key")).to_be_visible()
        field.fill("open-sesame-0123456789")
        field.press("Enter")
        assert len(parse(page, DOG)["sentences"]) == 1
        expect(field).to_be_hidden()
        expect(page.locator("#input-ranking")).to_be_visible()


def test_an_answer_that_breaks_off_is_explained(page):
    page.route(PARSING, lambda route: route.fulfill(body='{"sentences": ['))
    page.get_by_role("button", name="Faroese").click()
    expect(page.locator("#parse-problem")).to_contain_text("The service does not answer")
