import gzip

import pytest

from ilps.corpus import Warnings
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


def flextext(*phrases):
    """A phrase is a list of words, and a word has the items of each of its morphemes."""

    def word(morphs):
        inner = "".join(f"<morph>{each}</morph>" for each in morphs)
        return f"<word><morphemes>{inner}</morphemes></word>"

    body = "".join(f"<phrase><words>{''.join(map(word, p))}</words></phrase>" for p in phrases)
    return f"<interlinear-text><phrases>{body}</phrases></interlinear-text>"


def glossed(form, **glosses):
    return [item("txt", form) + "".join(item("gls", v, code) for code, v in glosses.items())]


def test_the_whole_file_decides_the_language_of_glosses():
    both, french = glossed("gi", en="and", fr="et"), glossed("bolu", fr="chien", en="***")
    text = flextext([both], [french, french, both], [glossed("sanu", en="child")], [french] * 2)
    sentences, [warning] = analysed(text)
    assert [s.glosses[-1] for s in sentences] == ["et", "et", "child", "chien"]
    assert 'Used "fr"' in warning
    assert analysed(text, gloss_lang="en")[0][1].glosses == [None, None, "and"]
    assert analysed(flextext([both] * 9 + [french]))[0][0].glosses[0] == "and"


@pytest.mark.parametrize(
    ("more", "gloss", "spanish"),
    [
        (item("glsAppend", "+PST") + item("glsAppend", ".PAS", "es"), "see.PST", "ver.PAS"),
        (item("glsPrepend", "3SG.") + item("glsAppend", "PST"), "3SG.see.PST", "3SG.ver.PST"),
        (item("glsAppend", "") + item("glsPrepend", "***"), "see", "ver"),
    ],
)
def test_an_irregular_inflection_is_part_of_the_gloss(more, gloss, spanish):
    [sentence], _ = analysed(flextext([[glossed("rek", en="see", es="ver")[0] + more]]))
    assert sentence.column("MISC") == [f"MSeg=rek|Gloss={gloss}|Gloss_es={spanish}"]


@pytest.mark.parametrize(
    ("morphs", "label"),
    [
        ("rek:v -ni:v>n -lo:n>adj -ma:adj:Any", "adj"),
        ("a-:n>v o-:v>n rek:v", "v"),
        ("a-:n>adv rek:v -ni:v>n", "adv"),
        ("rek:v -ni:v>n -su:n>n", "n"),
        ("rek:v -ni:v>??? =ka:v>n", "v"),
    ],
)
def test_the_last_derivation_gives_the_label(morphs, label):
    parts = [each.split(":", 1) for each in morphs.split()]
    word = [item("txt", form) + item("msa", category) for form, category in parts]
    assert analysed(flextext([word]))[0][0].column("XPOS") == [label]


def test_citation_forms_are_kept_part_for_part():
    word = [item("txt", "ni-"), item("txt", "mir") + item("cf", "mira"), item("txt", "=ya")]
    assert misc(analysed(flextext([word]))[0][0], "MLemma") == ["_-mira=_"]
    word[0] += item("cf", "ni-...-ke")
    assert misc(analysed(flextext([word]))[0][0], "MLemma") == ["ni…ke-mira=_"]


def test_guesses_are_marked_and_counted():
    text = TEXT.replace("<morphemes>", '<morphemes analysisStatus="guessByHumanApproved">', 1)
    guess = '<item type="gls" lang="en" analysisStatus="guess">bird</item>'
    text = text.replace(item("txt", "tonga"), item("txt", "tonga") + guess)
    [sentence], [warning] = analysed(text, gloss_lang="en")
    assert misc(sentence, "AnalysisStatus") == [None, "guess", None, "guess", None, None]
    assert "FLEx only guessed" in warning
    assert "(2 words" in warning


def test_the_choice_is_reported():
    words(TEXT, warnings := Warnings(), gloss_lang="es")
    assert warnings.reading.tiers["gloss"] == ["gls (es)"]
    assert warnings.reading.tiers["translation"] == ["gls (en)", "gls (es)"]
