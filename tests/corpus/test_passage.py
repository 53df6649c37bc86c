"""Passages are a short cut: they must give what reading sentence by sentence gives."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ilps.corpus import Notes, ReadOptions, Sentence, decoding, read, read_parts, treebank, write
from ilps.corpus.inventory import UPOS
from ilps.corpus.passage import Passage
from ilps.errors import InputError
from tests.corpus.helpers import CLEAN, INPUTS, chain, row
from tests.corpus.test_properties import files, seeded

RICH = (
    f"# a\ttabbed comment \n{row('0.1')}{row('1-2')}{row(1, 'ñu ñu')}{row(2, deps='1:dep')}"
    f"{row('2.1')}{row('3-4')}{row(3, head=2, deprel='dep', deps='1:obj')}{row(4, '#')}\n"
    f"{row(1, deps='0:root')}{row(2, tag='PUNCT', deps='1:punct')}\n"
) * 2


@pytest.fixture(autouse=True, scope="module")
def short_passages():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(treebank, "SHORTEST_PASSAGE", 0)
        yield


def outcome(reader, text, **options):
    """The words, the output and the warnings, or else the error."""
    notes, words, output = Notes(), [], ""
    try:
        parts = list(reader(text, ReadOptions(format="conllu", **options), notes))
    except InputError as error:
        return str(error)
    for part in parts:
        if isinstance(part, Sentence):
            words += zip(part.forms, part.tags, part.feats, strict=True)
            output += write(part, *chain(part), notes=notes)
        else:
            tags = [UPOS[tag] for tag in part.tags]
            words += zip(part.column("FORM"), tags, part.column("FEATS"), strict=True)
            heads = np.concatenate([np.arange(length) for length in part.lengths])
            output += part.write(heads, heads.clip(0, 1), ["root", "dep"], notes).decode()
    return words, output, notes.messages()


def agree(text, **options):
    assert outcome(read_parts, text, **options) == outcome(read, text, **options)


@pytest.mark.parametrize("text", [CLEAN, RICH])
def test_a_flawless_file_is_one_passage(text):
    (part,) = read_parts(text, ReadOptions(format="conllu"), Notes())
    assert isinstance(part, Passage)
    agree(text)


def test_stale_deps_are_reported():
    assert "2 sentences, first on line 11" in outcome(read_parts, RICH)[2][0]


@seeded
@given(files)
def test_any_text_in_any_cell(text):
    agree(text)


@settings(seeded, max_examples=400)
@given(
    st.integers(0, len(RICH)),
    st.integers(0, 3),
    st.text('\t\n #-."_0123aX\x01\x0b', max_size=2),
    st.sampled_from([16, 50, decoding.CHUNK]),
    st.booleans(),
)
def test_damage(start, length, inserted, chunk, skip_bad):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decoding, "CHUNK", chunk)
        agree(RICH[:start] + inserted + RICH[start + length :], skip_bad=skip_bad)


@pytest.mark.parametrize("chunk", [50, decoding.CHUNK])
@pytest.mark.parametrize("path", sorted(INPUTS.glob("*.conllu*")), ids=lambda path: path.name)
def test_files_as_people_save_them(path, chunk, monkeypatch):
    monkeypatch.setattr(decoding, "CHUNK", chunk)
    agree(path)


@pytest.mark.parametrize(
    "text, options",
    [
        (RICH + "# the end\n", {}),
        (RICH + row(1, tag="n"), {}),
        (RICH, {"max_words": 3}),
        (RICH, {"tag_map": {"X": "NOUN"}}),
        (row("0.1") + "\n" + RICH, {}),
        (row(1, tag="PROPNOUNS") + "\n", {}),
        ("".join(map(row, range(1, 1002))) + "\n", {}),
    ],
)
def test_edge_cases(text, options):
    agree(text, **options)


def test_a_cut_falls_between_sentences():
    whole = Passage.scan(RICH, 1, 100)
    for words in range(1, 14):
        parts = whole.split(words)
        assert len(parts[0]) == next((end for end in (4, 6, 10) if end >= words), 12)
        assert "".join(part.text for part in parts) == RICH
        assert [form for part in parts for form in part.column("FORM")] == whole.column("FORM")
        assert parts[-1].lines[0] == 1 + RICH.count("\n") - parts[-1].text.count("\n")
