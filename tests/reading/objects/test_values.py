"""Sentences from JSON and from Python objects."""

import conllu
import pytest

from ilps.corpus import Sentence, Warnings
from ilps.corpus.conllu.writer import write
from ilps.errors import InputError
from ilps.reading import ReadOptions, read
from ilps.reading.objects.values import to_tokenlist
from tests.reading.helpers import CLEAN, INPUTS, chain, parsed, read_all, row, validator_report


def test_every_kind_of_item_gives_the_same_words():
    text = row(1, "Dogs", "NOUN") + row(2, "bark", "VERB")
    items = [
        "Dogs/noun bark/v",
        {"words": [{"form": "Dogs", "upos": "NOUN"}, {"form": "bark", "upos": "v"}]},
        conllu.parse(text)[0],
        next(read(text)),
        Sentence(["Dogs", "bark"], ["noun", "v"], *[["_", "_"]] * 3),
    ]
    sentences = read_all(items, ReadOptions(tag_map={"v": "VERB"}), Warnings())
    assert [(s.forms, s.tags) for s in sentences] == [(["Dogs", "bark"], ["NOUN", "VERB"])] * 5
    assert items[4].tags == ["noun", "v"]


def test_all_fields_reach_the_output():
    word = {"form": "Go", "lemma": "go", "xpos": "VB", "feats": {"Mood": "Imp"}, "head": 0}
    item = {"words": [word, {"form": "!", "misc": "A=b"}], "sent_id": "s 1", "text": "Go!"}
    (sentence,) = read_all([item])
    output = write(sentence, [0, 1], ["root", "punct"], tags=["VERB", "PUNCT"])
    assert sentence.heads == ["0", "_"]
    assert output == (
        "# sent_id = s_1\n# text = Go!\n"
        "1\tGo\tgo\tVERB\tVB\tMood=Imp\t0\troot\t_\tSpaceAfter=No\n"
        "2\t!\t_\tPUNCT\t_\t_\t1\tpunct\t_\tA=b\n\n"
    )
    assert validator_report(output) == ""


def test_a_text_that_the_words_do_not_spell_is_kept():
    (sentence,) = read_all([{"words": [{"upos": "NOUN"}], "text": "Dogs"}])
    assert (sentence.text, sentence.comment("text_orig")) == ("_", "Dogs")


@pytest.mark.parametrize(
    ("item", "message"),
    [
        ({"words": [{"form": "a\tb"}]}, r"\.words\[0\]\.form: .* a tab"),
        ({"words": [{"form": "a", "misc": "x\n"}]}, r"\.words\[0\]\.misc: .* a newline"),
        ({"words": [{"form": "\ud800"}]}, r"\.words\[0\]\.form: .*U\+D800"),
        ({"words": [{"upos": "X"}, {"upos": "n"}]}, r'\.words\[1\]\.upos: unknown tag "n"'),
        ({"words": [{"form": ["a"]}]}, r"\.words\[0\]\.form: expected a string"),
        ({"words": [{}]}, r"\.words\[0\]: a word is"),
        ({"words": []}, r"\.words: expected a list"),
        ({"words": [{"upos": "X"}] * 4}, ": the sentence has 4 words"),
        ("a/X b/X c/X d/X", ": the sentence has 4 words"),
        ("a/X\nb/X", ": .* a newline"),
        (" ", ": the sentence has no words"),
        (7, ": a sentence is"),
        (conllu.TokenList([{"id": 2, "form": "a"}]), ": ID 2 starts"),
    ],
)
def test_errors_name_the_field(item, message):
    with pytest.raises(InputError, match=r"^sentences\[1\]" + message):
        read_all(["a/X", item], ReadOptions(max_words=3))
    warnings = Warnings()
    sentences = read_all([item, "a/X"], ReadOptions(max_words=3, skip_bad=True), warnings)
    assert [len(sentence) for sentence in sentences] == [0, 1]
    assert warnings.skipped == [sentences[0].problem]
    written = write(sentences[0], [], []) + write(sentences[1], [0], ["root"])
    assert written.encode().count(b"\n\n") == 1 and "# skipped = " in written


def test_a_tokenlist_comes_back_as_a_patched_copy():
    text = (INPUTS / "multiword-and-empty-nodes.conllu").read_text(encoding="utf-8")
    given = conllu.parse(text)
    trees = [
        to_tokenlist(sentence, write(sentence, *chain(sentence))) for sentence in read_all(given)
    ]
    assert trees == conllu.parse(parsed(text))
    assert given == conllu.parse(text)


def test_other_sentences_become_tokenlists():
    assert [to_tokenlist(s, write(s, *chain(s))) for s in read(CLEAN)] == conllu.parse(
        parsed(CLEAN)
    )
    sentence = next(read(row(1, "a  b", "_", misc="Gloss=go=3SG")))
    (token,) = to_tokenlist(sentence, write(sentence, [0], ["root"], tags=["VERB"], misc=["P=1"]))
    assert (token["form"], token["upos"]) == ("a  b", "VERB")
    assert token["misc"] == {"Gloss": "go=3SG", "P": "1"}
