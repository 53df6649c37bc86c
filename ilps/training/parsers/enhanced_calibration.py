"""The step that finds how often an enhanced edge is right, in languages that its model lacks."""

import json
from collections.abc import Iterator, Sequence

import numpy as np

from ilps.corpus.inventory import RELATION_INDEX, RELATIONS, universal
from ilps.decoding.enhanced.edges import Graphs
from ilps.decoding.enhanced.grammar import REF
from ilps.decoding.enhanced.model import CALIBRATION_FILE, GraphModel, edge_features
from ilps.training.data.gold_graphs import GoldGraphs
from ilps.training.data.treebank import Treebank
from ilps.training.export import Files
from ilps.training.loop import Run
from ilps.training.parsers.enhanced import basic_trees
from ilps.training.regression import calibration_weights


def calibrate_edges(
    run: Run, treebanks: Sequence[Treebank], graphs: Sequence[GoldGraphs], models: Sequence[bytes]
) -> Files:
    """Each treebank comes with a model that was trained without its language."""
    outcomes = [
        outcome
        for treebank, gold, model in zip(treebanks, graphs, models, strict=True)
        for outcome in _outcomes(GraphModel.load(model), treebank.take(gold.sentences), gold)
    ]
    weights = []
    if outcomes:
        probabilities, right = np.transpose(outcomes)
        weights = calibration_weights([(edge_features(probabilities), right)])
    return {CALIBRATION_FILE: json.dumps(weights).encode()}


def _outcomes(
    model: GraphModel, treebank: Treebank, gold: GoldGraphs
) -> Iterator[tuple[float, bool]]:
    """The probability of each edge that the model adds to the gold trees, and if it is right."""
    trees, wanted = basic_trees(treebank), set(map(tuple, gold.edges.tolist()))
    deprels = [RELATIONS[relation] for relation in trees.relations]
    for word, edges in Graphs.of(trees, deprels, model(trees), {}).added.items():
        for (head, label), probability in edges.items():
            relation = REF if label == "ref" else RELATION_INDEX[universal(label)]
            yield probability, (trees.firsts[word] + head - 1, word, relation) in wanted
