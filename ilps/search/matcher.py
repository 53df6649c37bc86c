"""Finding a pattern's matches in a sentence, by backtracking over its nodes."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from ilps.search.budget import STEPS_PER_MATCH, Budget
from ilps.search.graph import Graph
from ilps.search.pattern import (
    Block,
    Comparison,
    Features,
    Key,
    LooseEdge,
    Nodes,
    Pattern,
    Relation,
    Test,
)

Words = Collection[int]
# Keeps those of some words that pass.
_Filter = Callable[[Graph, Words], Words]
# Whether the words that are chosen so far pass.
_Check = Callable[[Graph, list[int]], bool]

# The words that can stand in a relation to a word, as its second node and as its first.
_RELATED: dict[tuple[str, bool], Callable[[Graph, int], Sequence[int]]] = {
    ("->", False): lambda graph, word: graph.heads[word : word + 1],
    ("<", True): lambda graph, word: (word + 1,),
    ("<", False): lambda graph, word: (word - 1,),
    ("->", True): lambda graph, word: graph.dependents[word],
    ("->>", False): Graph.ancestors,
    ("->>", True): Graph.descendants,
}


class Matcher:
    """One search, whose sentences share a budget. `check` may raise to stop it."""

    def __init__(self, pattern: Pattern, check: Callable[[], None] = lambda: None) -> None:
        self._budget = Budget(check)
        self._main = _BlockMatcher(pattern.main, 0, self._budget)
        self._filters = [
            (_BlockMatcher(block, len(pattern.main.nodes), self._budget), is_wanted)
            for block, is_wanted in pattern.filters
        ]

    def matches(self, graph: Graph) -> list[Nodes]:
        """The sentence's matches, in the order of their words."""
        self._budget.allow_for(len(graph.nodes))
        if graph.sentence.problem or (candidates := self._main.candidates(graph)) is None:
            return []
        found = list(self._main.extensions(graph, candidates, ()))
        for block, is_wanted in self._filters if found else ():
            if (candidates := block.candidates(graph)) is None:
                found = [] if is_wanted else found
                continue
            found = [
                nodes
                for nodes in found
                if (next(block.extensions(graph, candidates, nodes), None) is None) != is_wanted
            ]
        return sorted(found)


class _Step(NamedTuple):
    """Choosing a node's word: among those `related` to the word of an `earlier` node, or any."""

    node: int
    earlier: int
    related: Callable[[Graph, int], Sequence[int]] | None
    checks: list[_Check]


class _BlockMatcher:
    """Extends a match, which has words for the first `given` nodes, to all of a block's."""

    def __init__(self, block: Block, given: int, budget: Budget) -> None:
        self._budget, self._given, self._size = budget, given, len(block.nodes)
        self._comments = [self._passing(test) for test in block.comments]
        self._filters = [(each.node, self._with_features(each)) for each in block.features]
        self._filters += [(each.node, self._with_edge(each)) for each in block.loose_edges]
        self._first_checks, self._steps = _plan(block, given, budget)
        self._tests = 1 + sum(len(tests) for each in block.features for tests in each.choices)
        self._tests += len(block.loose_edges) + len(block.comments)

    def candidates(self, graph: Graph) -> list[Words] | None:
        """The words that each node may have by its own clauses, or None if some node has none."""
        self._budget.spend(self._tests * len(graph.nodes))
        for passing in self._comments:
            if not passing(graph, (0,)):
                return None
        candidates: list[Words] = [graph.nodes] * self._size
        for node, passing in self._filters:
            candidates[node] = words = passing(graph, candidates[node])
            if not words:
                return None
        return candidates

    def extensions(self, graph: Graph, candidates: list[Words], given: Nodes) -> Iterator[Nodes]:
        words = [*given, *[-1] * (self._size - self._given)]
        self._budget.spend(self._size + len(self._first_checks))
        for word, allowed in zip(given, candidates, strict=False):
            if word not in allowed:
                return iter(())
        for check in self._first_checks:
            if not check(graph, words):
                return iter(())
        return self._extend(graph, candidates, words, 0) if self._steps else iter([given])

    def _extend(
        self, graph: Graph, candidates: list[Words], words: list[int], depth: int
    ) -> Iterator[Nodes]:
        node, earlier, related, checks = self._steps[depth]
        allowed, is_last = candidates[node], depth + 1 == len(self._steps)
        tried = related(graph, words[earlier]) if related else allowed
        self._budget.spend(1 + len(tried) * (1 + len(checks)))
        for word in tried:
            if word not in allowed or word in words:  # different nodes are different words
                continue
            words[node] = word
            for check in checks:
                if not check(graph, words):
                    break
            else:
                if is_last:
                    self._budget.spend(STEPS_PER_MATCH)
                    yield tuple(words)
                else:
                    yield from self._extend(graph, candidates, words, depth + 1)
        words[node] = -1

    def _with_features(self, features: Features) -> _Filter:
        choices = [self._passing_all(tests) for tests in features.choices]
        if len(choices) == 1:
            return choices[0]
        return lambda graph, words: {word for each in choices for word in each(graph, words)}

    def _with_edge(self, edge: LooseEdge) -> _Filter:
        labelled = self._passing_all(edge.label)

        def passing(graph: Graph, words: Words) -> Words:
            heads = graph.heads
            if edge.is_outgoing:
                return {heads[word] for word in labelled(graph, graph.nodes)}.intersection(words)
            return {word for word in labelled(graph, words) if heads[word] >= 0}

        return passing

    def _passing_all(self, tests: Sequence[Test]) -> _Filter:
        filters = [self._passing(test) for test in tests]

        def passing(graph: Graph, words: Words) -> Words:
            for each in filters:
                words = words and each(graph, words)
            return words

        return filters[0] if len(filters) == 1 else passing

    def _passing(self, test: Test) -> _Filter:
        feature, listed = test.feature, test.values
        expressions = [self._budget.timed(each) for each in test.expressions]

        def passing(graph: Graph, words: Words) -> Words:
            values = graph.values(feature)
            if test.kind == "absent":
                return {word for word in words if values[word] is None}
            wanted = listed.intersection(values)
            for matches in expressions:
                given: Iterator[str] = filter(None, map(values.__getitem__, words))
                wanted = wanted.union([*filter(matches, given)])
            equal = {word for word in words if values[word] in wanted} if wanted else set()
            if test.kind == "=":
                return equal
            return {word for word in words if values[word] is not None} - equal

        return passing


def _plan(block: Block, given: int, budget: Budget) -> tuple[list[_Check], list[_Step]]:
    """The checks of the given nodes, and a step for each other one. Related nodes come first."""
    chosen, relations, comparisons = set(range(given)), block.relations, block.comparisons
    tested = [each.node for each in block.features for tests in each.choices for _ in tests]

    def due_checks() -> list[_Check]:
        nonlocal relations, comparisons
        related = [each for each in relations if {each.first, each.second} <= chosen]
        compared = [c for c in comparisons if {c.first.node, c.second.node} <= {*chosen, None}]
        relations = [each for each in relations if each not in related]
        comparisons = [each for each in comparisons if each not in compared]
        return [*(_relation_check(each, budget) for each in related), *map(_comparison, compared)]

    first_checks, steps = due_checks(), []
    while free := [node for node in block.nodes.values() if node not in chosen]:
        ways = (
            (relation, *(relation[1:] if forwards else relation[:0:-1]), related)
            for (kind, forwards), related in _RELATED.items()
            for relation in relations
            if relation.kind == kind
        )
        if way := next((each for each in ways if each[1] in chosen and each[2] in free), None):
            relation, earlier, node, related = way
            relations = [each for each in relations if each != relation]
        else:
            earlier, node, related = -1, max(free, key=tested.count), None
        chosen.add(node)
        steps.append(_Step(node, earlier, related, due_checks()))
    return first_checks, steps


def _relation_check(relation: Relation, budget: Budget) -> _Check:
    kind, first, second = relation

    def dominates(graph: Graph, words: list[int]) -> bool:
        budget.spend(len(ancestors := graph.ancestors(words[second])))
        return words[first] in ancestors

    checks: dict[str, _Check] = {
        "->": lambda graph, words: graph.heads[words[second]] == words[first],
        "->>": dominates,
        "<": lambda graph, words: words[first] + 1 == words[second],
        "<<": lambda graph, words: words[first] < words[second],
    }
    return checks[kind]


def _comparison(comparison: Comparison) -> _Check:
    def check(graph: Graph, words: Sequence[int]) -> bool:
        first, second = (value_of(graph, words, key) for key in comparison[:2])
        return None not in (first, second) and (first == second) == comparison.is_equal

    return check


def value_of(graph: Graph, words: Sequence[int], key: Key) -> str | None:
    return graph.values(key.feature)[0 if key.node is None else words[key.node]]
