"""Every route reads its body in one way, under the operator's limits."""

import gzip

import httpx
import pytest

import ilps
from tests.support.server import serving, wait_for
from tests.support.toy import toy_treebank

GOLD = toy_treebank(5).replace("kalo", "käló")


def test_a_profile_takes_each_parts_charset_and_gzip(service):
    files = {
        "file": ("a.txt", "café/NOUN été/VERB".encode("cp1252"), "text/plain; charset=cp1252"),
        "word_list": ("b.txt", "мир ADV".encode("cp1251"), "text/plain; charset=cp1251"),
    }
    form = httpx.Request("PUT", "http://127.0.0.1", files=files)
    headers = {"content-type": form.headers["content-type"], "content-encoding": "gzip"}
    answer = service.put("/v1/profiles/sets", content=gzip.compress(form.read()), headers=headers)
    assert answer.status_code == 201
    stored = ilps.load().profiles.get("sets")
    assert "\tcafé\t" in stored.sentences.decode()
    assert stored.word_list == {"мир": ["ADV"]}
    service.delete("/v1/profiles/sets")


def test_each_gold_file_has_its_own_charset(service):
    files = [
        ("file", (f"{name}.conllu", GOLD.encode(name), f"text/plain; charset={name}"))
        for name in ("cp1252", "utf-8", "mac-roman")
    ]
    job = service.post("/v1/evaluations?methods=kl", files=files).headers["location"]
    result = wait_for(lambda: service.get(job).json()["result"])
    assert len({facts["digest"] for facts in result["treebanks"].values()}) == 1
    service.delete(job)


def test_a_problem_has_its_field_and_remedy(service):
    problem = service.post("/v1/parse", content="a\tn\nb\tv\n").json()
    assert (problem["field"], problem["line"]) == ("tag_map", 1)
    assert "`tag_map`" in problem["remedy"] and problem["detail"].endswith(problem["remedy"])


@pytest.fixture(scope="module")
def limited():
    with (
        serving("--max-words", 2001, env={"ILPS_MAX_ANSWER_BYTES": 30_000}) as server,
        server.client() as client,
    ):
        yield client


def test_the_operators_word_limit_holds_for_profiles(limited):
    assert limited.put("/v1/profiles/wide", content=" ".join(["a/NOUN"] * 2001)).is_success
    refused = limited.put("/v1/profiles/wide", content=" ".join(["a/NOUN"] * 2002))
    assert "ILPS_MAX_WORDS" in refused.json()["remedy"]
    limited.delete("/v1/profiles/wide")


def test_the_answer_limit_counts_the_whole_answer(limited):
    body = {"text": toy_treebank(30), "method": "fast"}
    assert 20_000 < len(limited.post("/v1/parse", json=body).raise_for_status().content) < 30_000
    assert limited.post("/v1/parse", json=body | {"conllu": True}).status_code == 413


@pytest.mark.parametrize("charset", [None, "utf-8", "utf-16-le"])
def test_json_may_begin_with_a_byte_order_mark(service, charset):
    content = '\ufeff{"text": "Në/ADP shtëpi/NOUN"}'.encode(charset or "utf-8")
    kind = f"application/json; charset={charset}" if charset else "application/json"
    answer = service.post("/v1/parse", content=content, headers={"Content-Type": kind})
    assert answer.json()["sentences"][0]["text"] == "Në shtëpi"
