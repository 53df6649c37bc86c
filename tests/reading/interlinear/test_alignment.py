"""Lines that are half glossed, respelt or padded: a gloss is on its own word, or in a comment."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.reading.helpers import analysed, analysis, misc, read_all


def record(*lines):
    markers = ["tx", "mb", "ge"] if len(lines) == 3 else ["tx", "ge"]
    return "".join(f"\\{marker} {line}\n" for marker, line in zip(markers, lines, strict=True))


@pytest.mark.parametrize(
    ("lines", "glosses"),
    [
        (["bolu  tami  rek", "dog   fish"], ["dog", "fish", None]),
        (["bolu  tami  rek", "dog         eat"], ["dog", None, "eat"]),
        (["bolu       tami  rek", "old woman        see"], ["old woman", None, "see"]),
        (["bolu  tami", "dog   tree frog"], ["dog", "tree frog"]),
        (["bolu\ttami\trek", "old woman\t\tsee"], ["old woman", None, "see"]),
        (["bolu\ttami\trek", "dog\t\tfish\teat"], ["dog", "fish", "eat"]),
        (["boluboluboluma  ta  rek", "dog fish eat"], ["dog", "fish", "eat"]),
        (["boluma    rekta", "bolu -ma  rek -ta", "dog  -PL  eat"], ["dog-PL", "eat"]),
        (["boluma    rekta", "bolu -ma  rek -ta", "dogs      ate"], ["dogs", "ate"]),
        (
            ["Boluma tami rekta sanu.", "bolu-ma tamy", "dog-PL fish"],
            ["dog-PL", "fish", *[None] * 3],
        ),
        (
            ["eh boluma Ana rekta", "bolu -ma rek -ta", "dog PL eat PST"],
            [None, "dog-PL", None, "eat-PST"],
        ),
        (
            ["bolutami  Ana  rek", "bolu tami      rek", "dog  fish      eat"],
            ["dog-fish", None, "eat"],
        ),
    ],
)
def test_a_gloss_stays_below_its_word(lines, glosses):
    [sentence], warnings = analysed(record(*lines))
    assert (sentence.glosses, warnings) == (glosses, [])


@pytest.mark.parametrize(
    "lines",
    [
        ["bolu tami rek", "dog eat"],
        ["bolu tami rek", "bolu ?", "dog fish"],
        ["boluboluboluma  ta  rek", "dog eat"],
        ["bolu\ttami\trek", "dog\teat"],
        ["болума тами ректа сану", "bolu -ma rek -ta", "dog -PL eat -PST"],
    ],
)
def test_glosses_whose_words_are_in_doubt_are_a_comment(lines):
    [sentence], [warning] = analysed(record(*lines))
    assert not any(sentence.glosses)
    assert sentence.comment("unaligned_glosses") == " ".join(lines[-1].split())
    assert "do not line up" in warning


@pytest.mark.parametrize(
    "text", ["Bollu mah tammy rekta", "болуматами ректа", "bolu ma tami rektah"]
)
def test_a_respelt_line_that_is_divided_otherwise_gives_the_words(text):
    [sentence], warnings = analysed(record(text, "bolu-ma tami rek-ta", "dog-PL fish eat-PST"))
    assert (sentence.forms, warnings) == (["bolu-ma", "tami", "rek-ta"], [])
    assert sentence.glosses == ["dog-PL", "fish", "eat-PST"]
    assert sentence.comment("text_orig") == text


def test_words_that_give_way_to_their_morphemes_are_kept():
    [sentence], _ = analysed("\\wd bollu mah tammy\n\\mb bolu-ma tami\n\\ge dog-PL fish")
    assert sentence.comment("unaligned_words") == "bollu mah tammy"


def test_stars_are_no_value_on_any_line():
    text = record("boluzi zefima ka", "bolu -zi zefi -ma ***", "dog -*** *** -*** ***")
    [sentence], _ = analysed(text + "\\ps n -*** *** -*** ***")
    assert analysis(sentence) == ["boluzi/bolu-zi/dog-_/n", "zefima/zefi-ma", "ka"]
    assert misc(sentence, "MPos") == ["n-_", None, None]


@pytest.mark.parametrize(
    ("word", "typed", "gloss"),
    [
        ("(rek)", "(see)", "see"),
        ("(rek),", "(see(TR)),", "see(TR)"),
        ("(rek)", "(be)come", "(be)come"),
        ("rek]", "see[PST]", "see[PST]"),
        ("[rek]", "[see[PST]]", "see[PST]"),
    ],
)
def test_a_gloss_keeps_its_own_brackets(word, typed, gloss):
    [sentence], _ = analysed(record(word, typed))
    assert [*filter(None, sentence.glosses)] == [gloss]


GLOSSES = st.sampled_from(["", "a", "dog", "old woman", "go.up.PST", "in to it"])


@given(st.lists(st.tuples(st.text("abŋ", min_size=1, max_size=9), GLOSSES), min_size=2, max_size=6))
def test_padded_glosses_are_never_shifted(pairs):
    widths = [max(map(len, pair)) + 2 for pair in pairs]
    forms, glosses = zip(*pairs, strict=True)
    lines = ("".join(map(str.ljust, cells, widths)) for cells in (forms, glosses))
    [sentence] = read_all(record(*lines))
    found = [gloss or "" for gloss in sentence.glosses]
    is_kept = not any(found) and sentence.comment("unaligned_glosses")
    # One phrase at the start, with a word for each word, is also a line that nobody padded.
    is_unpadded = not any(glosses[1:]) and glosses[0].split() == found
    assert found == list(glosses) or is_kept or is_unpadded
