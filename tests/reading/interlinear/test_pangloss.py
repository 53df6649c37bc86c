import pytest

from ilps.errors import InputError
from tests.reading.helpers import analysed, analysis, misc, words


def unit(tag, form, french, more=""):
    return f'<{tag}{more}><FORM>{form}</FORM><TRANSL xml:lang="fr">{french}</TRANSL></{tag}>'


TEXT = f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE TEXT SYSTEM "Archive.dtd">
<TEXT id="tale" xml:lang="qaa">
<HEADER><TITLE xml:lang="fr">Les chiens</TITLE><SOUNDFILE href="tale.wav"/></HEADER>
<NOTE message="Told at night"/>
<S id="s1" who="Ana"><AUDIO start="0.5000" end="2.25"/>
<FORM kindOf="phono">boluma <FOREIGN>tami</FOREIGN></FORM><FORM kindOf="ortho">Bolouma tami</FORM>
<TRANSL xml:lang="fr">Les chiens
 pêchent.</TRANSL><TRANSL xml:lang="en">Dogs fish.</TRANSL><NOTE xml:lang="en" message="fast"/>
<W>{unit("M", "bolu", "chien", ' class="n"')}{unit("M", "=ma", "PL")}</W>
<W><FORM>tami</FORM><M><FORM>tami</FORM><FORM kindOf="lemma">tamin</FORM>
<TRANSL xml:lang="en">fish</TRANSL><TRANSL xml:lang="fr">pêcher</TRANSL></M></W>
</S>
<S id="s2" who="Ben"><FORM kindOf="phono">Sanu dewi.</FORM></S>
</TEXT>
"""


def test_a_text_keeps_its_whole_analysis():
    (first, second), [warning] = analysed(TEXT)
    assert analysis(first) == ["boluma/bolu=ma/chien=PL/n", "tami/tami/pêcher"]
    assert (misc(first, "MLemma")[1], misc(first, "M-TRANSL-en")[1]) == ("tamin", "fish")
    assert 'Used "fr"' in warning
    assert set(first.comments.splitlines()) >= {
        "# newdoc id = Les chiens",
        "# sent_id = s1",
        "# text = boluma tami",
        "# text_fr = Les chiens pêchent.",
        "# text_en = Dogs fish.",
        "# S-FORM-ortho = Bolouma tami",
        "# S-NOTE-en = fast",
        "# TEXT-NOTE = Told at night",
        "# speaker = Ana",
        "# start = 0.500",
        "# end = 2.250",
        "# sound_url = tale.wav",
    }
    assert (second.forms, second.comment("speaker")) == (["Sanu", "dewi", "."], "Ben")


def test_options_choose_the_spelling_and_the_glosses():
    first = analysed(TEXT, tiers="text=S-FORM-ortho", gloss_lang="en")[0][0]
    assert (first.comment("text_orig"), first.glosses) == ("Bolouma tami", [None, "fish"])


def test_each_text_is_a_document_and_a_word_list_is_read():
    entries = unit("W", "bolu", "chien") + unit("W", "tami rek", "manger du poisson")
    text = f'<TEXT id="a"><S>{unit("W", "sanu", "enfant")}</S></TEXT>'
    found, _ = analysed(f'<ARCHIVE>{text}<WORDLIST id="b">{entries}</WORDLIST></ARCHIVE>')
    assert [(s.comment("newdoc id"), analysis(s), s.translation) for s in found] == [
        ("a", ["sanu/enfant"], None),
        ("b", ["bolu"], "chien"),
        (None, ["tami", "rek"], "manger du poisson"),
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('SYSTEM "Archive.dtd"', '[<!ENTITY a "b">]', "line 2: .*DOCTYPE"),
        ("Sanu", "&a;", "line 14: .*undefined entity"),
        ("</TEXT>", "", "cut short"),
    ],
)
def test_damage_is_refused_with_its_line(old, new, message):
    with pytest.raises(InputError, match=message):
        words(TEXT.replace(old, new))
