import json
import re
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
FIVE = ["lemma", "upos", "feats", "head", "deprel"]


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
    assert re.sub("# ilps_status = checked .*\n", "", out) == wanted
    assert validator_report(out) == ""
    assert service.get(project).json()["recent"] == [{"number": 1, "words": 9, "edits": 2}]
    (edit,) = service.get(f"{project}/history").json()["edits"]
    assert (edit["action"], edit["old"], edit["new"]) == ("check", RICH, wanted)


def test_an_answer_can_be_changed_and_sent_back(service, project):
    sentence = service.get(f"{project}/sentences/2").json()
    sentence["words"][0]["deprel"] = "vocative"
    first, second, *_ = service.put(f"{project}/sentences/2", json=sentence).json()["words"]
    assert (first["guessed"], second["guessed"]) == (FIVE[:-1], FIVE)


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


def test_a_fetched_answer_finds_its_sentence_after_a_merge(service, project):
    fetched = service.get(f"{project}/sentences/5").json()
    gone = service.get(f"{project}/sentences/3").json()
    service.post(f"{project}/sentences/2/merge").raise_for_status()
    fetched["words"][0]["deprel"] = "dep:mine"
    saved = service.put(f"{project}/sentences/5", json=fetched).json()
    assert (saved["id"], saved["number"], plain(saved)) == (fetched["id"], 4, plain(fetched))
    assert service.put(f"{project}/sentences/4", json=fetched).status_code == 412
    assert service.put(f"{project}/sentences/3", json=gone).status_code == 412
    heads = service.get(f"{project}/sentences/{saved['id']}/words/1/suggestions").json()["heads"]
    assert len(heads) == len(saved["words"])
    stale = {"If-Match": gone["etag"]}
    assert (
        service.get(f"{project}/sentences/3/words/1/suggestions", headers=stale).status_code == 412
    )


def test_a_cell_can_be_set_back_to_its_old_guess_and_a_clients_own_id_is_ignored(service, project):
    url = f"{project}/sentences/2"
    words = service.get(url).json()["words"]
    for label, id in (("dep:mine", 3), (words[0]["deprel"], "3")):
        words[0]["deprel"] = label
        saved = service.put(url, json={"words": words, "id": id}).json()
        assert (saved["number"], saved["words"][0]["deprel"]) == (2, label)


@pytest.mark.parametrize("number", [2, 3])
def test_a_stale_tab_merges_its_edit_or_stores_a_conflict(service, project, number):
    url = f"{project}/sentences/{number}"
    first, second = service.get(url).json(), service.get(url).json()
    forms = [w["form"] for w in service.post(f"{project}/sentences/2/merge").json()["words"]]
    for tab, label in ((first, "dep:first"), (second, "dep:second")):
        tab["words"][0]["deprel"] = label
        saved = service.put(f"{url}?merge=true", json=tab).json()
        assert [word["form"] for word in saved["words"]] == forms
        assert "dep:first" in [word["deprel"] for word in saved["words"]]
    (conflict,) = service.get(f"{project}/conflicts").json()["conflicts"]
    for each in (saved, service.get(f"{project}/sentences/1").json()):
        own = service.get(f"{project}/conflicts?sentence={each['id']}").json()
        assert (own["total"], own["conflicts"]) == ((1, [conflict]) if each is saved else (0, []))
    assert saved["conflicts"] == [conflict["id"]] and service.get(project).json()["conflicts"] == 1
    assert (
        "dep:first" in conflict["ours"]["conllu"] and "dep:second" in conflict["theirs"]["conllu"]
    )

    chosen = service.post(f"{project}/conflicts/{conflict['id']}", json={"choice": "theirs"}).json()
    assert plain(chosen) == plain(conflict["theirs"]["sentences"][0]) and not chosen["conflicts"]
    assert [word["form"] for word in chosen["words"]] == forms


def test_a_draft_that_is_sent_back_after_a_redraft_stays_a_guess(service, project):
    fetched = service.get(f"{project}/sentences/31").json()
    for number, words in enumerate(TREES[:10], 2):
        service.put(f"{project}/sentences/{number}", json={"words": words, "status": "checked"})
    settled(service, project)
    assert plain(service.get(f"{project}/sentences/31").json()) != plain(fetched)
    words = service.put(f"{project}/sentences/31", json=fetched).json()["words"]
    assert {tuple(word["guessed"]) for word in words} == {tuple(FIVE)}


def test_texts_are_added_previewed_removed_and_brought_back(service, project):
    def names():
        return [text["name"] for text in service.get(f"{project}/texts").json()["texts"]]

    added = service.post(f"{project}/texts", files={"file": ("a/b.txt", "One two. Three four.")})
    assert (added.status_code, added.json()["added"], names()) == (201, 2, ["story", "b"])
    preview = service.post(f"{project}/conllu?dry_run=true&title=c/d", content="Five six").json()
    assert (preview["texts"], preview["edit"], names()) == (["c/d"], None, ["story", "b"])
    assert [change["kind"] for change in preview["changes"]] == ["added"]
    service.post(f"{project}/conllu?title=c/d", content="Five six")
    edits = [
        service.delete(f"{project}/{what}").json()["edit"]
        for what in ("texts/c/d", "texts/b", "sentences/1")
    ]
    assert (names(), service.get(project).json()["sentences"]) == (["story"], 30)
    assert service.get(f"{project}/conllu").text.startswith("# newdoc id = story\n")
    for edit in reversed(edits):
        service.post(f"{project}/history/{edit}/undo").raise_for_status()
    assert names() == ["story", "b", "c/d"]
    assert service.delete(f"{project}/texts/none").status_code == 404


def test_a_request_key_finds_its_changeset_and_is_stored_once(service, project):
    def found(key):
        edits = service.get(f"{project}/history?request_key={key}").json()["edits"]
        return [edit["id"] for edit in edits]

    request = {"content": "One two", "headers": {"Ilps-Request-Key": "first"}}
    added, again = (service.post(f"{project}/texts", **request) for _ in range(2))
    service.delete(f"{project}/sentences/1").raise_for_status()
    assert (again.status_code, service.get(project).json()["sentences"]) == (409, 31)
    assert (found("first"), found("other")) == ([added.json()["edit"]], [])


def test_a_text_gets_no_name_that_an_address_cannot_hold(service, project):
    added = service.post(f"{project}/texts?title=..", content="One two").json()
    assert [text["name"] for text in added["texts"]] == ["text"]


def test_a_project_is_renamed_restored_and_erased(service):
    path = make(service, "before", "Dogs bark")
    assert service.post(f"{path}/rename", json={"to": "after"}).json()["name"] == "after"
    assert service.get(path).status_code == 404
    path = "/v1/projects/after"
    assert service.post(f"{path}/erase").status_code == 404
    service.delete(path)
    assert service.get("/v1/projects?deleted=true").json()["projects"][0]["name"] == "after"
    assert service.post(f"{path}/restore").json()["sentences"] == 1
    service.delete(path)
    assert service.post(f"{path}/erase").status_code == 204
    assert service.post(f"{path}/restore").status_code == 404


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
