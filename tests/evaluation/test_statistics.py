import numpy as np
import pytest
from scipy import stats

from ilps.evaluation.statistics import interval, p_value, resampled_totals, spearman
from ilps.evaluation.tables import compare


@pytest.fixture(scope="module")
def counts():
    """Words, and two systems' right words, of sentences that are hard for both or for neither."""
    chance = np.random.default_rng(3)
    words = chance.integers(5, 30, 300)
    first = chance.binomial(words, chance.uniform(0.3, 0.9, 300))
    second = (first + chance.choice([-1, 0, 1], 300, p=[0.3, 0.34, 0.36])).clip(0, words)
    return np.stack([words, first, second], 1)


def test_the_interval_is_scipys(counts):
    totals = resampled_totals(counts, 0)
    expected = stats.bootstrap(
        counts.T[:2],
        lambda words, right, axis: 100 * right.sum(axis) / words.sum(axis),
        paired=True,
        method="percentile",
        rng=0,
    ).confidence_interval
    assert totals[0].tolist() == counts.sum(0).tolist()
    assert interval(100 * totals[:, 1] / totals[:, 0]) == pytest.approx(expected, abs=0.3)


def test_the_p_value_is_near_that_of_a_paired_test(counts):
    words, first, second = resampled_totals(counts, 0).T
    expected = stats.ttest_rel(counts[:, 1], counts[:, 2]).pvalue
    assert 0.01 < expected < 0.8
    assert p_value((first - second) / words) == pytest.approx(expected, abs=0.05)
    assert p_value((first - first) / words) == 1


def test_rank_correlation_is_scipys_also_with_ties(counts):
    first, second = counts.T[:2].astype(float)
    assert spearman(first, second) == pytest.approx(stats.spearmanr(first, second).statistic)
    assert spearman(first, np.ones(len(first))) is None


def test_comparisons_agree_with_the_scores(everything, by_method):
    assert len(everything["comparisons"]) == len(by_method) * (len(by_method) - 1) // 2
    for pair in everything["comparisons"]:
        one, other = by_method[pair["method"]], by_method[pair["against"]]
        for metric in ("uas", "las"):
            signs = [
                np.sign(scores[metric] - other["treebanks"][name][metric])
                for name, scores in one["treebanks"].items()
            ]
            found = pair[metric]
            assert [found["wins"], found["ties"], found["losses"]] == [
                *map(signs.count, (1, 0, -1))
            ]
            difference = one["macro"][metric] - other["macro"][metric]
            assert found["difference"] == pytest.approx(difference, abs=0.011)
    lead, wins, p = compare(everything, "or-ilps", "l2v")
    assert (lead > 0, wins, p < 0.01) == (True, 2, True)
    assert compare(everything, "l2v", "or-ilps") == (-lead, 0, p)
