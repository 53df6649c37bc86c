import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import ilps
from ilps.models import agreement
from tests.support.toy import toy_treebank

STORY = Path(__file__).parents[2] / "examples" / "faroese-story.txt"
STORED = Path(__file__).parents[1] / "stored"
GOLD = toy_treebank(30, head_final=True)
DOG = "The/DET dog/NOUN sleeps/VERB"


def test_it_is_the_default_and_follows_the_true_accuracy(pipeline):
    result = pipeline.rank(GOLD)
    assert (result.ranker, result.higher_is_better, result.warnings) == ("agreement", True, [])
    scored = ilps.evaluate(GOLD, methods="or-sbps", pipeline=pipeline)
    accuracy = scored["parsers"]["input"]
    predicted, true = np.transpose([(100 * score, accuracy[id]) for id, score in result.ranking])
    assert np.corrcoef(predicted, true)[0, 1] > 0.9
    assert true[0] > true.max() - 5
    assert "agreement" in [entry["ranker"] for entry in scored["rankers"]]


def test_its_methods_take_the_parsers_that_it_ranks_first(pipeline):
    ranked = pipeline.rank(STORY)
    assert pipeline.parse(STORY, method="sbps-agreement")[0].parsers[0][0] == ranked.ranking[0][0]
    for method, count in (("agreement", 1), ("ens-agreement", 5)):
        voters = [set(dict(tree.parsers)) for tree in pipeline.parse(STORY, method=method)]
        assert voters == [set(dict(own[:count])) for own in ranked.sentences]


def test_a_long_input_runs_only_a_shortlist_on_each_sentence(pipeline, monkeypatch):
    monkeypatch.setattr(agreement, "_SAMPLE_WORDS", 20)
    runs, features = [], agreement.tree_features

    def counted(given, words, parsers, *rest):
        runs.append((len(words), {pipeline.parsers[at].id for at in parsers}))
        return features(given, words, parsers, *rest)

    monkeypatch.setattr(agreement, "tree_features", counted)
    result = pipeline.rank(STORY, exclude="Germanic")
    (sample, everyone), (_, shortlist) = sorted(runs, key=lambda run: run[0])
    assert sample < 40 and len(everyone) == len(pipeline.parsers)
    first_stage = pipeline.rank(STORY, ranker="ilps", exclude="Germanic", top_k=40)
    assert shortlist == set(dict(first_stage.ranking))
    for own in result.sentences:
        assert own[0].parser in shortlist and len(own) == len(result.ranking)


def test_a_very_long_sentence_is_judged_by_its_beginning(pipeline):
    result = pipeline.rank([" ".join([DOG] * 300), DOG], top_k=1, limit=1)
    assert all(0 < own[0].score < 1 for own in [result.ranking, *result.sentences])


def test_its_judge_has_seen_the_excluded_languages(pipeline):
    results = pipeline.rank(DOG, exclude="en"), pipeline.parse(DOG, method="agreement", among="en")
    assert all("has still seen" in " ".join(result.warnings) for result in results)
    for strict in ({"methods": "paper"}, {"methods": "or-sbps", "exclude": "en"}):
        result = ilps.evaluate(toy_treebank(1), pipeline=pipeline, **strict)
        assert result["rankers"] and "agreement" not in json.dumps(result)


def test_an_older_bundle_is_ranked_without_calibration():
    result = ilps.load(STORED / "format-2" / "bundle").rank(GOLD)
    assert (result.ranker, result.ranking[0].parser) in [
        ("agreement", f"{c}_toy") for c in ("ja", "ko")
    ]
    assert "no calibration" in " ".join(result.warnings)


def test_a_bundle_without_a_generalist_ranks_by_ilps(tmp_path):
    folder = shutil.copytree(STORED / "format-1" / "bundle", tmp_path / "bundle")
    manifest = json.loads((folder / "manifest.json").read_text("utf-8"))
    del manifest["files"]["generalist.onnx"]
    (folder / "manifest.json").write_text(json.dumps(manifest))
    pipeline = ilps.load(folder)
    assert pipeline.rank(DOG).ranker == "ilps"
    with pytest.raises(ilps.OptionError, match="needs a generalist"):
        pipeline.rank(DOG, ranker="agreement")
    with pytest.raises(ilps.OptionError, match=r"\[generalist\]"):
        pipeline.parse(DOG, method="ens-agreement")


def test_the_readme_shows_a_true_ranking(pipeline):
    readme = (STORY.parents[1] / "README.md").read_text("utf-8")
    answer = readme.partition("```json")[2].partition("```")[0].split("\n\n")[1]
    shown = json.loads(answer.replace(", …", ""))["ranking"]
    found = dict(pipeline.rank(STORY, top_k=len(shown), limit=0).ranking)
    assert found == pytest.approx({each["parser"]: each["score"] for each in shown}, abs=0.002)
