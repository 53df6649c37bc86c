"""The grammar, and the derivation of graphs from trees.

A non-terminal is a word's subtree, with variables that stand for shared nodes outside it. Its
production rewrites it as the word and a non-terminal for each dependent. They are too many to
list, so one is chosen in parts: the word offers each variable to each dependent, which drops it,
passes it on, or binds it with an edge.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ilps.corpus.inventory import RELATIONS
from ilps.features import Floats, Ints, Words

# What a variable's node is to the word that holds it.
DEPENDENT, GOVERNOR, ITSELF, ANTECEDENT = KINDS = range(4)
# The first actions bind with that relation. SAME binds with the variable's own.
SAME, REF, PASS, DROP = range(len(RELATIONS), ACTIONS := len(RELATIONS) + 4)
# Rules say which actions are open: [kind, the variable's relation, the dependent's, action].
RULES_SHAPE = len(KINDS), len(RELATIONS), len(RELATIONS), ACTIONS
# These keep the work linear in any tree: the variables of a word, and the arcs that one travels.
MOST_RANK, MOST_STEPS = 12, 6

Rules = NDArray[np.bool_]
# Records. Words are named by their positions in `Words`.
Variables = NDArray[Any]
Offers = NDArray[Any]
Edges = NDArray[Any]
_VARIABLE = np.dtype(
    [(name, np.int64) for name in ("word", "node", "kind", "relation", "steps")]
    + [("probability", np.float64)]
)
_EDGE = np.dtype(
    [(name, np.int64) for name in ("head", "dependent", "relation")] + [("probability", np.float64)]
)
# Gives each offer an action, and its probability. An offer's `word` is the dependent.
Chooser = Callable[[Offers], tuple[Ints, Floats]]


@dataclass(frozen=True)
class BasicTrees:
    """Each word's head as CoNLL-U has it, its universal relation, and the head's probability."""

    words: Words
    heads: Ints
    relations: Ints
    confidences: Floats

    @cached_property
    def firsts(self) -> Ints:
        """The position of the first word of each word's sentence."""
        return self.words.starts.repeat(self.words.lengths)

    @cached_property
    def parents(self) -> Ints:
        """The position of each word's head, or -1."""
        return np.where(self.heads > 0, self.firsts + self.heads - 1, -1)

    @cached_property
    def _by_parent(self) -> tuple[Ints, Ints]:
        """The words in the order of their heads, and where each word's dependents begin."""
        sizes = np.bincount(self.parents + 1, minlength=len(self.heads) + 1)
        return np.argsort(self.parents, kind="stable"), sizes.cumsum()

    def dependents(self, words: Ints) -> tuple[Ints, Ints]:
        """All their dependents in order, and first the place in `words` of each one's head."""
        order, bounds = self._by_parent
        sizes = bounds[words + 1] - bounds[words]
        shifts = (bounds[words + 1] - sizes.cumsum()).repeat(sizes)
        return np.arange(len(words)).repeat(sizes), order[shifts + np.arange(len(shifts))]

    def rules_of(self, offers: Offers) -> tuple[Ints, Ints, Ints]:
        """An index into rules."""
        return offers["kind"], offers["relation"], self.relations[offers["word"]]


def derive(trees: BasicTrees, rules: Rules, choose: Chooser) -> Edges:
    """The edges beyond the tree's, the nearest first. `REF` goes from a noun to its pronoun.

    All variables descend one arc at a time, so a whole input takes a few calls of `choose`.
    """
    has_rule, edges = rules[..., :DROP].max(3), [np.zeros(0, _EDGE)]
    held = _own_variables(trees, has_rule.max(2))
    for _ in range(MOST_STEPS):
        offers = _offers(trees, _nearest(held), has_rule)
        if not len(offers):
            break
        actions, probabilities = choose(offers)
        offers["probability"] *= probabilities * trees.confidences[offers["word"]]
        offers["relation"] = np.where(actions == SAME, offers["relation"], actions)
        offers["steps"] += 1
        bound, passed = offers[actions <= SAME], offers[actions == PASS]
        edges.append(_edges(offers[actions <= REF]))
        passed["kind"], passed["relation"] = ANTECEDENT, 0
        held = np.concatenate([passed, *_after_binding(bound)])
    return np.concatenate(edges)


def _own_variables(trees: BasicTrees, is_used: NDArray[np.bool_]) -> Variables:
    """What words can share before they are given anything: themselves, and their arcs' far ends."""
    below = np.flatnonzero(trees.parents >= 0)
    above, parts = trees.parents[below], []
    heads = np.flatnonzero(np.bincount(above))
    for kind, words, nodes, relations, probabilities in (
        (DEPENDENT, above, below, trees.relations[below], trees.confidences[below]),
        (GOVERNOR, below, above, trees.relations[below], trees.confidences[below]),
        (ITSELF, heads, heads, np.zeros_like(heads), np.ones(len(heads))),
    ):
        held = np.zeros(len(words), _VARIABLE)
        held["word"], held["node"], held["kind"], held["relation"] = words, nodes, kind, relations
        held["probability"] = probabilities
        parts.append(held.compress(is_used[kind, relations]))
    return np.concatenate(parts)


def _nearest(held: Variables) -> Variables:
    """No more than `MOST_RANK` for each word."""
    distances = np.abs(held["node"] - held["word"])
    order = np.argsort(held["word"] << 24 | distances, kind="stable")
    words = held["word"][order]
    return held.take(order[np.arange(len(words)) - words.searchsorted(words) < MOST_RANK])


def _offers(trees: BasicTrees, held: Variables, has_rule: NDArray[np.bool_]) -> Offers:
    rows, words = trees.dependents(held["word"])
    is_open = has_rule[held["kind"][rows], held["relation"][rows], trees.relations[words]]
    is_open &= words != held["node"][rows]
    offers: Offers = held.take(rows[is_open])
    offers["word"] = words[is_open]
    return offers


def _edges(bound: Offers) -> Edges:
    edges = np.zeros(len(bound), _EDGE)
    inwards = (bound["kind"] == GOVERNOR) | (bound["relation"] == REF)
    edges["head"] = np.where(inwards, bound["node"], bound["word"])
    edges["dependent"] = np.where(inwards, bound["word"], bound["node"])
    edges["relation"], edges["probability"] = bound["relation"], bound["probability"]
    return edges


def _after_binding(bound: Offers) -> tuple[Variables, ...]:
    """A new edge is shared like one of the tree: by the dependents of either end."""
    governed, governing = bound[bound["kind"] == GOVERNOR], bound[bound["kind"] != GOVERNOR]
    far = governing.copy()
    far["word"], far["node"], far["kind"] = governing["node"], governing["word"], GOVERNOR
    governing["kind"] = DEPENDENT
    return governed, governing, far
