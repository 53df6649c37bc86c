"""ELAS and EULAS: F1 on the edges of enhanced graphs, as UD's scorer counts them."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import compress

import numpy as np

from ilps.corpus import Warnings
from ilps.corpus.graphs import arcs_of
from ilps.corpus.inventory import BLANK, universal
from ilps.evaluation.gold import GoldTreebank
from ilps.evaluation.result import Averaged, Scores
from ilps.evaluation.tables import GRAPH_METRICS, share
from ilps.features import Ints
from ilps.pipeline.options import EvaluationOptions

_CELL = re.compile(r"_|\d+(\.\d+)?:[^|]+(\|\d+(\.\d+)?:[^|]+)*")


def edge_counts(deps: Sequence[str], treebank: GoldTreebank) -> Ints:
    """The edges of both graphs together, and the right ones with subtypes and without."""
    pairs = compress(map(_counts, deps, treebank.deps), treebank.gold.scored.tolist())
    counts: Ints = np.array(list(pairs)).sum(0)
    return counts


@lru_cache(maxsize=1 << 14)
def _counts(ours: str, gold: str) -> tuple[int, int, int]:
    right = []
    for label in (str, _universal):
        found, wanted = _edges(ours, label), _edges(gold, label)
        right.append(sum(count * wanted[edge] for edge, count in found.items()))
    return found.total() + wanted.total(), right[0], right[1]


def _edges(cell: str, label: Callable[[str], str]) -> Counter[tuple[str, str]]:
    """UD's scorer leaves out the edges from empty nodes."""
    return Counter(
        (head.lstrip("0"), label(path)) for head, path in arcs_of(cell) if "." not in head
    )


def _universal(path: str) -> str:
    """A path such as conj:and>obj stands for the edges of an empty node that was taken out."""
    return ">".join(map(universal, path.split(">")))


def warn_of_graphs(
    treebanks: Sequence[GoldTreebank], options: EvaluationOptions, warnings: Warnings
) -> None:
    """Flawed graphs get only a warning: they can be scored, and the trees' figures still hold."""
    graphed = [treebank for treebank in treebanks if treebank.deps]
    if not graphed and (options.enhanced or options.case_markers):
        warnings.add("No gold DEPS was read, so there are no graphs to score.")
    for treebank in graphed:
        _warn_of_cells(treebank)
        if treebank.lemmas and set(treebank.lemmas) == {BLANK}:
            treebank.warnings.add("Left out case markers, since there is no LEMMA.")


def _warn_of_cells(treebank: GoldTreebank) -> None:
    for line, start, size in zip(
        treebank.lines, treebank.gold.starts, treebank.gold.lengths, strict=True
    ):
        cells = treebank.deps[start : start + size]
        if BLANK in cells:
            what = "ELAS and EULAS suffer from blank DEPS in the gold"
            treebank.warnings.count(what, "sentence", line)
        if not all(map(_CELL.fullmatch, cells)):
            what = "ELAS and EULAS suffer from gold DEPS that is not of the form 2:nsubj|4:nsubj"
            treebank.warnings.count(what, "sentence", line)


def add_graph_figures(figures: Averaged[Scores], counts: Mapping[str, Ints]) -> None:
    """Add ELAS and EULAS to a method's figures. The means are over the treebanks of `counts`."""
    for at, metric in enumerate(GRAPH_METRICS if counts else (), 1):
        for name, count in counts.items():
            figures["treebanks"][name][metric] = share(2 * int(count[at]), int(count[0]))
        table = np.array(list(counts.values()))
        macro = np.mean(200 * table[:, at] / table[:, 0].clip(1))
        figures["macro"][metric] = round(float(macro), 2)
        figures["micro"][metric] = share(2 * int(table[:, at].sum()), int(table[:, 0].sum()))
