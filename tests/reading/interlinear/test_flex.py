import gzip

import pytest

from ilps.errors import InputError, LimitError
from tests.reading.helpers import analysed, analysis, misc, words


def item(kind, value, lang="en"):
    return f'<item type="{kind}" lang="{lang}">{value}</item>'


def morph(kind, form, english, spanish, label):
    glosses = item("gls", spanish, "es") + item("gls", english)
    return f'<morph type="{kind}">{item("txt", form)}{glosses}{item("msa", label)}</morph>'


TEXT = f"""<?xml version="1.0" encoding="utf-8"?>
<document version="2"><interlinear-text>{item("title", "Hunting")}
<paragraphs><paragraph><phrases>
<phrase speaker="Ana" begin-time-offset="500" end-time-offset="2250">{item("segnum", "1.1")}<words>
<word>{item("punct", "«")}</word>
<word>{item("txt", "Káluma")}{item("gls", "dogs")}{item("pos", "Common noun")}<morphemes>
{morph("stem", "kalu", "dog", "perro", "n")}{morph("suffix", "-ma", "PL", "PL", "n:Any")}
</morphemes></word>
<word>{item("txt", "nimiraya")}<morphemes>{morph("prefix", "ni", "3SG", "3SG", "v:Any")}
{morph("root", "mira", "look at", "ver", "vt")}{morph("enclitic", "=ya", "Q", "Q", "prt")}
</morphemes></word>
<word>{item("txt", "tonga")}</word><word>{item("punct", "?»")}</word>
</words>{item("gls", "Do the dogs see?")}{item("gls", "¿Ven?", "es")}{item("note", "fast")}</phrase>
</phrases></paragraph></paragraphs></interlinear-text></document>
"""
WORDS = ["«", "Káluma/kalu-ma/dog-PL/Common_noun", "nimiraya/ni-mira=ya/3SG-look at=Q/vt", "tonga"]
WORDS += ["?", "»"]


def test_a_phrase_keeps_its_whole_analysis():
    [sentence], [warning] = analysed(TEXT)
    assert analysis(sentence) == WORDS
    assert misc(sentence, "WordGloss")[1] == "dogs"
    assert misc(sentence, "Gloss_es")[1] == "perro-PL"
    assert misc(sentence, "MPos")[2] == "v:Any-vt=prt"
    assert sentence.comments.splitlines()[:10] == [
        "# newdoc id = Hunting",
        "# sent_id = 1.1",
        "# text = «Káluma nimiraya tonga?»",
        "# text_en = Do the dogs see?",
        "# text_es = ¿Ven?",
        "# note_en = fast",
        "# speaker = Ana",
        "# start = 0.500",
        "# end = 2.250",
        "# title_en = Hunting",
    ]
    assert '"es", "en"' in warning or '"en", "es"' in warning
    assert "--gloss-lang" in warning


@pytest.mark.parametrize("language", ["es", "spa", "Spanish"])
def test_the_option_chooses_the_language_of_glosses(language):
    [sentence], warnings = analysed(TEXT, gloss_lang=language)
    assert (sentence.glosses[1:3], warnings) == (["perro-PL", "3SG-ver=Q"], [])
    assert sentence.translation == "¿Ven?"


def test_a_language_that_the_file_lacks_is_refused():
    with pytest.raises(InputError, match=r'no glosses are in "fr".*"es"'):
        words(TEXT, gloss_lang="fr")


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.replace("utf-8", "UTF-16").encode("utf-16"),
        TEXT.replace("utf-8", "UTF-16").encode("utf-16-be"),
        TEXT.replace("utf-8", "UTF-16").encode(),
        TEXT.replace("utf-8", "ISO-8859-1").encode("latin-1"),
        TEXT.replace("utf-8", "windows-1252"),
        gzip.compress(TEXT.replace("\n", "\r\n").encode("utf-8-sig")),
        "\n\n" + TEXT,
        TEXT.partition("\n")[2].replace("\n", ""),
        TEXT.replace("<phrase ", "<word ").replace("</phrase>", "</word>"),
        TEXT.replace("á", "a\u0301"),
    ],
    ids=range(10),
)
def test_encodings_and_layouts_give_the_same_words(saved):
    assert analysis(analysed(saved)[0][0]) == WORDS


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("<document", '<!DOCTYPE d [<!ENTITY a "b">]><document', "line 2: .*DOCTYPE.*entities"),
        ("<document", '<!DOCTYPE d SYSTEM "text.dtd"><document', "line 2: .*outside files"),
        ("tonga", "&a;", "line 12: the XML is damaged.*undefined entity"),
        ("</words>", "", "line 13: the XML is damaged.*mismatched tag"),
        ("</document>", "", "damaged or cut short"),
        ("tonga", "<a>" * 100, "line 12: .*nested"),
        ("utf-8", "klingon", 'line 1: .*unknown encoding "klingon"'),
    ],
)
def test_damage_is_refused_with_its_line(old, new, message):
    with pytest.raises(InputError, match=message):
        words(TEXT.replace(old, new).encode())


def test_size_limits_hold():
    with pytest.raises(LimitError):
        words(TEXT.replace("tonga", "a" * 9_000_000))
    with pytest.raises(LimitError):
        words(TEXT, max_bytes=500)
