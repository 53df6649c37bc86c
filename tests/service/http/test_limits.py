"""One service with a key and tight limits. Its last test stops it."""

import gzip
import socket
from contextlib import contextmanager
from itertools import product
from urllib.parse import urlencode

import httpx
import pytest

from tests.support.server import metric, serving, wait_for

LIMIT = 2_000_000
KEY = {"authorization": "Bearer open-sesame"}
SETTINGS = {
    "ILPS_API_KEY": "open-sesame",
    "ILPS_MAX_REQUEST_BYTES": LIMIT,
    "ILPS_MAX_HELD_BYTES": 3_000_000,
    "ILPS_MAX_ANSWER_BYTES": 500_000,
    "ILPS_MAX_QUEUE": 1,
    "ILPS_STALL_SECONDS": 2,
}
SMALL = b"Dogs/NOUN bark/VERB"
# Far more work than any test waits for, in the last lane.
ENDLESS = (
    b"".join(
        b"a/NOUN b/VERB c/ADP " * 30 + b" ".join(ending) + b"\n"
        for ending in product([b"d/DET", b"e/ADJ"], repeat=10)
    )
    * 2
)


@pytest.fixture(scope="module")
def strict(isolated_home):
    with serving("--max-words", 100, env=SETTINGS) as running:
        yield running


@pytest.fixture
def client(strict):
    with strict.client(headers=KEY) as client:
        wait_for(lambda: others_open(client) == 0)
        yield client


def others_open(client):
    return metric(client, "ilps_open_requests") - 1


@contextmanager
def raw_request(server, length, sent=b"", query="", after="keep-alive"):
    """A connection that has sent so much of a request, and reads nothing by itself."""
    with socket.create_connection(("127.0.0.1", httpx.URL(server.url).port), 60) as connection:
        head = (
            f"POST /v1/parse?{query} HTTP/1.1\r\nHost: localhost\r\nConnection: {after}\r\n"
            f"Authorization: {KEY['authorization']}\r\nContent-Length: {length}\r\n\r\n"
        )
        connection.sendall(head.encode() + sent)
        yield connection


def status_of(connection):
    return int(connection.recv(4096).split()[1])


def test_the_key_guards_the_api_alone(strict):
    with strict.client() as client:
        for path in ("/v1/methods", "/udpipe/models", "/metrics"):
            assert client.get(path).status_code == 401
            assert client.get(path, headers={"authorization": "Bearer no"}).status_code == 401
            assert client.get(path, headers=KEY).status_code == 200
            assert client.get(path, headers={"x-api-key": "open-sesame"}).status_code == 200
        assert client.post("/v1/parse", content=SMALL).headers["www-authenticate"] == "Bearer"
        for path in ("/", "/healthz", "/docs", "/docs/assets/swagger-ui.css"):
            assert client.get(path).status_code == 200
        assert "401" in client.get("/openapi.json").json()["paths"]["/v1/rank"]["post"]["responses"]


def test_a_sentence_over_the_limit(client):
    assert client.post("/v1/parse", content="a/NOUN " * 100).status_code == 200
    for sent in ({"content": "a/NOUN " * 101}, {"json": {"sentences": ["a/NOUN " * 101]}}):
        answer = client.post("/v1/parse", **sent)
        assert (answer.status_code, "limit is 100" in answer.text) == (422, True)


@pytest.mark.parametrize("after", ["keep-alive", "close"])
@pytest.mark.parametrize("sent", [0, 10 * LIMIT])
def test_a_declared_length_is_refused_however_much_is_sent(strict, client, sent, after):
    with raw_request(strict, 10 * LIMIT, b"\n" * sent, after=after) as connection:
        assert status_of(connection) == 413


def test_chunked_and_compressed_bodies_count_in_full(client):
    packed = gzip.compress(b"\n" * (LIMIT + 1))
    for sent in (
        {"content": iter([b"\n" * 100_000] * 21)},
        {"content": packed, "headers": {"content-encoding": "gzip"}},
        {"files": {"file": ("a.gz", packed)}},
    ):
        assert client.post("/v1/parse", **sent).status_code == 413


def test_an_answer_over_the_limit(client):
    assert client.post("/v1/rank", content="a/X b/X\n" * 2000).status_code == 413
    assert client.post("/v1/rank?limit=1", content="a/X b/X\n" * 2000).status_code == 200


def test_a_stalled_upload_holds_its_bytes_only_for_a_while(strict, client):
    large = SMALL + b"\n" * 1_500_000
    with raw_request(strict, LIMIT, b"a/X") as stalled:
        wait_for(lambda: others_open(client) == 1)
        refused = client.post("/v1/parse", content=large)
        assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
        assert client.post("/v1/parse", content=SMALL).status_code == 200
        assert status_of(stalled) == 408
    assert client.post("/v1/parse", content=large).status_code == 200


def test_long_work_fills_only_its_lane_and_ends_with_its_client(strict, client):
    def other_large():
        return client.post("/v1/parse?method=nothing", content=ENDLESS)

    with raw_request(strict, len(ENDLESS), ENDLESS, "method=ens-all"):
        wait_for(lambda: others_open(client) == 1)
        wait_for(lambda: other_large().status_code == 503)
        assert "queue" in other_large().text
        assert client.post("/v1/parse", content=SMALL).status_code == 200
    wait_for(lambda: metric(client, "ilps_requests_total", status="499") == 1)
    assert other_large().status_code == 422


def test_a_wide_beam_leaves_the_quick_lane_and_ends_with_its_client(strict, client):
    left = metric(client, "ilps_requests_total", status="499")
    body = b"".join(ENDLESS.splitlines(keepends=True)[:10])
    with raw_request(strict, len(body), body, "method=rnng&beam=256&strategy=top-down"):
        wait_for(lambda: others_open(client) == 1)
        wait_for(lambda: client.post("/v1/parse", content=SMALL).status_code == 200)
    wait_for(lambda: metric(client, "ilps_requests_total", status="499") == left + 1)
    refused = client.post("/v1/parse?method=rnng&beam=257", content=SMALL)
    assert (refused.status_code, refused.json()["field"]) == (422, "beam")


def test_a_search_ends_with_its_client(strict, client):
    client.post(
        "/v1/projects?name=searched&tune=false", content=ENDLESS[:3_000].rpartition(b"\n")[0]
    )
    left = metric(client, "ilps_requests_total", status="499")
    query = urlencode({"pattern": "pattern { A []; B []; C []; D []; E [] }"})
    with socket.create_connection(("127.0.0.1", httpx.URL(strict.url).port), 60) as connection:
        head = (
            f"GET /v1/projects/searched/search?{query} HTTP/1.1\r\nHost: localhost\r\n"
            f"Authorization: {KEY['authorization']}\r\n\r\n"
        )
        connection.sendall(head.encode())
        wait_for(lambda: others_open(client) == 1)
    wait_for(lambda: metric(client, "ilps_requests_total", status="499") == left + 1)
    assert client.delete("/v1/projects/searched").is_success


def test_a_small_but_costly_body_leaves_the_quick_lane(strict, client):
    packed = gzip.compress(ENDLESS[: len(ENDLESS) // 3].rpartition(b"\n")[0])
    packed += gzip.compress(b"")  # so that the file claims to be empty
    with raw_request(strict, len(packed), packed, "method=ens-all"):
        wait_for(lambda: others_open(client) == 1)
        wait_for(lambda: client.post("/v1/parse", content=SMALL).status_code == 200)
        assert client.post("/v1/parse", content=SMALL + b"\n" * 10_000).status_code == 503


def test_the_log_holds_no_text_of_the_user(strict, client):
    client.post("/v1/parse?lang=private", content="private/NOUN")
    client.get("/udpipe/process?data=private")
    client.get("/private")
    wait_for(lambda: "GET other 404" in strict.log)
    assert "POST /v1/parse 422" in strict.log
    assert "private" not in strict.log + client.get("/metrics").text
    assert "sesame" not in strict.log


def test_sigterm_finishes_open_requests(strict, client):
    with raw_request(strict, len(SMALL), SMALL[:4]) as connection:
        wait_for(lambda: others_open(client) == 1)
        strict.process.terminate()
        wait_for(lambda: "Shutting down" in strict.log)
        connection.sendall(SMALL[4:])
        assert status_of(connection) == 200
    assert strict.process.wait(30) == 0
