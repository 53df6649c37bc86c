"""Seeded properties of the reader and the writer."""

import re
from unicodedata import normalize

import conllu
from hypothesis import given, settings
from hypothesis import strategies as st

from ilps.corpus import Warnings
from ilps.corpus.conllu.writer import write
from ilps.corpus.inventory import TAGS, UPOS
from ilps.errors import InputError
from ilps.reading import ReadOptions, read
from ilps.reading.formats import FORMATS
from tests.reading.helpers import CLEAN, chain, parsed, read_all, without_tree, words

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)

characters = st.characters(codec="utf-8", exclude_characters="\0\t\n\r\ufeff")
tricky = st.sampled_from('_#"=|/ \u2028\x85\x0c1')
cells = st.text(characters | tricky, min_size=1, max_size=4).map(lambda s: s.strip(" ") or "_")
tokens = st.text(st.characters(categories=["L", "M", "N", "P", "S"]), min_size=1, max_size=5)


@st.composite
def blocks(draw):
    lines = [f"#{comment}" for comment in draw(st.lists(cells, max_size=2))]
    count = draw(st.integers(1, 5))
    multiword, empty = draw(st.integers(1, 8)), draw(st.integers(1, 8))
    for number in range(1, count + 1):
        form, other = draw(cells), draw(cells)
        if number == multiword < count:
            lines.append(f"{number}-{number + 1}\t{form}" + "\t_" * 8)
        tag = draw(st.sampled_from(UPOS))
        lines.append("\t".join([str(number), form, other, tag, *[other] * 4, "_", form]))
        if number == empty:
            lines.append(f"{number}.1\t{form}" + "\t_" * 8)
    return "\n".join(lines) + "\n\n"


files = st.lists(blocks(), min_size=1, max_size=3).map("".join)


@seeded
@given(files)
def test_only_the_tree_changes(text):
    warnings = Warnings()
    output = parsed(text.encode(), warnings, format="conllu")
    assert without_tree(output) == without_tree(text)
    assert warnings.messages() == []
    assert parsed(output) == output


@seeded
@given(files)
def test_the_careful_path_agrees_with_the_fast_one(text):
    def view(source):
        return [
            (write(s, *chain(s)), s.feats, s.heads, s.text, [*map(s.word_line, range(len(s)))])
            for s in read(source, ReadOptions(format="conllu"))
        ]

    assert view(text.replace("\n\n", "\n \n")) == view(text)


@seeded
@given(st.lists(st.tuples(tokens, st.sampled_from(UPOS)), min_size=1, max_size=5))
def test_another_reader_finds_the_same_words(pairs):
    text = " ".join(map("/".join, pairs))
    composed = [(normalize("NFC", form), tag) for form, tag in pairs]
    mapping = {"words": [{"form": form, "upos": tag} for form, tag in pairs]}
    for sentence in read_all([text, mapping]):
        (tree,) = conllu.parse(write(sentence, *chain(sentence)))
        assert [(token["form"], token["upos"]) for token in tree] == composed
        assert [token["head"] for token in tree] == chain(sentence)[0]


@seeded
@given(st.lists(tokens | st.sampled_from([" ", "\n", ". ", "'"]), max_size=12).map("".join))
def test_splitting_loses_no_character(text):
    sentences = read("Start " + text, ReadOptions(format="text", skip_bad=True))
    parts = [
        part for s in sentences for part in [*s.forms, *re.findall("skipped =(.*)", s.comments)]
    ]
    assert sorted("".join("".join(parts).split())) == sorted(
        "Start" + "".join(normalize("NFC", text).split())
    )


@settings(seeded, max_examples=150)
@given(
    st.integers(0, len(CLEAN)),
    st.integers(0, 30),
    st.text('\t\n #-."/,_1a', max_size=4),
    st.sampled_from([None, *FORMATS]),
)
def test_damage_gives_words_or_an_input_error(start, length, inserted, name):
    try:
        sentences = words(CLEAN[:start] + inserted + CLEAN[start + length :], format=name)
    except InputError as error:
        assert error.line is not None
    else:
        assert all(form and tag in TAGS for sentence in sentences for form, tag in sentence)
