"""Blocks are a short cut: they must give what the reader that repairs gives."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ilps import compiled
from ilps.corpus import Warnings, window
from ilps.corpus.conllu.block import ConlluBlock
from ilps.errors import InputError
from ilps.features import Words
from ilps.reading import ReadOptions, read, streams
from tests.reading.helpers import CLEAN, INPUTS, row
from tests.reading.test_properties import files, seeded

RICH = (
    f"# a\ttabbed comment \n{row('1-2')}{row(1, 'ñu ñu')}{row(2, deps='1:dep')}"
    f"{row('3-4')}{row(3, head=2, deprel='dep', deps='1:obj')}{row(4, '#')}\n"
    f"{row(1, deps='0:root')}{row(2, tag='PUNCT', deps='1:punct')}\n"
) * 2


def outcome(text, **options):
    """The words, the sentences, the output and the warnings, or else the error."""
    warnings, found = Warnings(), []
    try:
        windows = list(
            window.windows(read(text, ReadOptions(format="conllu", **options), warnings))
        )
    except InputError as error:
        return str(error)
    for each in windows:
        words = Words.encode(each)
        heads = [head for length in words.lengths for head in range(length)]
        labels = ["dep" if head else "root" for head in heads]
        tags = ["INTJ" if tag == "_" else tag for tag in each.tags]
        output = b"".join(each.write(heads, labels, warnings, tags=tags))
        places = [
            (s.comments, s.extras, s.rows(), [*map(s.word_line, range(len(s)))]) for s in each
        ]
        found.append((words.sentences(range(len(words.lengths))), places, output))
    return found, warnings.messages()


def agree(text, **options):
    quick, scan = outcome(text, **options), ConlluBlock.scan
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            ConlluBlock, "scan", lambda data, start, line: scan(data[:start], start, line)
        )
        assert quick == outcome(text, **options)


@pytest.mark.parametrize("text", [CLEAN, RICH, RICH.replace("PUNCT", "_")])
def test_a_flawless_file_is_one_block(text):
    (part,) = read(text).parts
    assert isinstance(part, ConlluBlock)
    agree(text)


def test_stale_deps_are_reported():
    assert "2 sentences, first on line 9" in outcome(RICH)[1][0]


@seeded
@given(files)
def test_any_text_in_any_cell(text):
    agree(text)


@settings(seeded, max_examples=400)
@given(
    st.integers(0, len(RICH)),
    st.integers(0, 3),
    st.text('\t\n #-."_0123aX\x01\x0b', max_size=2),
    st.sampled_from([16, 50, streams.CHUNK]),
    st.booleans(),
    st.sampled_from([-1, 10**12]),
)
def test_damage(start, length, inserted, chunk, skip_bad, patience):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(streams, "CHUNK", chunk)
        patch.setattr(compiled, "_PATIENCE", patience)
        agree(RICH[:start] + inserted + RICH[start + length :], skip_bad=skip_bad)


@pytest.mark.parametrize("chunk", [50, streams.CHUNK])
@pytest.mark.parametrize("path", sorted(INPUTS.glob("*.conllu*")), ids=lambda path: path.name)
def test_files_as_people_save_them(path, chunk, monkeypatch):
    monkeypatch.setattr(streams, "CHUNK", chunk)
    agree(path)


@pytest.mark.parametrize(
    "text, options",
    [
        (RICH + "# the end\n", {}),
        (RICH + row(1, tag="n"), {}),
        (RICH, {"max_words": 3}),
        ("1\tdog\t_\t_\tNN\t_\t_\t_\t_\t_\n\n", {"tag_map": {"NN": "NOUN"}}),
        (RICH, {"tag_map": {"X": "NOUN"}}),
        (row("0.1") + "\n" + RICH, {}),
        (row("01") + "\n" + row("1-") + row(1) + "\n" + row("1-1") + row(1), {"skip_bad": True}),
        (RICH.replace("\n\n", "\n\n\n") + "\n" + row(2), {}),
        (row(1, tag="PROPNOUNS") + "\n", {}),
        ("".join(map(row, range(1, 1002))) + "\n", {}),
    ],
)
def test_edge_cases(text, options):
    agree(text, **options)


@pytest.mark.parametrize("size", range(1, 14))
def test_windows_end_at_the_same_sentence(size, monkeypatch):
    monkeypatch.setattr(window, "WINDOW_WORDS", size)
    agree(RICH)
