"""Merging the trees of any systems."""

from itertools import product

import conllu
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ilps
from tests.support.command import run
from tests.support.toy import blanked, is_tree, toy_treebank

GOLD = toy_treebank(12)
TREES = [heads for heads in product(range(5), repeat=4) if is_tree(heads)]


def block(heads, deprels=("dep",) * 4, tags=("NOUN",) * 4):
    rows = enumerate(zip(tags, heads, deprels, strict=True), 1)
    return "".join(f"{i}\tw{i}\t_\t{t}\t_\t_\t{h}\t{d}\t_\t_\n" for i, (t, h, d) in rows) + "\n"


@settings(max_examples=100)
@given(
    st.lists(
        st.tuples(st.tuples(*[st.sampled_from([0, 1, 2, 3, 4, "_"])] * 4), st.integers(1, 5)),
        min_size=2,
        max_size=5,
    ).filter(lambda systems: all(set(heads) != {"_"} for heads, _ in systems))
)
def test_no_tree_has_more_votes(systems):
    """Whether the systems give trees, cycles, several roots or blanks."""

    def votes(tree):
        return sum(w * (a == b) for heads, w in systems for a, b in zip(heads, tree, strict=True))

    weights = [weight for _, weight in systems]
    (tree,) = ilps.merge([block(heads) for heads, _ in systems], weights=weights)
    assert is_tree(tree.heads) and votes(tree.heads) == max(map(votes, TREES))
    assert sum(tree.confidences) == pytest.approx(votes(tree.heads) / sum(weights))
    assert [deprel == "root" for deprel in tree.deprels] == [head == 0 for head in tree.heads]


def test_it_merges_as_the_pipeline_does(pipeline):
    weights = {"ja_gsd": 0.4, "en_ewt": 0.35, "fi_tdt": 0.25}
    own = {name: pipeline.parse(GOLD, parsers=[name]) for name in weights}
    merged = ilps.merge(own, weights=list(weights.values()))
    assert merged.to_conllu() == pipeline.parse(GOLD, parsers=weights).to_conllu()
    assert merged.to_conllu() != own["ja_gsd"].to_conllu()
    assert dict(merged[0].parsers) == pytest.approx(weights) and merged.warnings == []


def test_relations_are_voted_on_before_subtypes_and_own_labels_stay():
    labels = [
        ("obl", "ROOT", "dobj", "_"),
        ("nmod:poss", "root", "dobj", "_"),
        ("nmod", "root", "obj", "acl:relcl"),
    ]
    systems = [block([2, 0, 2, 3], own, tags=["NN"] * 4) for own in labels]
    result = ilps.merge(systems, weights=[4, 3, 2])
    assert result[0].deprels == ["nmod:poss", "root", "dobj", "acl:relcl"]
    assert result.to_conllu().count("\tNN\t") == 4


def test_the_first_system_wins_ties_and_supplies_the_rest(pipeline):
    other = conllu.parse(pipeline.parse(GOLD, parsers=["ja_gsd"]).to_conllu())
    result = ilps.merge([GOLD, other])
    assert result.to_conllu() == GOLD
    assert "systems[0] has half of the votes" in result.warnings[0]
    earlier = pipeline.parse(GOLD).to_conllu(confidence=True)
    assert ilps.merge([earlier, GOLD, GOLD]).to_conllu() == GOLD


def test_rules_keep_punctuation_from_being_a_head():
    system = block(
        [0, 1, 4, 1], ["root", "obj", "nmod", "punct"], ["VERB", "NOUN", "NOUN", "PUNCT"]
    )
    assert 4 in ilps.merge([system, system])[0].heads
    assert 4 not in ilps.merge([system, system], rules=True)[0].heads


@pytest.mark.parametrize(
    "systems, weights, message",
    [
        ([GOLD], None, "nothing to merge"),
        (GOLD, None, "nothing to merge"),
        ([GOLD, GOLD], [1], "weights number 1"),
        ([GOLD, GOLD], [1, -1], "no weight"),
        ([GOLD, GOLD], "1,2", "a list of numbers"),
        ([GOLD, toy_treebank(11)], None, r"systems\[1\]: it ends after 11 sentences"),
        ([toy_treebank(11), GOLD], None, r"systems\[1\], line \d+: this sentence is one too many"),
        ([GOLD, blanked(GOLD, 6, 7)], None, r"systems\[1\]: it has no trees"),
        ([GOLD, conllu.parse(GOLD)[1:]], None, r"systems\[1\], sentences\[0\]: word \d is"),
        ([GOLD, [7]], None, r"systems\[1\], sentences\[0\]: a sentence is"),
    ],
)
def test_faults_are_named(systems, weights, message):
    with pytest.raises(ilps.IlpsError, match=message):
        ilps.merge(systems, weights=weights)


def test_the_command_merges_a_pipe_with_files(pipeline, tmp_path):
    (theirs := tmp_path / "theirs.conllu").write_text(GOLD)
    ours = pipeline.parse(GOLD, parsers=["ja_gsd"]).to_conllu()
    assert run("merge", "-", theirs, theirs, "--weights=3,2,2", input=ours).stdout == GOLD
    theirs.write_text(toy_treebank(12, seed=1))
    done = run("merge", "-", theirs, "-o", tmp_path / "out", input=ours, status=1)
    assert "theirs.conllu, line 3: word 1" in done.stderr and not (tmp_path / "out").exists()
