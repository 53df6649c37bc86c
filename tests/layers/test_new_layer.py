"""A layer that ilps does not know takes part with no change but its place in the list."""

import re
from dataclasses import dataclass

import numpy as np
import pytest

import ilps
from ilps.corpus.inventory import RELATIONS, TAG_INDEX, UPOS
from ilps.features.layer import Layer
from ilps.layers import LAYERS
from ilps.pipeline.run import LayerReader, WeightedParser
from ilps.tagging.guess import Tagger
from tests.support.toy import blanked, toy_treebank


@dataclass(frozen=True)
class Hints(Layer):
    """From forms such as `SYM:-1`: each word's tag, and how far away its head is, or 0 for none."""

    tags: np.ndarray
    offsets: np.ndarray


def hinted_tags(guess):
    return 0.01 * guess.probabilities + 0.99 * np.eye(len(UPOS))[guess.words.layer(Hints).tags]


@dataclass
class HintedScores:
    arcs: np.ndarray

    def labels(self, heads):
        return np.full((*heads.shape, len(RELATIONS)), 1 / len(RELATIONS))


class HintParser:
    def score(self, batch, statistics=None):
        offsets = batch.words.layer(Hints).offsets[batch.positions]
        heads = np.where(offsets == 0, 0, np.arange(1, batch.length + 1) + offsets)
        return HintedScores(np.eye(batch.length + 1, dtype=np.float32)[heads])


class HintReader(LayerReader):
    methods = ("auto",)
    taggers = (Tagger(hinted_tags, reads=(Hints,)),)

    def read(self, run, window, words):
        if not (found := re.findall(r"(\w+):(-?\d+)", " ".join(window.column("FORM")))):
            return words
        hints = np.array([(TAG_INDEX[tag], int(offset)) for tag, offset in found])
        return words.with_layer(Hints(*hints.T))

    def parsers(self, run):
        def weight(words):
            return np.where(words.lengths > 3, 0.9, 0.8)

        return [WeightedParser("hints", HintParser(), weight, reads=(Hints,))]


def chain(length):
    """Gold that no model would guess: each word is a symbol, and depends on the one before."""
    rows = (
        f"{at + 1}\tSYM:{-bool(at)}\t_\tSYM\t_\t_\t{at}\t{'dep' if at else 'root'}\t_\t_\n"
        for at in range(length)
    )
    return "".join(rows) + "\n"


GOLD = "".join(map(chain, [3, 7, 5, 7, 450]))  # the last is parsed in pieces
BARE = blanked(GOLD, 3, 6, 7)


@pytest.fixture(scope="module")
def extended():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ilps.library.pipeline.LAYERS", [*LAYERS, HintReader])
        return ilps.load(threads=1)


def test_its_tagger_and_its_parser_take_part(extended, pipeline):
    trees = extended.parse(BARE, votes=True)
    assert all(set(tree.tags) == {"SYM"} for tree in trees)
    for tree, weight in zip(trees, [0.8, 0.9, 0.9, 0.9], strict=False):
        assert tree.heads == tree.votes["hints"] == list(range(len(tree.heads)))
        assert tree.parsers[0] == ("hints", pytest.approx(weight))
        assert sum(vote.weight for vote in tree.parsers) == pytest.approx(1)
    assert np.mean(np.array(trees[-1].heads) == np.arange(450)) > 0.95
    plain = pipeline.parse(BARE)[1]
    assert set(plain.tags) != {"SYM"} and plain.heads != list(range(7))


@pytest.mark.parametrize(
    "text, method",
    [(BARE, "fast"), (blanked(toy_treebank(5), 3, 6, 7), "auto")],
    ids=["method", "input"],
)
def test_other_methods_and_inputs_without_it_are_unchanged(extended, pipeline, text, method):
    ours, plain = (
        [(t.tags, t.heads, t.confidences, t.parsers) for t in each.parse(text, method=method)]
        for each in (extended, pipeline)
    )
    assert ours == plain


def test_it_works_beside_a_profile(extended):
    ilps.adapt(toy_treebank(8), name="hinted", pipeline=extended, tune=False, estimate=False)
    tree = extended.parse(BARE, profile="hinted")[1]
    extended.profiles.delete("hinted")
    assert (set(tree.tags), tree.heads) == ({"SYM"}, list(range(7)))


def test_evaluation_scores_the_tags_of_its_methods_apart(extended):
    result = ilps.evaluate(chain(7) * 3, pipeline=extended, methods="auto,fast", tags=False)
    auto, fast = result["results"]
    assert auto["upos"]["macro"] == 100 > result["upos"]["macro"] and "upos" not in fast
    assert auto["macro"]["uas"] == 100 > fast["macro"]["uas"]
