"""Tables with a sentence and its translation in each row."""

import io

import openpyxl
import pytest

from ilps.corpus.translations import translations_in
from ilps.errors import InputError
from ilps.reading import Orthography, read
from tests.reading.helpers import analysed, words

ROWS = [
    ("Mbwa anakula samaki.", "The dog eats fish."),
    ("Ndiyo, analala. Basi!", "Yes, he sleeps."),
]
WORDS = words("\n".join(text for text, _ in ROWS), format="lines")


def table(header, delimiter=","):
    rows = [delimiter.join(f'"{cell}"' if delimiter in cell else cell for cell in r) for r in ROWS]
    return "\n".join([*filter(None, [header]), *rows, ""])


def translated(sentences):
    return [[(each.lang, each.text) for each in translations_in(s.comments)] for s in sentences]


@pytest.mark.parametrize(
    ("header", "delimiter", "lang"),
    [
        ("text,translation", ",", ""),
        ("Sentence,English", ",", "en"),
        ("Primary_Text,Translated_Text", ",", ""),
        ("sentence\tSpanish", "\t", "es"),
        ("Swahili;Français", ";", "fr"),
        ("Apalai,Portuguese", ",", "pt"),
        ("Original,Free translation (Russian)", ",", "ru"),
        ("text_sw,text_en", ",", "en"),
        ("A story of mine\n\ntext,Indonesian", ",", "id"),
        ("", "\t", ""),
    ],
)
def test_a_row_is_a_sentence_of_plain_text_with_its_translation(header, delimiter, lang):
    sentences, warnings = analysed(source := table(header, delimiter))
    assert words(source) == WORDS
    assert translated(sentences) == [[(lang, translation)] for _, translation in ROWS]
    assert any("no header" in warning for warning in warnings) == (not header)


def test_further_columns_are_kept():
    first, second = analysed(
        "ID,Text_ID,English,Text,Spanish,Note\na/1,Dog,He eats.,Anakula.,Come.,slow\n"
        ",Dog,,Basi.,,\n"
    )[0]
    assert first.comment_lines == [
        "# newdoc id = Dog",
        "# sent_id = a-1",
        "# text = Anakula.",
        "# text_en = He eats.",
        "# text_es = Come.",
        "# Note = slow",
    ]
    assert second.comment_lines == ["# sent_id = 2", "# text = Basi."]


def test_cldf_names_the_language_in_a_column():
    source = "Primary_Text,Translated_Text,Meta_Language_ID\nAnakula.,Come.,port1283\n"
    assert translated(read(source)) == [[("pt", "Come.")]]


def test_translations_may_begin_far_down():
    source = "Sentence\tSpanish\n" + "Mbwa anakula.\n" * 300 + "Anakula.\tCome.\n"
    assert translated(read(source)) == [[]] * 300 + [[("es", "Come.")]]


def test_every_sheet_of_a_workbook_is_read():
    book = openpyxl.Workbook()
    for sheet, rows in ((book.active, [("Text", "English"), *ROWS]), (book.create_sheet(), ROWS)):
        for row in rows:
            sheet.append([cell.replace(" ", "\n", 1) for cell in row])
    book.save(file := io.BytesIO())
    assert words(file.getvalue()) == WORDS * 2
    assert [s.translation for s in analysed(file.getvalue())[0]] == [row[1] for row in ROWS] * 2


def test_the_language_and_tags_of_the_text_are_used():
    [sentence] = read("text,English\nVoy al mar.,I go.\n", orthography=Orthography(("es",)))
    assert list(sentence.forms) == ["Voy", "a", "el", "mar", "."]
    tagged = "Mbwa/NOUN anakula/VERB\tThe dog eats.\n"
    assert words(tagged) == [[("Mbwa", "NOUN"), ("anakula", "VERB")]]


def test_tiers_settle_which_column_is_the_text():
    with pytest.raises(InputError, match='"Spanish" and "English" could each be the text'):
        words(source := table("Spanish,English"))
    assert words(source, tiers="text=Spanish") == WORDS
    assert words(table("A,B"), tiers="text=A,translation=B") == WORDS


@pytest.mark.parametrize("source", [table("source\ttarget", "\t"), "a b.,c d.\ne f.,g h.\n"])
def test_unknown_columns_are_refused_with_the_header_to_add(source):
    with pytest.raises(InputError, match="Text and Translation for a sentence in each row"):
        words(source)


@pytest.mark.parametrize(
    ("row", "cause"), [("Ndiyo, basi.,Yes.", "the row has 3 cells"), (",Yes.", "the row has no")]
)
def test_a_bad_row_is_named_or_skipped(row, cause):
    with pytest.raises(InputError, match=f"line 4: {cause}"):
        words(source := table("text,translation") + row)
    assert [*filter(None, words(source, skip_bad=True))] == WORDS


@pytest.mark.parametrize(
    "source",
    [
        "In English, we say so\nand in Swahili, they do not.\n",
        "Speaker A:\tMbwa anakula.\nSpeaker B:\tNdiyo, basi.\n",
        "1.\tMbwa anakula.\n2.\tNdiyo, basi.\n",
        "Sentence,Word,English\n1,Mbwa,The dog eats.\n1,anakula,The dog eats.\n",
    ],
)
def test_other_input_is_not_parallel_text(source):
    with pytest.raises(InputError, match="no header says which columns hold the sentences"):
        words(source, format="parallel")


@pytest.mark.parametrize("delimiter", ",\t")
def test_words_with_translations_are_a_table_in_any_letter_case(delimiter):
    table = "word,translation\nmbwa,dog\nsamaki,fish\n".replace(",", delimiter)
    (sentence,) = read(table)
    assert list(sentence.forms) == ["mbwa", "samaki"]
    assert sentence.column("MISC")[1] == "translation=fish"


@pytest.mark.parametrize("name", ["Text_ID", "text_id"])
def test_the_identifier_of_a_text_is_no_translation(name):
    [sentence] = read(f"Primary_Text,Gloss,{name}\nMbwa anakula,dog eats,story1\n")
    assert (sentence.comment(name), sentence.translation) == ("story1", None)
