"""CoNLL-U in and out."""

import gzip
import unicodedata
from pathlib import Path

import pytest

from ilps.corpus import Sentence, Warnings, gold_heads
from ilps.corpus.conllu.writer import write
from ilps.errors import InputError
from ilps.reading import ReadOptions, read
from tests.reading.helpers import CLEAN, WORDS, chain, parsed, row, words

TREEBANKS = Path(__file__).parents[3] / "shared" / "treebanks"


def one(text, **options):
    (sentence,) = read(text, ReadOptions(**options))
    return sentence


@pytest.mark.skipif(not TREEBANKS.is_dir(), reason="../shared/treebanks is absent")
def test_every_treebank_makes_the_round_trip():
    paths = sorted(TREEBANKS.glob("*/*/*.conllu.gz"))
    assert paths
    for path in paths:
        data, warnings = gzip.decompress(path.read_bytes()), Warnings()
        blocks = (write(s, [*map(int, s.heads)], s.deprels) for s in read(data, warnings=warnings))
        unchanged = "".join(blocks).encode() == data
        decomposed = not unicodedata.is_normalized("NFC", data.decode())
        noted = ["NFC" in message for message in warnings.messages()]
        assert (unchanged, noted) == (True, [True] * decomposed), path.name


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("\n\n", "\n"), "missing blank line (2 sentences"),
        (CLEAN.replace("\n1\t", "\n\n1\t"), "blank line below comments (3 sentences"),
        (CLEAN.replace("_\n", "_ \n"), "padding (21 lines"),
        (CLEAN.replace("_\n", "_\t\t\n"), "padding (21 lines"),
        (CLEAN.replace("\tLa\t", "\t La\t"), "padding (1 line"),
        (CLEAN.replace("\n2\t", "\n\t2\t"), "padding (3 lines"),
        (CLEAN.replace("_\n", "\n"), "empty cells as _ (21 cells"),
        (CLEAN.replace("\t", " "), "as tabs (21 lines"),
        (CLEAN.replace("\tDET\t", "\tDET "), "as tabs (3 lines"),
        (CLEAN.replace("# sent_id = 1", '"# sent_id = 1"' + "\t" * 9), "padding (1 line"),
    ],
)
def test_repairs_give_the_clean_file(text, message):
    warnings = Warnings()
    assert parsed(text, warnings) == parsed(CLEAN)
    assert message in warnings.messages()[0]


def test_a_spreadsheets_quotation_marks():
    assert one("# text = x" + "\t" * 9 + "\n" + row(1, '""""')).forms == ['"']
    assert one(row(1, '""""')).forms == ['""""']


def test_stray_comments_are_kept():
    text = row(1) + "# inside\n" + row(2) + "\n# the end\n"
    assert parsed(text).startswith("# inside\n# the end\n1\t")
    assert [one(text).word_line(index) for index in range(2)] == [1, 3]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (row(1) + row(2)[:-3] + "\n" + "3\t" + row(3), 2, "9 fields"),
        (row(1) + row(1), 2, "1 follows 1"),
        (row(1) + "\n" + row(2), 3, "2 starts the sentence"),
        (row(1) + row("x"), 2, "not an ID"),
        (row("1-2") + row(1) + row("2-3") + row(2) + row(3), 3, "range 2-3"),
        (row(1) + row("2.1") + row(2), 2, "empty node 2.1"),
        (row("0.1"), 1, "no words"),
        (row(1, "a b")[:-3] + "\n", 1, "9 fields"),
        *(
            (row(1) + row(date), 2, "date")
            for date in ("4/5/2024", "2024-05-04", "45416", "4. Mai")
        ),
    ],
)
def test_broken_rows(text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        words(text)
    assert caught.value.line == line


def test_places_and_comments():
    text = "# sent_id = a\n" + row(1, "I") + row("2-3", "can't", misc="SpaceAfter=No")
    sentence = one("\n\n" + text + row(2, "ca") + row(3, "n't") + row(4, "!"))
    assert (sentence.sent_id, sentence.text, sentence.line) == ("a", "I can't!", 3)
    assert [sentence.word_line(index) for index in range(4)] == [4, 6, 7, 8]


def test_old_heads_have_no_effect():
    assert parsed(row(1, head="9") + row(2, head="x", deprel="?")) == parsed(row(1) + row(2))


def test_mapped_tags_keep_the_original():
    text = row(1, tag="n") + row(2, tag="n").replace("n\t_", "n\tNN")
    first, second = parsed(text, tag_map={"n": "NOUN"}).split("\n")[:2]
    assert "\tNOUN\tn\t" in first
    assert "\tNOUN\tNN\t" in second
    assert second.endswith("\tOrigTag=n")


def test_a_misspelt_tag_gets_a_suggestion():
    with pytest.raises(InputError, match='Nearest: NOUN for "NOUNS"'):
        words(row(1, tag="NOUNS"))


def test_tags_misc_and_comments_are_added():
    text = "# k = old\n# kept\n" + row(1, tag="_", misc="P=1|G=a=b") + row(2, tag="NOUN")
    extra = {"tags": ["VERB", "VERB"], "misc": ["P=2", ""], "comments": ["k = new"]}
    assert write(one(text), [0, 1], ["root", "obj"], **extra) == (
        "# kept\n# k = new\n"
        + row(1, tag="VERB", head=0, deprel="root", misc="G=a=b|P=2")
        + row(2, tag="NOUN", head=1, deprel="obj")
        + "\n"
    )


def test_plus_gains_the_columns_that_it_lacks():
    text = "# global.columns = FORM ID MY:X\nDogs\t1\tx\n\n#\t1\ty\n"
    output = "".join(write(s, [0], ["root"], tags=["X"], misc=["P=1"]) for s in read(text))
    assert output == (
        "# global.columns = FORM ID MY:X UPOS HEAD DEPREL MISC\n"
        "Dogs\t1\tx\tX\t0\troot\tP=1\n\n#\t1\ty\tX\t0\troot\tP=1\n\n"
    )


@pytest.mark.parametrize(("heads", "count"), [([2, 0], 0), ([0, 1], 1)])
def test_stale_deps_are_reported(heads, count):
    warnings = Warnings()
    sentence = one(row(1, deps="2:dep:x") + row(2, deps="0:root"))
    output = write(
        sentence, heads, ["dep" if head else "root" for head in heads], warnings=warnings
    )
    assert "2:dep:x" in output
    assert ["DEPS" in message for message in warnings.messages()] == [True] * count


def test_a_sentence_of_bare_columns_is_written():
    forms, tags = zip(*WORDS[0], strict=True)
    sentence = Sentence(forms, tags, *[["_"] * len(forms)] * 3)
    assert words(write(sentence, *chain(sentence))) == WORDS[:1]


def test_notes_stay_bounded():
    warnings = Warnings()
    assert (
        len(words((row(2) + "\n") * 1200, warnings, skip_bad=True))
        == warnings.skipped_count
        == 1200
    )
    assert len(warnings.skipped) == 1000
    assert warnings.messages()[-1] == "Skipped 200 more sentences."


def with_heads(*heads):
    return one("".join(row(n, f"w{n}", head=head) for n, head in enumerate(heads, 1)))


def test_gold_heads():
    assert gold_heads(with_heads(2, 0, 2)) == [2, 0, 2]
    assert gold_heads(with_heads(2, "_", "_"), partial=True) == [2, -1, -1]


@pytest.mark.parametrize(
    ("heads", "partial", "message"),
    [
        ((0, "_"), False, 'line 2: word 2 "w2" has no head'),
        ((0, 3), True, 'line 2: word 2 "w2" has the head "3"'),
        ((0, -1), True, 'line 2: word 2 "w2" has the head "-1"'),
        ((1, 0), True, "line 1: .* its own head"),
        ((0, "_", 0), True, 'line 3: words 1 "w1", 3 "w3" are each a root'),
        ((3, 3, 2, "_"), True, 'line 2: words 2 "w2", 3 "w3" form a cycle'),
    ],
)
def test_bad_gold_heads(heads, partial, message):
    with pytest.raises(InputError, match=message):
        gold_heads(with_heads(*heads), partial=partial)
