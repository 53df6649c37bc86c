"""CoNLL-U that is made from another format passes the validator, and CoNLL-U is left alone."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ilps.corpus import Warnings
from ilps.corpus.characters import is_nfc, nfc
from ilps.corpus.conllu.writer import to_conllu, write
from ilps.reading import ReadOptions, read
from tests.reading.helpers import analysed, chain, row, validator_report

WORD = "ile\u0301"


@pytest.mark.parametrize(
    "source",
    [
        f"{WORD} a.",
        f"# note = {WORD}\n{WORD}/X a/X",
        f"{WORD}\na\n",
        f"Word,Lemma,Note,Sentence\n{WORD},{WORD},{WORD},{WORD}\n",
        f"<s>\n{WORD}\tX\n</s>",
        [f"{WORD}/X"],
        [{"words": [{"form": WORD, "gloss": WORD}], "text": WORD, "sent_id": WORD}],
    ],
)
def test_other_formats_are_composed(source):
    [sentence], _ = analysed(source)
    assert sentence.forms[0] == "ilé"


def test_conllu_stays_decomposed_with_a_warning():
    [sentence] = read(text := row(1, WORD) + "\n", warnings=(warnings := Warnings()))
    assert to_conllu(sentence) == text
    assert "not in Unicode's composed form (NFC)" in warnings.messages()[0]


@settings(max_examples=60)
@given(
    st.text(
        "ae\t\u0301\u0323\u0316\u0f73\u0f71\u093c\u0915\u1100\u1161é\u11a8\uac00\u212b\U0002f800😀и\u0306"
    ),
    st.sampled_from([1, 70]),
)
def test_composing_agrees_with_the_standard_library(text, times):
    text *= times
    assert nfc(text) == unicodedata.normalize("NFC", text)
    assert is_nfc(text) == unicodedata.is_normalized("NFC", text)


@pytest.mark.parametrize("source", ["Fill _ in.", "a\n_\nb\n", "a/X _ b/X", "Word,POS\n_,\n"])
def test_an_underscore_is_a_word(pipeline, source):
    assert validator_report(pipeline.parse(source, method="fast").to_conllu()) == ""


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Word,POS,SpaceAfter\na,X,Yes\nb,X,no\nc,X,TRUE\nd,X,FALSE\ne,X,\n", "a bc de"),
        (
            "Word,POS,Misc,lang\na,X,SpaceAfter=Yes||Lang = x,y\nb,X,NoSpaceAfter=Yes,\nc,X,=1,",
            "a bc",
        ),
        ([{"words": [{"form": "a", "misc": "SpaceAfter=Yes"}, {"form": "b"}]}], "a b"),
        ("ID,Word,POS,Misc\n1-2,ab,X,\n1,a,X,\n2,b,X,SpaceAfter=No\n3,c,X,\n", "abc"),
        ("ID,Word,Deps\n1,a,0:root\n2,b,\n2.1,c,1:dep\n", "a b"),
        ("# text = other\n# text = more\n# sent_id = x y\n# sent_id2 = z\na/X b/X\n", "a b"),
        ("# sent_id = 1/2/3\na/X\n# sent_id = 1/2/3\nb/X\n", "a"),
        ([{"words": [{"form": "a"}], "sent_id": "s"}] * 2, "a"),
    ],
)
def test_free_values_are_mended(source, text):
    assert analysed(source)[0][0].text == text


@pytest.mark.parametrize(
    ("source", "lengths", "kept"),
    [
        ("我爱你。\n\nDogs bark.\n\nA b c d e.", [0, 3, 0], ["我爱你。", "A b c d e."]),
        ("a/X b/X\nc/X d/odd\ne/X\n", [2, 0, 1], ["c/X d/odd"]),
        (["a/X", {"words": [{"form": "b", "upos": "odd"}]}], [1, 0], ["b/odd"]),
    ],
)
def test_a_skipped_sentence_is_a_comment_on_its_neighbour(source, lengths, kept):
    sentences = list(read(source, ReadOptions(skip_bad=True, max_words=4)))
    assert list(map(len, sentences)) == lengths
    assert not any(each.raw for each in sentences)
    output = "".join(write(s, *chain(s), tags=["X"] * len(s)) for s in sentences if len(s))
    assert [line[12:] for line in output.split("\n") if line.startswith("# skipped")] == kept
    assert validator_report(output) == ""


def test_a_whole_graph_in_a_table_stays():
    [sentence], _ = analysed("ID,Word,Deps\n1,a,0:root\n2,b,1:dep\n")
    assert sentence.column("DEPS") == ["0:root", "1:dep"]


def test_skipped_sentences_with_no_neighbour_are_counted():
    list(read("我爱你。", ReadOptions(skip_bad=True), warnings := Warnings()))
    assert "no neighbour" in warnings.messages()[0]


def test_parsing_with_skipped_plain_text_is_valid(pipeline):
    text = "Dogs bark. One two three four five six. Cats sleep."
    conllu = pipeline.parse(text, skip_bad=True, max_words=4).to_conllu()
    assert "# skipped = One two" in conllu
    assert "\n\n\n" not in conllu
