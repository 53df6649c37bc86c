"""An answer names its parsers truly, and `parsers` repeats its trees."""

from pathlib import Path

import pytest

import ilps

STORY = Path(__file__).parents[2] / "examples" / "faroese-story.txt"
STORED = Path(__file__).parents[1] / "stored"
DOG = "The/DET dog/NOUN sleeps/VERB"
TOY = ["le/DET kalo/NOUN zuma/VERB", "kalo/NOUN le/DET mira/ADJ zuma/VERB"]


def assert_repeats(pipeline, text, method, **options):
    first = pipeline.parse(text, method=method, **options)
    again = pipeline.parse(text, parsers=dict(first[0].parsers), **options)
    assert (again[0].heads, again[0].deprels) == (first[0].heads, first[0].deprels)
    assert dict(again[0].parsers) == pytest.approx(dict(first[0].parsers), abs=1e-5)
    return first, again


@pytest.mark.parametrize("method", ["auto", "fast", "msp", "transition", "kl", "ens-sbps-ilps"])
def test_the_parsers_of_an_answer_repeat_it(pipeline, method):
    first, again = assert_repeats(pipeline, STORY, method)
    assert again.to_conllu() == first.to_conllu()
    assert again.predicted_uas == pytest.approx(first.predicted_uas, abs=1e-4)
    assert again.warnings == []


@pytest.mark.parametrize(
    ("format", "method", "profile"),
    [
        ("format-1", "auto", None),
        ("format-1", "auto", "toy"),
        ("format-2", "auto", "toy"),
        ("format-2", "fast", "toy"),
        ("format-2", "lexical", None),
        ("format-2", "lexical", "toy"),
        ("format-2", "rnng", None),
    ],
)
def test_so_do_those_of_profiles_and_the_encoder(monkeypatch, format, method, profile):
    monkeypatch.setenv("ILPS_HOME", str(STORED / format / "home"))
    monkeypatch.setenv("ILPS_ENCODER", str(STORED / format / "encoder"))
    assert_repeats(ilps.load(STORED / format / "bundle"), TOY, method, profile=profile)


def test_rank_shows_the_specialists_that_auto_used(pipeline):
    voters = [parser for parser, _ in pipeline.parse(STORY)[0].parsers if parser != "generalist"]
    ranked = pipeline.rank(STORY, ranker="auto", top_k=3)
    assert voters == [parser for parser, _ in ranked.ranking] and not ranked.warnings
    assert all(parser.startswith("specialist:") for parser in voters)


def test_a_short_input_has_no_specialists_and_its_ranking_a_warning(pipeline):
    assert pipeline.parse(DOG)[0].parsers == [("generalist", 1)]
    assert len(pipeline.parse(DOG, top_k=2)[0].parsers) == 3
    assert "generalist alone" in pipeline.rank(DOG, ranker="auto").warnings[0]
    assert "from 3 words says little" in pipeline.rank(DOG, ranker="kl").warnings[0]
    assert pipeline.rank(DOG, ranker="l2v", lang="en").warnings == []


@pytest.mark.parametrize(
    ("parsers", "message"),
    [
        (["generalist", "en_ewt"], "cannot be merged"),
        (["fast", "msp"], "cannot be merged"),
        (["specialist:en_etw"], "Nearest: specialist:en_ewt"),
        (["profile", "generalist"], "there is none in use"),
    ],
)
def test_parsers_that_no_answer_lists_together_are_refused(pipeline, parsers, message):
    with pytest.raises(ilps.OptionError, match=message):
        pipeline.parse(DOG, parsers=parsers)
