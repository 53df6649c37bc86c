"""Which sentences to correct next."""

import itertools
import re
from collections.abc import Iterable
from heapq import nsmallest
from typing import NamedTuple

from ilps.corpus.columns import required
from ilps.corpus.drafts import is_marked
from ilps.corpus.inventory import BLANK
from ilps.corpus.sentence import COLUMNS_HEADER
from ilps.pipeline.results import Tree


class Candidate(NamedTuple):
    number: int  # the sentence's place in the input, from 1
    tree: Tree


def review_order(trees: Iterable[Tree], count: int) -> list[Candidate]:
    """The least confident first. A sentence with kept heads needs no review, unless a draft."""
    trees = iter(trees)
    first = next(trees)
    # CoNLL-U Plus declares its columns above whichever sentence comes first.
    if header := re.match(f"{COLUMNS_HEADER}\n", first.sentence.comments):
        first.sentence.comments = first.sentence.comments[header.end() :]
    numbered = map(Candidate, itertools.count(1), itertools.chain([first], trees))
    candidates = (candidate for candidate in numbered if _is_open(candidate.tree))
    chosen = nsmallest(count, candidates, key=lambda candidate: candidate.tree.confidence or 0)
    if header and chosen:
        chosen[0].tree.sentence.comments = header[0] + chosen[0].tree.sentence.comments
    return chosen


def _is_open(tree: Tree) -> bool:
    if is_marked(tree.sentence):
        # Guessed lemmas and FEATS do not reopen a tree that was corrected.
        annotated = tree.annotated
        if any(each.is_guess for column in required() for each in annotated.origins(column.name)):
            return True
    return BLANK in tree.sentence.heads or any(probability < 1 for probability in tree.confidences)
