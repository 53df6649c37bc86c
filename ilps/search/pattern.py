"""A pattern, which Grew calls a request, as the matcher takes it. Its nodes are numbered."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

# The words of a match: for each node of the pattern, a word's number, or 0 for the anchor.
Nodes = tuple[int, ...]


class Key(NamedTuple):
    """A feature of a node. With no node, it is a comment of the sentence."""

    node: int | None
    feature: str


class Test(NamedTuple):
    """A feature must be there or not, or be one of the `values` or `expressions` or another."""

    feature: str
    kind: Literal["present", "absent", "=", "<>"]
    values: frozenset[str | None] = frozenset()
    expressions: tuple[Any, ...] = ()


class Features(NamedTuple):
    """A node must pass all the tests of one of the `choices`."""

    node: int
    choices: Sequence[Sequence[Test]]


class LooseEdge(NamedTuple):
    """A node must have an edge to or from any other, whose label passes the tests."""

    node: int
    is_outgoing: bool
    label: Sequence[Test]


class Relation(NamedTuple):
    kind: Literal["->", "->>", "<", "<<"]
    first: int
    second: int


class Comparison(NamedTuple):
    """A test that two features are equal, or that they differ. Both must be there."""

    first: Key
    second: Key
    is_equal: bool


@dataclass
class Block:
    """The clauses of all `pattern` blocks, or of one `with` or `without`.

    `nodes` has the names that it can use, and `edges` each named edge's head and dependent.
    """

    nodes: dict[str, int] = field(default_factory=dict)
    edges: dict[str, tuple[int, int]] = field(default_factory=dict)
    features: list[Features] = field(default_factory=list)
    loose_edges: list[LooseEdge] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    comparisons: list[Comparison] = field(default_factory=list)
    comments: list[Test] = field(default_factory=list)


@dataclass(frozen=True)
class Pattern:
    """A parsed `text`. Each of the `filters` must match (with) or must not (without)."""

    text: str
    main: Block
    filters: Sequence[tuple[Block, bool]]
    is_plain: bool  # whether it was given as plain words

    def named(self, words: Nodes) -> dict[str, int]:
        return dict(zip(self.main.nodes, words, strict=True))
