import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ilps.errors import InputError
from ilps.projects.export import as_tree
from ilps.projects.segmentation import (
    complete_graph,
    merge_sentences,
    respell,
    split_sentence,
)
from ilps.projects.sentence import ProjectSentence
from tests.reading.helpers import validator_report
from tests.support.projects import RICH

FORMS = "Ana vai a o mercado , Rui também ."


def respelt(old, new, **options):
    sentence = ProjectSentence.from_conllu(RICH)
    respell(sentence, FORMS.replace(old, new).split(), **options)
    return sentence, {row.id: row for row in sentence.rows}


def test_a_split_between_morphemes_shares_out_their_glosses():
    sentence, rows = respelt("mercado", "merca do")
    assert set(rows["5"].misc.split("|")) == {"Gloss=trade", "MSeg=merca", "SpaceAfter=No"}
    assert set(rows["6"].misc.split("|")) == {"Gloss=PLACE", "MSeg=do", "SpaceAfter=No"}
    assert (rows["5"].lemma, rows["8"].deps, rows["8.1"].form) == ("mercado", "8.1:nsubj", "vai")
    assert sentence.comments == ProjectSentence.from_conllu(RICH).comments


@pytest.mark.parametrize(("parts", "multiword"), [("tam bém", True), ("tão bem", False)])
def test_a_split_word_can_stay_one_token(parts, multiword):
    sentence, rows = respelt("também", parts, multiword=multiword)
    assert (rows["8-9"].form, rows["8-9"].misc) == ("também", "SpaceAfter=No")
    assert (rows["8"].misc, sentence.comment("text_orig")) == ("Gloss=too", None)


def test_a_split_within_a_token_widens_it():
    assert respelt(" o ", " o x ", at=4)[1]["3-5"].form == "ao"


def test_merging_a_tokens_words_dissolves_it_and_keeps_their_cells():
    _, rows = respelt(" a o ", " ao ")
    assert rows["3"].cells() == [
        "3", "ao", "a+o", "ADP", "p+d", "Gender=Masc", "4", "case", "4:case",
        "Gloss=to-the|Note=fused",
    ]  # fmt: skip
    assert not any(row.is_token for row in rows.values())


def test_a_new_spelling_keeps_the_old_text():
    sentence, rows = respelt("Rui", "Ruy")
    assert sentence.comment("text") == "Ana vai ao mercado, Ruy também."
    assert sentence.comment("text_orig") == "Ana vai ao mercado, Rui também."
    assert rows["7"].lemma == "Rui"


def test_nothing_cuts_through_a_token():
    with pytest.raises(InputError, match='token "ao"'):
        respelt("o mercado", "omercado")
    with pytest.raises(InputError, match='token "ao"'):
        split_sentence(ProjectSentence.from_conllu(RICH), 4, "second")


def test_sentences_split_and_merge_again():
    whole = ProjectSentence.from_conllu(RICH)
    first, second = split_sentence(whole, 6, "second")
    assert [part.comment("text") for part in (first, second)] == [
        "Ana vai ao mercado",
        ", Rui também.",
    ]
    assert [word.head for word in second.words] == ["2", "_", "2", "_"]
    second.set_comment("text_en", "More.")
    merged = merge_sentences(first, second)
    assert [row.cells()[:6] for row in merged.rows] == [row.cells()[:6] for row in whole.rows]
    assert merged.comment("text") == whole.comment("text")
    assert merged.comment("text_en") == f"{whole.comment('text_en')} More."
    assert (merged.sent_id, merged.comment("merged_sent_id")) == ("rich", "second")


@settings(max_examples=60)
@example([("c", 17)])  # one word is left, and none of its arcs
@given(st.lists(st.tuples(st.sampled_from("smidcj"), st.integers(0, 30)), min_size=1, max_size=5))
def test_any_run_of_changes_leaves_valid_conllu(steps):
    sentence = ProjectSentence.from_conllu(RICH)
    for kind, number in steps:
        forms = [word.form for word in sentence.words]
        at = number % len(forms)
        changes = {
            "s": [*forms[:at], forms[at][:1], forms[at][1:] or "x", *forms[at + 1 :]],
            "m": [*forms[:at], "".join(forms[at : at + 2]), *forms[at + 2 :]],
            "i": [*forms[:at], "novo", *forms[at:]],
            "d": [*forms[:at], *forms[at + 1 :]] or forms,
        }
        try:
            if kind in changes:
                respell(trial := ProjectSentence.from_conllu(sentence.to_conllu()), changes[kind])
                assert [word.form for word in trial.words] == changes[kind]
                sentence = trial
            elif kind == "c":
                sentence = split_sentence(sentence, at + 1, "part")[number % 2]
            else:
                sentence = merge_sentences(sentence, ProjectSentence.from_conllu(RICH))
        except InputError as error:
            assert "multiword token" in str(error) or "before word 1" in str(error)
    for word in sentence.words:
        word.upos, word.deprel = word.upos.replace("_", "X"), word.deprel.replace("_", "dep")
    complete_graph(sentence := as_tree(sentence), [ProjectSentence.from_conllu(RICH)])
    assert all(word.deps != "_" for word in sentence.words)
    assert validator_report(sentence.to_conllu()) == ""
