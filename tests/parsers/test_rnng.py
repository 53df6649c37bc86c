"""The grammar's strategies and search, against enumeration and against its training loss."""

import numpy as np
import pytest
import torch

from ilps.features.network import Network
from ilps.parsers.rnng import strategies
from ilps.parsers.rnng.search import Grammar, search
from ilps.parsers.rnng.strategies import END, EXTEND, HEAD, LEAF, OPEN, REDUCE, START, STRATEGIES
from ilps.training.parsers.rnng import GrammarNetwork, derivations, export_grammar
from ilps.training.recipe import GrammarSettings
from tests.support.trees import projective_trees, source_trees

each_strategy = pytest.mark.parametrize("strategy", range(3), ids=STRATEGIES)


def round_trip(heads, strategy):
    items = strategies.replay([strategies.oracle(own, strategy) for own in heads], strategy)
    ends = np.flatnonzero(items[:, strategies.ACTION] == END)
    return strategies.trees(items, ends - 1, len(heads[0])).tolist()


def test_the_strategies_differ_in_when_a_bracket_opens():
    heads = [3, 3, 4, 0, 4]  # ((the old dog) sleeps here)
    assert [strategies.oracle(heads, strategy)[1:-1] for strategy in range(3)] == [
        [OPEN, OPEN, LEAF, LEAF, HEAD, REDUCE, HEAD, LEAF, REDUCE],
        [LEAF, OPEN, LEAF, HEAD, REDUCE, OPEN, HEAD, LEAF, REDUCE],
        [LEAF, LEAF, HEAD, REDUCE, EXTEND, HEAD, LEAF, REDUCE, EXTEND],
    ]


@each_strategy
def test_every_short_tree_survives_the_round_trip(strategy):
    for length in range(1, 6):
        heads = list(map(list, projective_trees(length)))
        assert round_trip(heads, strategy) == heads


@each_strategy
def test_source_trees_survive_the_round_trip(shared, strategy):
    for heads in source_trees(shared):
        some = heads[:: 1 + len(heads) // 200].tolist()
        assert round_trip(some, strategy) == some


@each_strategy
@pytest.mark.parametrize("length", range(1, 6))
def test_allowed_actions_never_get_stuck_and_give_each_tree_once(strategy, length):
    waiting, finished = [[START]], []
    while waiting:
        actions = waiting.pop()
        items = np.pad(strategies.replay([actions], strategy), ((0, 2), (0, 0)))
        (mask,) = strategies.allowed(items, np.array([len(actions) - 1]), length, strategy)
        assert mask.any()
        for action in np.flatnonzero(mask).tolist():
            (finished if action == END else waiting).append([*actions, action])
    wanted = [strategies.oracle(heads, strategy) for heads in projective_trees(length)]
    assert sorted(finished) == sorted(wanted)


@pytest.fixture(scope="module")
def untrained():
    torch.manual_seed(0)
    network = GrammarNetwork(GrammarSettings(width=6, hidden_width=8)).eval()
    for weights in network.parameters():  # large enough to matter, and exact in float16
        weights.data = (3 * weights.data).half().float()
    return network, [Network(graph) for graph in export_grammar(network, "").values()]


def test_a_batch_of_single_words_gives_every_weight_a_gradient(untrained):
    example = derivations(np.array([[3], [7]]), np.array([[0], [0]]), 0)
    untrained[0].loss(*map(torch.from_numpy, example)).backward()
    assert all(weights.grad is not None for weights in untrained[0].parameters())


@each_strategy
def test_a_wide_beam_gives_each_tree_the_probability_of_training(untrained, strategy):
    (network, graphs), tags = untrained, np.array([[3, 7, 0, 15]])
    joint = {}
    for heads in projective_trees(4):
        example = derivations(tags, np.array([heads]), strategy)
        joint[heads] = -network.loss(*map(torch.from_numpy, example)).item()
    beams = search(Grammar(strategy, *graphs), tags, 100)
    filled = beams.scores[0] > -np.inf
    found = dict(zip(map(tuple, beams.heads[0, filled]), beams.scores[0, filled], strict=True))
    assert found == pytest.approx(joint, abs=1e-3)
    assert next(iter(found)) == max(joint, key=joint.get)
    assert beams.prefixes[0, -1] == pytest.approx(np.logaddexp.reduce([*joint.values()]), abs=1e-3)


@each_strategy
@pytest.mark.parametrize("width", [1, 4])
def test_a_narrow_beam_finishes_whatever_else_is_in_the_batch(untrained, strategy, width):
    grammar = Grammar(strategy, *untrained[1])
    tags = np.random.default_rng(0).integers(17, size=(4, 12))
    together = search(grammar, tags, width)
    assert (together.scores[:, 0] > -np.inf).all()
    assert ((together.heads[:, 0] == 0).sum(1) == 1).all()
    for row in range(len(tags)):
        alone = search(grammar, tags[row : row + 1], width)
        assert [array[0].tolist() for array in alone] == [array[row].tolist() for array in together]
