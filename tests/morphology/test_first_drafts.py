import pytest

from ilps.corpus.build import build
from ilps.morphology.first_drafts import first_drafts


def drafted(form, tag, misc, gloss_map=None):
    drafts = first_drafts(build({"FORM": [form], "UPOS": [tag], "MISC": [misc]}), gloss_map or {})
    return drafts["LEMMA"][0], drafts["FEATS"][0]


@pytest.mark.parametrize(
    ("misc", "lemma"),
    [
        ("MSeg=kal-onta|MLemma=kalo-nta|Gloss=dog-PL|WordLemma=kalu", "kalu"),
        ("MSeg=kal-onta|MLemma=kalo-nta|Gloss=dog-PL", "kalo"),
        ("MSeg=kal-onta|MLemma=_-nta|Gloss=dog-PL", "kal"),
        ("MSeg=kal-onta|Gloss=dog-PL", "kal"),
        ("Gloss=dog.PL", "kalonta"),
    ],
)
def test_the_lemma_is_the_citation_form_or_else_the_stem_or_else_the_form(misc, lemma):
    assert drafted("kalonta", "NOUN", misc) == (lemma, "Number=Plur")


@pytest.mark.parametrize(
    ("gloss", "lemma"), [("dog-PL-GEN", "kal"), ("dog", "kal-onta-n"), ("a-big-dog", "kal-onta-n")]
)
def test_hyphens_in_a_form_show_its_stem_only_where_the_gloss_has_affixes(gloss, lemma):
    assert drafted("kal-onta-n", "NOUN", f"Gloss={gloss}")[0] == lemma


def test_only_a_name_keeps_the_capital_that_begins_a_sentence():
    words = {"FORM": ["“", "Kalo", "Miro"], "UPOS": ["PUNCT", "NOUN", "NOUN"]}
    assert first_drafts(build(words), {})["LEMMA"] == ["“", "kalo", "Miro"]
    assert drafted("Kalo", "PROPN", "_") == ("Kalo", "_")


def test_the_features_follow_the_gloss_map():
    assert drafted("kalonta", "NOUN", "Gloss=dog-AUG", {"AUG": "Number=Plur"})[1] == "Number=Plur"
