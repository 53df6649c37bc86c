"""Attachment scores as counts that add up, the paired bootstrap, and rank correlation."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ilps.corpus.inventory import BLANK, universal
from ilps.evaluation.gold import Gold
from ilps.evaluation.parsing import Trees
from ilps.evaluation.result import Breakdown
from ilps.evaluation.tables import share
from ilps.features import Floats, Ints

RESAMPLES = 1000
# The longest sentence of each band of lengths but the last.
_BOUNDS = (10, 20, 30, 40)
LENGTHS = ("1-10", "11-20", "21-30", "31-40", "41+")


@dataclass(frozen=True)
class Counts:
    """A count is (scored words, right heads, right heads with the right relation).

    A relation's has a fourth: how often it was predicted.
    """

    sentences: Ints
    lengths: Ints
    relations: dict[str, Ints]

    @classmethod
    def of(cls, trees: Trees, gold: Gold) -> Self:
        numbers = {name: number for number, name in enumerate(gold.names) if name != BLANK}
        other = len(gold.names)
        relations = np.array([numbers.get(universal(name), other) for name in trees.names])
        predicted = relations[trees.labels]
        attached = gold.scored & (trees.heads == gold.heads)
        marks = (gold.scored, attached, attached & (predicted == gold.relations))

        sentences = np.stack([gold.by_sentence(mark) for mark in marks], 1)
        lengths = np.zeros((len(LENGTHS), 3), np.int64)
        np.add.at(lengths, np.searchsorted(_BOUNDS, gold.lengths), sentences)
        columns = [*(gold.relations[mark] for mark in marks), predicted[gold.scored]]
        table = np.stack([np.bincount(column, minlength=other + 1) for column in columns], 1)
        return cls(sentences, lengths, dict(zip(gold.names, table, strict=False)))


def attachment_scores(count: Ints) -> Breakdown:
    words, attached, labelled = count[:3].tolist()
    return {"words": words, "uas": share(attached, words), "las": share(labelled, words)}


def resampled_totals(counts: Ints, seed: int) -> Floats:
    """Sums over the sentences of `[sentence, ...]`: the true one, then one for each resample.

    All columns are summed over the same sentences, which is what pairs the methods.
    """
    from scipy import stats

    flat = counts.reshape(len(counts), -1).astype(np.float64)

    def totals(chosen: Ints) -> Floats:
        return np.bincount(chosen, minlength=len(flat)) @ flat

    if len(flat) == 1:  # scipy refuses to resample one sentence
        return counts.repeat(RESAMPLES + 1, 0).astype(np.float64)
    options = {"n_resamples": RESAMPLES, "batch": 10, "method": "percentile", "rng": seed}
    samples = stats.bootstrap([np.arange(len(flat))], totals, **options).bootstrap_distribution.T
    return np.vstack([flat.sum(0), samples]).reshape(-1, *counts.shape[1:])


def interval(samples: Floats) -> list[float]:
    """The middle 95% of the resamples, which follow the true value."""
    return [round(float(end), 2) for end in np.percentile(samples[1:], [2.5, 97.5])]


def p_value(differences: Floats) -> float:
    """Two-sided: how often a resample is as far from the true difference as zero is."""
    extreme = np.abs(differences[1:] - differences[0]) >= np.abs(differences[0]) - 1e-9
    return round(float(extreme.sum() + 1) / len(differences), 4)


def spearman(first: Floats, second: Floats) -> float | None:
    """None where one side is constant, and so has no order."""
    from scipy import stats

    if np.ptp(first) == 0 or np.ptp(second) == 0:
        return None
    return float(stats.spearmanr(first, second).statistic)
