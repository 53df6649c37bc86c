"""What earlier releases stored still opens, whole."""

import json
import re
import shutil
from pathlib import Path

import pytest

import ilps
from ilps.bundle import FORMAT as BUNDLE
from ilps.bundle import MANIFEST
from ilps.profiles.file import FORMAT as PROFILE
from ilps.projects.storage.schema import FORMAT as PROJECT
from tests.projects.workbench import FEATS, LEMMA
from tests.support.projects import rows, settled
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
        (tree,) = result = pipeline.parse(case["text"], **case["options"])
        assert [tree.tags, tree.heads, tree.deprels] == case["columns"]
        # The encoder's int8 sums differ between processors.
        slack = 0.03 if case["options"].get("method") == "lexical" else 0.002
        # A profile of an earlier format learns again from its sentences, by today's methods.
        slack += 0.07 * ("profile" in case["options"] and answers["profile"]["format"] < PROFILE)
        assert tree.confidences == pytest.approx(case["confidences"], abs=slack)
        assert list(tree.surprisals) == pytest.approx(case.get("surprisals", []), abs=0.01)
        edges = [pytest.approx(tuple(edge), abs=0.002) for edge in case.get("edges", [])]
        assert [edge[:4] for edge in tree.enhanced] == edges
        if "morphology" in case:
            (cells,) = rows(result.to_conllu()).values()
            assert [[row[LEMMA], row[FEATS]] for row in cells] == case["morphology"]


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


def as_far_as(found, said):
    """An answer without the members that later releases have added."""
    if isinstance(found, dict) and isinstance(said, dict):
        return {key: as_far_as(found[key], said[key]) for key in found.keys() & said.keys()}
    if isinstance(found, list) and isinstance(said, list) and len(found) == len(said):
        return list(map(as_far_as, found, said))
    return found


def check_project(client, said):
    path = f"/v1/projects/{said['summary']['name']}"
    assert settled(client, path).items() >= (said["summary"] | {"format": PROJECT}).items()
    exported, then = client.get(f"{path}/conllu").text, said["conllu"]
    if said["summary"]["format"] == 1:
        # A mark now ends with the sentence's id and ancestry, in place of its revision.
        exported, then = re.sub(" id:s.*", "", exported), re.sub(" revision:.*", "", then)
    assert exported == then
    for route, answer in {"history": said["history"], **said.get("routes", {})}.items():
        assert as_far_as(client.get(f"{path}/{route}").json(), answer) == answer, route
    split = said["history"]["edits"][0]["id"]
    client.post(f"{path}/history/{split}/undo").raise_for_status()
    assert settled(client, path)["sentences"] == said["summary"]["sentences"] - 1


def test_the_newest_folder_has_the_formats_that_ilps_writes():
    """A release that changes a format must store an example of it."""
    answers = json.loads((FOLDERS[-1] / "answers.json").read_text("utf-8"))
    manifest = json.loads((FOLDERS[-1] / "bundle" / MANIFEST).read_text("utf-8"))
    stored = manifest, answers["profile"], answers["project"]["summary"]
    assert [each["format"] for each in stored] == [BUNDLE, PROFILE, PROJECT]
