"""The warning and the predicted UAS must be true of the tags that were used."""

import re

import pytest

import ilps
from ilps.corpus import Warnings
from ilps.corpus.build import build
from ilps.pipeline.options import ParseOptions
from ilps.reading import read

WELSH = "Mae'r plant yn chwarae yn yr ardd bob prynhawn."
CHEROKEE = "ᎣᏏᏲ ᏙᎯᏧ."
HEBREW = "הילדים שיחקו בגינה אחרי הצהריים. אני רוצה לקרוא ספר חדש."


def expected_wrong(result):
    found = re.search(r"about (\d+)% of the guessed tags", " ".join(result.warnings))
    return int(found[1]) if found else None


@pytest.mark.parametrize("lang", [None, "cy"])
def test_one_sentence_of_an_unknown_language_gets_a_warning(pipeline, lang):
    result = pipeline.parse(WELSH, lang=lang)
    assert expected_wrong(result) >= 30
    assert result.predicted_uas < 0.65


def test_a_language_is_called_unknown_only_on_evidence(pipeline):
    def is_called_unknown(text, **options):
        return "unlike any" in " ".join(pipeline.parse(text, **options).warnings)

    assert not is_called_unknown(CHEROKEE)
    assert is_called_unknown(CHEROKEE, lang="chr") and is_called_unknown(f"{CHEROKEE} " * 10)


@pytest.mark.parametrize("lang", [None, "he"])
def test_a_source_is_not_called_unknown(pipeline, lang):
    assert "unlike any" not in " ".join(pipeline.parse(HEBREW, lang=lang).warnings)


def test_naming_the_language_moves_confidence(pipeline):
    text = "Han læser en bog om haven."
    source, stranger = (pipeline.parse(text, lang=lang).predicted_uas for lang in ("da", "fo"))
    assert source > stranger


@pytest.mark.parametrize(
    "lang, is_source", [("Hebrew", True), ("nb", True), ("cy", False), ("aii", None), (None, None)]
)
def test_which_languages_are_sources(pipeline, lang, is_source):
    assert pipeline.run(ParseOptions(lang=lang), Warnings()).is_source is is_source


@pytest.mark.parametrize(
    "columns, least_upos, least_uas", [(["FORM"], 45, 45), (["FORM", "MISC"], 73, 64)]
)
def test_chukchi(pipeline, shared, columns, least_upos, least_uas):
    (path,) = shared.glob("treebanks/tune/UD_Chukchi-HSE/*.conllu.gz")
    hidden = {"tags": False, "glosses": "MISC" in columns, "translations": False}
    figures = ilps.evaluate(path, pipeline=pipeline, **hidden)
    upos, uas = figures["upos"]["macro"], figures["results"][0]["macro"]["uas"]
    assert upos > least_upos and uas > least_uas

    shown = [build({name: each.column(name) for name in columns}) for each in read(path)]
    assert 100 * pipeline.parse(shown, lang="ckt").predicted_uas == pytest.approx(uas, abs=10)
