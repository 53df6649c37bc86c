import json
import resource
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.reading.helpers import validator_report
from tests.support.command import run
from tests.support.graphs import EXAMPLES, typed
from tests.support.projects import RICH, as_words, make, plain, rows, settled
from tests.support.server import serving
from tests.support.toy import blanked, toy_treebank

GOLD = toy_treebank(30)
TREES = [as_words(cells) for cells in rows(GOLD).values()]
WORDS = blanked(GOLD, 3, 6, 7)


@pytest.fixture
def project(service):
    path = make(service, "sample", RICH + WORDS)
    yield path
    service.delete(path)


def test_a_project_is_made_listed_and_deleted(service):
    body = {"sentences": ["Dogs/n bark/v"], "tag_map": {"n": "NOUN", "v": "VERB"}, "votes": True}
    made = service.post("/v1/projects?name=Føroyskt", json=body)
    path = made.headers["location"]
    assert (made.status_code, made.json()["sentences"], made.json()["learning"]) == (201, 1, False)
    assert service.post("/v1/projects?name=Føroyskt", json=body).status_code == 409
    assert service.put("/v1/profiles/Føroyskt", content="a/NOUN").status_code == 409
    assert service.get(path).json() in service.get("/v1/projects").json()["projects"]
    assert service.post("/v1/parse?profile=Føroyskt", content="Cats/n purr/v").is_success
    for query in ("", "?name=../up", "?name=a b"):
        assert service.post(f"/v1/projects{query}", json=body).json()["field"] == "name"
    assert service.post("/v1/projects?name=empty", content=" ").status_code == 422
    assert service.delete(path).status_code == 204
    for gone in (path, f"{path}/conllu", "/v1/projects/empty", "/v1/profiles/Føroyskt"):
        assert service.get(gone).status_code == 404


def test_a_plain_put_changes_its_cells_and_nothing_else(service, project):
    words = as_words(rows(RICH)["rich"])
    words[4] |= {"upos": "PROPN", "deprel": "obl:goal"}
    saved = service.put(f"{project}/sentences/1", json={"words": words, "status": "checked"})
    assert (plain(saved.json()), saved.json()["status"]) == (words, "checked")
    out = service.get(f"{project}/conllu?status=checked").text
    wanted = RICH.replace("NOUN", "PROPN").replace("\tobl\t", "\tobl:goal\t")
    wanted = wanted.replace("\t2:obl\t", "\t2:obl:goal\t")
    assert out.replace("# ilps_status = checked revision:1\n", "") == wanted
    assert validator_report(out) == ""
    assert service.get(project).json()["recent"] == [{"number": 1, "words": 9, "edits": 2}]
    (edit,) = service.get(f"{project}/history").json()["edits"]
    assert (edit["action"], edit["old"], edit["new"]) == ("check", RICH, wanted)


def test_an_answer_can_be_changed_and_sent_back(service, project):
    sentence = service.get(f"{project}/sentences/2").json()
    sentence["words"][0]["deprel"] = "vocative"
    first, second, *_ = service.put(f"{project}/sentences/2", json=sentence).json()["words"]
    assert (first["guessed"], second["guessed"]) == (["upos", "head"], ["upos", "head", "deprel"])


@pytest.mark.parametrize(
    ("cells", "cause", "is_draft"),
    [
        ({"head": 0, "deprel": "root"}, "each a root", True),
        ({"head": 3}, "form a cycle", True),
        ({"head": 5}, "cannot have the head 5", False),
        ({"head": 10}, "cannot have the head 10", False),
        ({"upos": "n"}, "give one of ADJ", False),
        ({"form": "a\tb"}, "no tab", False),
        ({"deprel": "ob l"}, "no space", False),
    ],
)
def test_what_is_no_tree_cannot_be_checked(service, project, cells, cause, is_draft):
    words, url = as_words(rows(RICH)["rich"]), f"{project}/sentences/1"
    words[4] |= cells
    refused = service.put(url, json={"words": words, "status": "checked"})
    assert refused.status_code == 422 and cause in refused.json()["detail"]
    assert service.get(f"{project}/history").json() == {"edits": []}
    assert service.put(url, json={"words": words, "status": "draft"}).is_success == is_draft


def test_of_writers_with_one_etag_only_one_wins(server, service, project):
    url = f"{project}/sentences/2"
    etag = service.get(url).headers["etag"]

    def write(label):
        words = [TREES[0][0] | {"deprel": f"dep:{label}"}, *TREES[0][1:]]
        with server.client() as client:
            return client.put(url, json={"words": words}, headers={"If-Match": etag})

    with ThreadPoolExecutor() as threads:
        answers = sorted(threads.map(write, "abcd"), key=lambda answer: answer.status_code)
    assert [answer.status_code for answer in answers] == [200, 412, 412, 412]
    assert plain(service.get(url).json()) == plain(answers[0].json())

    # After a split, the number is another sentence's.
    latest = {"If-Match": answers[0].headers["etag"]}
    assert service.post(f"{project}/sentences/1/split", json={"word": 6}).is_success
    assert service.put(url, json={"status": "checked"}, headers=latest).status_code == 412


def test_sentences_come_in_text_or_review_order(service, project):
    def listed(**query):
        return service.get(f"{project}/sentences", params=query).json()["sentences"]

    assert [each["number"] for each in listed(offset=3, limit=2)] == [4, 5]
    review = listed(order="review")
    assert [each["confidence"] for each in review] == sorted(s["confidence"] for s in listed())
    service.put(f"{project}/sentences/{review[0]['number']}", json={"status": "checked"})
    assert listed(order="review")[-1]["number"] == review[0]["number"]
    assert len(listed(status="draft")) == 30
    for number in (0, 32):
        assert service.get(f"{project}/sentences/{number}").status_code == 404


def test_the_commands_work_beside_the_service(service, project, tmp_path):
    file = tmp_path / "sample.conllu"
    run("projects", "export", "sample", file)
    file.write_text(file.read_text("utf-8").replace("\tobl\t2:", "\tobj\t2:"), "utf-16")
    assert json.loads(run("projects", "import", file, "--json").stdout)["changed"] == 1
    sentence = service.get(f"{project}/sentences/1").json()
    assert (sentence["status"], sentence["words"][4]["deprel"]) == ("checked", "obj")
    assert "sample" in run("projects", "list").stdout
    refused = run("projects", "delete", "sample", status=1, input="")
    assert "1 checked sentence" in refused.stderr and service.get(project).is_success
    run("projects", "delete", "sample", "--yes")
    assert service.get(project).status_code == 404


def test_an_export_can_have_graphs_which_an_import_leaves_out(service):
    path = make(service, "graphs", blanked(typed(*EXAMPLES), 8) + RICH)
    plain = service.get(f"{path}/conllu").text
    graphs = service.get(f"{path}/conllu?enhanced=true").text
    assert rows(graphs) == rows(typed(*EXAMPLES) + RICH) and validator_report(graphs) == ""
    assert "2:obl:loc:in" in service.get(f"{path}/conllu?case_markers=true").text
    assert run("projects", "export", "graphs", "--enhanced").stdout == graphs

    assert service.post(f"{path}/conllu", content=graphs).json()["unchanged"] == 5
    assert service.get(f"{path}/conllu").text == plain
    edited = graphs.replace("2:xcomp", "2:xcomp:own").replace("conj\t2:conj", "advcl\t2:conj")
    assert service.post(f"{path}/conllu", content=edited).json()["changed"] == 2
    again = rows(service.get(f"{path}/conllu?enhanced=true").text)
    assert (again["1"][3][8], again["3"][3][8]) == ("2:advcl", "2:xcomp:own")
    service.delete(path)


def test_saves_survive_a_full_disk_and_a_kill_and_learning_goes_on(tmp_path):
    def check(number):
        body = {"words": TREES[number - 1], "status": "checked"}
        return client.put(f"{path}/sentences/{number}", json=body)

    with serving(env={"ILPS_HOME": tmp_path}) as server, server.client() as client:
        path = make(client, "toy", WORDS)
        etag = client.get(f"{path}/sentences/30").headers["etag"]
        # No file of the service can grow.
        limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, limits[1]))
        refused = check(1)
        assert refused.status_code == 503 and "has free space" in refused.json()["detail"]
        assert client.get(f"{path}/sentences/1").json()["status"] == "draft"
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
        assert all(check(number).is_success for number in range(1, 16))
        assert client.get(path).json()["learning"]
        server.process.kill()

    with serving(env={"ILPS_HOME": tmp_path}) as server, server.client() as client:
        assert settled(client, path)["checked"] == 15
        sentences = client.get(f"{path}/sentences").json()["sentences"]
        assert list(map(plain, sentences[:15])) == TREES[:15]
        assert [w["upos"] for w in sentences[-1]["words"]] == [w["upos"] for w in TREES[-1]]
        assert sentences[-1]["etag"] == etag
