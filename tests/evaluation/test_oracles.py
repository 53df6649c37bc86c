import numpy as np
import pytest
from scipy.stats import spearmanr

import ilps
from ilps.corpus import gold_heads
from ilps.decoding.spanning_tree import best_trees
from ilps.reading import read


@pytest.fixture(scope="module")
def path(folder):
    return folder / "mr_toy-ud-test.conllu"


@pytest.fixture(scope="module")
def sentences(path, pipeline):
    """For each sentence: its gold heads, and every parser's own."""
    trees = pipeline.parse(path, method="ens-all", votes=True)
    return [
        (np.array(gold_heads(gold)), np.array([tree.votes[name] for name in pipeline.pool.ids]))
        for gold, tree in zip(read(path), trees, strict=True)
    ]


@pytest.fixture(scope="module")
def right(sentences):
    """`[sentence, parser]`, in percent of all words."""
    words = sum(len(gold) for gold, _ in sentences)
    return np.array([(own == gold).sum(1) for gold, own in sentences]) * 100 / words


def merged_uas(sentences, weights):
    hits = []
    for gold, own in sentences:
        votes = np.zeros((len(gold), len(gold) + 1))
        for heads, weight in zip(own, weights, strict=True):
            votes[np.arange(len(gold)), heads] += weight / sum(weights)
        hits += list(best_trees(votes[None].astype(np.float32))[0] == gold)
    return 100 * np.mean(hits)


def test_single_oracles_take_the_truly_best_parser(everything, by_method, right):
    def uas(name):
        return pytest.approx(by_method[name]["treebanks"]["mr_toy"]["uas"], abs=0.006)

    assert right.sum(0).max() == uas("or-sbps")
    assert right.max(1).sum() == uas("or-ilps")
    assert list(everything["parsers"]["mr_toy"].values()) == pytest.approx(right.sum(0), abs=0.006)


def test_ensemble_oracles_weigh_by_true_accuracy(path, pipeline, sentences, right):
    result = ilps.evaluate(path, methods="ens-or-all,ens-or-sbps", top_k=3, pipeline=pipeline)
    accuracy = right.sum(0).round(6)
    best_three = accuracy * np.isin(range(len(accuracy)), np.argsort(-accuracy, kind="stable")[:3])
    for figures, weights in zip(result["results"], (accuracy, best_three), strict=True):
        assert figures["oracle"]
        # Rounding may break a tie between two heads the other way.
        assert figures["macro"]["uas"] == pytest.approx(merged_uas(sentences, weights), abs=0.5)


def test_a_ranker_is_rated_against_the_true_ranking(everything, by_method, path, pipeline):
    true = everything["parsers"]["mr_toy"]
    methods = ("sbps-ilps", "kl", "l2v", "lm", "sbps-agreement")
    for rated, method in zip(everything["rankers"], methods, strict=True):
        assert rated["ranker"] == method.removeprefix("sbps-")
        ranking = pipeline.rank(path, ranker=rated["ranker"], lang="mr").ranking
        scores = [-score if method in ("kl", "lm") else score for _, score in ranking]
        expected = spearmanr(scores, [true[parser] for parser, _ in ranking]).statistic
        lost = max(true.values()) - by_method[method]["treebanks"]["mr_toy"]["uas"]
        assert rated["treebanks"]["mr_toy"] == {
            "spearman": pytest.approx(expected, abs=0.001),
            "uas_lost": pytest.approx(lost, abs=0.011),
            "parser": ranking[0].parser,
        }
