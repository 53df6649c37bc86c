"""Encodings, compression, line ends, limits and streaming."""

import gzip
import io
import subprocess
import sys
from itertools import islice

import pytest

from ilps.errors import InputError, LimitError, OptionError
from ilps.reading import read
from tests.reading.helpers import CLEAN, WORDS, parsed, row, words


class Pipe(io.RawIOBase):
    """Gives a few bytes at a time, and cannot seek."""

    def __init__(self, data: bytes, size: int) -> None:
        self.data, self.size = io.BytesIO(data), size

    def read(self, size=-1):
        return self.data.read(self.size)


class Endless(io.RawIOBase):
    def __init__(self, unit: str) -> None:
        self.unit, self.served = unit.encode(), 0

    def read(self, size=-1):
        chunk = self.unit * (size // len(self.unit))
        self.served += len(chunk)
        return chunk


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_encodings_and_line_ends_through_a_slow_pipe(encoding, end):
    data = CLEAN.replace("\n", end).encode(encoding)
    assert parsed(Pipe(data, 7)) == parsed(Pipe(gzip.compress(data), 1)) == parsed(CLEAN)


def test_joined_files():
    part = CLEAN.encode("utf-8-sig")
    assert words(part + part) == words(gzip.compress(part) * 2) == WORDS * 2


def test_a_bad_byte_far_down_is_named_by_its_line():
    with pytest.raises(InputError, match="not UTF-8") as caught:
        words(CLEAN.encode() * 200 + b"# caf\xe9\n")
    assert caught.value.line == CLEAN.count("\n") * 200 + 1


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "empty.*Give CoNLL-U"),
        (" \n\n", "empty"),
        ("# sent_id = 1\n", "empty"),
        (gzip.compress(CLEAN.encode())[:-20], "gzip data is damaged"),
        (b"%PDF-1.7", "PDF"),
        (b"PK\x03\x04 nothing", "not an xlsx workbook"),
        (CLEAN.encode() + b"\0", "zero byte"),
        ("a \ud800", r"U\+D800"),
    ],
)
def test_unreadable_input(source, cause):
    with pytest.raises(InputError, match=cause):
        words(source)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.conllu: cannot be read"):
        words(tmp_path / "absent.conllu")


@pytest.mark.parametrize(
    "options", [{"format": "conll"}, {"encoding": "zlib"}, {"tag_map": {"n": "NUON"}}]
)
def test_unknown_options(options):
    with pytest.raises(OptionError, match="Unknown"):
        words(CLEAN, **options)


def test_the_size_limit_counts_decompressed_bytes():
    data = CLEAN.encode()
    assert words(data, max_bytes=len(data)) == WORDS
    for source in (gzip.compress(data), CLEAN):
        with pytest.raises(LimitError, match="after decompression"):
            words(source, max_bytes=len(data) - 1)


@pytest.mark.parametrize("text", [row(1) + row(2) + row(3), "a/X b/X c/X", "a\nb\nc", "a b c"])
def test_the_word_limit(text):
    assert len(words(text, max_words=3)[0]) == 3
    with pytest.raises(InputError, match=r"line 1: .*3 words.*--max-words"):
        words(text, max_words=2)
    assert words(text, max_words=2, skip_bad=True) == [[]]


@pytest.mark.parametrize(
    "unit", [CLEAN, row(1) + row(2), "a/X b/X\n", "a\tX\nb\tX\n\n", "Dogs bark. "]
)
def test_sentences_come_before_the_input_ends(unit):
    stream = Endless(unit)
    assert len(list(islice(read(stream), 10))) == 10
    assert stream.served < 1_000_000


@pytest.mark.parametrize("name", ["conllu", "slash", "vertical"])
def test_a_line_that_never_ends_is_refused(name):
    with pytest.raises(LimitError, match=r"line 1: .*runs on"):
        words(Endless("a/X "), format=name)


def test_import_is_light():
    heavy = {"numba", "conllu", "openpyxl", "regex"}
    code = f"import sys, ilps.corpus; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("text", ["一一一", "一一一\n", "一 一 一"])
def test_utf16_without_a_mark_is_little_endian_unless_it_shows_otherwise(text):
    expected = words(text, format="horizontal")
    assert words(text.encode("utf-16-le"), encoding="utf-16", format="horizontal") == expected
    assert words(CLEAN.encode("utf-16-be"), encoding="utf-16") == WORDS


@pytest.mark.parametrize("text", ["café", "niña", "Hún sá mig", "été/NOUN\n"])
def test_a_legacy_code_page_is_never_guessed(text):
    with pytest.raises(InputError, match="not UTF-8"):
        words(text.encode("cp1252"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("shift", range(12))
def test_the_first_bytes_may_end_within_a_character(encoding, shift):
    text = "a" * shift + "𞤀𞤣𞤤𞤢𞤥/NOUN\n" * 400
    assert words(text.encode(encoding)) == words(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_mark_outranks_a_name(encoding):
    assert words(CLEAN.encode(encoding), encoding="latin-1") == WORDS
    for text in ("a" * shift + "𞤀𞤣𞤤𞤢𞤥/NOUN\n" * 400 for shift in range(8)):
        assert words(text.encode(encoding), encoding="latin-1") == words(text)
