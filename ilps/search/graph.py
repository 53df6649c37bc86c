"""A sentence as Grew sees it: nodes with features, and the edges of the basic tree."""

from collections.abc import Sequence
from functools import cached_property

from ilps.corpus import Sentence
from ilps.corpus.cells import Cells, gloss_of, misc_value
from ilps.corpus.characters import nfc
from ilps.corpus.inventory import BLANK
from ilps.corpus.trees import head_numbers

# Node 0 is Grew's anchor, from which the root's edge comes. It has a form and no other feature.
ANCHOR = "__0__"
COLUMN_FEATURES = {"form": "FORM", "lemma": "LEMMA", "upos": "UPOS", "xpos": "XPOS"}
IN_MISC = "__MISC__"
# A word's incoming edge has a label, such as obl:agent, with the parts 1 and 2. These are kept as
# features of the word, and a sentence's comments as features of the anchor.
LABEL, RELATION, SUBTYPE = "edge label", "edge 1", "edge 2"
META = "meta "

Values = Sequence[str | None]


class Graph:
    """A sentence's graph, in which node `n` is word `n`. Features are read when first asked for."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence, self.nodes = sentence, range(len(sentence) + 1)
        self._values: dict[str, Values] = {}

    @cached_property
    def heads(self) -> list[int]:
        """Each node's head, or -1 if it has none."""
        return [-1, *head_numbers(self.sentence)]

    @cached_property
    def dependents(self) -> list[list[int]]:
        dependents: list[list[int]] = [[] for _ in self.nodes]
        for node, head in enumerate(self.heads):
            if head >= 0:
                dependents[head].append(node)
        return dependents

    def ancestors(self, node: int) -> list[int]:
        """A node's ancestors, nearest first. A draft may have a cycle."""
        found: dict[int, None] = {}
        while (node := self.heads[node]) >= 0 and node not in found:
            found[node] = None
        return list(found)

    def descendants(self, node: int) -> list[int]:
        found = list(self.dependents[node])
        for below in found:
            found += self.dependents[below] if below != node else ()
        return found

    def values(self, feature: str) -> Values:
        """A feature's value for each node, or None where it lacks the feature."""
        if (values := self._values.get(feature)) is None:
            values = self._values[feature] = self._read(feature)
        return values

    def _read(self, feature: str) -> Values:
        sentence = self.sentence
        if feature == "form":
            return [ANCHOR, *_composed(sentence.forms)]
        if name := "DEPREL" if feature == LABEL else COLUMN_FEATURES.get(feature):
            cells = _composed(sentence.column(name))
            values: Values = [None if c == BLANK else c for c in cells] if BLANK in cells else cells
            return [None, *values]
        if feature in (RELATION, SUBTYPE):
            return [label and label_parts(label)[feature] for label in self.values(LABEL)]
        if feature.startswith(META):
            key = feature.removeprefix(META)
            value = sentence.text if key == "text" else sentence.comment(key)
            return [value and nfc(value)]
        misc = _composed(sentence.column("MISC"))
        key = "Gloss=" if feature == "gloss" else conllu_key(feature)
        if key not in "".join(misc) and key not in "".join(sentence.feats):
            return [None] * len(self.nodes)
        if feature == "gloss":
            return [None, *[gloss_of(cell) or None for cell in misc]]
        feats = [BLANK] * len(misc) if feature.startswith(IN_MISC) else sentence.feats
        values = [
            misc_value(first, key) or misc_value(second, key) or None
            if key in first or key in second
            else None
            for first, second in zip(feats, misc, strict=True)
        ]
        return [None, *values]


def label_parts(label: str) -> dict[str, str | None]:
    relation, _, subtype = label.partition(":")
    return {RELATION: relation, SUBTYPE: subtype or None}


def conllu_key(feature: str) -> str:
    """A feature's name in FEATS or MISC: `Number[psor]` for `Number__psor`."""
    name, _, layer = (key := feature.removeprefix(IN_MISC)).partition("__")
    return f"{name}[{layer}]" if name and layer else key


def _composed(cells: Cells) -> Cells:
    """The cells in NFC, so that an accented letter is found however its file spells it."""
    text = "\t".join(cells)
    return cells if text.isascii() or (composed := nfc(text)) == text else composed.split("\t")
