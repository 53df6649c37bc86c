"""Attachment scores as counts that add up, as the CoNLL 2018 scorer takes them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ilps.corpus.inventory import BLANK, universal
from ilps.evaluation.parsing import Trees
from ilps.evaluation.treebank import Gold
from ilps.parsers.arrays import Ints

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
