"""The enhanced graphs of a window's trees, as DEPS and as edges."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ilps.bundle import Bundle
from ilps.corpus import Warnings
from ilps.corpus.graphs import arcs_of, deps_cell, lacks_heads, merged
from ilps.corpus.inventory import BLANK, universal
from ilps.corpus.window import Window
from ilps.decoding.enhanced.edges import Graphs, case_markers
from ilps.decoding.enhanced.grammar import BasicTrees
from ilps.decoding.enhanced.model import CALIBRATION_FILE, FILE, GraphModel
from ilps.decoding.trees import Labels
from ilps.errors import OptionError
from ilps.features import CancelCheck, Floats, Ints, Words


class Edge(NamedTuple):
    """An edge that the graph adds to the tree. Words count from 1. A `kept` one is the input's."""

    head: int
    dependent: int
    deprel: str
    confidence: float
    kept: bool = False


def has_graph_model(bundle: Bundle) -> bool:
    return FILE in bundle


def graph_model(bundle: Bundle) -> GraphModel:
    if not has_graph_model(bundle):
        remedy = (
            "Use the shipped bundle, or train one whose recipe has the table [enhanced] and a "
            "treebank with DEPS."
        )
        raise OptionError("This bundle has no model for enhanced graphs.", remedy, field="enhanced")
    return bundle.load(_load)


def _load(bundle: Bundle) -> GraphModel:
    calibration = json.loads(bundle.read(CALIBRATION_FILE)) if CALIBRATION_FILE in bundle else ()
    return replace(GraphModel.load(bundle.read(FILE)), calibration=calibration)


class WindowGraphs:
    """`deps` has a cell for each word. `lemmas` ask for case markers."""

    def __init__(
        self,
        model: GraphModel,
        words: Words,
        heads: Ints,
        labels: Ints,
        names: Labels,
        warnings: Warnings,
        *,
        confidences: Floats | None = None,
        lemmas: Sequence[str] | None = None,
        check: CancelCheck = lambda: None,
    ) -> None:
        confidences = np.ones(len(words)) if confidences is None else confidences
        trees = BasicTrees(words, heads, names.relations[labels], confidences)
        self._heads, self._deprels = heads.tolist(), np.array(names.names, object)[labels].tolist()
        markers, unnamed = case_markers(trees, lemmas) if lemmas else ({}, [])
        if unnamed:
            warnings.count("Left out case markers that have no LEMMA", "word", None, len(unnamed))
        graphs = Graphs.of(trees, self._deprels, model(trees, check), markers)
        self._model, self._added, self._kept = model, graphs.added, [False] * len(words)
        self.deps = list(map(_arc, self._heads, graphs.labels))
        for word, edges in graphs.added.items():
            arcs = [(str(head), label) for head, label in edges]
            self.deps[word] = deps_cell([*arcs_of(self.deps[word]), *arcs])

    def merge(self, window: Window, warnings: Warnings, *, keep: bool) -> None:
        """Take in the graphs that the sentences came with."""
        for span, line, old, empty_nodes in window.graphs(self._heads, self._deprels):
            new = self.deps[span]
            if keep and lacks_heads(old, self._heads[span]):
                warnings.count("Kept DEPS that lacks the word's head in the tree", "sentence", line)
            if keep:
                self._kept[span] = [cell != BLANK for cell in old]
                new = merged(old, new, empty_nodes, keep=True) if BLANK in old else list(old)
            elif empty_nodes:
                new = merged(old, new, empty_nodes, keep=False)
            if not keep and new != old and old.count(BLANK) < len(old):
                warnings.count("Replaced DEPS", "sentence", line)
                warnings.add("The input has its own enhanced graphs.", "To keep them, use $keep.")
            self.deps[span] = new

    def edges(self, span: slice) -> list[Edge]:
        """Those of one sentence, by dependent and head. Empty nodes' are left out."""
        edges, size = [], span.stop - span.start
        for id, word in enumerate(range(span.start, span.stop), 1):
            if self._kept[word]:
                basic = self._heads[word], universal(self._deprels[word])
                edges += [
                    Edge(int(head), id, label, 1.0, kept=True)
                    for head, label in arcs_of(self.deps[word])
                    if _is_word(head, size)
                    and id != int(head)
                    and (int(head), universal(label)) != basic
                ]
            elif word in self._added:
                edges += [
                    Edge(head, id, label, self._model.confidence(probability))
                    for (head, label), probability in sorted(self._added[word].items())
                ]
        return edges


@lru_cache(maxsize=1 << 14)
def _arc(head: int, label: str | None) -> str:
    return f"{head}:{label}" if label else BLANK


def _is_word(head: str, size: int) -> bool:
    return head.isdecimal() and len(head) < 10 and int(head) <= size
