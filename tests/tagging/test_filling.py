import re
from itertools import product

import numpy as np
import pytest

import ilps
from ilps.tagging import distribution
from tests.support.toy import blanked, is_tree, toy_treebank


def warns(result, text):
    return any(text in warning for warning in result.warnings)


def test_plain_text_in_a_source_language(pipeline):
    result = pipeline.parse("She wrote a long letter. El perro vive en la casa.")
    assert [" ".join(tree.tags) for tree in result] == [
        "PRON VERB DET ADJ NOUN PUNCT",
        "DET NOUN VERB ADP DET NOUN PUNCT",
    ]
    assert result[0].heads == [2, 0, 5, 5, 2, 2]
    assert warns(result, "13 words")
    assert not warns(result, "to be wrong")


def test_an_unknown_language_gets_a_warning_and_low_confidence(pipeline):
    gold = toy_treebank(30)
    guessed = pipeline.parse(blanked(gold, 3))
    assert warns(guessed, "to be wrong") and warns(guessed, "word list")
    assert guessed.predicted_uas < 0.7 < pipeline.parse(gold).predicted_uas
    assert blanked(guessed.to_conllu(), 3, 6, 7) == blanked(gold, 3, 6, 7)


def test_given_tags_are_kept_and_teach_the_missing_ones(pipeline):
    assert pipeline.parse("The/_ dog/X sleeps/_")[0].tags[1] == "X"
    gold = toy_treebank(40)
    result = pipeline.parse(gold.replace("miro\t_\tNOUN", "miro\t_\t_"))
    assert result.to_conllu().count("miro\t_\tNOUN") == gold.count("miro\t_\tNOUN") > 0


def test_a_word_with_neither_form_nor_tag_is_parsed_untagged(pipeline):
    result = pipeline.parse([{"words": [{"upos": "DET"}, {"form": "_"}, {"upos": "VERB"}]}])
    assert list(result[0].tags) == ["DET", "_", "VERB"]
    assert is_tree(result[0].heads)
    assert warns(result, "1 word")


def test_a_long_input_is_tagged_as_well_with_less_work(pipeline, monkeypatch):
    text, seen, tag = blanked(toy_treebank(400), 3), [], distribution.in_batches
    monkeypatch.setattr(
        distribution,
        "in_batches",
        lambda words, *rest: seen.append(len(words)) or tag(words, *rest),
    )
    whole = pipeline.parse(text)
    monkeypatch.setattr(distribution, "_LONG_INPUT", 1_500)
    sampled = pipeline.parse(text)
    size = sum(len(tree.tags) for tree in whole)
    assert seen == [size, size, pytest.approx(1_000, rel=0.1), size]
    before, after = (np.concatenate([tree.tags for tree in each]) for each in (whole, sampled))
    assert (before == after).mean() > 0.9


ENGLISH = "She/PRON wrote/VERB a/DET long/ADJ letter/NOUN to/ADP the/DET king/NOUN ./PUNCT"


def test_tags_on_one_kind_of_word_do_not_spread_to_the_others(pipeline):
    only_verbs = re.sub("/(?!VERB)[A-Z]+", "/_", ENGLISH)
    assert pipeline.parse([only_verbs] * 150)[0].tags == list(pipeline.parse([ENGLISH])[0].tags)


def test_a_dictionary_of_nouns_does_not_make_every_word_a_noun(pipeline):
    nouns = {"".join(letters): ["NOUN"] for letters in product("bdkmt", "aeiou", "lnrs", "ao")}
    ilps.adapt(name="nouns", pipeline=pipeline, word_list=nouns)
    result = pipeline.parse(re.sub("/[A-Z]+", "", ENGLISH), profile="nouns")
    assert result[0].tags == list(pipeline.parse([ENGLISH])[0].tags)


def test_a_tiny_profile_does_not_silence_the_warning(pipeline):
    ilps.adapt(name="tiny", pipeline=pipeline, word_list={"kalo": ["NOUN"]})
    assert warns(pipeline.parse(blanked(toy_treebank(9), 3), profile="tiny"), "to be wrong")
