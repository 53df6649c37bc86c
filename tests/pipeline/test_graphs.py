"""`enhanced`, with the shipped model."""

import json
import random
from pathlib import Path

import conllu
import pytest

import ilps
from ilps.corpus.graphs import merged
from tests.reading.helpers import validator_report
from tests.support.command import run
from tests.support.graphs import (
    CONTROL,
    EXAMPLES,
    RELATIVE,
    SHARED_HEAD,
    SHARED_SUBJECT,
    deps_of,
    random_heads,
    typed,
)
from tests.support.projects import RICH
from tests.support.toy import blanked

GOLD = typed(*EXAMPLES)
TREES = blanked(GOLD, 8)
DOGS = "Dogs/NOUN chase/VERB cats/NOUN and/CCONJ eat/VERB bones/NOUN ./PUNCT"


@pytest.fixture
def enhanced(pipeline):
    return lambda text, **options: pipeline.parse(
        text, **{"enhanced": True, "keep": True} | options
    )


@pytest.mark.parametrize("hidden", [(), (5,)], ids=["with FEATS", "without"])
def test_a_users_trees_get_the_graphs_of_the_guidelines(enhanced, hidden):
    result = enhanced(blanked(TREES, *hidden))
    assert result.to_conllu() == blanked(GOLD, *hidden)
    assert result.warnings == []


@pytest.mark.parametrize(
    "words",
    [
        "cats/NOUN/3/nsubj/2:nsubj|3:nsubj sleep/VERB/3/xcomp/3:xcomp want/VERB/0/root/0:root",
        "want/VERB/0/root/0:root cats/NOUN/1/nsubj/1:nsubj|3:nsubj sleep/VERB/1/xcomp/1:xcomp",
    ],
    ids=["verb last", "verb first"],
)
def test_word_orders_that_no_source_has(enhanced, words):
    assert enhanced(blanked(typed(words), 8)).to_conllu() == typed(words)


def test_the_library_gives_the_added_edges(enhanced, pipeline):
    (tree,) = enhanced(blanked(typed(RELATIVE), 8))
    assert [edge[:3] for edge in tree.enhanced] == [
        (5, 3, "nsubj"), (7, 3, "nsubj"), (3, 4, "ref"), (3, 7, "acl:relcl"),
    ]  # fmt: skip
    assert all(0.5 < edge.confidence <= 1 and not edge.kept for edge in tree.enhanced)
    assert tree.deps == deps_of(typed(RELATIVE))
    assert tree.to_tokenlist()[3]["deps"] == [("ref", 3)]
    (plain,) = pipeline.parse(DOGS)
    assert (plain.deps, plain.enhanced) == (None, ())


def test_an_edge_is_no_surer_than_the_arcs_that_it_follows_from(enhanced):
    (tree,) = enhanced(DOGS, keep=False)
    ((head, dependent, deprel, confidence, _),) = tree.enhanced
    assert (head, dependent, deprel) == (5, 1, "nsubj")
    assert 0 < confidence <= tree.confidences[0] * tree.confidences[4] + 1e-6 < 1


@pytest.mark.parametrize("flags", [["--enhanced"], ["--case-markers", "--keep"]], ids=" ".join)
def test_the_command_writes_what_the_library_does(pipeline, flags):
    text = TREES + RICH + typed(CONTROL).replace("= 1", "= last")
    done = run("parse", *flags, input=text)
    options = {flag[2:].replace("-", "_"): True for flag in flags}
    assert done.stdout == pipeline.parse(text, **options).to_conllu()
    assert blanked(done.stdout, 6, 7, 8) == blanked(text, 6, 7, 8)
    assert validator_report(done.stdout) == ""


def test_bare_words_get_valid_graphs(enhanced):
    text = "The people who came wanted to sing and dance. They sang."
    assert validator_report(enhanced(text, keep=False).to_conllu()) == ""


def test_keep_keeps_the_users_graph(enhanced):
    own = typed(SHARED_SUBJECT.replace("|4:nsubj", "|4:obl:agent"), RELATIVE) + RICH
    result = enhanced(own, case_markers=True)
    assert result.to_conllu() == own
    assert result.warnings == []
    assert result[0].enhanced == [(4, 1, "obl:agent", 1.0, True)]


def test_keep_fills_only_the_blank_cells(enhanced):
    own = blanked(typed(SHARED_HEAD), 8).replace("obl:loc\t_", "obl:loc\t2:obl:in")
    assert enhanced(own)[0].deps[3:] == ["2:obl:in", "6:cc", "2:obl:loc|4:conj"]


def test_a_graph_that_a_correction_has_left_behind_is_pointed_out(enhanced):
    result = enhanced(typed(CONTROL).replace("4\tmark", "2\tmark"))
    assert result[0].deps[2] == "4:mark"
    assert result.warnings == [
        "Kept DEPS that lacks the word's head in the tree (1 sentence, first on line 1)."
    ]


def test_without_keep_the_graph_is_replaced_but_for_empty_nodes(enhanced):
    result = enhanced(RICH, keep=False)
    text = result.to_conllu()
    assert "7.1\tvai\tir\tVERB\tv\t_\t_\t_\t2:conj\t_\n" in text
    (tree,) = result
    for word, arc in [(6, "7.1:punct"), (7, "7.1:nsubj"), (8, "7.1:advmod")]:
        basic = f"{tree.heads[word - 1]}:{tree.deprels[word - 1]}"
        assert {arc, basic} <= set(tree.deps[word - 1].split("|"))
    assert validator_report(text) == ""
    assert "Replaced DEPS (1 sentence" in result.warnings[0] and "keep" in result.warnings[1]


@pytest.mark.parametrize("keep", [False, True])
def test_an_empty_node_without_a_graph_joins_ours(enhanced, keep):
    text = enhanced(blanked(RICH, 8), keep=keep).to_conllu()
    assert "7.1\tvai\tir\tVERB\tv\t_\t_\t_\t2:dep\t_\n" in text
    assert validator_report(text) == ""


def test_any_part_of_another_graph_is_completed_to_a_connected_one():
    chance, blocks = random.Random(0), []
    for _ in range(300):
        theirs, ours = (
            [f"{head}:{'dep' if head else 'root'}" for head in random_heads(chance, 5)]
            for _ in range(2)
        )
        old = [chance.choice([cell, "_"]) for cell in theirs]
        cells = merged(old, ours, {}, keep=True)
        assert all(was in ("_", cell) for was, cell in zip(old, cells, strict=True))
        arcs = (arc.replace(":", "/") for arc in ours)
        blocks.append(" ".join(f"w/X/{arc}/{cell}" for arc, cell in zip(arcs, cells, strict=True)))
    assert validator_report(typed(*blocks)) == ""


@pytest.mark.parametrize(
    "words, cell",
    [
        ("In/ADP/2/case huts/NOUN/3/obl live/VERB/0/root", "3:obl:in"),
        ("out/ADP/2/case huts/NOUN/4/obl of/ADP/1/fixed come/VERB/0/root", "4:obl:out_of"),
        ("if/SCONJ/2/mark asked/VERB/3/advcl come/VERB/0/root", "3:advcl:if"),
        ("=k'a/ADP/2/case huts/NOUN/3/nmod:tmod roofs/NOUN/0/root", "3:nmod:tmod:ka"),
        ("में/ADP/2/case huts/NOUN/3/obl live/VERB/0/root", "3:obl:में"),
        ("+/ADP/2/case huts/NOUN/3/obl live/VERB/0/root", "3:obl"),
        ("o/ADP/2/case huts/NOUN/3/obj see/VERB/0/root", "3:obj"),
        ("no/ADP/2/case huts/NOUN/3/nmod:poss roofs/NOUN/0/root", "3:nmod:poss"),
    ],
)
def test_case_markers(enhanced, words, cell):
    result = enhanced(typed(words), enhanced=False, case_markers=True)
    assert result[0].deps[1] == cell
    assert validator_report(result.to_conllu()) == ""


def test_a_conjunct_has_its_own_marker_or_the_firsts_and_a_noun_its_pronouns(enhanced):
    own = "sit/VERB/0/root in/ADP/3/case huts/NOUN/1/obl on/ADP/5/case mats/NOUN/3/conj"
    relative = (
        "huts/NOUN/0/root in/ADP/3/case which/PRON/5/obl/_/PronType=Rel we/PRON/5/nsubj "
        "live/VERB/1/acl:relcl"
    )
    result = enhanced(blanked(typed(SHARED_HEAD, own, relative), 8), case_markers=True)
    assert result[0].deps[5] == "2:obl:loc:in|4:conj"
    assert result[1].deps[4] == "1:obl:on|3:conj"
    assert result[2].deps[0] == "0:root|5:obl:in"


def test_case_markers_need_lemmas(enhanced):
    result = enhanced(blanked(typed(SHARED_HEAD), 2, 8), case_markers=True)
    assert result[0].deps == deps_of(typed(SHARED_HEAD))
    assert result.warnings == ["Left out case markers that have no LEMMA (1 word)."]


def test_a_marked_graph_is_made_anew_after_a_correction_unless_it_was_edited(enhanced, pipeline):
    draft = enhanced(blanked(typed(CONTROL), 8), mark_drafts=True).to_conllu()
    assert "# ilps_deps = draft " in draft
    corrected = draft.replace("2\txcomp", "2\tccomp")
    assert enhanced(corrected).to_conllu().count("2:ccomp") == 1
    assert set(deps_of(pipeline.parse(corrected, keep=True).to_conllu())) == {"_"}
    edited = draft.replace("|4:nsubj", "|4:nsubj:xsubj")
    again = enhanced(edited, mark_drafts=True).to_conllu()
    assert deps_of(again) == deps_of(edited) and "ilps_deps" not in again


def test_conllu_plus_gains_the_column(enhanced):
    header = "# global.columns = ID FORM UPOS HEAD DEPREL"
    rows = "1\tDogs\tNOUN\t2\tnsubj\n2\tbark\tVERB\t0\troot\n"
    result = enhanced(f"{header}\n{rows}\n")
    assert result.to_conllu() == (
        f"{header} DEPS\n1\tDogs\tNOUN\t2\tnsubj\t2:nsubj\n2\tbark\tVERB\t0\troot\t0:root\n\n"
    )
    assert result.to_tokenlists()[0][0]["deps"] == [("nsubj", 2)]


def test_objects_go_in_and_come_back_with_their_graphs(enhanced):
    (tokens,) = enhanced(conllu.parse(blanked(typed(CONTROL), 8))).to_tokenlists()
    assert tokens.serialize() == typed(CONTROL)
    words = [{"form": "Run", "upos": "VERB", "head": 0, "deprel": "root", "deps": "0:root:own"}]
    assert enhanced([{"words": words}])[0].deps == ["0:root:own"]


def test_a_skipped_sentence_has_no_graph(enhanced):
    result = enhanced("1\tw\t_\tNOUN\t_\t_\t1\tdep\t_\t_\n\n" + TREES, skip_bad=True)
    assert not result[0].deps and deps_of(result.to_conllu())[1:] == deps_of(GOLD)


def test_a_bundle_without_the_model_says_so_before_it_reads():
    old = ilps.load(Path(__file__).parents[1] / "stored" / "format-1" / "bundle")
    with pytest.raises(ilps.OptionError, match=r"no model for enhanced graphs.*\[enhanced\]"):
        old.parse([], enhanced=True)
    result = ilps.evaluate(GOLD, pipeline=old)
    assert "elas" not in json.dumps(result)
