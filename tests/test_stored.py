"""What earlier releases stored still opens, whole."""

import json
import re
import shutil
from pathlib import Path

import pytest

import ilps
from ilps.projects.storage.schema import FORMAT
from tests.support.projects import settled
from tests.support.server import serving, wait_for

FOLDERS = sorted((Path(__file__).parent / "stored").glob("format-*"))


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def stored(request, tmp_path, monkeypatch):
    folder = shutil.copytree(request.param, tmp_path / "stored")
    monkeypatch.setenv("ILPS_HOME", str(folder / "home"))
    monkeypatch.setenv("ILPS_ENCODER", str(folder / "encoder"))
    return folder, json.loads((folder / "answers.json").read_text("utf-8"))


def test_the_bundle_and_the_profile_parse_as_they_did(stored):
    folder, answers = stored
    pipeline = ilps.load(folder / "bundle")
    for case in answers["trees"]:
        (tree,) = pipeline.parse(case["text"], **case["options"])
        assert [tree.tags, tree.heads, tree.deprels] == case["columns"]
        # The encoder's int8 sums differ between processors.
        slack = 0.03 if case["options"].get("method") == "lexical" else 0.002
        # A profile of an earlier format learns again from its sentences, by today's methods.
        slack += 0.07 * ("profile" in case["options"])
        assert tree.confidences == pytest.approx(case["confidences"], abs=slack)
        assert list(tree.surprisals) == pytest.approx(case.get("surprisals", []), abs=0.01)
        edges = [pytest.approx(tuple(edge), abs=0.002) for edge in case.get("edges", [])]
        assert [edge[:4] for edge in tree.enhanced] == edges


def test_the_profile_works_with_the_shipped_bundle(stored):
    (tree,) = ilps.load().parse("le/DET kalo/n zuma/_", profile="toy")
    assert (tree.tags, tree.heads) == (["DET", "NOUN", "VERB"], [2, 3, 0])
    assert tree.parsers[0].parser == "profile"


def test_the_service_shows_the_home_and_runs_its_queued_job(stored):
    _, answers = stored
    with serving() as server, server.client() as client:

        def job(id):
            return client.get(f"/v1/evaluations/{id}").json()

        assert client.get("/v1/profiles/toy").json().items() >= answers["profile"].items()
        assert job(answers["done"]["id"]).items() >= answers["done"].items()
        assert client.get(f"/v1/evaluations/{answers['done']['id']}/report").is_success
        tables = f"/v1/evaluations/{answers['done']['id']}/tables"
        assert client.get(f"{tables}/methods").json()[0]["scope"] == "macro"
        has_tables = "sources" in answers["done"]["result"]
        assert client.get(f"{tables}/sources.csv").status_code == (200 if has_tables else 409)
        wait_for(lambda: job(answers["queued"])["finished"])
        assert job(answers["queued"])["result"]["results"][0]["method"] == "kl"
        if "project" in answers:
            check_project(client, answers["project"])


def check_project(client, said, path="/v1/projects/notes"):
    assert settled(client, path).items() >= (said["summary"] | {"format": FORMAT}).items()
    # A mark now ends with the sentence's id and ancestry, in place of its revision.
    exported = re.sub(" id:s.*", "", client.get(f"{path}/conllu").text)
    assert exported == re.sub(" revision:.*", "", said["conllu"])
    edits = client.get(f"{path}/history").json()["edits"]
    for edit, stored in zip(edits, said["history"]["edits"], strict=True):
        assert edit.items() >= stored.items()
    client.post(f"{path}/history/{edits[0]['id']}/undo").raise_for_status()  # a split
    assert settled(client, path)["sentences"] == said["summary"]["sentences"] - 1
