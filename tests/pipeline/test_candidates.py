"""Named parsers with weights, and leaving parsers out."""

import json

import pytest

import ilps
from ilps.models.lineage import family, lineage
from tests.support.command import run
from tests.support.toy import toy_treebank

TEXT = toy_treebank(8, head_final=True)
GERMANIC = {"af", "da", "de", "en", "is", "nds", "nl", "no", "sv", "yi"}


def left_out(pipeline, **options):
    ranked = {parser for parser, _ in pipeline.rank(TEXT, ranker="kl", **options).ranking}
    return {parser.language for parser in pipeline.parsers if parser.id not in ranked}


def heads(result):
    return [tree.heads for tree in result]


@pytest.mark.parametrize(
    "parsers",
    [
        {"en_ewt": 3, "ja_gsd": 1},
        "en_ewt=3,ja_gsd",
        ["en_ewt=3", "JA_GSD"],
        ["en_ewt = 0.75 ja_gsd=.25", "de_gsd=0"],
    ],
)
def test_named_parsers_take_weights(pipeline, parsers):
    result = pipeline.parse(TEXT, parsers=parsers)
    assert result[0].parsers == [("en_ewt", 0.75), ("ja_gsd", 0.25)]
    assert heads(result) == heads(pipeline.parse(TEXT, parsers=["en_ewt"]))
    assert heads(result) != heads(pipeline.parse(TEXT, parsers={"en_ewt": 1, "ja_gsd": 3}))


@pytest.mark.parametrize(
    "parsers",
    [{"en_ewt": -1}, {"en_ewt": float("nan")}, {"en_ewt": None}, {"en_ewt": 0}, {}, [""],
     ["en_ewt=much"], ["en_ewt="], ["en_ewt=0,5"], ["en_ewt=1", "en_ewt=2"]],
)  # fmt: skip
def test_a_bad_weight_is_refused(pipeline, parsers):
    with pytest.raises(ilps.OptionError) as caught:
        pipeline.parse(TEXT, parsers=parsers)
    assert caught.value.field == "parsers"


def test_every_parser_has_a_family(pipeline):
    families = {parser.language: parser.family for parser in pipeline.parsers}
    assert None not in families.values()
    assert [families[code] for code in ("no", "lv", "ota", "gub", "qaf", "zh")] == [
        "Indo-European", "Indo-European", "Turkic", "Tupian", "Afro-Asiatic", "Sino-Tibetan",
    ]  # fmt: skip
    assert lineage("Faroese")[:2] == ("Indo-European", "Germanic")
    assert (family("et"), family("Võro"), family("eu")) == ("Uralic", "Uralic", None)


@pytest.mark.parametrize(
    "exclude, languages",
    [
        ("germanic", GERMANIC),
        ("North Germanic, DE_GSD", {"da", "is", "no", "sv", "de"}),
        (["deu", "Western Armenian", "nb", "cmn", "pt-BR"], {"de", "hyw", "no", "zh", "pt"}),
        ("Classical Chinese", {"lzh"}),
        ("Greek", {"el", "grc", "cpg"}),
        ("el", {"el"}),
        ("same-family", {"tr", "ota", "ky", "tt", "ug", "uz"}),
        ("same-language", {"tr"}),
        ([], set()),
    ],
)
def test_names_of_parsers_languages_and_families(pipeline, exclude, languages):
    assert left_out(pipeline, exclude=exclude, lang="Turkish") == languages


@pytest.mark.parametrize("method", ["auto", "ilps", "ens-ilps", "kl", "ens-l2v", "ens-all"])
def test_a_method_chooses_among_what_is_left(pipeline, method):
    usual = pipeline.parse(TEXT, method=method, lang="kk", top_k=1 if method == "auto" else None)
    chosen = {tree.parsers[-1].parser for tree in usual} | {usual[0].parsers[0].parser}
    chosen.discard("generalist")
    for tree in (result := pipeline.parse(TEXT, method=method, lang="kk", exclude=chosen)):
        assert chosen.isdisjoint(dict(tree.parsers))
        assert sum(dict(tree.parsers).values()) == pytest.approx(1)
    assert any("has still seen" in warning for warning in result.warnings) == (method == "auto")


def test_a_ranker_chooses_among_named_parsers(pipeline):
    named = ["en_ewt", "de_gsd", "hi_pud"]
    order = [score for score in pipeline.rank(TEXT, ranker="kl").ranking if score.parser in named]
    assert pipeline.rank(TEXT, ranker="kl", among=named).ranking == order
    assert pipeline.parse(TEXT, method="kl", among=named)[0].parsers == [(order[0].parser, 1)]
    assert len(pipeline.parse(TEXT, method="ens-kl", among=named)[0].parsers) == 3
    assert {len(own) for own in pipeline.rank(TEXT, among=named, exclude="en").sentences} == {2}
    assert pipeline.parse(TEXT, parsers=named, exclude="Germanic")[0].parsers == [("hi_pud", 1)]


@pytest.mark.parametrize(
    "options, message",
    [
        ({"exclude": "Germanik"}, "Nearest: Germanic"),
        ({"exclude": "en_etw"}, "Nearest: en_ewt"),
        ({"exclude": "same-family"}, "needs the input's language"),
        ({"among": "Turkic", "exclude": "Turkic"}, "No parser is left"),
        ({"among": "Dravidian"}, "No parser is left"),
        ({"among": []}, "one or more"),
        ({"parsers": ["en_ewt"], "exclude": "en"}, "Every named parser"),
        ({"exclude": ["en"] * 501}, "more than 500"),
    ],
)
def test_a_name_that_cannot_be_meant_is_refused(pipeline, options, message):
    with pytest.raises(ilps.OptionError, match=message):
        pipeline.parse(TEXT, **options)


@pytest.mark.parametrize(
    "options, message",
    [
        ({"exclude": "Dravidian,fo"}, 'matches "Dravidian", "fo"'),
        ({"exclude": "same-family", "lang": "eu"}, "no family"),
        ({"exclude": "en", "method": "msp"}, "no effect"),
    ],
)
def test_a_name_without_effect_is_a_warning(pipeline, options, message):
    assert message in " ".join(pipeline.parse(TEXT, **options).warnings)


def test_the_command_line(pipeline):
    flags = ["--among", "North Germanic", "--among", "ja", "--exclude=is,sv", "--exclude=da_ddt"]
    ranking = json.loads(run("rank", "--ranker=kl", "--json", *flags, input=TEXT).stdout)["ranking"]
    assert [each["parser"] for each in ranking] == ["ja_gsd", "no_bokmaal"]
    expected = pipeline.parse(TEXT, parsers=["ja_gsd"]).to_conllu()
    assert run("parse", "--parsers", "en_ewt,ja_gsd=3", input=TEXT).stdout == expected
    rows = [line.split() for line in run("parsers").stdout.splitlines()]
    assert ["fi_tdt", "Finnish", "Uralic"] in [row[:3] for row in rows]
