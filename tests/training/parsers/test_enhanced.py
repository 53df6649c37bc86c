"""Reading derivations off gold graphs, and learning to choose them."""

import json
from dataclasses import replace

import numpy as np
import torch

from ilps.corpus import Warnings
from ilps.decoding.enhanced.grammar import RULES_SHAPE, derive
from ilps.decoding.enhanced.model import GraphModel
from ilps.decoding.trees import UD_LABELS, Annotation
from ilps.features import Words
from ilps.pipeline.graphs import WindowGraphs
from ilps.reading import read
from ilps.training.data.gold_graphs import GoldGraphs, Oracle
from ilps.training.data.treebank import Treebank
from ilps.training.loop import Run
from ilps.training.parsers.enhanced import basic_trees, train_enhanced
from ilps.training.parsers.enhanced_calibration import calibrate_edges
from ilps.training.recipe import EnhancedSettings
from tests.support.graphs import CONTROL, EXAMPLES, deps_of, toy_graphs, typed
from tests.support.projects import RICH

NO_PRONOUN = (
    "books/NOUN/0/root/0:root|5:obj we/PRON/3/nsubj/3:nsubj|5:nsubj want/VERB/1/acl/1:acl "
    "to/PART/5/mark/5:mark read/VERB/3/xcomp/3:xcomp"
)
DEEP_PRONOUN = (
    "men/NOUN/0/root/0:root|3:nmod whose/PRON/3/nmod/1:ref dogs/NOUN/4/nsubj/4:nsubj "
    "bark/VERB/1/acl/1:acl"
)
BOTH_COORDINATED = (
    "Ana/PROPN/3/nsubj/3:nsubj|4:nsubj Rui/PROPN/1/conj/1:conj|3:nsubj|4:nsubj "
    "sing/VERB/0/root/0:root dance/VERB/3/conj/3:conj"
)


def graphs(model, text):
    sentences = list(read(text))
    arcs = Annotation.read(sentences, UD_LABELS)
    words = Words.encode(sentences)
    return WindowGraphs(model, words, arcs.heads, arcs.labels, arcs.names, Warnings()).deps


def trained(*texts):
    torch.manual_seed(0)
    sources = [list(read(text)) for text in texts]
    settings = EnhancedSettings(words=6000, batch_words=60, width=16, learning_rate=0.02)
    data = list(map(Treebank.encode, sources)), list(map(GoldGraphs.read, sources))
    return GraphModel.load(*train_enhanced(Run("enhanced", 0), *data, settings).values())


def test_edges_are_calibrated_to_how_often_they_are_right(pipeline):
    sentences = list(read(toy_graphs(60)))
    treebank, gold = Treebank.encode(sentences), GoldGraphs.read(sentences)
    model, found = pipeline.bundle.read("enhanced.safetensors"), []
    for each in (gold, replace(gold, edges=gold.edges[::4])):
        (weights,) = calibrate_edges(Run("edges", 0), [treebank], [each], [model]).values()
        calibrated = replace(GraphModel.load(model), calibration=json.loads(weights))
        found.append(calibrated.confidence(0.9))
    assert found[0] > 0.75 and found[1] < 0.4


def test_the_oracle_derives_the_gold_graphs():
    text = typed(*EXAMPLES, NO_PRONOUN, DEEP_PRONOUN, BOTH_COORDINATED)
    sentences = list(read(text))
    oracle = Oracle(basic_trees(Treebank.encode(sentences)), GoldGraphs.read(sentences).edges)

    def model(trees, check):
        return derive(trees, np.ones(RULES_SHAPE, bool), lambda own: (oracle.actions(own), 1))

    assert graphs(model, text) == deps_of(text)


def test_only_whole_graphs_that_go_beyond_their_trees_teach():
    copy = typed("Dogs/NOUN/2/nsubj/2:nsubj bark/VERB/0/root/0:root")
    blank = typed("Dogs/NOUN/2/nsubj bark/VERB/0/root")
    assert GoldGraphs.read(list(read(copy * 500 + typed(CONTROL)))) is None
    assert GoldGraphs.read(list(read(blank))) is None
    gold = GoldGraphs.read(list(read(RICH + blank + copy + typed(CONTROL))))
    assert gold.sentences.tolist() == [2, 3]
    assert gold.edges[:, :2].tolist() == [[5, 2]]


def test_a_treebank_that_lacks_an_enhancement_does_not_teach_to_leave_it_out():
    marked = toy_graphs(60) + typed(CONTROL) * 20
    unmarked = toy_graphs(60, seed=1) + typed(CONTROL.replace("|4:nsubj", "")) * 60
    gold = toy_graphs(20, seed=2) + typed(CONTROL)
    assert graphs(trained(marked, unmarked, unmarked), gold) == deps_of(gold)
