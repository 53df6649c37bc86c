"""The shipped `transition` and `rnng`, as users call them."""

import json
import math
from itertools import count

import conllu
import pytest

import ilps
from ilps.corpus import Warnings
from ilps.parsers.rnng import LONGEST
from ilps.parsers.rnng.strategies import STRATEGIES
from ilps.pipeline.options import ParseOptions
from ilps.reading import read
from tests.support.command import run
from tests.support.toy import blanked, is_tree, toy_treebank

GOLD = toy_treebank(12)
TAGGED = blanked(GOLD, 6, 7)
each_family = pytest.mark.parametrize("method", ["transition", "rnng"])


def parsed(pipeline, text, **options):
    """By the path of the command and the service."""
    options, warnings = ParseOptions(**options), Warnings()
    windows = pipeline.stream(read(text), options, warnings)
    return b"".join(p for window in windows for p in window.to_conllu(options, warnings)).decode()


@each_family
def test_a_plain_sentence_gets_its_tree(pipeline, method):
    text = "The/DET old/ADJ dog/NOUN sleeps/VERB in/ADP the/DET sun/NOUN ./PUNCT"
    result = pipeline.parse([text, "Yes/INTJ"], method=method)
    assert list(result[0].heads) == [3, 3, 4, 0, 7, 7, 4, 4]
    assert " ".join(result[0].deprels) == "det amod nsubj root case det obl punct"
    assert list(result[1].heads) == [0]
    assert not any("calibrated" in warning for warning in result.warnings)


@each_family
def test_forms_and_features_are_not_read(pipeline, method):
    bare, other = (
        pipeline.parse(text, method=method)
        for text in (blanked(TAGGED, 1), TAGGED.replace("NOUN\t_\t_", "NOUN\t_\tCase=Gen"))
    )
    assert [(t.heads, t.deprels) for t in bare] == [(t.heads, t.deprels) for t in other]


@each_family
def test_kept_heads_and_rules_hold_against_the_beam(pipeline, method):
    odd = TAGGED.replace("PUNCT\t_\t_\t_\t_", "PUNCT\t_\t_\t1\tpunct")
    for tree in pipeline.parse(odd, method=method, keep=True, rules=True, beam=1):
        assert is_tree(tree.heads) and tree.heads[-1] == 1


@each_family
def test_the_beam_reaches_the_search(pipeline, method):
    tags = ["PART", "X", "NOUN", "ADP", "PRON", "VERB", "SCONJ"]
    text = [" ".join(f"w/{tags[n * n * k % 7]}" for n in range(15)) for k in range(1, 7)]
    narrow, wide = (pipeline.parse(text, method=method, beam=beam) for beam in (1, 32.0))
    assert [tree.heads for tree in narrow] != [tree.heads for tree in wide]


@each_family
def test_a_search_can_be_stopped_inside_a_batch(pipeline, method):
    def checks(method):
        calls, options = count(), ParseOptions(method=method, strategy="top-down")
        list(pipeline.stream(read("a/NOUN " * 30), options, Warnings(), calls.__next__))
        return next(calls)

    assert checks(method) - checks("msp") >= (30 if method == "rnng" else 1)


@pytest.mark.parametrize(
    "options, message",
    [({"beam": 0}, "from 1 up to 256"), ({"beam": 257}, "256"), ({"strategy": "up"}, "bottom-up")],
)
def test_bad_options(pipeline, options, message):
    with pytest.raises(ilps.OptionError, match=message):
        pipeline.parse(TAGGED, method="rnng", **options)


def test_options_without_effect_are_named(pipeline):
    warnings = pipeline.parse(TAGGED, beam=2, surprisal=True).warnings
    assert [warning.split()[0] for warning in warnings] == ["beam", "surprisal"]
    result = ilps.evaluate(
        GOLD, pipeline=pipeline, methods="transition", beam=2, strategy="top-down"
    )
    assert result["warnings"] == ["strategy has no effect on these methods."]
    assert "beam:2" in result["signature"]


def test_the_strategy_of_lowest_perplexity_is_chosen_and_named(pipeline):
    totals = {}
    for strategy in STRATEGIES:
        trees = pipeline.parse(TAGGED, method="rnng", strategy=strategy)
        assert not trees.warnings and trees[0].strategy == strategy
        totals[strategy] = sum(tree.log_probability for tree in trees)
    result, best = pipeline.parse(TAGGED, method="rnng"), max(totals, key=totals.get)
    perplexity = math.exp(-totals[best] / sum(len(tree.tags) + 1 for tree in result))
    assert result[0].strategy == best
    assert f"chose the {best} strategy" in result.warnings[0]
    assert f"{best} {perplexity:.2f}" in result.warnings[0]


def test_surprisals_leave_the_sentences_end_its_share(pipeline):
    for tree in pipeline.parse(TAGGED, method="rnng"):
        assert len(tree.surprisals) == len(tree.tags) and min(tree.surprisals) > 0
        assert 0 < -tree.log_probability / math.log(2) - sum(tree.surprisals) < 2


def test_a_sentence_past_the_limit_is_parsed_in_pieces_and_named(pipeline):
    text = ["a/NOUN b/VERB " * (LONGEST // 2) + more for more in ("", "./PUNCT")]
    whole, cut = result = pipeline.parse(text, method="rnng", strategy="bottom-up", beam=2)
    assert whole.log_probability < 0 and cut.log_probability is None
    assert is_tree(cut.heads) and len(cut.surprisals) == LONGEST + 1
    assert "limit of 100 words" in result.warnings[0] and "(1 sentence" in result.warnings[0]
    options = {"methods": "rnng", "strategy": "bottom-up", "beam": 1}
    scored = ilps.evaluate(result.to_conllu(), pipeline=pipeline, **options)
    assert "limit of 100 words" in scored["warnings"][0]


def test_figures_in_misc_are_renewed_or_removed_and_a_users_own_are_kept(pipeline):
    text = TAGGED.replace("\t_\n", "\tSurprisal=1.50\n", 1).replace(
        "# text", "# strategy = a\n# text"
    )
    options = {"method": "rnng", "strategy": "top-down", "surprisal": True, "confidence": True}
    marked = parsed(pipeline, text, **options)
    first, second, *_ = conllu.parse(marked)
    assert [word["misc"].get("Surprisal") for word in first][:2] == ["1.50", None]
    assert all(word["misc"].keys() == {"Confidence", "Surprisal"} for word in second)
    assert second.metadata["ilps_strategy"] == "top-down" and second.metadata["strategy"] == "a"
    assert float(second.metadata["ilps_log_probability"]) < 0
    assert parsed(pipeline, marked, **options) == marked
    assert parsed(pipeline, marked) == parsed(pipeline, text)


def test_review_points_at_a_wrong_tag():
    sentences = conllu.parse(toy_treebank(60))
    word = next(word for word in sentences[40] if word["upos"] == "VERB")
    word["upos"] = "DET"
    text = "".join(sentence.serialize() for sentence in sentences)
    done = run("review", "--surprisal", "--json", "-n", 3, input=text)
    first, *_ = listed = json.loads(done.stdout)["sentences"]
    assert len(listed) == 3
    assert (first["sentence"], first["word"], first["upos"]) == (41, word["id"], "DET")


def test_review_by_surprisal_counts_skipped_sentences_and_takes_one_word():
    done = run("review", "--surprisal", "--skip-bad", "--json", input="a/VERBB\nYes/INTJ\n")
    [listed] = json.loads(done.stdout)["sentences"]
    assert (listed["sentence"], listed["form"]) == (2, "Yes")
    assert "ilps parse" in run("review", "--surprisal", "--conllu", input="a/X", status=1).stderr
