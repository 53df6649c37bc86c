"""Gold enhanced graphs, the derivations that make them, and the rules that those use."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ilps.corpus import Sentence
from ilps.corpus.graphs import arcs_of
from ilps.corpus.inventory import BLANK, RELATION_INDEX, universal
from ilps.decoding.enhanced.grammar import (
    ANTECEDENT,
    DROP,
    GOVERNOR,
    ITSELF,
    PASS,
    REF,
    RULES_SHAPE,
    SAME,
    BasicTrees,
    Offers,
    Rules,
    derive,
)
from ilps.features import Floats, Ints

# A second root is a convention of some treebanks, which cannot be predicted from a sentence.
_LABELS = {name: number for name, number in RELATION_INDEX.items() if name != "root"} | {"ref": REF}
_LEAST_SHARED = 0.005  # of the words, those with several heads


@dataclass(frozen=True)
class GoldGraphs:
    """The sentences that have a graph and no empty node, and the edges that their trees lack.

    An edge is its head's and its dependent's position among those sentences' words, and a relation.
    """

    sentences: Ints
    edges: Ints

    @classmethod
    def read(cls, sentences: Sequence[Sentence]) -> Self | None:
        """None for a treebank whose DEPS is blank, or little more than a copy of its trees."""
        chosen, edges, start, shared = [], [], 0, 0
        for number, sentence in enumerate(sentences):
            cells = sentence.column("DEPS")
            if BLANK in cells or sentence.empty_nodes:
                continue
            ids = {str(word + 1): start + word for word in range(len(cells))}
            for word, cell in enumerate(cells):
                basic = sentence.heads[word], universal(sentence.deprels[word])
                for head, label in arcs_of(cell):
                    relation = universal(label)
                    if head in ids and relation in _LABELS and (head, relation) != basic:
                        edges.append((ids[head], start + word, _LABELS[relation]))
            chosen.append(number)
            start, shared = start + len(cells), shared + sum("|" in cell for cell in cells)
        return cls(np.array(chosen), np.array(edges)) if shared > _LEAST_SHARED * start else None

    @property
    def digest(self) -> str:
        return hashlib.sha256(
            repr((self.sentences.tolist(), self.edges.tolist())).encode()
        ).hexdigest()


class Oracle:
    """The actions that derive the gold edges, as far as any can."""

    def __init__(self, trees: BasicTrees, edges: Ints) -> None:
        self._trees, self._parents = trees, trees.parents.tolist()
        # A derivation shares the pronoun, and its noun takes its place only afterwards.
        pronouns: dict[tuple[int, int], int] = {}  # by the noun and the head of the clause
        for noun, word, _ in edges[edges[:, 2] == REF].tolist():
            if path := self._path(noun, word):
                pronouns.setdefault((noun, path[-1]), word)
        self._actions: dict[tuple[int, int], int] = {}  # by head and dependent
        for head, word, relation in edges.tolist():
            noun, end = (head, word) if relation == REF else (word, head)
            path = self._path(noun, end)
            if relation != REF and path and (pronoun := pronouns.get((noun, path[-1]))) is not None:
                if head == self._parents[pronoun]:
                    continue
                word, path = pronoun, []
            self._actions[head, word] = relation
            for between in path[1:]:
                self._actions.setdefault((between, noun), PASS)

    def _path(self, top: int, word: int) -> list[int]:
        """From the word up to a dependent of `top`, if it is below that."""
        path = []
        while word not in (top, -1):
            path.append(word)
            word = self._parents[word]
        return path if word == top else []

    def actions(self, offers: Offers) -> Ints:
        kind, arcs = offers["kind"], offers[["node", "word"]].tolist()
        inwards = np.array([self._actions.get(arc, DROP) for arc in arcs])
        outwards = np.array([self._actions.get(arc[::-1], DROP) for arc in arcs])
        actions = np.where(kind == GOVERNOR, inwards, outwards)
        is_noun = np.isin(kind, [ITSELF, ANTECEDENT])
        actions[(actions == REF) | ((actions == PASS) & ~is_noun)] = DROP
        actions[(inwards == REF) & (kind == ANTECEDENT)] = REF
        return np.where((actions == offers["relation"]) & ~is_noun, SAME, actions)

    def derivation(self, rules: Rules) -> tuple[Offers, Ints]:
        """Every offer on the way, with its action."""
        steps = []

        def choose(offers: Offers) -> tuple[Ints, Floats]:
            actions = self.actions(offers)
            actions[~rules[*self._trees.rules_of(offers), actions]] = DROP
            steps.append((offers.copy(), actions))
            return actions, np.ones(len(offers))

        derive(self._trees, rules, choose)
        offers, actions = map(np.concatenate, zip(*steps, strict=True))
        return offers, actions

    def counts(self) -> Ints:
        """How often each rule is used."""
        offers, actions = self.derivation(np.ones(RULES_SHAPE, bool))
        counts = np.zeros(RULES_SHAPE, np.int64)
        np.add.at(counts, (*self._trees.rules_of(offers), actions), 1)
        return counts
