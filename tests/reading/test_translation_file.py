"""Translations in a file of their own."""

import pytest

from ilps.errors import InputError, OptionError
from ilps.reading import ReadOptions, read
from tests.reading.helpers import analysed, row


def pairs(source, translations, **options):
    sentences, _ = analysed(source, translation_file=translations, **options)
    return [(sentence.text, sentence.translation) for sentence in sentences]


@pytest.mark.parametrize("format", [None, "text", "lines", "horizontal"])
def test_each_line_is_one_sentence(format):
    found = pairs("Ndiyo. Basi\nmbwa analala\n", "Yes. Enough\nthe dog sleeps", format=format)
    assert found == [("Ndiyo. Basi", "Yes. Enough"), ("mbwa analala", "the dog sleeps")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_may_come_from_windows(tmp_path, encoding):
    (path := tmp_path / "es.txt").write_bytes("Sí.\r\n\r\nNo.\r\n".encode(encoding))
    assert pairs("a b\nc d\ne f\n", path) == [("a b", "Sí."), ("c d", None), ("e f", "No.")]


@pytest.mark.parametrize(
    ("source", "translations", "expected"),
    [
        ("\na b\n\nc d\ne f\n", "\nA\n\n \nE\n\n\n", ["A", None, "E"]),
        ("a b\n\nc d\n", "A\nC\n", ["A", "C"]),
        ("a b\nc d\n\n", "A\n\nC", ["A", "C"]),
        ("a b\nc d\n", ["A", ""], ["A", None]),
        ("a/NOUN b/VERB\n\nc/NOUN d/VERB\n", "\n\nC\n", [None, "C"]),
        (row(1, "a") + "\n" + row(1, "b") + "\n", "\nB\n", [None, "B"]),
        (["a/NOUN", "b/VERB"], ["A\nand more", "B"], ["A and more", "B"]),
    ],
)
def test_blank_lines_shift_nothing(source, translations, expected):
    sentences = read(source, ReadOptions(translation_file=translations))
    assert [sentence.translation for sentence in sentences] == expected


@pytest.mark.parametrize(
    ("source", "translations", "message"),
    [
        ("a b\nc d\ne f\n", "A\nE\n", "has 3 lines, but the translations have 2 lines"),
        ("a b\nc d\n", "A\nB\nC\n", "has 2 lines, but the translations have 3 lines"),
        ("a b\nc d\ne f\n\n", "A\nE\n\n", "has 4 lines, but the translations have 3 lines"),
        ("a b\n\nc d\ne f\n", "A\nC\n\n\n", "line 2: this line has a translation but no sentence"),
        (["a/NOUN", "b/VERB"], "", "has 2 sentences, but the translations have 0 lines"),
        ("a b\n", b"caf\xe9 noir\n", "the translations, line 1: the text is not UTF-8"),
    ],
)
def test_files_that_do_not_match_are_refused_before_any_sentence(source, translations, message):
    with pytest.raises(InputError, match=message):
        next(read(source, ReadOptions(translation_file=translations)))


def test_a_skipped_sentence_takes_its_translation_with_it():
    options = ReadOptions(translation_file="A\nB\nC", skip_bad=True, max_words=2)
    assert [s.translation for s in read("a a\nb b b\nc c", options) if len(s)] == ["A", "C"]


def test_an_earlier_translation_is_kept_and_the_callers_sentence_is_unchanged():
    [given] = read("# translation = Old\n" + row(1))
    [sentence] = read([given], ReadOptions(translation_file="New"))
    assert (sentence.translation, sentence.comment("orig_translation")) == ("New", "Old")
    assert given.translation == "Old"


def test_messages_name_the_lines_of_the_input():
    with pytest.raises(InputError, match="line 2: unknown tag"):
        list(read(row(1) + row(2, tag="nope"), ReadOptions(translation_file="A")))


def test_the_option_is_checked():
    with pytest.raises(OptionError, match="a text or a list of its lines"):
        ReadOptions(translation_file=["A", None])
