"""Tag maps and word lists."""

import pytest

from ilps.corpus import Warnings
from ilps.errors import InputError
from ilps.reading import ReadOptions, read_tag_map, read_word_list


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


@pytest.mark.parametrize(
    "source",
    [
        "n NOUN, v VERB",
        "n noun; v verb;\n",
        "n=NOUN,v=VERB",
        "n: NOUN, v: VERB",
        "n -> NOUN, v -> VERB",
        "n NOUN v VERB",
        "n,NOUN,v,VERB",
        "# mine\nn NOUN, n NOUN,\nv VERB\n",
        "upos,tag\nNOUN,n\nVERB,v\n",
        "UPOS\tMy label\nNOUN\tn\nVERB\tv\n",
        "pos;tag\nNOUN;n\nVERB;v\n",
        "tag,upos\nn,NOUN\nv,VERB\n",
        "sep=,\nn,NOUN\nv,VERB\n",
        "sep=;\r\nupos;tag\r\nNOUN;n\r\nVERB;v\r\n",
        "n,NOUN,a noun\nv,VERB,a verb\n",
    ],
)
def test_tag_maps_as_people_type_them(source):
    assert read_tag_map(source) == {"n": "NOUN", "v": "VERB"}


def test_a_map_on_one_line_keeps_spaces_and_names_its_slip():
    assert read_tag_map("proper noun PROPN, v VERB") == {"proper noun": "PROPN", "v": "VERB"}
    assert read_tag_map("proper noun, PROPN") == {"proper noun": "PROPN"}
    with pytest.raises(InputError, match="Nearest: NOUN"):
        read_tag_map("n NOUNS, v VERB")


def test_a_word_list_with_excels_first_line():
    assert read_word_list("sep=;\nWord;POS\na;X\n", ReadOptions(), Warnings()) == {"a": ["X"]}
