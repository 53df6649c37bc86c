"""Options and values are checked in one place, and errors carry their parts as data."""

import inspect
import pickle
from dataclasses import replace

import conllu
import numpy as np
import pytest

import ilps
from ilps.reading import read
from tests.support.command import run
from tests.support.toy import toy_treebank

PAIRS = "Dogs/NOUN bark/VERB"
LONG = " ".join(["a/NOUN"] * 2001)
READING = "format encoding tag_map max_words lang"


@pytest.mark.parametrize(
    "function, keywords",
    [
        (ilps.Pipeline.parse, "skip_bad profile method top_k threshold parsers rules keep votes"),
        (ilps.Pipeline.rank, "skip_bad profile ranker"),
        (ilps.adapt, "name pipeline word_list tune estimate progress"),
    ],
)
def test_released_keywords_stay(function, keywords):
    assert {*keywords.split(), *READING.split()} <= set(inspect.signature(function).parameters)


@pytest.mark.parametrize(
    "options",
    [
        {"method": len}, {"method": "best"}, {"top_k": "3"}, {"top_k": 2.5}, {"threshold": 2},
        {"parsers": ""}, {"parsers": [1]}, {"parsers": ["absent"]}, {"keep": "false"},
        {"tag_map": ["n", "NOUN"]}, {"tag_map": {"n": None}}, {"tag_map": {"n": "NUON"}},
        {"lang": 7}, {"format": "conll"}, {"encoding": "zlib"},
        {"max_words": 0}, {"profile": "a/b"}, {"profile": "absent"}, {"ranker": len},
    ],
)  # fmt: skip
def test_a_bad_value_names_its_field(pipeline, options):
    with pytest.raises(ilps.OptionError) as caught:
        (pipeline.rank if "ranker" in options else pipeline.parse)([PAIRS], **options)
    error = pickle.loads(pickle.dumps(caught.value))
    assert [error.field] == list(options)
    assert error.remedy and str(error) == f"{error.cause} {error.advice()}"


def test_numpys_values_and_any_collection_will_do(pipeline):
    assert len(pipeline.parse([PAIRS], method="ens-kl", top_k=np.int64(3))[0].parsers) == 3
    assert len(pipeline.parse([PAIRS], parsers={"en_ewt", "de_gsd"}, keep=np.True_)[0].parsers) == 2
    with pytest.raises(TypeError, match="topk"):
        pipeline.parse([PAIRS], topk=3)


def test_each_front_end_names_its_own_control(pipeline):
    with pytest.raises(ilps.InputError, match="as tag_map") as caught:
        pipeline.parse("a\tn\nb\tv\n")
    assert (caught.value.field, caught.value.line) == ("tag_map", 1)
    assert "as --tag-map:" in run("parse", input="a\tn\nb\tv\n", status=1).stderr


class Frame:
    columns = ("Word", "POS")

    def __iter__(self):
        return iter(self.columns)


@pytest.mark.parametrize(
    "sentences, message",
    [
        ([{"words": [{"text": "Dogs", "upos": "NOUN"}]}], r'words\[0\]: Unknown field "text"'),
        ([{"words": [{"form": "a"}], "id": 1}], r'sentences\[0\]: Unknown field "id"'),
        (Frame(), "to_csv"),
        (7, "holds no sentences"),
    ],
)
def test_the_library_refuses_what_the_service_does(pipeline, sentences, message):
    with pytest.raises(ilps.InputError, match=message):
        pipeline.parse(sentences, skip_bad=True)


def test_token_lists_take_the_tag_map(pipeline):
    given = conllu.parse(toy_treebank(3).replace("NOUN", "n"))
    result = pipeline.parse(given, tag_map={"n": "NOUN"})
    assert "\tNOUN\tn\t" in result.to_conllu()
    assert "".join(tokens.serialize() for tokens in result.to_tokenlists()) == result.to_conllu()


@pytest.mark.parametrize("make", [str, conllu.parse])
def test_a_changed_sentence_is_written_as_it_was_parsed(pipeline, make):
    sentence = next(read(make(toy_treebank(1))))
    size = len(sentence)
    changed = replace(sentence, tags=["X"] * size, forms=["a"] * size, feats=["Foreign=Yes"] * size)
    result = pipeline.parse([changed])
    assert result.to_conllu().count("\ta\t_\tX\t_\tForeign=Yes\t") == size
    assert result.to_tokenlists() == conllu.parse(result.to_conllu())
    for columns in (
        {"tags": ["X"]},
        dict.fromkeys(["forms", "tags", "feats", "heads", "deprels"], "_"),
    ):
        with pytest.raises(ilps.InputError, match="length"):
            pipeline.parse([replace(sentence, **columns)])


def test_the_word_limit_can_be_raised(pipeline):
    for call in (
        lambda **limit: pipeline.parse([LONG], method="fast", **limit),
        lambda **limit: pipeline.rank(LONG, ranker="kl", **limit),
        lambda **limit: ilps.adapt(LONG, name="long", pipeline=pipeline, **limit),
    ):
        with pytest.raises(ilps.InputError, match="max_words"):
            call()
        assert call(max_words=2001)
    run("adapt", "-", "--name", "long", "--max-words", 2001, input=LONG)
    assert pipeline.parse([PAIRS], profile="long")[0].heads == [2, 0]
