import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ilps.corpus.annotation import with_whole_graph
from ilps.corpus.build import build
from ilps.corpus.columns import CONLLU
from ilps.corpus.conllu.block import from_block
from ilps.corpus.conllu.writer import to_conllu
from ilps.corpus.editing.sentences import merge_sentences, split_sentence
from ilps.corpus.editing.words import add_word, remove_word, retokenize
from ilps.errors import InputError
from ilps.projects.exchange.export import as_tree
from tests.reading.helpers import validator_report
from tests.support.projects import RICH

FORMS = "Ana vai a o mercado , Rui também ."


def respelt(old, new, **options):
    sentence = retokenize(from_block(RICH), FORMS.replace(old, new).split(), **options)
    return sentence, {row["ID"]: row for row in sentence.rows()}


def test_a_split_between_morphemes_shares_out_their_glosses():
    sentence, rows = respelt("mercado", "merca do")
    assert set(rows["5"]["MISC"].split("|")) == {"Gloss=trade", "MSeg=merca", "SpaceAfter=No"}
    assert set(rows["6"]["MISC"].split("|")) == {"Gloss=PLACE", "MSeg=do", "SpaceAfter=No"}
    assert (rows["5"]["LEMMA"], rows["8"]["DEPS"], rows["8.1"]["FORM"]) == (
        "mercado",
        "8.1:nsubj",
        "vai",
    )
    assert sentence.comments == from_block(RICH).comments


@pytest.mark.parametrize(("parts", "multiword"), [("tam bém", True), ("tão bem", False)])
def test_a_split_word_can_stay_one_token(parts, multiword):
    sentence, rows = respelt("também", parts, multiword=multiword)
    assert (rows["8-9"]["FORM"], rows["8-9"]["MISC"]) == ("também", "SpaceAfter=No")
    assert (rows["8"]["MISC"], sentence.comment("text_orig")) == ("Gloss=too", None)


def test_a_split_within_a_token_widens_it():
    assert respelt(" o ", " o x ", at=4)[1]["3-5"]["FORM"] == "ao"


def test_merging_a_tokens_words_dissolves_it_and_keeps_their_cells():
    _, rows = respelt(" a o ", " ao ")
    assert [rows["3"][name] for name in CONLLU] == [
        "3", "ao", "a+o", "ADP", "p+d", "Gender=Masc", "4", "case", "4:case",
        "Gloss=to-the|Note=fused",
    ]  # fmt: skip
    assert not any(row.is_token for row in rows.values())


def test_a_new_spelling_keeps_the_old_text():
    sentence, rows = respelt("Rui", "Ruy")
    assert sentence.comment("text") == "Ana vai ao mercado, Ruy também."
    assert sentence.comment("text_orig") == "Ana vai ao mercado, Rui também."
    assert rows["7"]["LEMMA"] == "Rui"


def test_nothing_cuts_through_a_token():
    with pytest.raises(InputError, match='token "ao"'):
        respelt("o mercado", "omercado")
    with pytest.raises(InputError, match='token "ao"'):
        split_sentence(from_block(RICH), 4, "second")


def test_sentences_split_and_merge_again():
    whole = from_block(RICH)
    first, second = split_sentence(whole, 6, "second")
    assert [part.comment("text") for part in (first, second)] == [
        "Ana vai ao mercado",
        ", Rui também.",
    ]
    assert second.heads == ["2", "_", "2", "_"]
    second.set_comment("text_en", "More.")
    merged = merge_sentences(first, second)
    assert [[row[name] for name in CONLLU[:6]] for row in merged.rows()] == [
        [row[name] for name in CONLLU[:6]] for row in whole.rows()
    ]
    assert merged.comment("text") == whole.comment("text")
    assert merged.comment("text_en") == f"{whole.comment('text_en')} More."
    assert (merged.sent_id, merged.comment("merged_sent_id")) == ("rich", "second")


def test_divided_sentences_keep_their_speaker_times_and_ids():
    def timed(sent_id, speaker, start, end):
        notes = (
            f"# sent_id = {sent_id}\n# ref = r{sent_id}\n# speaker = {speaker}\n# start = {start}"
        )
        return from_block(RICH.replace("# sent_id = rich", f"{notes}\n# end = {end}"))

    def noted(sentence):
        return [sentence.comment(key) for key in ("sent_id", "ref", "speaker", "start", "end")]

    merged = merge_sentences(timed(1, "A", "9.880", "12.000"), timed(2, "B", "18.845", "100.500"))
    assert noted(merged) == ["1", "r1", "A", "9.880", "100.500"]
    assert [merged.comment(f"merged_{key}") for key in ("sent_id", "ref", "speaker")] == [
        "2",
        "r2",
        "B",
    ]
    assert list(map(noted, split_sentence(timed(1, "A", "0.000", "2.600"), 3, "1-2"))) == [
        ["1", "r1", "A", "0.000", "0.600"],
        ["1-2", "r1", "A", "0.600", "2.600"],
    ]


@settings(max_examples=60)
@example([("c", 17)])  # one word is left, and none of its arcs
@given(st.lists(st.tuples(st.sampled_from("smidcj"), st.integers(0, 30)), min_size=1, max_size=5))
def test_any_run_of_changes_leaves_valid_conllu(steps):
    sentence = from_block(RICH)
    for kind, number in steps:
        forms = sentence.forms
        at = number % len(forms)
        changes = {
            "s": [*forms[:at], forms[at][:1], forms[at][1:] or "x", *forms[at + 1 :]],
            "m": [*forms[:at], "".join(forms[at : at + 2]), *forms[at + 2 :]],
            "i": [*forms[:at], "novo", *forms[at:]],
            "d": [*forms[:at], *forms[at + 1 :]] or forms,
        }
        try:
            if kind in changes:
                sentence = retokenize(sentence, changes[kind])
                assert sentence.forms == changes[kind]
            elif kind == "c":
                sentence = split_sentence(sentence, at + 1, "part")[number % 2]
            else:
                sentence = merge_sentences(sentence, from_block(RICH))
        except InputError as error:
            assert "multiword token" in str(error) or "before word 1" in str(error)
    sentence.tags = [tag.replace("_", "X") for tag in sentence.tags]
    sentence.deprels = [label.replace("_", "dep") for label in sentence.deprels]
    sentence = with_whole_graph(as_tree(sentence))
    assert "_" not in sentence.column("DEPS")
    assert validator_report(to_conllu(sentence)) == ""


def test_references_in_misc_follow_their_words():
    sentence = from_block(RICH.replace("2:conj\t_", "2:conj\tCopyOf=2"))
    moved = retokenize(sentence, ["Já", *sentence.forms])
    assert [(row["ID"], row["MISC"]) for _, row in moved.extras][1] == ("8.1", "CopyOf=3")
    assert to_conllu(sentence) == RICH.replace("2:conj\t_", "2:conj\tCopyOf=2")


@pytest.mark.parametrize(
    ("text", "word", "form", "wanted"),
    [
        ("a b .", 3, "c", "a b c ."),
        ("a b|.", 3, "c", "a b c."),
        ("a b", 2, ",", "a, b"),
        ("(|a|)", 2, "b", "(ba)"),  # a text with no spaces gets none
        ("x (|a|)", 3, "b", "x (b a)"),
        ("a b", 1, "c", "c a b"),
        ("a b|, c", 2, None, "a, c"),
        ("a b|, c", 3, None, "a b c"),
        ("x (|a b|)", 2, None, "x a b)"),
        ("x (|a b|)", 3, None, "x (b)"),
        ("do|n't go", 2, None, "do go"),
    ],
)
def test_the_spaces_follow_an_added_or_removed_word(text, word, form, wanted):
    words = re.findall(r"([^ |]+)(\|?)", text)
    misc = ["SpaceAfter=No" if is_joined else "_" for _, is_joined in words]
    sentence = build({"FORM": [each for each, _ in words], "MISC": misc})
    edited = add_word(sentence, word, form) if form else remove_word(sentence, word)
    assert (edited.text, edited.comment("text_orig")) == (wanted, text.replace("|", ""))


@pytest.mark.parametrize("word", range(1, 10))
def test_any_word_can_be_added_or_removed_and_leaves_a_valid_sentence(word):
    for sentence in (add_word(from_block(RICH), word, "x"), remove_word(from_block(RICH), word)):
        tagged = sentence.with_columns({"UPOS": [tag.replace("_", "X") for tag in sentence.tags]})
        labels = [label.replace("_", "dep") for label in tagged.deprels]
        tree = with_whole_graph(as_tree(tagged.with_columns({"DEPREL": labels})))
        assert validator_report(to_conllu(tree)) == ""


@pytest.mark.parametrize(
    ("parts", "host"), [("l' eau", 1), ("I 'll", 0), ("do n't", 0), ("w bait", 1), ("a el", 0)]
)
def test_without_glosses_the_host_is_known_by_its_spelling(parts, host):
    whole = "al" if parts == "a el" else parts.replace(" ", "")
    split = retokenize(build({"FORM": [whole], "UPOS": ["X"]}), parts.split())
    assert split.tags.index("X") == host
