"""Foreign names are only header values here: every request goes to the test's own server."""

import re

import pytest

from ilps.errors import OptionError
from ilps.service.settings import load_settings
from tests.support.server import serving
from tests.support.toy import toy_treebank

LISTED = "https://editor.example"
FOREIGN = "evil.example:8000"
BROWSER = {"user-agent": "Mozilla/5.0 (X11) Gecko/20100101 Firefox/140.0", "accept-language": "en"}
SMALL = "Dogs/NOUN bark/VERB"
OTHER_SITES = {
    "cross-origin": {"origin": "https://evil.example"},
    "sandboxed": {"origin": "null"},
    "another port": {"origin": "http://localhost:3000", "host": "localhost:8000"},
    "a script's source": {"sec-fetch-site": "cross-site", "sec-fetch-dest": "script"},
    "rebound": {"origin": f"http://{FOREIGN}", "host": FOREIGN},
    "rebound GET": {**BROWSER, "host": FOREIGN},
    "rebound GET in disguise": {"accept-language": "*", "host": FOREIGN},
    "rebound with metadata": {"sec-fetch-site": "same-origin", "host": FOREIGN},
    "a name like ours": {**BROWSER, "host": "localhost.evil.example"},
    "a name like an address": {**BROWSER, "host": "127.0.0.1.evil.example"},
    "no name": {**BROWSER, "host": "["},
}


@pytest.mark.parametrize("headers", OTHER_SITES.values(), ids=OTHER_SITES)
def test_other_sites_get_nothing_from_any_route(service, headers):
    paths = {**service.get("/openapi.json").json()["paths"], "/v2/added/later": ["get"]}
    for path in set(paths) - {"/healthz"}:
        for verb in paths[path]:
            answer = service.request(verb, re.sub("{.*?}", "1", path), headers=headers)
            assert (answer.status_code, "ILPS_ALLOWED_ORIGINS" in answer.text) == (403, True), path
            assert "access-control-allow-origin" not in answer.headers
    assert all(service.get(path, headers=headers).is_success for path in ("/", "/healthz"))


def test_a_cross_origin_post_stores_no_job(service):
    before = len(service.get("/v1/evaluations").json()["evaluations"])
    headers = {"origin": "https://evil.example", "content-type": "text/plain"}
    service.post("/v1/evaluations", content=toy_treebank(2), headers=headers)
    assert len(service.get("/v1/evaluations").json()["evaluations"]) == before


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"user-agent": "Mozilla/5.0 (Windows NT; Windows NT 10.0) WindowsPowerShell/5.1"},
        {"user-agent": "node", "accept-language": "*", "sec-fetch-mode": "cors"},
    ],
)
def test_programs_work_under_any_host(service, headers):
    headers = {**headers, "host": FOREIGN}
    assert service.get("/v1/profiles", headers=headers).is_success
    assert service.post("/v1/parse", content=SMALL, headers=headers).is_success


@pytest.mark.parametrize("host", ["localhost:81", "a.localhost", "192.0.2.7:8000", "[::1]:8000"])
def test_the_own_page_works_by_localhost_and_by_address(service, host):
    headers = {**BROWSER, "host": host}
    assert service.get("/v1/profiles", headers=headers).is_success
    link = {"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}
    assert service.get("/v1/profiles", headers=headers | link).is_success
    headers["origin"] = f"http://{host}"
    assert service.post("/v1/parse", content=SMALL, headers=headers).is_success


def test_a_listed_origin_gets_cors_and_a_key_allows_any_name():
    env = {"ILPS_ALLOWED_ORIGINS": LISTED, "ILPS_API_KEY": "sesame"}
    with serving(env=env) as server, server.client(headers=BROWSER) as client:
        asking = {
            "access-control-request-method": "PUT",
            "access-control-request-headers": "if-match",
        }
        for origin, allowed in [(LISTED, LISTED), ("https://evil.example", None)]:
            answer = client.options("/v1/profiles/a", headers={"origin": origin, **asking})
            assert answer.headers.get("access-control-allow-origin") == allowed
        for key, status in [("sesame", 200), ("wrong", 401)]:
            headers = {"origin": LISTED, "x-api-key": key}
            answer = client.post("/v1/parse", content=SMALL, headers=headers)
            assert answer.status_code == status
            assert answer.headers["access-control-allow-origin"] == LISTED
            named = client.get("/v1/profiles", headers={"host": FOREIGN, "x-api-key": key})
            assert named.status_code == status
        # A route that needs no key shows whether the name itself is accepted.
        for host, status in [("editor.example", 404), (FOREIGN, 403)]:
            assert client.get("/absent", headers={"host": host}).status_code == status


def test_origins_are_read_as_people_type_them(monkeypatch):
    typed = "HTTPS://Editor.Example:443/ilps/, http://lab-pc:8000 http://bücher.example"
    monkeypatch.setenv("ILPS_ALLOWED_ORIGINS", typed)
    wanted = (LISTED, "http://lab-pc:8000", "http://xn--bcher-kva.example")
    assert load_settings().allowed_origins == wanted
    for wrong in ("*", "https://*.example", "editor.example", "null", "http://"):
        monkeypatch.setenv("ILPS_ALLOWED_ORIGINS", wrong)
        with pytest.raises(OptionError, match="ILPS_ALLOWED_ORIGINS"):
            load_settings()
