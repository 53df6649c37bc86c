import numpy as np
import pytest

from ilps.corpus.inventory import RELATION_INDEX, RELATIONS
from ilps.decoding.merging import Votes
from ilps.decoding.spanning_tree import best_trees


def reparse(trees, labels, weights):
    numbers = [[[RELATION_INDEX[label] for label in row.split()]] for row in labels]
    votes = Votes(np.array(trees)[:, None], np.array(numbers), np.array([weights], np.float32))
    heads = best_trees(votes.arcs)
    return heads[0].tolist(), [RELATIONS[label] for label in votes.labels(heads)[0].argmax(1)]


def test_weight_beats_numbers():
    trees, labels = [[2, 0], [2, 0], [0, 1]], ["nsubj root", "nsubj root", "root obj"]
    assert reparse(trees, labels, [0.3, 0.3, 0.4]) == ([2, 0], ["nsubj", "root"])
    assert reparse(trees, labels, [0.2, 0.2, 0.6]) == ([0, 1], ["root", "obj"])


def test_only_the_parsers_of_the_winning_arc_choose_its_label():
    trees = [[2, 0, 2], [2, 0, 2], [3, 0, 2]]
    labels = ["nsubj root obj", "obl root obj", "nmod root obj"]
    assert reparse(trees, labels, [0.35, 0.25, 0.4]) == ([2, 0, 2], ["nsubj", "root", "obj"])


def test_arcs_are_summed_weights():
    random = np.random.default_rng(0)
    heads = random.integers(0, 6, (4, 3, 5))
    weights = random.random((3, 4)).astype(np.float32)
    arcs = Votes(heads, np.ones_like(heads), weights).arcs
    for sentence, word, head in np.ndindex(arcs.shape):
        wanted = weights[sentence] @ (heads[:, sentence, word] == head)
        assert arcs[sentence, word, head] == pytest.approx(wanted)
