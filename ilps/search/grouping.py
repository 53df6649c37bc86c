"""Grouping matches by a key, such as `X.lemma`, `e.label`, or `V#S#O` for an order of nodes."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ilps.corpus.inventory import BLANK
from ilps.search.grammar import Source
from ilps.search.graph import Graph
from ilps.search.matcher import value_of
from ilps.search.parsing import node_of, parse_key
from ilps.search.pattern import Nodes, Pattern

# Gives a match's group, which is `_` where the feature is not there.
Grouping = Callable[[Graph, Nodes], str]


class Group(NamedTuple):
    value: str
    total: int


def parse_grouping(pattern: Pattern, text: str) -> Grouping:
    source = Source("group", text)
    tokens = source.parse().children
    if len(tokens) == 1:
        key = parse_key(source, pattern.main, tokens[0])
        return lambda graph, words: value_of(graph, words, key) or BLANK
    nodes = {str(token): node_of(source, pattern.main, token) for token in tokens}
    return lambda graph, words: " << ".join(sorted(nodes, key=lambda name: words[nodes[name]]))


def largest_first(counts: Counter[str]) -> list[Group]:
    return sorted(map(Group._make, counts.items()), key=lambda group: (-group.total, group.value))
