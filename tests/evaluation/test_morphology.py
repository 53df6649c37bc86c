import io
import random

import pytest
from udtools import udeval

import ilps
from ilps.evaluation.report import as_html
from ilps.evaluation.tables import as_text
from tests.support.inflected import inflected_treebank
from tests.support.toy import blanked

NAMES = {"lemmas": "Lemmas", "ufeats": "UFeats", "mlas": "MLAS", "blex": "BLEX"}
GOLD = inflected_treebank(60, seed=1)


def official(gold, system):
    kind = {"multiple_roots_okay": False}
    files = (udeval.load_conllu(io.StringIO(text), "", kind) for text in (gold, system))
    scores = udeval.evaluate(*files)
    return {ours: round(100 * scores[theirs].f1, 2) for ours, theirs in NAMES.items()}


def macro(gold, pipeline, **options):
    return ilps.evaluate(gold, pipeline=pipeline, **options)["results"][0]["macro"]


def damaged(conllu, changes, seed=0):
    """With a tenth of the cells of some columns replaced."""
    chance, rows = random.Random(seed), [line.split("\t") for line in conllu.split("\n")]
    for row in (row for row in rows if len(row) == 10 and row[7] != "root"):
        for column, values in changes.items():
            row[column] = chance.choice(values) if chance.random() < 0.1 else row[column]
    return "\n".join(map("\t".join, rows))


@pytest.fixture
def profile(pipeline):
    trees = inflected_treebank(3)
    ilps.adapt(trees, name="inflected", tune=False, estimate=False, pipeline=pipeline)
    return "inflected"


@pytest.mark.parametrize("seed", range(3))
def test_another_system_scores_as_under_the_official_scorer(pipeline, seed):
    gold = damaged(GOLD, {2: ["_"]}, seed=9)
    changes = {
        2: ["x"],
        3: ["X"],
        5: ["_", "Harmony=Front", "Case=Dat", "Number=Sing|Case=Nom"],
        7: ["det", "case", "obj", "punct", "nmod:own"],
    }
    system = damaged(pipeline.parse(GOLD, method="msp").to_conllu(), changes, seed)
    found = macro(gold, pipeline, methods="none", predictions={"other": system})
    assert {name: found[name] for name in NAMES} == official(gold, system)
    assert 0 < found["mlas"] < found["feats"] < found["ufeats"] < 100


@pytest.mark.parametrize(("options", "hidden"), [({"tags": False}, [3]), ({"feats": False}, [])])
def test_a_profile_scores_as_its_parse_does(pipeline, profile, options, hidden):
    parsed = pipeline.parse(blanked(GOLD, 2, 5, 6, 7, *hidden), profile=profile).to_conllu()
    result = ilps.evaluate(GOLD, pipeline=pipeline, profile=profile, **options)
    found = result["results"][0]["macro"]
    assert {name: found[name] for name in NAMES} == official(GOLD, parsed)
    assert 50 < found["feats"] < 100
    for text in as_text(result), as_html(result):
        assert "Lemmas and features" in text and f"{found['blex']:.2f}" in text
    assert ilps.records(result, "methods")[0]["mlas"] == found["mlas"]


def test_gold_cells_that_were_passed_through_are_not_scored(pipeline, profile):
    assert macro(GOLD, pipeline).keys() == {"uas", "las"}
    result = ilps.evaluate(GOLD, pipeline=pipeline, profile=profile)
    found = result["results"][0]["macro"]
    assert found.keys() == {"uas", "las", "lemmas", "blex"} and found["lemmas"] < 100
    assert any("--no-feats" in warning for warning in result["warnings"])
    passed_through = {"other": pipeline.parse(GOLD)}
    assert macro(GOLD, pipeline, methods="none", predictions=passed_through).keys() == {
        "uas",
        "las",
    }


def test_a_column_that_the_gold_lacks_is_not_scored(pipeline, profile):
    found = macro(blanked(GOLD, 2), pipeline, profile=profile, feats=False)
    assert found.keys() == {"uas", "las", "feats", "ufeats", "mlas"}
