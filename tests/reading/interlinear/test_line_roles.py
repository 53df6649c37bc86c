"""Markers and columns get their roles by what they hold, as well as by their names."""

import pytest

from ilps.corpus import Warnings
from ilps.reading import ReadOptions
from tests.reading.helpers import analysed, analysis, misc, read_all, tiers_read

TEXT, MORPHS, GLOSSES = "Boluma tami rekta", "bolu-ma tami rek-ta", "dog-PL fish eat-PST"
FRENCH, ENGLISH = "chien-PL poisson manger-PST", "The dogs ate fish."
WORDS = ["Boluma/bolu-ma/dog-PL", "tami/tami/fish", "rekta/rek-ta/eat-PST"]


def record(**lines):
    return "".join(f"\\{marker} {line}\n" for marker, line in lines.items()) + "\n"


def table(**cells):
    return ",".join(cells) + "\n" + ",".join(cells.values()) + "\n"


@pytest.mark.parametrize(
    "text",
    [
        record(tx=TEXT, mb=MORPHS, ge="*** *** ***", gn=GLOSSES),
        record(tx=TEXT, mb=MORPHS, ge="*** fish ***", gn=GLOSSES),
        record(tx=TEXT, mb=MORPHS, gl="bolu tami rekan", glo=GLOSSES),
        record(tx=TEXT, m="Pl+Nom Sg+Acc Ind+Pst", seg=MORPHS, g=GLOSSES),
        record(utterance="12", tx=TEXT, mb=MORPHS, ge=GLOSSES),
        record(t="story.012", tr=TEXT, mb=MORPHS, ge=GLOSSES),
        record(tx=TEXT, p="bɔluma tami rekta", lx=MORPHS, ge=GLOSSES),
        record(tx=TEXT, mb=MORPHS, eng=GLOSSES),
        record(aa=TEXT, bb=MORPHS, cc=GLOSSES) * 2,
        table(Primary_Text=TEXT, Analyzed_Word=MORPHS, Gloss="", Gloss_2=GLOSSES),
        table(Primary_Text=TEXT, Analyzed_Word=MORPHS, Word_Gloss="dogs fish ate", Gloss=GLOSSES),
        table(Primary_Text=TEXT, Analyzed_Word=MORPHS, Gloss=MORPHS, Meaning=GLOSSES),
        table(Primary_Text=TEXT, Analyzed_Word=MORPHS, Gloss=GLOSSES, Source="n[12]"),
        record(ref=1, tx=TEXT, mph="bolu -ma", mgl="dog -PL")
        + record(mph="tami rek -ta", mgl="fish eat -PST"),
        table(Sentence="1", Text=TEXT, Morphemes=MORPHS, Glosses=GLOSSES),
    ],
)
def test_the_lines_that_hold_the_analysis_give_it(text):
    sentences, warnings = analysed(text)
    assert (analysis(sentences[-1]), warnings) == (WORDS, [])
    assert sentences[-1].comment("text_orig") is None


def test_a_few_english_glosses_do_not_displace_the_full_set():
    text = record(ref=1, tx=TEXT, ge=GLOSSES, gn=FRENCH) + record(ref=2, tx=TEXT, gn=FRENCH) * 3
    assert [sentence.glosses for sentence in read_all(text)] == [FRENCH.split()] * 4
    assert misc(read_all(text)[0], "ge") == GLOSSES.split()
    for options in ({"gloss_lang": "en"}, {"tiers": "gloss=ge"}):
        assert analysed(text, **options)[0][0].glosses == GLOSSES.split()


def test_a_line_that_repeats_the_words_is_no_gloss_unless_it_is_named():
    text = record(tx=TEXT, gl="bolu tami rekan")
    [sentence], [warning] = analysed(text)
    assert (sentence.glosses, misc(sentence, "gl")) == ([None] * 3, ["bolu", "tami", "rekan"])
    assert 'no glosses among the markers "gl"' in warning
    assert analysed(text, tiers="gloss=gl")[0][0].glosses == ["bolu", "tami", "rekan"]


def test_the_glosses_of_a_creole_may_resemble_its_words():
    [sentence], _ = analysed(record(tx="mi stap long bigpela market", ge="1SG stay LOC big market"))
    assert sentence.glosses[-2:] == ["big", "market"]


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("eng", "text_en"),
        ("English", "text_en"),
        ("ft_fr", "text_fr"),
        ("ftSpa", "text_es"),
        ("Indonesian", "text_id"),
        ("Translation_Russian", "text_ru"),
    ],
)
def test_a_translation_may_be_named_by_its_language(name, key):
    rows = f"Word,Gloss,{name}\nboluma,dog-PL,{ENGLISH}\ntami,fish,\n"
    lines = record(tx=TEXT, ge=GLOSSES, **{name: ENGLISH})
    for text in (lines, table(Primary_Text=TEXT, Gloss=GLOSSES, **{name: ENGLISH}), rows):
        [sentence], _ = analysed(text)
        assert sentence.comment(key) == ENGLISH
        assert tiers_read(text)["translation"] == [name]


def test_a_sentence_that_uses_the_words_of_the_glosses_is_their_translation():
    [sentence], _ = analysed(record(tx=TEXT, ge=GLOSSES, so="Told at night.", e=ENGLISH))
    assert sentence.translation == ENGLISH


@pytest.mark.parametrize("marker", ["cf", "lx", "lemma", "l"])
def test_citation_forms_are_kept_for_lemmas(marker):
    lines = {"tx": TEXT, "mb": "bolu -ma tami rek -ta", marker: "bolu -mV tami rekan -ta"}
    [sentence], _ = analysed(record(**lines, ge="dog PL fish eat PST"))
    assert (analysis(sentence), sentence.translation) == (WORDS, None)
    assert misc(sentence, "MLemma") == ["bolu-mV", "tami", "rekan-ta"]


def test_a_cross_reference_is_no_citation_form():
    [sentence], _ = analysed(record(tx=TEXT, ge=GLOSSES, cf="see story two"))
    assert (sentence.comment("cf"), misc(sentence, "MLemma")) == ("see story two", [None] * 3)


def test_stray_glosses_in_a_table_of_words_are_kept_apart():
    [sentence], _ = analysed("Word,Gloss,Glose\nbolu,dog,chien\ntami,,poisson\nrek,,manger\n")
    assert sentence.glosses == ["chien", "poisson", "manger"]
    assert misc(sentence, "Tier_Gloss") == ["dog", None, None]


def test_a_table_of_words_takes_the_filled_column_of_glosses():
    text = "Sentence,Word,Gloss,French gloss,Text\n1,bolu,***,chien,7\n1,tami,,***,7\n"
    [sentence], _ = analysed(text)
    assert (sentence.glosses, sentence.comment("text_orig")) == (["chien", None], None)
    assert tiers_read(text) == {"word": ["Word"], "ref": ["Sentence"], "gloss": ["French gloss"]}
    [sentence], _ = analysed(text, tiers="word=Word,gloss=Text")
    assert (sentence.forms, sentence.glosses) == (["bolu", "tami"], ["7", "7"])


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (record(ref=1, tx=TEXT, ge=GLOSSES, nt="Hm."), ["ref", "tx", "ge", "nt"]),
        (table(ID="1", Primary_Text=TEXT, Source=""), ["ID", "Primary_Text", "Source"]),
        ("Word,Gloss,Tone\nbolu,dog,H\n", ["Word", "Gloss", "Tone"]),
        ("Word,POS\nbolu,NOUN\n", []),
    ],
)
def test_the_names_that_can_be_chosen_are_offered(text, names):
    read_all(text, ReadOptions(), warnings := Warnings())
    assert warnings.reading.choices == names


def test_prose_that_speaks_of_glosses_is_no_table():
    text = (
        "Morphemes, glosses, translations\nare all here, and more, for you\nto read at leisure.\n"
    )
    assert tiers_read(text) == {}
