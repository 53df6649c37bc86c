from dataclasses import replace

import numpy as np

from ilps.corpus.inventory import UPOS
from ilps.features import Words
from ilps.features.distribution import Distribution
from ilps.reading import read
from ilps.training.data.disguise import with_letters_swapped
from tests.support.toy import toy_treebank


def features(words):
    guesses = np.full((len(words), len(UPOS)), 1 / len(UPOS))
    return Distribution(words).features(guesses, np.zeros((len(words), 2)), [0, 0])


def test_the_features_hold_no_spelling():
    words = Words.encode(list(read(toy_treebank(30))))
    table = str.maketrans("aeiouklmnrst", "αεηιουκλμνρσ")
    respelt = replace(words, forms=[form.translate(table) for form in words.forms])
    for ours, theirs in zip(features(words), features(respelt), strict=True):
        assert np.isfinite(ours).all()
        np.testing.assert_allclose(ours, theirs, atol=1e-6)


def test_a_disguise_keeps_lengths_capitals_and_vowels():
    forms = ["Kalo", "miru", "kalo", "Kalo", "."]
    disguised = with_letters_swapped(forms, 1, np.random.default_rng(1))
    assert disguised[0] == disguised[3] == disguised[2].title() != "Kalo"
    assert [letter in "aeiou" for letter in disguised[1]] == [False, True, False, True]
    assert disguised[4] == "."
