"""Lemmas, features, MLAS and BLEX, as the CoNLL 2018 scorer counts them (Zeman et al. 2018)."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from ilps.corpus.cells import items_of
from ilps.corpus.inventory import BLANK, RELATIONS, universal
from ilps.evaluation.gold import GoldTreebank
from ilps.evaluation.parsing import Trees
from ilps.evaluation.result import Averaged, Scores
from ilps.evaluation.tables import WORD_METRICS, share
from ilps.features import Ints

_FUNCTIONAL = ("aux", "case", "cc", "clf", "cop", "det", "mark")
_CONTENT = [name for name in RELATIONS if name not in (*_FUNCTIONAL, "punct")]
_UNIVERSAL_FEATURES = {
    "Abbr", "Animacy", "Aspect", "Case", "Definite", "Degree", "Evident", "Foreign", "Gender",
    "Mood", "NumType", "Number", "Person", "Polarity", "Polite", "Poss", "PronType", "Reflex",
    "Tense", "VerbForm", "Voice",
}  # fmt: skip


def word_counts(trees: Trees, treebank: GoldTreebank) -> dict[str, tuple[int, int]]:
    """The two sides of each fraction, for the metrics whose column is in the trees and the gold."""
    gold, counts = treebank.gold, dict[str, tuple[int, int]]()
    ours = np.array([universal(name) for name in trees.names])[trees.labels]
    theirs = np.array(gold.names)[gold.relations]
    right_arc = (trees.heads == gold.heads) & (ours == theirs)
    content = np.isin(theirs, _CONTENT) & gold.scored
    both_contents = int(content.sum() + (np.isin(ours, _CONTENT) & gold.scored).sum())

    def accuracy(right: np.ndarray) -> tuple[int, int]:
        return int((right & gold.scored).sum()), int(gold.scored.sum())

    def f1(right: np.ndarray) -> tuple[int, int]:
        return 2 * int((right & right_arc & content).sum()), both_contents

    scored = trees.cells.keys() & treebank.cells.keys()
    if "LEMMA" in scored:
        pairs = zip(trees.cells["LEMMA"], treebank.cells["LEMMA"], strict=True)
        right = np.array([wanted in (lemma, BLANK) for lemma, wanted in pairs])
        counts |= {"lemmas": accuracy(right), "blex": f1(right)}
    if "FEATS" in scored:
        whole, right = np.array(
            list(map(_same_features, trees.cells["FEATS"], treebank.cells["FEATS"]))
        ).T
        counts |= {"feats": accuracy(whole), "ufeats": accuracy(right)}
        right = right & (trees.tags == gold.tags)
        # A function word that is wrong in any way spoils its head, in either tree.
        spoilt, wrong = np.zeros(len(right), bool), ~(right & right_arc)
        for heads, relations in ((trees.heads, ours), (gold.heads, theirs)):
            at = wrong & np.isin(relations, _FUNCTIONAL) & (heads > 0)
            spoilt[(gold.starts.repeat(gold.lengths) + heads - 1)[at]] = True
        counts["mlas"] = f1(right & ~spoilt)
    return counts


@lru_cache(maxsize=1 << 14)
def _same_features(ours: str, gold: str) -> tuple[bool, bool]:
    """Whether all are the same, and whether the scorer's 21 universal ones are."""
    different = set(items_of(ours)) ^ set(items_of(gold))
    return not different, all(p.partition("=")[0] not in _UNIVERSAL_FEATURES for p in different)


def add_word_figures(
    figures: Averaged[Scores], counts: Mapping[str, Mapping[str, Sequence[int]]]
) -> None:
    """`counts` are by treebank. A metric's means are over the treebanks that have it."""
    for metric in WORD_METRICS:
        found = {name: each[metric] for name, each in counts.items() if metric in each}
        for name, (right, total) in found.items():
            figures["treebanks"][name][metric] = share(right, max(1, total))
        if found:
            table: Ints = np.array(list(found.values()))
            macro = np.mean(100 * (table[:, 0] / table[:, 1].clip(1)))
            figures["macro"][metric] = round(float(macro), 2)
            figures["micro"][metric] = share(int(table[:, 0].sum()), max(1, int(table[:, 1].sum())))
