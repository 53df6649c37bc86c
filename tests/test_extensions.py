"""Rankers, parsers and formats from outside."""

import json
import os
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest

import ilps
from ilps.bundle import SHIPPED
from ilps.models import RANKERS
from ilps.parsers import FAMILIES
from tests.support.command import run
from tests.support.server import serving, wait_for
from tests.support.toy import blanked, toy_treebank

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "examples" / "extension"
BRACKETS = "(DET The) (NOUN dog) (VERB barks)\n"
GOLD = toy_treebank(10)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The environment of a process that has the example installed."""
    folder = tmp_path_factory.mktemp("site")
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", folder, EXAMPLE], check=True, capture_output=True)
    return os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [folder, ROOT]))}


@pytest.fixture
def registries(monkeypatch):
    for registry in (RANKERS, FAMILIES):
        monkeypatch.setattr(registry, "_entries", dict(registry))


def test_the_docs_show_the_example():
    page = (ROOT / "docs" / "research" / "extending.md").read_text("utf-8")
    assert (EXAMPLE / "ilps_example.py").read_text("utf-8") in page


def test_the_command_line_offers_them(installed, pipeline, tmp_path):
    assert all(
        name in run("parse", "--help", env=installed).stdout for name in ("chain", "brackets")
    )
    done = run("parse", "--method", "chain", "--confidence", input=BRACKETS, env=installed)
    assert [row.split("\t")[6] for row in done.stdout.splitlines() if "\t" in row] == list("230")
    assert "predicted UAS" in done.stderr and "warning" not in done.stderr

    largest = max(pipeline.parsers, key=lambda parser: parser.words).id
    ranked = run("rank", "--ranker", "largest", "--json", input=BRACKETS, env=installed)
    assert json.loads(ranked.stdout)["ranking"][0]["parser"] == largest

    (gold := tmp_path / "en_toy-ud-test.conllu").write_text(GOLD)
    for group, count in [("paper", 14), ("all", 27)]:
        done = run("evaluate", gold, "--methods", group, "--json", env=installed)
        result = json.loads(done.stdout)
        scores = {entry["method"]: entry["macro"]["uas"] for entry in result["results"]}
        assert len(scores) == count
    assert scores["largest"] == result["parsers"]["en_toy"][largest]
    assert "largest" in [entry["ranker"] for entry in result["rankers"]]


def test_the_service_offers_them(installed):
    with serving(env=installed) as server, server.client() as client:
        offered = client.get("/v1/methods").json()
        names = {kind: {entry["name"] for entry in listed} for kind, listed in offered.items()}
        assert names["methods"] >= {"largest", "ens-largest", "chain"}
        assert "largest" in names["rankers"] and "brackets" in names["formats"]
        schemas = client.get("/openapi.json").json()["components"]["schemas"]
        assert "largest" in schemas["RankRequest"]["properties"]["ranker"]["anyOf"][0]["enum"]
        answer = client.post("/v1/parse", json={"text": BRACKETS, "method": "chain"}).json()
        assert [word["head"] for word in answer["sentences"][0]["words"]] == [2, 3, 0]
        job = client.post("/v1/evaluations?methods=chain", content=GOLD).headers["location"]
        assert wait_for(lambda: client.get(job).json()["result"])["results"][0]["method"] == "chain"


def test_a_broken_package_stops_nothing(tmp_path):
    (folder := tmp_path / "broken-1.dist-info").mkdir()
    (folder / "METADATA").write_text("Name: broken\nVersion: 1\n")
    (folder / "entry_points.txt").write_text("[ilps.rankers]\nodd = absent:score\nkl = os:getcwd\n")
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = run("parse", "--method", "kl", input="Dogs/NOUN bark/VERB", env=env)
    assert "\troot\t" in done.stdout
    assert "absent:score" in done.stderr and "is taken" in done.stderr


@pytest.mark.parametrize("scale, shift", [(1, 0), (1, -1000), (1e-30, 0), (1e30, -5e31)])
def test_any_scale_of_scores_gives_their_order(registries, pipeline, scale, shift):
    seen = []

    def score(sentences, parsers, lang):
        seen.append((sentences, lang))
        return [scale * place + shift for place in range(len(parsers))]

    ilps.register_ranker("last", score)
    best = [parser.id for parser in pipeline.parsers[::-1]]
    tree = pipeline.parse(GOLD, method="ens-last", top_k=3, lang="Faroese")[0]
    assert [parser for parser, _ in tree.parsers] == best[:3]
    assert [parser for parser, _ in pipeline.rank(GOLD, ranker="last").ranking] == best
    assert [lang for _, lang in seen] == ["fo", None]
    assert seen[0][0][0].tags == tree.tags
    assert {head for sentence in seen[0][0] for head in sentence.heads} == {"_"}


@pytest.mark.parametrize("scores", [[1], None, "abc", [float("nan")] * 200])
def test_bad_scores_are_refused(registries, pipeline, scores):
    ilps.register_ranker("odd", lambda sentences, parsers, lang: scores and scores[: len(parsers)])
    with pytest.raises(ilps.OptionError, match="a finite number for each"):
        pipeline.parse(GOLD, method="odd")


@pytest.mark.parametrize("name", ["kl", "auto", "ens-x", "paper", "My Ranker", ""])
def test_names_that_cannot_be_had(registries, name):
    with pytest.raises(ilps.OptionError, match=r"taken|cannot name"):
        ilps.register_ranker(name, print)


@pytest.mark.parametrize("tree", [([0, 0], ["root"] * 2), ([0], ["root"]), ([2, 1], "ab"), 7])
def test_a_parser_must_give_trees(registries, tree):
    FAMILIES.register("odd", lambda sentences: [tree] * len(sentences))
    with pytest.raises(ilps.OptionError, match="gave no tree"):
        ilps.load().parse(["Dogs/NOUN bark/VERB"], method="odd")


def test_a_family_loads_the_models_that_a_manifest_gives_it(registries, tmp_path):
    class Flat:
        @staticmethod
        def load(model):
            label = model.decode() if len(model) < 20 else "list"
            return lambda batch: [
                ([0] + [1] * (len(s) - 1), ["root"] + [label] * (len(s) - 1)) for s in batch
            ]

    FAMILIES.register("flat", Flat)
    assert "flat" not in ilps.load().methods
    folder = shutil.copytree(SHIPPED, tmp_path / "bundle")
    manifest = json.loads((folder / "manifest.json").read_text())
    (folder / "flat.txt").write_bytes(b"conj:x")
    manifest["files"]["flat.txt"] = {"sha256": sha256(b"conj:x").hexdigest()}
    manifest["parsers"][0]["family"] = "flat"
    (folder / "manifest.json").write_text(json.dumps(manifest))

    pipeline, text = ilps.load(folder), blanked(GOLD, 6, 7)
    assert set(pipeline.parse(text, method="flat")[0].deprels) == {"root", "conj"}
    named = pipeline.parse(text, parsers=[pipeline.parsers[0].id])[0]
    assert set(named.heads) == {0, 1} and set(named.deprels) == {"root", "list"}
