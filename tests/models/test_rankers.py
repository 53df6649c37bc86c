import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ilps import OptionError
from ilps.corpus import Warnings
from ilps.features import Words
from ilps.models.kl import TrigramDivergence, trigram_counts
from ilps.models.l2v import syntax_similarity
from ilps.models.languages import language_code
from ilps.models.selection import Selection
from ilps.reading import read

TEXTS = st.lists(st.lists(st.sampled_from(["NOUN", "VERB", "ADJ"]), min_size=1), min_size=1)


def encode(text):
    return Words.encode(list(read([" ".join(f"a/{tag}" for tag in tags) for tags in text])))


def trigrams(text):
    padded = [["#", *tags, "#"] for tags in text]
    return Counter(tuple(tags[at : at + 3]) for tags in padded for at in range(len(tags) - 2))


@given(TEXTS, TEXTS)
def test_kl_matches_its_definition(target, source):
    ours, theirs = trigrams(target), trigrams(source)
    theirs.update(trigram for trigram in ours if trigram not in theirs)
    shares = [(count / ours.total(), theirs[key] / theirs.total()) for key, count in ours.items()]
    (found,) = TrigramDivergence(trigram_counts(encode(source))[None])(encode(target))
    assert found == pytest.approx(sum(p * math.log(p / q) for p, q in shares), abs=1e-5)


@pytest.mark.parametrize(
    "names, code",
    [
        (["fo", "FAO", "faroese", " Faroese ", "fo-FO", "fo_fo"], "fao"),
        (["sr-Latn-RS", "Serbian"], "srp"),
        (["zh-yue", "Cantonese", "yue-Hant"], "yue"),
        (["ger", "de", "DE-ch"], "deu"),
        (["North Sami", "northern sami", "se"], "sme"),
        (["Greek", "Modern Greek", "el"], "ell"),
        (["Swahili", "sw"], "swa"),
    ],
)
def test_language_names(names, code):
    assert {language_code(name) for name in names} == {code}


def test_an_unknown_language_lists_the_nearest():
    with pytest.raises(OptionError, match="Nearest: Faroese"):
        language_code("Faroesse")


def test_l2v_finds_relatives_and_reads_macrolanguages():
    sources = ["ja", "is", "ar", "qaf"]
    assert syntax_similarity("fo", sources, Warnings()).argmax() == 1
    scores = syntax_similarity("arb", sources, Warnings())
    assert scores[2] == pytest.approx(1)
    assert scores[3] == 0


def test_l2v_warns_of_a_guessed_vector_and_refuses_a_missing_one():
    for lang, count in [("en", 0), ("olo", 1)]:
        syntax_similarity(lang, ["fi"], warnings := Warnings())
        assert len(warnings.messages()) == count
    with pytest.raises(OptionError, match="no syntax vector"):
        syntax_similarity("qaf", ["fi"], Warnings())


@pytest.mark.parametrize(
    "selection, power, wanted",
    [
        (Selection(top_k=1), 1, [0, 1, 0, 0]),
        (Selection(top_k=3), 1, [0, 0.4, 0.4, 0.2]),
        (Selection(threshold=0.5), 2, [0, 4 / 9, 4 / 9, 1 / 9]),
        (Selection(top_k=3, threshold=0.9), 1, [0, 0.5, 0.5, 0]),
        (Selection(top_k=10**30), 0, [0.25] * 4),
    ],
)
def test_selection(selection, power, wanted):
    scores = np.array([[0.1, 0.8, 0.8, 0.4]], np.float32)
    assert selection.weights(scores, power)[0] == pytest.approx(wanted)


def test_every_pool_language_is_known_by_its_name(pipeline):
    for parser in pipeline.parsers:
        assert language_code(parser.language_name) == language_code(parser.language)
