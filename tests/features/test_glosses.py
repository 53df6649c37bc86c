import pytest
from hypothesis import given
from hypothesis import strategies as st

from ilps.corpus.build import build
from ilps.features.glosses import Gloss, Glosses, split_gloss


@pytest.mark.parametrize(
    "gloss, stems, abbreviations",
    [
        ("dog-PL.ERG", "dog", "PL ERG"),
        ("go-ᴘsᴛ.3sɢ", "go", "PST 3 SG"),
        ("go-past.3sg", "go", "PST 3 SG"),
        ("come_out-3Plur.Perf", "come out", "3 PL PRF"),
        ("1sg.a-видеть-3pl", "видеть", "1 SG A 3 PL"),
        ("3SGM", "", "3 SG M"),
        ("house-LOC2", "house", "LOC"),
        ("house-all", "house", "ALL"),
        ("all", "all", ""),
        ("on_top_of", "on top of", ""),
        ("to-sing", "to sing", ""),
        ("go-past-PST", "go past", "PST"),
        ("I", "I", ""),
        ("???", "", ""),
    ],
)
def test_stems_and_abbreviations(gloss, stems, abbreviations):
    assert split_gloss(gloss) == Gloss(tuple(stems.split()), tuple(abbreviations.split()))


@given(st.text("ᴘsᴛ3SG-=._ [é²PL"))
def test_any_gloss_has_pieces_that_are_not_empty(gloss):
    assert all(piece for pieces in split_gloss(gloss) for piece in pieces)


def test_glosses_tell_stems_from_affixes():
    misc = ["Gloss=PST-go=Q|MSeg=kana-li=mo", "MSeg=kana-li", "Gloss=go"]
    sentence = build({"FORM": ["kanalimo", "kanali", "li"], "MISC": misc})
    assert Glosses.of(sentence.column("MISC")).stems() == [["li"], ["kana", "li"], []]
