"""The orders that a tree allows: each head with its dependents, and what must stay as it is.

Words count from 1. The sentence's start is word 0 and its end is the word after the last, and both
depend on the root.
"""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ilps.corpus import Sentence, gold_heads
from ilps.corpus.inventory import universal
from ilps.decoding.lifting import lifted
from ilps.reordering.spacing import hyphens, tokens

# UD decides the order of these dependents and their head.
_ORDERED = {"appos", "conj", "list", "reparandum"}
# These make one expression with their head, so nothing comes between them either.
_UNBROKEN = {"fixed", "flat", "goeswith"}
# The search grows exponentially with a phrase's blocks.
MAX_BLOCKS = 12


@dataclass(frozen=True)
class Phrase:
    """A head and its dependents, in blocks that move as wholes.

    In `blocks`, the head stands for itself and a dependent for its subtree. `needs` has a bit for
    each of the blocks that must come before a block. `arcs` are those whose direction the order
    of the blocks decides: each is a dependent, its block, and its head's block.
    """

    head: int
    blocks: list[list[int]]
    needs: list[int]
    arcs: list[tuple[int, int, int]]


def phrases(sentence: Sentence) -> list[Phrase]:
    """A phrase for each word, after those of its dependents. Their own order is always allowed."""
    heads, bound = gold_heads(sentence), _bound_to_next(sentence)
    tree = _Tree(heads)
    if any(tree.place[word] + 1 != tree.place[word + 1] for word in bound):
        # Undoing the crossing arcs would part words that belong together, so they are lifted.
        tree = _Tree(lifted(np.array([heads]))[0].tolist())
    gaps = {tree.place[word] for word in bound}
    punctuation = {word for word, tag in enumerate(sentence.tags, 1) if tag == "PUNCT"}
    ordered = tree.by_common_ancestor(_ordered_pairs(heads, sentence.deprels))
    arcs = tree.by_common_ancestor((word, head) for word, head in enumerate(heads, 1) if head)
    return [
        _phrase(tree, head, gaps, punctuation, ordered[head], arcs[head]) for head in tree.bottom_up
    ]


def _bound_to_next(sentence: Sentence) -> set[int]:
    """The words that keep the word after them, or the sentence's end."""
    bound = {word for token in tokens(sentence) for word in token.words[:-1]}
    for word, (head, deprel) in enumerate(zip(sentence.heads, sentence.deprels, strict=True), 1):
        if universal(deprel) in _UNBROKEN and int(head):
            bound.update(range(*sorted([word, int(head)])))
    for word in hyphens(sentence):
        bound.update([word - 1, word])
    return bound | ({len(sentence)} if sentence.tags[-1] == "PUNCT" else set())


def _ordered_pairs(heads: Sequence[int], deprels: Sequence[str]) -> Iterator[tuple[int, int]]:
    chains: dict[int, list[int]] = {}
    for word, (head, deprel) in enumerate(zip(heads, deprels, strict=True), 1):
        if universal(deprel) in _ORDERED and head:
            chains.setdefault(head, [head]).append(word)
    for chain in chains.values():
        yield from pairwise(sorted(chain))


class _Tree:
    """A tree laid out without crossing arcs, with each head's dependents in the source's order.

    `place` is each word's position there, and `first` and `last` are those of its subtree's ends.
    """

    def __init__(self, heads: Sequence[int]) -> None:
        self.root = heads.index(0) + 1
        self.heads = [self.root, *heads, self.root]
        self.members: list[list[int]] = [[] for _ in self.heads]
        for word, head in enumerate(self.heads):
            self.members[word].append(word)
            if word != self.root:
                self.members[head].append(word)
        top_down = [self.root]
        for head in top_down:
            top_down += (word for word in self.members[head] if word != head)
        self.bottom_up = top_down[::-1]
        sizes = [1] * len(self.heads)
        for word in self.bottom_up[:-1]:
            sizes[self.heads[word]] += sizes[word]
        self.place, self.first = [0] * len(sizes), [0] * len(sizes)
        for head in top_down:
            at = self.first[head]
            for word in self.members[head]:
                (self.place if word == head else self.first)[word] = at
                at += 1 if word == head else sizes[word]
        self.last = [first + size - 1 for first, size in zip(self.first, sizes, strict=True)]

    def by_common_ancestor(self, pairs: Iterable[tuple[int, int]]) -> list[list[tuple[int, int]]]:
        """For each word, the pairs of words whose order its phrase decides."""
        found: list[list[tuple[int, int]]] = [[] for _ in self.heads]
        for word, other in pairs:
            ancestor = word
            while not self.first[ancestor] <= self.place[other] <= self.last[ancestor]:
                ancestor = self.heads[ancestor]
            found[ancestor].append((word, other))
        return found


def _phrase(
    tree: _Tree,
    head: int,
    gaps: Collection[int],
    punctuation: Collection[int],
    ordered: Sequence[tuple[int, int]],
    arcs: Sequence[tuple[int, int]],
) -> Phrase:
    """The phrase of one head. Nothing may come between a place in `gaps` and the next."""
    members = tree.members[head]
    if len(members) == 1:
        return Phrase(head, [members], [0], [])
    starts = [tree.place[word] if word == head else tree.first[word] for word in members]
    cuts = [at for at in range(1, len(members)) if starts[at] - 1 not in gaps]
    # Of very many dependents, those furthest from the head stay together.
    middle = members.index(head) + 0.5
    cuts = sorted(sorted(cuts, key=lambda at: abs(at - middle))[: MAX_BLOCKS - 1])
    blocks = [members[start:end] for start, end in pairwise([0, *cuts, len(members)])]
    block_of = [number for number, block in enumerate(blocks) for _ in block]

    def holding(word: int) -> int:
        return block_of[bisect_right(starts, tree.place[word]) - 1]

    marks = [at for at, word in enumerate(members) if word in punctuation and word != head]
    pairs = [(holding(first), holding(second)) for first, second in ordered]
    pairs += pairwise(block_of[at] for at in marks)
    # Punctuation at a phrase's edge stays there, and so does a word that is bound across the edge.
    outer = {*marks, *(at for at, word in enumerate(members) if word in (0, len(tree.heads) - 1))}
    inner = [at for at in range(len(members)) if at not in outer]
    leading = max(inner[0], tree.first[head] - 1 in gaps)
    trailing = max(len(members) - 1 - inner[-1], tree.last[head] in gaps)
    for number in set(block_of[:leading]):
        pairs += ((number, later) for later in range(number + 1, len(blocks)))
    for number in set(block_of[len(members) - trailing :]):
        pairs += ((earlier, number) for earlier in range(number))
    needs = [0] * len(blocks)
    for first, second in pairs:
        if first != second:
            needs[second] |= 1 << first
    between = [(word, holding(word), holding(its_head)) for word, its_head in arcs]
    return Phrase(head, blocks, needs, [arc for arc in between if arc[1] != arc[2]])
