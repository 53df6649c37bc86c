import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ilps.corpus.build import build
from ilps.corpus.inventory import TAGS
from ilps.features.gloss_feats import abbreviations, glossed_feats, usual_feats

CASES = Path(__file__).with_name("feats.tsv").read_text("utf-8").splitlines()[1:]
PIECES = "1 2 3 7 SG PL S P A E B SM POSS OBJ ERG NOM COM PST NON IMP INF EXCL go dog ᴘʟ é ²"
GLOSSES = st.lists(st.sampled_from([*PIECES.split(), *"-.=></+_[ "])).map("".join)


def feats(gloss, tag, gloss_map=None, **options):
    return glossed_feats(["_"], [tag], [f"Gloss={gloss}"], gloss_map or {}, **options)[0]


@pytest.mark.parametrize("case", CASES)
def test_parsing_writes_what_the_gloss_states(pipeline, case):
    gloss, tag, must_have, must_lack, why = case.split("\t")
    sentence = build({"FORM": ["kana"], "UPOS": [tag], "MISC": [f"Gloss={gloss}"]})
    written = pipeline.parse([sentence], gloss_feats=True)[0].sentence.feats[0].split("|")
    assert set(must_have.split()) <= set(written), why
    assert must_lack not in written, why


@pytest.mark.parametrize(
    "gloss, tag, expected",
    [
        ("go-PST-3SG", "VERB", "Number=Sing|Person=3|Tense=Past"),
        ("go-ᴘsᴛ.3sɢ", "VERB", "Number=Sing|Person=3|Tense=Past"),
        ("two.CARD-PL", "NUM", "Number=Plur|NumType=Card"),
        ("dog-XYZ", "NOUN", "_"),
        ("3", "NUM", "_"),
        # Whose person it is
        ("1SG.POSS-dog-PL", "NOUN", "Number=Plur|Number[psor]=Sing|Person[psor]=1"),
        ("1SG.POSS", "PRON", "Number=Sing|Person=1|Poss=Yes"),
        ("1pe", "PRON", "Clusivity=Ex|Number=Plur|Person=1|PronType=Prs"),
        ("3SG.ERG", "PRON", "Case=Erg|Number=Sing|Person=3|PronType=Prs"),
        ("house=2.GEN", "NOUN", "Person[psor]=2"),
        ("house-LOC.3", "NOUN", "Case=Loc|Person[psor]=3"),
        ("E3-house", "NOUN", "Person[psor]=3"),
        ("man=COP.3SG", "NOUN", "_"),
        ("1SG.A-see-3.P", "VERB", "Number=Sing|Person=1|Person[obj]=3"),
        ("see.1.sbj.3.obj", "VERB", "Person=1|Person[obj]=3"),
        ("1A-see-3P", "VERB", "Person=1|Person[obj]=3"),
        ("go-3P", "VERB", "Number=Plur|Person=3"),
        ("A1S-go", "VERB", "Number=Sing|Person=1"),
        ("A3-E1-see", "VERB", "Person=1|Person[obj]=3"),
        ("B3-A1-see", "VERB", "Person=1|Person[obj]=3"),
        ("2.ABS-1.ERG-see", "VERB", "Person[abs]=2|Person[erg]=1"),
        ("1.SBJ-see-3PL", "VERB", "Person=1"),
        ("go-2/3SG.S", "VERB", "Number=Sing"),
        ("1.SM-go", "VERB", "_"),
        ("2-CL.7-book", "NOUN", "_"),
        # Meanings that depend on the tag
        ("hill-LOC-ERG", "NOUN", "Case=Erg"),
        ("dog-COM", "NOUN", "Case=Com"),
        ("eat-NOM", "VERB", "_"),
        ("eat-NOM.AGT", "NOUN", "_"),
        ("eat-NOM-PL", "NOUN", "Number=Plur"),
        ("dog-PL-NOM", "NOUN", "Case=Nom|Number=Plur"),
        ("eat-PTCP-NOM", "VERB", "Case=Nom|VerbForm=Part"),
        ("house-PERF", "NOUN", "_"),
        ("go-IMP", "VERB", "Mood=Imp|VerbForm=Fin"),
        ("go-PST.IMP", "VERB", "Tense=Past"),
        ("EXCL", "PART", "_"),
        # Negated and rival values
        ("go-NPST", "VERB", "Tense=Pres"),
        ("go-non-past", "VERB", "Tense=Pres"),
        ("go-NON.FUT", "VERB", "_"),
        ("go-PST-FUT", "VERB", "_"),
        ("1SG-see-3", "VERB", "_"),
        ("dog-NSG-DU", "NOUN", "Number=Dual"),
    ],
)
def test_feats_say_only_what_the_gloss_does(gloss, tag, expected):
    assert feats(gloss, tag) == expected


def test_parsers_get_hints_that_are_not_written():
    assert (feats("go-LOC", "VERB"), feats("go-LOC", "VERB", hints=True)) == ("_", "Case=Loc")
    assert feats("man-1", "NOUN", hints=True) == "Person=1"
    assert feats("1-man", "NOUN", hints=True) == "Person[psor]=1"
    assert feats("COM-go", "VERB", hints=True) == "_"
    assert feats("go-3", "VERB", hints=True) == "Person=3|VerbForm=Fin"


@pytest.mark.parametrize(
    "gloss, tag, gloss_map, expected",
    [
        ("COM-go", "VERB", {"COM": "Aspect=Perf"}, "Aspect=Perf"),
        ("go-ᴄᴏᴍ2", "VERB", {"com": "Aspect=Perf"}, "Aspect=Perf"),
        ("go-PST.REM-PST", "VERB", {"PST.REM": "Tense=Pqp"}, "Tense=Pqp"),
        ("go-hsy", "VERB", {"hsy": "Evident=Nfh"}, "Evident=Nfh"),
        ("3-tree", "NOUN", {"3": "_"}, "_"),
        ("see-3AUG.OBJ", "VERB", {"3AUG": "Number=Plur"}, "Number[obj]=Plur"),
        ("1SG.ERG-go", "VERB", {"ERG": "Case=Erg", "1SG": "_"}, "_"),
    ],
)
def test_a_gloss_map_overrules_the_usual_meanings(gloss, tag, gloss_map, expected):
    assert feats(gloss, tag, gloss_map) == expected


@given(GLOSSES, st.sampled_from(TAGS))
def test_feats_are_well_formed_and_the_offered_map_changes_nothing(gloss, tag):
    pairs = (cell := feats(gloss, tag)).split("|")
    assert cell == "_" or all(re.fullmatch(r"[A-Z]\w+(\[[a-z]+\])?=[A-Z\d]\w*", p) for p in pairs)
    assert pairs == sorted(pairs, key=str.lower)
    assert feats(gloss, tag, {name: usual_feats(name) for name in abbreviations(gloss)}) == cell
