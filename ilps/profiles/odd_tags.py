"""Which tags look wrong, by their surprisal under a generative method."""

import math
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import count
from typing import NamedTuple

import numpy as np

from ilps.corpus.inventory import TAG_INDEX
from ilps.features.words import EDGE, SYMBOLS
from ilps.models.kneser_ney import Doubles
from ilps.pipeline.results import Tree


class OddTag(NamedTuple):
    number: int  # the sentence's place in the input, from 1
    tree: Tree
    word: int  # from 1
    oddness: float


def odd_tags(windows: Iterable[Iterable[Tree]], wanted: int) -> list[OddTag]:
    """The oddest tag of each sentence, for the sentences where it is oddest."""

    def found() -> Iterator[OddTag]:
        numbers = count(1)
        for window in windows:
            trees = {n: tree for tree, n in zip(window, numbers, strict=False) if tree.heads}
            for (number, tree), row in zip(trees.items(), oddness([*trees.values()]), strict=True):
                yield OddTag(number, tree, int(row.argmax()) + 1, float(row.max()))

    return nlargest(wanted, found(), key=lambda tag: tag.oddness)


def oddness(trees: Sequence[Tree]) -> list[Doubles]:
    """For each word, in bits. A wrong tag is a surprise, and makes the next tag one too.

    The grammar does not know the language, so what is usual in these trees is discounted: each
    tag's mean surprisal, and how often its trigram occurs.
    """
    if not trees:
        return []
    tags = np.concatenate([[*map(TAG_INDEX.__getitem__, tree.tags), EDGE] for tree in trees])
    bits = np.concatenate([[*tree.surprisals, _of_end(tree)] for tree in trees])
    # The mean of the tag's other occurrences, and one of any tag.
    excess = bits - (np.bincount(tags, bits)[tags] - bits + bits.mean()) / np.bincount(tags)[tags]
    trigrams = (np.roll(tags, 1) * SYMBOLS + tags) * SYMBOLS + np.roll(tags, -1)
    odd = excess + np.roll(excess, -1) - np.log2(np.bincount(trigrams)[trigrams])
    return [row[:-1] for row in np.split(odd, np.flatnonzero(tags == EDGE)[:-1] + 1)]


def _of_end(tree: Tree) -> float:
    if tree.log_probability is None:
        return 0
    return -tree.log_probability / math.log(2) - sum(tree.surprisals)
