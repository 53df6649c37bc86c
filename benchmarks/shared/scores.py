"""Measures of trees and of confidence."""

import io

import numpy as np
from scipy.stats import mannwhitneyu
from udtools import Validator

from ilps.corpus.inventory import universal


def agreement(found: list, wanted: list) -> float:
    """The percentage of equal cells in two lists of columns."""
    pairs = [
        p for ours, gold in zip(found, wanted, strict=True) for p in zip(ours, gold, strict=True)
    ]
    return 100 * sum(str(ours) == gold for ours, gold in pairs) / len(pairs)


def uas(trees, gold: list) -> float:
    return agreement([tree.heads for tree in trees], [sentence.heads for sentence in gold])


def las(trees, gold: list, label=universal) -> float:
    def arcs(each) -> list[str]:
        return [f"{h} {label(d)}" for h, d in zip(each.heads, each.deprels, strict=True)]

    return agreement(list(map(arcs, trees)), list(map(arcs, gold)))


def upos(trees, gold: list) -> float:
    return agreement([tree.tags for tree in trees], [sentence.tags for sentence in gold])


def head_outcomes(trees, gold: list) -> tuple[np.ndarray, np.ndarray]:
    """For each word, the confidence in its head, and whether that head is right."""
    heads = np.concatenate([tree.heads for tree in trees])
    wanted = np.concatenate([sentence.heads for sentence in gold]).astype(int)
    return np.concatenate([tree.confidences for tree in trees]), heads == wanted


def auroc(scores: np.ndarray, positive: np.ndarray) -> float:
    """The chance that a positive case scores above a negative one."""
    pairs = positive.sum() * (~positive).sum()
    return mannwhitneyu(scores[positive], scores[~positive]).statistic / pairs


def violations(conllu: str, level: int) -> list:
    """What UD's validator reports."""
    validator = Validator(lang="ud", level=level, output=None, max_store=0)
    return validator.validate_file_handle(io.StringIO(conllu)).error_tracker
