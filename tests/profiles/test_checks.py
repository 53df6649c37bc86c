"""Over the first checks of a text, a correction takes and does no harm."""

import sys

import pytest

from benchmarks.accuracy.columns import text_of
from benchmarks.accuracy.corrections import check_in_turn
from ilps.corpus.build import build
from ilps.profiles.adaptation import learn_profile
from ilps.profiles.estimate import parse
from ilps.profiles.fitting import Budget
from ilps.profiles.loading import LoadedProfile
from ilps.reading import read
from tests.support.toy import toy_treebank


def assert_takes_without_harm(gold, checks):
    changes, uses, taken = check_in_turn(gold, checks)
    assert min(changes) >= -2
    assert taken["UPOS", 1] >= 0.9 * uses["UPOS", 1] > 0
    assert taken["UPOS", 2] >= 0.97 * uses["UPOS", 2] > 0


def test_an_invented_language():
    assert_takes_without_harm(list(read(toy_treebank(100, head_final=True))), 6)


@pytest.mark.parametrize("name", ["wo_wtb", "pcm_nsc"])
def test_a_real_language(shared, name):
    assert_takes_without_harm(text_of(shared / "treebanks", name, 2_500), 5)


def test_one_odd_sentence_does_no_harm(shared):
    gold = text_of(shared / "treebanks", "bho_bhtb", sys.maxsize)[:300]
    assert check_in_turn(gold, 1).changes[0] >= -2


def test_a_word_that_was_checked_once_takes_though_it_is_not_sampled(pipeline):
    checked = list(read(toy_treebank(300)))
    checked[101:101] = read("le/DET kalo/NOUN zumis/SYM")
    budget = Budget(tagger=100, specialists=50, correction=50)
    profile = LoadedProfile(learn_profile(pipeline, "once", checked, [], budget=budget), pipeline)
    trees = parse(
        pipeline, [build({"FORM": ["un", "miro", verb]}) for verb in ("zumis", "lomis")], profile
    )
    assert [tree.tags[2] for tree in trees] == ["SYM", "VERB"]
