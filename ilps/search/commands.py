"""The commands of a rewrite, and what they change for one match."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ilps.corpus import Sentence
from ilps.corpus.columns import COLUMNS
from ilps.corpus.feats import FEATURE
from ilps.corpus.inventory import BLANK
from ilps.corpus.warnings import quoted
from ilps.search.grammar import Source, text_of
from ilps.search.graph import (
    COLUMN_FEATURES,
    IN_MISC,
    LABEL,
    RELATION,
    SUBTYPE,
    Graph,
    conllu_key,
    label_parts,
)
from ilps.search.parsing import node_of, parse_key
from ilps.search.pattern import Key, Nodes, Pattern

HEAD = "edge head"
# New values by word and feature. None takes a feature away.
Changes = dict[tuple[int, str], str | None]

_OF_EDGE = (LABEL, RELATION, SUBTYPE)
_COLUMNS = {**COLUMN_FEATURES, **dict.fromkeys(_OF_EDGE, "DEPREL"), HEAD: "HEAD"}
_MAX_VALUE = 10_000
# A word that lacks one of these gets it in MISC, and any other feature in FEATS.
_MISC_KEYS = re.compile(
    r"[^A-Z].*|M[A-Z].*|(Align|Correct|Gloss|Orig|Space|Word).*|L(Id|Deriv|Gloss|Translit)"
    r"|Translit|Lang|Note|Ref|Root|Entity|Confidence|Surprisal"
)


class CannotApply(Exception):
    """Why the commands fail on a match."""


class _MatchState:
    """A match while the commands run, each seeing what those before it did.

    Until the last, a word may have several heads or none.
    """

    def __init__(self, graph: Graph, words: Nodes) -> None:
        self.graph, self.words = graph, words
        self.features: Changes = {}
        self._arcs: dict[int, list[tuple[int, str]]] = {}
        self._deleted: set[int] = set()

    def arcs(self, word: int) -> list[tuple[int, str]]:
        """Its heads and labels. The one that it came with is first, unless that is deleted."""
        head, label = self.graph.heads[word], self.graph.values(LABEL)[word] or BLANK
        return self._arcs.setdefault(word, [(head, label)] if head >= 0 else [])

    def get(self, key: Key) -> str | None:
        word = 0 if key.node is None else self.words[key.node]
        if key.feature in _OF_EDGE:
            label = self._matched_arc(word)[1]
            return {LABEL: label, **label_parts(label)}[key.feature] if label != BLANK else None
        return self.features.get((word, key.feature), self.graph.values(key.feature)[word])

    def set(self, node: int, feature: str, value: str | None) -> None:
        word = self.word(node)
        if feature not in _OF_EDGE:
            self.features[word, feature] = None if value == BLANK and feature != "form" else value
            return
        head, label = self._matched_arc(word)
        parts = [value] if feature == LABEL else (label_parts(label) | {feature: value}).values()
        self.arcs(word)[0] = head, ":".join(filter(None, parts))

    def word(self, node: int) -> int:
        if not self.words[node]:
            raise CannotApply("The commands would change the anchor, which is no word.")
        return self.words[node]

    def delete_arc(self, head: int, dependent: int, label: str | None) -> None:
        """Delete the arc with this label, or with None the one that was matched."""
        word = self.word(dependent)
        arc = self._matched_arc(word) if label is None else (self.words[head], label)
        if arc not in (arcs := self.arcs(word)):
            raise CannotApply(f"Word {word} has no such edge to delete.")
        if arc == arcs[0]:
            self._deleted.add(word)
        arcs.remove(arc)

    def add_arc(self, head: int, dependent: int, label: str) -> None:
        if (arc := (self.words[head], label)) not in (arcs := self.arcs(self.word(dependent))):
            arcs.append(arc)

    def changes(self) -> Changes:
        changes = dict(self.features)
        for word, arcs in self._arcs.items():
            if len(arcs) != 1:
                how = "two heads. Delete its edge with del_edge" if arcs else "no head"
                raise CannotApply(f"The result is no tree: word {word} has {how}.")
            if arcs[0] != (self.graph.heads[word], self.graph.values(LABEL)[word] or BLANK):
                changes[word, HEAD], changes[word, LABEL] = str(arcs[0][0]), arcs[0][1]
        for (word, feature), value in changes.items():
            if wanted := _wanted(feature, value, column_of(self.graph.sentence, word, feature)):
                shown = quoted(value or "")
                raise CannotApply(f"Word {word} cannot get {shown}. Give {wanted}.")
        return changes

    def _matched_arc(self, word: int) -> tuple[int, str]:
        if word in self._deleted:
            raise CannotApply("The commands use an edge after deleting it.")
        return self.arcs(word)[0]


class Commands(NamedTuple):
    steps: Sequence[Callable[[_MatchState], None]]

    def changes(self, graph: Graph, words: Nodes) -> Changes:
        """What they do to the sentence as it is, for one match. Raises `CannotApply`."""
        state = _MatchState(graph, words)
        for step in self.steps:
            step(state)
        return state.changes()


def column_of(sentence: Sentence, word: int, feature: str) -> str:
    """Where a word's feature is written: where it stands already, or else by its name."""
    if feature in _COLUMNS:
        return _COLUMNS[feature]
    for name in () if feature.startswith(IN_MISC) else ("FEATS", "MISC"):
        if f"|{conllu_key(feature)}=" in f"|{sentence.column(name)[word - 1]}":
            return name
    return "MISC" if _MISC_KEYS.fullmatch(feature) else "FEATS"


def _wanted(feature: str, value: str | None, column: str) -> str | None:
    """What the column wants, if it cannot hold the value."""
    if value is None:
        return None
    if column == "FEATS":
        fits = FEATURE.fullmatch(f"{conllu_key(feature)}={value}")
        return None if fits else "a feature as UD writes it, such as Case=Nom"
    if column == "XPOS" and len(value.split()) > 1:
        return "a label with no space"
    is_missing = (column, value) == ("DEPREL", BLANK)
    return None if COLUMNS[column].accepts(value) and not is_missing else COLUMNS[column].wanted


def parse_commands(pattern: Pattern, text: str) -> Commands:
    source = Source("commands", text)
    parser = _CommandParser(source, pattern)
    return Commands([getattr(parser, c.data)(*c.children) for c in source.parse().children])


class _CommandParser:
    """Makes a function of each command. Its methods are named after the grammar's rules."""

    def __init__(self, source: Source, pattern: Pattern) -> None:
        self.source, self.block = source, pattern.main

    def assignment(self, target: Any, *terms: Any) -> Callable[[_MatchState], None]:
        node, feature = self._target(target)
        parts = [self._term(*term.children) for term in terms]
        tokens = [term.children[0] for term in terms]
        if feature in _COLUMNS and all(token.type != "KEY" for token in tokens):
            self._check(tokens[0], "".join(map(text_of, tokens)), _COLUMNS[feature])

        def assign(state: _MatchState) -> None:
            if len(value := "".join(part(state) for part in parts)) > _MAX_VALUE:
                raise CannotApply(f"{target} would have more than {_MAX_VALUE:,} characters.")
            state.set(node, feature, value)

        return assign

    def del_feat(self, target: Any) -> Callable[[_MatchState], None]:
        node, feature = self._target(target)
        if feature in ("form", LABEL, RELATION):
            raise self.source.fault(target, f"{target} cannot be deleted.", "Give it a new value.")
        return lambda state: state.set(node, feature, None)

    def del_edge(self, edge: Any) -> Callable[[_MatchState], None]:
        is_named = isinstance(edge, str)
        if is_named and edge not in self.block.edges:
            cause = f"the pattern has no edge {quoted(edge)}."
            raise self.source.fault(edge, cause, "Name it there, as in e: X -[obj]-> Y.")
        arc = (*self.block.edges[edge], None) if is_named else self._arc(edge)
        return lambda state: state.delete_arc(*arc)

    def add_edge(self, edge: Any) -> Callable[[_MatchState], None]:
        arc = self._arc(edge)
        return lambda state: state.add_arc(*arc)

    def _arc(self, edge: Any) -> tuple[int, int, str]:
        head, label, dependent = edge.children
        self._check(label, text_of(label), "DEPREL")
        first, second = (node_of(self.source, self.block, end) for end in (head, dependent))
        return first, second, text_of(label)

    def _target(self, token: Any) -> tuple[int, str]:
        node, feature = parse_key(self.source, self.block, token)
        if node is None:
            raise self.source.unsupported(token, "changing a sentence's comments")
        return node, feature

    def _check(self, token: Any, value: str, column: str) -> None:
        if column == "DEPREL" and value.startswith("E:"):
            raise self.source.unsupported(token, "enhanced edges, with E:")
        if wanted := _wanted("", value, column):
            cause = f"{quoted(value)} is no {COLUMNS[column].noun}."
            raise self.source.fault(token, cause, f"Give {wanted}.")

    def _term(self, token: Any, bounds: str = "[:]") -> Callable[[_MatchState], str]:
        if token.type != "KEY":
            return lambda state: text_of(token)
        key = parse_key(self.source, self.block, token)
        start, end = (int(bound) if bound else None for bound in bounds[1:-1].split(":"))

        def copied(state: _MatchState) -> str:
            if (value := state.get(key)) is None:
                raise CannotApply(f"{token} has no value here.")
            return value[start:end]

        return copied
