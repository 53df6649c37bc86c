"""From the text of a pattern, or from plain words, to a `Pattern`."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from ilps.corpus.characters import nfc
from ilps.corpus.columns import CONLLU
from ilps.corpus.inventory import BLANK
from ilps.corpus.warnings import quoted
from ilps.search.budget import compile_regex
from ilps.search.grammar import Source, text_of
from ilps.search.graph import COLUMN_FEATURES, LABEL, META, RELATION, SUBTYPE
from ilps.search.pattern import (
    Block,
    Comparison,
    Features,
    Key,
    LooseEdge,
    Pattern,
    Relation,
    Test,
)

MAX_NODES = 30
_EDGE_FEATURES = {"label": LABEL, "1": RELATION, "2": SUBTYPE}
_UNSUPPORTED_FEATURES = ("textform", "wordform", "__id__", "__RAW_MISC__")
_UNSUPPORTED_EDGE_FEATURES = ("length", "delta", "deep", "enhanced")
# Likely mistakes, which would otherwise match nothing and give no error.
_NO_FEATURES = {*CONLLU, *map(str.lower, CONLLU), "cat", "pos", "tag"} - {*COLUMN_FEATURES}
_SYNTAX = re.compile(r"[{}]|->|<<|\s<\s|\w\s*\[.*\]|\b(lemma|upos|xpos)\s*(=|<>)")
_BOUNDARY = "[-=.:~ ]"


def parse_pattern(text: str) -> Pattern:
    """A pattern. Text without Grew's syntax is words, lemmas, morphemes or glosses in a row."""
    is_plain = isinstance(text, str) and bool(text.strip()) and not _SYNTAX.search(text[:1000])
    source = Source("pattern", _plain_pattern(text) if is_plain else text)
    blocks = [block.children for block in source.parse().children]
    clauses = [clause for kind, *own in blocks if kind == "pattern" for clause in own]
    main = _BlockParser(source, Block()).parse(clauses)
    filters = [
        (_BlockParser(source, Block({**main.nodes}, {**main.edges})).parse(own), kind == "with")
        for kind, *own in blocks
        if kind != "pattern"
    ]
    return Pattern(source.text, main, filters, is_plain)


def _plain_pattern(text: str) -> str:
    words = text.split()
    if len(words) > MAX_NODES // 3 or len(text) > 200:
        cause = f"a search for plain words may have {MAX_NODES // 3} words and 200 characters."
        raise Source("pattern", text).fault(0, cause, "Search for fewer.")
    names = [f"X{number}" for number in range(1, len(words) + 1)] if words[1:] else ["X"]
    clauses = []
    for name, word in zip(names, words, strict=True):
        word = re.sub(r"[][\\/.^$*+?()|]", r"\\\g<0>", re.sub(r'^"(.+)"$', r"\1", word))
        part = f"/(.*{_BOUNDARY})?{word}({_BOUNDARY}.*)?/i"
        clauses.append(f"{name} [form=/{word}/i]|[lemma=/{word}/i]|[gloss={part}]|[MSeg={part}]")
    clauses += [f"{first} < {second}" for first, second in pairwise(names)]
    return f"pattern {{ {'; '.join(clauses)} }}"


def parse_key(source: Source, block: Block, token: Any) -> Key:
    """A key such as `X.lemma`, `e.label` or `meta.sent_id`, with the names that a block has."""
    name, _, feature = token.partition(".")
    if name in block.edges:
        return Key(block.edges[name][1], _edge_feature(source, token, feature))
    if name == "meta" and name not in block.nodes:
        return Key(None, META + feature)
    return Key(node_of(source, block, token, name), _node_feature(source, token, feature))


def node_of(source: Source, block: Block, token: Any, name: str = "") -> int:
    if (name := name or str(token)) in block.nodes:
        return block.nodes[name]
    remedy = f"Its nodes are {', '.join(block.nodes)}." if block.nodes else "Name it as in X []."
    if token.type == "KEY":
        remedy += f' If this is plain text, put it in quotes: "{token}".'
    raise source.fault(token, f"the pattern has no node {quoted(name)}.", remedy)


def _node_feature(source: Source, token: Any, name: str) -> str:
    if name in _UNSUPPORTED_FEATURES:
        raise source.unsupported(token, f"the feature {name}")
    if name in _NO_FEATURES:
        remedy = (
            "A word has form, lemma, upos, xpos, gloss, and those of FEATS and MISC, such as Case. "
            "Heads and labels are edges, as in e: X -[obj]-> Y."
        )
        raise source.fault(token, f"{quoted(name)} is not a feature.", remedy)
    return name


def _edge_feature(source: Source, token: Any, name: str) -> str:
    if name in _UNSUPPORTED_EDGE_FEATURES:
        raise source.unsupported(token, f"the feature {name} of an edge")
    if name not in _EDGE_FEATURES:
        remedy = "An edge has a label, such as obl:agent, whose parts are 1 and 2."
        raise source.fault(token, f"an edge has no feature {quoted(name)}.", remedy)
    return _EDGE_FEATURES[name]


class _BlockParser:
    """Adds clauses to a block. Its methods are named after the grammar's rules."""

    def __init__(self, source: Source, block: Block) -> None:
        self.source, self.block = source, block

    def parse(self, clauses: Sequence[Any]) -> Block:
        # A constraint may come before the clause that names its node or edge.
        for clause in sorted(clauses, key=lambda each: each.data in ("constraint", "order")):
            getattr(self, clause.data)(*clause.children)
        return self.block

    def node(self, name: Any, *choices: Any) -> None:
        tests = [[self._test(test, _node_feature) for test in each.children] for each in choices]
        self.block.features.append(Features(self._node(name), tests))

    def edge(self, name: Any, head: Any, *rest: Any) -> None:
        *label, dependent = rest
        tests = self._label(label[0]) if label else []
        if len(ends := [end for end in (head, dependent) if isinstance(end, str)]) == 2:
            first, second = map(self._node, ends)
            self.block.relations.append(Relation("->", first, second))
            self.block.features.append(Features(second, [tests]))
            if name in self.block.nodes or name in self.block.edges:
                raise self._name_taken(name)
            self.block.edges |= {str(name): (first, second)} if name else {}
        elif ends and not name:
            self.block.loose_edges.append(LooseEdge(self._node(ends[0]), ends[0] is head, tests))
        else:
            cause = f"{'a named edge cannot have *' if name else 'an edge cannot have two *'}."
            at = name or self.source.text.find("*")
            raise self.source.fault(at, cause, "Name its nodes, as in e: X -> Y.")

    def dominance(self, first: Any, second: Any) -> None:
        self.block.relations.append(Relation("->>", self._node(first), self._node(second)))

    def order(self, first: Any, sign: Any, second: Any) -> None:
        if first in self.block.edges or second in self.block.edges:
            raise self.source.unsupported(first, "the positions of edges. Order their nodes")
        nodes = [self._node(first), self._node(second)][:: 1 if "<" in sign else -1]
        self.block.relations.append(Relation("<<" if sign[1:] else "<", *nodes))

    def constraint(self, left: Any, comparator: Any, right: Any) -> None:
        key, (sign,) = parse_key(self.source, self.block, left), comparator.children
        if isinstance(right, str):
            other = parse_key(self.source, self.block, right)
            self.block.comparisons.append(Comparison(key, other, sign == "="))
        elif key.node is None:
            self.block.comments.append(self._valued(key.feature, sign, right))
        else:
            test = self._valued(key.feature, sign, right)
            self.block.features.append(Features(key.node, [[test]]))

    def _node(self, name: Any) -> int:
        if name in self.block.edges:
            raise self._name_taken(name)
        node = self.block.nodes.setdefault(str(name), len(self.block.nodes))
        if node >= MAX_NODES:
            raise self.source.fault(name, f"a pattern may have {MAX_NODES} nodes.")
        return node

    def _name_taken(self, name: Any) -> Exception:
        return self.source.fault(name, f"the name {quoted(name)} is taken.", "Choose another.")

    def _label(self, label: Any) -> list[Test]:
        if label.data == "label_parts":
            return [self._test(test, _edge_feature) for test in label.children]
        negation, values = label.children
        if enhanced := [value for value in values.children if value.startswith("E:")]:
            raise self.source.unsupported(enhanced[0], "enhanced edges, with E:")
        return [self._valued(LABEL, "<>" if negation else "=", values)]

    def _test(self, test: Any, feature_of: Any) -> Test:
        name, *rest = test.children
        feature = feature_of(self.source, name, str(name))
        if not rest:
            return Test(feature, "present" if test.data == "present" else "absent")
        return self._valued(feature, rest[0].children[0], rest[1])

    def _valued(self, feature: str, sign: str, values: Any) -> Test:
        tokens = values.children
        texts: set[str | None] = {text_of(each) for each in tokens if "REGEX" not in each.type}
        if BLANK in texts and feature != "form":
            texts.add(None)  # so that lemma="_" finds blanks
        expressions = tuple(self._expression(each) for each in tokens if "REGEX" in each.type)
        return Test(feature, "=" if sign == "=" else "<>", frozenset(texts), expressions)

    def _expression(self, token: Any) -> Any:
        if token.type == "STR_REGEX":
            # Grew writes groups and choices here as \(a\|b\).
            text = re.sub(r"\\(.)", lambda code: code[code[1] in '()|"'], token[3:-1])
        else:
            text = token[1 : token.rindex("/")]
        try:
            return compile_regex(nfc(text), ignore_case=token.endswith("i"))
        except ValueError as error:
            cause = f"this regular expression cannot be used: {error}."
            remedy = "To find a sign such as ( or ? itself, put it in brackets: [(]."
            raise self.source.fault(token, cause, remedy) from None
