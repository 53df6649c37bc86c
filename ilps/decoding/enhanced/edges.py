"""From a derivation to UD's graph: nouns in place of relative pronouns, and whole labels."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np

from ilps.corpus.characters import nfc
from ilps.corpus.inventory import BLANK, RELATION_INDEX, RELATIONS, universal
from ilps.decoding.enhanced.grammar import REF, BasicTrees, Edges

_MARKED = ("nmod", "obl", "acl", "advcl")
_UNMARKED_SUBTYPES = (":poss", ":relcl")
_LETTERS = ("Ll", "Lm", "Lo", "Mn", "Mc", "Me")
_CONJ, _FIXED = RELATION_INDEX["conj"], RELATION_INDEX["fixed"]


@dataclass(frozen=True)
class Graphs:
    """`labels` has that of each word's arc in the tree, or None where the graph lacks the arc.

    `added` has the other edges by their dependent's position: a probability for a head and label.
    """

    labels: list[str | None]
    added: dict[int, dict[tuple[int, str], float]]

    @classmethod
    def of(
        cls, trees: BasicTrees, deprels: Sequence[str], edges: Edges, markers: dict[int, str]
    ) -> Self:
        """`markers` has the case marker of some words.

        Every word stays connected: only a pronoun loses its arc, for one from a word above it.
        """
        graphs = cls(list(deprels), {})
        parents, relations = trees.parents.tolist(), trees.relations.tolist()

        def label(head: int, word: int, relation: int) -> str:
            first = word
            while relations[first] == _CONJ != relation and parents[first] >= 0:
                first = parents[first]
            # A subtype holds for the conjuncts of either end, and not for a controlled verb.
            is_same = head == parents[first] or relations[head] == _CONJ
            name = deprels[first] if is_same and relations[first] == relation else None
            return _marked(name or RELATIONS[relation], markers.get(word) or markers.get(first))

        def add(head: int, word: int, name: str, probability: float) -> None:
            is_basic = head == parents[word] and universal(name) == universal(deprels[word])
            if head != word and not is_basic:
                edge = head - int(trees.firsts[word]) + 1, name
                graphs.added.setdefault(word, {}).setdefault(edge, probability)

        for word, marker in markers.items():
            graphs.labels[word] = _marked(deprels[word], marker)
        nouns: dict[int, tuple[int, float]] = {}
        for noun, pronoun, _, probability in edges[edges["relation"] == REF].tolist():
            if pronoun not in nouns:
                nouns[pronoun] = noun, probability
                add(noun, pronoun, "ref", probability)
                add(parents[pronoun], noun, graphs.labels[pronoun] or "", probability)
                graphs.labels[pronoun] = None
        for head, word, relation, probability in edges[edges["relation"] != REF].tolist():
            noun, is_noun = nouns.get(word, (word, 1.0))
            add(head, noun, label(head, word, relation), probability * is_noun)
        return graphs


def case_markers(trees: BasicTrees, lemmas: Sequence[str]) -> tuple[dict[int, str], list[int]]:
    """Each word's adpositions and subordinators, and those of these that have no lemma."""
    is_marker = np.isin(trees.relations, [RELATION_INDEX["case"], RELATION_INDEX["mark"]])
    is_marker &= trees.parents >= 0
    is_part = (trees.relations == _FIXED) & is_marker[trees.parents] & (trees.parents >= 0)
    marked = np.where(is_part, trees.parents[trees.parents], trees.parents).tolist()
    parts: dict[int, list[str]] = {}
    blank = []
    for word in np.flatnonzero(is_marker | is_part).tolist():
        parts.setdefault(marked[word], []).append(lemmas[word])
        if lemmas[word] == BLANK:
            blank.append(word)
    markers = {word: _spelt(" ".join(names)) for word, names in parts.items() if BLANK not in names}
    return markers, blank


@lru_cache(maxsize=4096)
def _spelt(lemmas: str) -> str:
    """A label may hold only small letters, with an underscore between words."""
    words = re.split(r"[\s_-]+", lemmas.lower())
    words = ["".join(c for c in word if unicodedata.category(c) in _LETTERS) for word in words]
    return nfc("_".join(filter(None, words)))


def _marked(label: str, marker: str | None) -> str:
    takes_one = universal(label) in _MARKED and not label.endswith(_UNMARKED_SUBTYPES)
    return f"{label}:{marker}" if marker and takes_one else label
