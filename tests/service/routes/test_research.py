"""What researchers use: weights, leaving parsers out, merging, predictions and tables."""

import json

import pytest

import ilps
from ilps.evaluation.tidy import as_csv
from tests.support.command import run
from tests.support.toy import toy_treebank

GOLD = toy_treebank(6)


@pytest.mark.parametrize(
    "sent",
    [
        {"json": {"text": GOLD, "parsers": {"en_ewt": 3, "ja_gsd": 1}}},
        {"json": {"text": GOLD}, "params": {"parsers": "en_ewt=3,ja_gsd"}},
    ],
)
def test_parsers_take_weights(service, sent):
    assert service.post("/v1/parse", **sent).json()["sentences"][0]["parsers"] == [
        {"parser": "en_ewt", "weight": 0.75},
        {"parser": "ja_gsd", "weight": 0.25},
    ]


def test_parsers_are_left_out_by_their_family(service):
    listed = {each["id"]: each for each in service.get("/v1/parsers").json()["parsers"]}
    assert (listed["fi_tdt"]["family"], listed["fi_tdt"]["lineage"][1]) == ("Uralic", "Finnic")
    for sent in (
        {"json": {"text": GOLD, "among": "North Germanic", "exclude": ["is", "Danish"]}},
        {"content": GOLD, "params": {"among": "North Germanic", "exclude": ["is", "Danish"]}},
    ):
        ranking = service.post("/v1/rank", **sent).json()["ranking"]
        assert {each["parser"] for each in ranking} == {"no_bokmaal", "sv_talbanken"}
    for field, value in (("exclude", "Germanik"), ("exclude", [7]), ("parsers", {"en_ewt": []})):
        answer = service.post("/v1/parse", json={"text": GOLD, field: value})
        assert (answer.status_code, answer.json()["field"]) == (422, field)


def test_merging_files_and_json(service):
    ours = service.post("/v1/parse?parsers=ja_gsd", content=GOLD).text
    files = [("file", (name, text)) for name, text in (("a", ours), ("b", GOLD), ("c", GOLD))]
    assert service.post("/v1/merge", files=files).text == GOLD != ours
    assert service.post("/v1/merge", files=files, data={"weights": "3,1,1"}).text == ours
    answer = service.post("/v1/merge", json={"systems": [ours, GOLD], "weights": [1, 3]}).json()
    assert answer["conllu"] == GOLD
    assert {w["confidence"] for s in answer["sentences"] for w in s["words"]} == {0.75, 1}

    wrong = service.post("/v1/merge", json={"systems": [GOLD, toy_treebank(6, seed=1)]})
    assert (wrong.status_code, wrong.json()["line"]) == (422, 3)
    assert service.post("/v1/merge", json={"systems": [GOLD] * 101}).status_code == 413
    assert service.post("/v1/merge", content=GOLD).status_code == 422


def test_predictions_are_checked_at_once(service):
    files = {"file": GOLD, "predictions.mine": ("m.conllu", toy_treebank(6, seed=1))}
    answer = service.post("/v1/evaluations", files=files)
    assert answer.status_code == 422 and answer.json()["detail"].startswith(
        "m.conllu, line 3: word"
    )


def test_a_study_on_the_service_gives_what_a_local_one_does(server, service, pipeline, tmp_path):
    for folder in ("gold", "mine"):
        (tmp_path / folder).mkdir()
    for name, text in (("cy_toy", GOLD), ("kk_toy", toy_treebank(5, head_final=True))):
        (tmp_path / "gold" / f"{name}-ud-test.conllu").write_text(text)
        (tmp_path / "mine" / f"{name}.conllu").write_text(pipeline.parse(text).to_conllu())
    options = {"methods": "kl", "exclude": ["same-family", "Semitic"], "among": "en,tr,ja,he"}
    local = ilps.evaluate(
        tmp_path / "gold",
        predictions={"Mine 2": tmp_path / "mine"},
        pipeline=pipeline,
        tables=True,
        **options,
    )
    flags = ["--methods=kl", "--exclude=same-family", "--exclude=Semitic", "--among=en,tr,ja,he"]
    flags += ["--predictions", f"Mine 2={tmp_path / 'mine'}", "--json", "--url", server.url]
    done = run("evaluate", tmp_path / "gold", *flags, "--tables", tmp_path / "tables")
    assert json.loads(done.stdout) == local
    place = f"/v1/evaluations/{service.get('/v1/evaluations').json()['evaluations'][0]['id']}"
    for name in ("methods", "sources", "sentences"):
        assert service.get(f"{place}/tables/{name}").json() == ilps.records(local, name)
        written = (tmp_path / "tables" / f"{name}.csv").read_text()
        assert (
            service.get(f"{place}/tables/{name}.csv").text == written == as_csv(local, name) + "\n"
        )
    assert service.get(f"{place}/tables/other").status_code == 422
    assert [result["method"] for result in local["results"]] == ["kl", "Mine 2"]
