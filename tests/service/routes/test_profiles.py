import gzip

import pytest
from pydantic import TypeAdapter

from ilps.service.workers.job import Job, ProfileSummary
from tests.support.server import wait_for
from tests.support.toy import blanked, toy_treebank

ROUTE = "/v1/profiles"
PLACE = f"{ROUTE}/toy"
TREES = toy_treebank(8, head_final=True)
TAGGED = blanked(TREES, 6, 7)
UNTUNED = {"tune": False}


@pytest.fixture(autouse=True)
def tidy(service):
    yield
    service.delete(PLACE)


def finished(service, answer):
    assert answer.status_code == 202, answer.text
    place = answer.headers["Location"]
    assert place == f"/v1/jobs/{answer.json()['id']}"
    return wait_for(lambda: (job := service.get(place).json())["finished"] and job, 180)


def test_a_profile_from_making_to_deletion(service):
    made = service.put(PLACE, content=TAGGED.replace("NOUN", "n"), params={"tag_map": "n=NOUN"})
    assert (made.status_code, made.json()["sentences"], made.json()["trees"]) == (201, 8, 0)
    assert not ProfileSummary.model_validate(made.json()).model_extra
    assert service.get(PLACE).json() == made.json()
    assert made.json() in service.get(ROUTE).json()["profiles"]
    parsed = service.post("/v1/parse", json={"sentences": ["kalo/n lomis/VERB"], "profile": "toy"})
    assert parsed.json()["sentences"][0]["words"][0]["upos"] == "NOUN"

    replaced = service.put(PLACE, content=TAGGED, params={"lang": "Marathi"})
    assert (replaced.status_code, service.get(PLACE).json()["lang"]) == (200, "mar")
    assert service.delete(PLACE).status_code == 204
    assert [service.request(verb, PLACE).status_code for verb in ("GET", "DELETE")] == [404, 404]


@pytest.mark.parametrize(
    ("sent", "sentences", "listed"),
    [
        ({"json": {"text": TAGGED, "word_list": {}}}, 8, 0),
        ({"json": {"sentences": ["í/p b/VERB"], "tag_map": {"p": "ADP"}}}, 1, 0),
        ({"json": {"sentences": [{"words": [{"form": "a", "upos": "X"}]}]}}, 1, 0),
        ({"json": {"word_list": {"kalo": ["NOUN", "VERB"], "le": "DET"}}}, 0, 2),
        ({"content": "í/ADP b/VERB".encode("cp1252"), "params": {"encoding": "cp1252"}}, 1, 0),
        (
            {
                "files": {
                    "word_list": ("a", "le DET"),
                    "file": ("b", gzip.compress(TAGGED.encode())),
                }
            },
            8,
            1,
        ),
        ({"files": {"word_list": ("a", "kalo n\nmiro n")}, "data": {"tag_map": "n=NOUN"}}, 0, 2),
    ],
)
def test_every_kind_of_body(service, sent, sentences, listed):
    answer = service.put(PLACE, **sent)
    assert answer.status_code == 201, answer.text
    assert (answer.json()["sentences"], answer.json()["listed_words"]) == (sentences, listed)


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({}, "Nothing to learn from"),
        ({"json": {"path": "gold.conllu"}}, 'Unknown field "path"'),
        ({"json": {"word_list": "words.txt"}}, "must be an object"),
        ({"json": {"sentences": [{"words": [{"pos": "X"}]}]}}, "sentences[0].words[0]"),
        ({"content": TREES, "params": {"lang": "Elvish"}}, "Unknown language"),
        ({"files": {"file": ("b", TREES.replace("\t0\troot", "\t1\tdep"))}}, "b, line 3"),
        ({"files": {"file": ("b", TREES), "word_list": ("a", "kalo thing")}}, "unknown tag"),
    ],
)
def test_faults_are_refused_at_once(service, sent, cause):
    answer = service.put(PLACE, **sent)
    assert (answer.status_code, cause in answer.json()["detail"]) == (422, True), answer.text
    assert service.get(PLACE).status_code == 404


def test_a_profiles_trees_are_dropped_only_by_force(service):
    assert finished(service, service.put(PLACE, content=TREES, params=UNTUNED))["result"]
    for sent in ({"json": {"word_list": {"le": "DET"}}}, {"content": toy_treebank(2)}):
        answer = service.put(PLACE, **sent)
        assert (answer.status_code, answer.json()["field"]) == (409, "force")
    assert service.get(PLACE).json()["trees"] == 8
    assert service.put(PLACE, content=TAGGED, params={"force": True}).json()["trees"] == 0


def test_half_a_form_is_not_learnt_from(service):
    whole = service.build_request("PUT", PLACE, files={"file": TAGGED, "word_list": "le DET"})
    headers = {"Content-Type": whole.headers["Content-Type"]}
    assert service.put(PLACE, content=whole.read()[:-42], headers=headers).status_code == 400


def test_a_name_cannot_be_a_path(service):
    for verb in ("PUT", "GET", "DELETE"):
        assert "cannot name a profile" in service.request(verb, f"{ROUTE}/..%5Ctoy").text


def test_a_packed_profile_is_refused_and_a_damaged_one_is_listed(service, pipeline):
    service.put(PLACE, content=TAGGED)
    path = pipeline.profiles.path("toy")
    assert service.put(f"{ROUTE}/copy", content=path.read_bytes()).status_code == 422
    path.write_bytes(b"cut short")
    (listed,) = [p for p in service.get(ROUTE).json()["profiles"] if p["name"] == "toy"]
    assert set(listed) == {"name", "error"} and "damaged" in listed["error"]
    assert service.get(PLACE).status_code == 409
    assert service.put(PLACE, content=TAGGED).status_code == 200


def test_a_projects_profile_can_only_be_read(service, pipeline):
    service.put(PLACE, content=TAGGED)
    path = pipeline.profiles.of_projects.path("toy")
    path.parent.mkdir(exist_ok=True)
    pipeline.profiles.path("toy").rename(path)
    try:
        assert service.get(PLACE).json()["project"] is True
        assert service.get(PLACE).json() in service.get(ROUTE).json()["profiles"]
        assert service.post("/v1/parse?profile=toy", content="le kalo lomis").status_code == 200
        for answer in (service.put(PLACE, content=TAGGED), service.delete(PLACE)):
            assert (answer.status_code, "a project" in answer.json()["detail"]) == (409, True)
    finally:
        path.unlink()


def test_drafts_are_marked_and_teach_no_trees(service):
    marked = service.post("/v1/parse?mark_drafts=true", content=TAGGED).text
    asked = {"text": TAGGED, "mark_drafts": True, "conllu": True}
    assert service.post("/v1/parse", json=asked).json()["conllu"] == marked
    made = service.put(PLACE, content=marked)
    assert (made.status_code, made.json()["trees"], made.json()["drafts"]) == (201, 0, 8)


def test_trees_are_learnt_in_a_job(service):
    pytest.importorskip("torch")
    body = {"text": toy_treebank(3), "word_list": {"zeb": ["NOUN"]}}
    job = finished(service, service.put(PLACE, json=body))
    assert (job["status"], job["kind"], job["names"]) == ("done", "profile", ["toy"]), job
    summary = TypeAdapter(Job).validate_python(job).result
    assert (summary.tuned, summary.trees, summary.listed_words) == (True, 3, 1)
    assert service.get(PLACE).json() == job["result"]
    assert service.get(f"/v1/evaluations/{job['id']}").status_code == 404
    assert service.delete(f"/v1/jobs/{job['id']}").status_code == 204
    parsed = service.post("/v1/parse", json={"sentences": ["le/DET zeb/NOUN"], "profile": "toy"})
    assert parsed.json()["sentences"][0]["parsers"][0]["parser"] == "profile"


def test_the_latest_request_for_a_name_wins(service):
    def learn():
        return service.put(PLACE, content=TREES, params=UNTUNED)

    long = toy_treebank(100) * 100
    ahead = service.post("/v1/evaluations?methods=or-ilps", content=long).headers["Location"]
    first, second = learn(), learn()
    assert service.delete(PLACE).status_code == 204
    third = learn()
    assert service.put(PLACE, content=TAGGED).status_code == 201
    service.delete(ahead)
    assert [finished(service, job)["status"] for job in (first, second, third)] == ["cancelled"] * 3
    assert service.get(PLACE).json()["trees"] == 0


def test_a_profile_takes_a_file_of_translations(service):
    def put(translations):
        files = {"file": ("a", "kalo/NOUN lomis/VERB\n"), "translation_file": ("b", translations)}
        return service.put(PLACE, files=files)

    assert "the translations have 2 lines" in put("One.\nTwo.\n").json()["detail"]
    assert put("Dogs see.\n".encode("utf-16")).status_code == 201
