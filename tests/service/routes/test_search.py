import pytest

from ilps.search import budget
from tests.search.samples import STORY
from tests.support.projects import make, rows, settled

DRAFTS = "Dogs see the dog.\nThe cat sees dogs.\n"
NOUNS = {"pattern": "pattern { X [form=dog]|[Gloss=dog-PL] }", "commands": "X.upos = SYM"}


@pytest.fixture
def path(service, request):
    """Two checked sentences, and two drafts."""
    path = make(service, request.node.name[5:40].replace("[", "-").strip("]"), STORY, checked=True)
    service.post(f"{path}/texts", content=DRAFTS).raise_for_status()
    settled(service, path)
    yield path
    service.delete(path)


def search(service, path, **query):
    answer = service.get(f"{path}/search", params=query)
    assert answer.status_code == 200, answer.text
    return answer.json()


def rewrite(service, path, body, status=200, **query):
    answer = service.post(f"{path}/rewrite", json=body, params=query)
    assert answer.status_code == status, answer.text
    return answer.json()


def sentences(service, path):
    return service.get(f"{path}/sentences").json()["sentences"]


def test_a_search_is_paged_filtered_and_grouped(service, path):
    whole = search(service, path, pattern="the", ids=True, group="X.form")
    assert [(m["number"], m["nodes"]["X"]) for m in whole["matches"]] == [
        (1, 1), (1, 5), (3, 3), (4, 1),
    ]  # fmt: skip
    assert (whole["total"], whole["sentences"]) == (4, 3)
    assert whole["ids"] == [match["id"] for match in whole["matches"]]
    assert whole["groups"] == [{"value": "The", "total": 2}, {"value": "the", "total": 2}]
    page = search(service, path, pattern=whole["pattern"], offset=1, limit=2)
    assert (page["total"], page["matches"]) == (4, whole["matches"][1:3])
    assert search(service, path, pattern="the", status="draft")["matches"] == whole["matches"][2:]
    one = search(service, path, pattern="the", group="X.form", value="The")
    assert (one["matches"], one["groups"]) == (whole["matches"][::3], whole["groups"])
    (glossed,) = search(service, path, pattern="PL")["matches"]
    assert (glossed["forms"][2], glossed["glosses"][2]) == ("dogs", "dog-PL")
    assert search(service, path, pattern="pattern { X -[root]-> Y }")["total"] == 4


def test_a_fault_names_its_place_and_a_costly_pattern_its_limit(service, path):
    fault = service.get(f"{path}/search", params={"pattern": "pattern {\nX [ }"})
    assert (fault.status_code, fault.json()["field"], fault.json()["line"]) == (422, "pattern", 2)
    assert "line 2, column 5" in fault.json()["detail"]
    assert rewrite(service, path, NOUNS | {"commands": "X.upos"}, 422)["field"] == "commands"
    assert rewrite(service, path, NOUNS | {"dry_run": True}, 422)["field"] == "dry_run"
    service.post(f"{path}/texts", content="a/X " * 60).raise_for_status()
    costly = service.get(f"{path}/search", params={"pattern": "pattern { A[];B[];C[];D[];E[] }"})
    assert f"{budget.FREE_STEPS:,} steps" in costly.json()["detail"]


def test_a_rewrite_takes_the_ticked_matches_and_is_undone_as_one(service, path):
    before, export = sentences(service, path), service.get(f"{path}/conllu").text
    preview = rewrite(service, path, NOUNS, dry_run=True)
    assert (preview["total"], preview["edit"], sentences(service, path)) == (3, None, before)
    assert preview["matches"][0]["changes"] == [
        {"word": 2, "column": "upos", "old": "NOUN", "new": "SYM"}
    ]
    done = rewrite(service, path, NOUNS | {"matches": [preview["ids"][0], preview["matches"][2]]})
    assert (done["total"], done["changed"]) == (2, 2)
    latest = service.get(f"{path}/history").json()["edits"][0]
    assert (latest["id"], latest["action"], latest["sentences"]) == (done["edit"], "rewrite", 2)
    settled(service, path)  # a checked sentence has changed, so the drafts are redone
    after = sentences(service, path)
    assert [each["status"] for each in after] == ["checked", "checked", "draft", "draft"]
    assert (after[0]["words"][1]["upos"], after[1]) == ("SYM", before[1])
    word = after[2]["words"][3]
    assert word["upos"] == "SYM" and "upos" not in word["guessed"] and "head" in word["guessed"]
    assert rewrite(service, path, NOUNS | {"status": "draft"})["edit"] is None  # nothing is new
    service.post(f"{path}/history/{done['edit']}/undo").raise_for_status()
    assert rows(service.get(f"{path}/conllu").text)["a"] == rows(export)["a"]
    assert "upos" in sentences(service, path)[2]["words"][3]["guessed"]


def test_a_stale_match_stops_the_whole_rewrite(service, path):
    ids = rewrite(service, path, NOUNS, dry_run=True)["ids"]
    service.put(f"{path}/sentences/1", json={"status": "draft"}).raise_for_status()
    assert "1 of the 3 matches" in rewrite(service, path, NOUNS | {"matches": ids}, 409)["detail"]
    rewrite(service, path, NOUNS | {"pattern": "cat", "matches": ids[1:]}, 409)
    assert rewrite(service, path, NOUNS | {"matches": []})["edit"] is None
    assert search(service, path, pattern="pattern { X [upos=SYM] }")["total"] == 0


def test_what_would_be_no_tree_is_skipped_and_listed(service, path):
    body = {
        "pattern": "pattern { e: H -[obl|nsubj]-> X; Y [form=in] }",
        "commands": "del_edge e; add_edge Y -[dep]-> X",
        "status": "checked",
    }
    done = rewrite(service, path, body)
    assert [bool(match["skipped"]) for match in done["matches"]] == [False, True]
    assert [(each["number"], "cycle" in each["reason"]) for each in done["skipped"]] == [(1, True)]
    assert [word["head"] for word in sentences(service, path)[0]["words"]] == [2, 4, 0, 6, 6, 3, 3]
    untagged = rewrite(service, path, NOUNS | {"commands": "del_feat X.upos"})
    assert (untagged["edit"], len(untagged["skipped"])) == (None, 3)
