from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import ilps
from ilps.features import Words
from ilps.features.arcs import ARC_TEMPLATES, LABEL_TEMPLATES, FirstParse
from ilps.parsers.correction import Correction
from ilps.pipeline.samples import sample
from ilps.profiles.adaptation import learn_profile
from ilps.profiles.estimate import parse
from ilps.profiles.loading import LoadedProfile
from ilps.reading import read
from tests.profiles.test_adapt import GOLD, agreement, own_style
from tests.support.toy import blanked, is_tree, toy_treebank

TREES = own_style(toy_treebank(30))
WORDS = blanked(GOLD, 3, 6, 7)


@pytest.fixture(scope="module")
def quick(pipeline):
    profile = learn_profile(pipeline, "quick", list(read(TREES)), list(read(WORDS)))
    pipeline.profiles.save(profile)
    return profile


@pytest.mark.parametrize("method", ["auto", "fast", "msp", "kl", "ens-kl", "ilps"])
def test_every_method_learns_heads_and_subtypes(pipeline, quick, method):
    before, after = (pipeline.parse(GOLD, method=method, profile=p) for p in (None, "quick"))
    for column in ("heads", "deprels"):
        assert agreement(after, GOLD, column) > agreement(before, GOLD, column) + 0.02
    assert "nmod:poss" in after.to_conllu()


def test_what_was_learnt_holds_where_tags_are_guessed(pipeline, quick):
    assert agreement(pipeline.parse(WORDS, profile="quick"), GOLD, "heads") > 0.95


def test_sentences_of_any_length_get_trees(pipeline, quick):
    lines = [" ".join(["kalo/NOUN lomis/VERB"] * count) for count in (1, 4, 5, 60)]
    for rules in (True, False):
        result = pipeline.parse(["./PUNCT", *lines], profile="quick", rules=rules)
        assert all(is_tree(tree.heads) for tree in result)


def test_the_rest_of_the_text_gives_statistics_and_teaches_nothing(pipeline, quick):
    assert len(quick.tagged_words()) == sum(map(len, read(TREES + WORDS)))
    alone = learn_profile(pipeline, "none", [], list(read(WORDS)))
    assert (alone.tagger, alone.correction, alone.report["sentences"]) == (b"", b"", 0)


@pytest.mark.parametrize(
    "text",
    [blanked(TREES, 7), blanked(TREES, 3), blanked(TREES, 1), "1\ta\t_\tX\t_\t_\t_\troot\t_\t_"],
)
def test_trees_with_a_blank_column_teach_the_others(pipeline, text):
    summary = ilps.adapt(
        text, name="gaps", pipeline=pipeline, tune=False, estimate=False, force=True
    )
    found = agreement(pipeline.parse(GOLD, profile="gaps"), GOLD, "heads")
    assert found > (0.9 if summary["trees"] > 1 else 0.7)


def test_another_bundle_fits_everything_again(pipeline, quick):
    stale = replace(quick, bundle="other", tagger=b"", correction=b"", measured=[1.0])
    assert LoadedProfile(stale, pipeline).stored == quick


def test_a_tuned_parser_may_have_other_labels(pipeline, quick):
    correction = Correction.unpack(quick.correction)
    stand_in = pipeline.bundle.read("msp.onnx")
    older = replace(quick, parser=stand_in, labels=list(correction.labels.names[:-1]))
    other = replace(quick, labels=[*older.labels, "obl:gone"])
    trees = [
        parse(pipeline, list(read(GOLD)), LoadedProfile(p, pipeline)) for p in (quick, other, older)
    ]
    assert [tree.deprels for tree in trees[0]] == [tree.deprels for tree in trees[1]]
    assert agreement(trees[2], GOLD, "deprels") > 0.8


def test_pairs_against_their_definitions():
    random = np.random.default_rng(0)
    tags = random.choice(["NOUN", "VERB", "PUNCT"], 9).tolist()
    (batch,) = Words.encode(read(" ".join(f"w/{tag}" for tag in tags))).batches()
    first = random.integers(0, 10, (1, 9))
    pairs = FirstParse(batch, first, first).pairs(np.tile(np.arange(10), (1, 9, 1)))[0]
    for word, head in product(range(1, 10), repeat=2):
        between = tags[min(word, head) : max(word, head) - 1]
        wanted = [between.count(tag) for tag in (tags[head - 1], tags[word - 1], "PUNCT", "VERB")]
        if word != head:
            assert pairs[word - 1, head, 3:7].tolist() == [min(count, 2) for count in wanted]
            assert (pairs[word - 1, head, 2] == 1) == (first[0, word - 1] == head)


def test_the_features_are_those_that_stored_profiles_learnt():
    (batch,) = Words.encode(read("Le/DET kålo/NOUN lomis/VERB ki/ADP ./PUNCT")).batches()
    first = FirstParse(batch, np.array([[2, 3, 0, 2, 3]]), np.array([[16, 27, 0, 7, 33]]))
    heads = np.tile(np.arange(6), (1, 5, 1))
    sums = [int(templates(first, heads).sum()) for templates in (ARC_TEMPLATES, LABEL_TEMPLATES)]
    assert sums == [911139713, 333335880]


def test_a_sample_is_bounded_and_spans_the_text():
    sentences = [range(n % 7 + 1) for n in range(100_000)]
    assert 900 < sum(map(len, sample(sentences, 1000))) < 1100
    assert sample(sentences[:50], 1000) == sentences[:50]
    numbered = [[n] * 5 for n in range(1000)]
    assert [s[0] for s in sample(numbered, 20)] == [0, 250, 500, 750]
