import pytest

from ilps.errors import InputError
from tests.reading.helpers import analysed, analysis, words

TABLE = """\
ID,Language_ID,Primary_Text,Analyzed_Word,Gloss,Translated_Text,Meta_Language_ID,Comment
e1,kal,Kaluma mira.,kalu-ma\\tmira,dog-PL\\tlook at,"Dogs see, they say.",eng,elicited
e2,kal,"Tonga, sapo!",,,,,
e3,kal,Kaluma mira,kalu\\t-ma\\tmira,dog\\t-PL\\tsee,,,
e4,kal,Kaluma mira,kalu\\tma\\tmira,dog\\tPL\\tsee,,,
e5,kal,Калума мира,kalu-ma\\tmira,dog-PL\\t,,,
e6,kal,Kaluma mira,kalu-ma\\tmira,dog-PL,,,
"""


@pytest.mark.parametrize("separator", ["\\t", "\t"])
def test_each_row_is_a_sentence(separator):
    sentences, [warning] = analysed(TABLE.replace("\\t", separator))
    assert list(map(analysis, sentences)) == [
        ["Kaluma/kalu-ma/dog-PL", "mira/mira/look at", "."],
        ["Tonga", ",", "sapo", "!"],
        ["Kaluma/kalu-ma/dog-PL", "mira/mira/see"],
        ["Kaluma/kalu-ma/dog-PL", "mira/mira/see"],
        ["kalu-ma/kalu-ma/dog-PL", "mira/mira"],
        ["Kaluma/kalu-ma", "mira/mira"],
    ]
    first = sentences[0]
    assert (first.sent_id, first.comment("Comment")) == ("e1", "elicited")
    assert first.comment("text_en") == "Dogs see, they say."
    assert sentences[4].comment("text_orig") == "Калума мира"
    assert warning.startswith("On line 7, in sentence e6, the glosses")


def test_other_columns_are_named_by_the_option():
    text = "Nr;Example;Meaning\n1;kalu-ma mira;dog-PL see\n"
    with pytest.raises(InputError, match="--tiers"):
        words(text, format="cldf")
    [sentence], _ = analysed(text, tiers="word=Example,gloss=Meaning")
    assert sentence.glosses == ["dog-PL", "see"]


def test_several_languages_are_reported():
    assert '"kal", "mir"' in analysed(TABLE.replace("e2,kal", "e2,mir"))[1][-1]


@pytest.mark.parametrize("name", ["gloss", "GLOSS", "Glosses", "English gloss", "ge"])
def test_an_ordinary_table_has_glosses_and_comments(name):
    text = f"Sentence,Word,{name},Text,Free translation\n1,kalu,dog,kalu.,A dog.\n1,.,,kalu.,\n"
    [sentence], _ = analysed(text)
    assert sentence.column("MISC") == ["Gloss=dog|SpaceAfter=No", "_"]
    assert (sentence.text, sentence.comment("translation")) == ("kalu.", "A dog.")


def test_a_translation_of_each_word_stays_with_it():
    [sentence], _ = analysed("Word,Translation\nkalu,dog\nmira,see\n")
    assert sentence.column("MISC") == ["Translation=dog", "Translation=see"]


@pytest.mark.parametrize(
    ("cell", "glosses"),
    [
        (r"\textsc{1sg}\tsee.\textsc{pst}", ["1SG", "see.PST"]),
        ("\\textit{I}\tsee.\textsc{pst}", ["I", "see.PST"]),
        (r"\textbf{\textsc{1sg}} see\textsubscript{1}", ["1SG", r"see\textsubscript{1}"]),
        (r"…\tsee\textglotstop", [None, r"see\textglotstop"]),
        (r"I\textend", ["I", "extend"]),
        ("I\tsee\\tr", ["I", "see\\tr"]),
    ],
)
def test_a_backslash_and_t_part_words_only_where_they_stand_for_a_tab(cell, glosses):
    [sentence], _ = analysed(f"Primary_Text,Gloss\nni rek,{cell}\n")
    assert sentence.glosses == glosses


def test_a_half_analysed_example_keeps_all_of_its_words():
    text = "Primary_Text,Analyzed_Word,Gloss\nKaluma mira tonga sapo,kalu-ma\\tmira,dog-PL\\tsee\n"
    [sentence], _ = analysed(text)
    assert analysis(sentence) == ["Kaluma/kalu-ma/dog-PL", "mira/mira/see", "tonga", "sapo"]


@pytest.mark.parametrize(
    "text",
    [
        "ID,Primary_Text,Text_ID\n1,a,hunt\n2,b,hunt\n3,c,flood\n",
        "Sentence,Word,Story\n1,a,hunt\n2,b,hunt\n2,c,flood\n",
    ],
)
def test_each_text_begins_a_document(text):
    sentences, _ = analysed(text)
    assert [sentence.comment("newdoc id") for sentence in sentences] == ["hunt", None, "flood"]
