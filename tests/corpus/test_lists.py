"""Tag maps and word lists."""

import pytest

from ilps.corpus import ReadOptions, Warnings, read_tag_map, read_word_list
from ilps.errors import InputError


@pytest.mark.parametrize(
    "source",
    [
        "n NOUN\nproper noun PROPN\n$, PUNCT\n",
        "# my tags\nn\tnoun\n\nproper noun\tPROPN\tnames\n$,\tPUNCT",
        'My tag,UPOS\r\nn,NOUN\r\nproper noun,PROPN\r\n"$,",PUNCT\r\n'.encode("utf-16"),
        "n -> NOUN\nproper noun -> PROPN\n$, -> PUNCT\n",
        "n = NOUN\nproper noun = PROPN\n$, = PUNCT\n",
        '{"n": "NOUN", "proper noun": "PROPN", "$,": "PUNCT"}',
    ],
)
def test_tag_maps(source):
    assert read_tag_map(source) == {"n": "NOUN", "proper noun": "PROPN", "$,": "PUNCT"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("n NOUNS\nv VERB\n", "line 1: .*Nearest: NOUN"),
        ("n NOUN\nn VERB\n", "line 2: .*both NOUN and VERB"),
        ("n NOUN\nv\n", "line 2: expected a tag"),
        ('{"n": ', "JSON is not valid"),
        ("", "empty"),
    ],
)
def test_bad_tag_maps(tmp_path, text, message):
    path = tmp_path / "tags.txt"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=rf"tags\.txt.*{message}"):
        read_tag_map(path)


@pytest.mark.parametrize(
    "source",
    [
        "run NOUN\nrun VERB\nNew York PROPN\nrun NOUN\n",
        "run NOUN VERB\nNew York PROPN\n",
        "run NOUN,VERB\nNew York PROPN\n",
        "run\tn/v\nNew York\tpropn\n".encode("utf-16"),
        "run,NOUN,VERB\nNew York,PROPN,\n",
        "Lexicon;;\nGloss;POS;Word\ngo;n, v;run\n;PROPN;New York\n",
    ],
)
def test_word_lists(source):
    expected = {"run": ["NOUN", "VERB"], "New York": ["PROPN"]}
    assert (
        read_word_list(source, ReadOptions(tag_map={"n": "NOUN", "v": "VERB"}), Warnings())
        == expected
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [("a DET\nb n\nc n\n", r'line 2: unknown tag "n" \(2 words\)'), ("a\nb\n", "no tagged word")],
)
def test_bad_word_lists(text, message):
    with pytest.raises(InputError, match=message):
        read_word_list(text, ReadOptions(), Warnings())
