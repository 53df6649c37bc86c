"""Which sentences to correct next."""

from collections.abc import Iterable
from typing import NamedTuple

from ilps.corpus.inventory import BLANK
from ilps.results import Tree


class Candidate(NamedTuple):
    number: int  # the sentence's place in the input, from 1
    tree: Tree


def review_order(trees: Iterable[Tree], count: int) -> list[Candidate]:
    """The least confident first. A sentence whose heads were all given needs no review."""
    from heapq import nsmallest

    candidates = (Candidate(number, tree) for number, tree in enumerate(trees, 1) if _is_open(tree))
    return nsmallest(count, candidates, key=lambda candidate: candidate.tree.confidence or 0)


def _is_open(tree: Tree) -> bool:
    return BLANK in tree.sentence.heads or any(chance < 1 for chance in tree.confidences)
