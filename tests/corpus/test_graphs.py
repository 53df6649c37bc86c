"""DEPS follows a changed basic arc."""

import random

import pytest

from ilps.corpus.annotation import annotated, cleared
from ilps.corpus.conllu.block import from_block
from ilps.corpus.conllu.writer import to_conllu
from ilps.corpus.graphs import following
from tests.reading.helpers import validator_report
from tests.support.projects import RICH, rows
from tests.support.toy import blanked, toy_treebank


@pytest.mark.parametrize(
    ("cell", "old", "new", "wanted"),
    [
        ("2:obj", "2:obj", "3:nmod", "3:nmod"),
        ("2:obj|4:nsubj:xsubj", "2:obj", "3:iobj", "3:iobj|4:nsubj:xsubj"),
        ("2:obl:in", "2:obl", "3:obl", "3:obl:in"),
        ("2:obl:in", "2:obl", "2:obl:arg", "2:obl:arg:in"),
        ("2:obl:in", "2:obl", "2:obj", "2:obj"),
        ("2:nmod:poss", "2:nmod:poss", "2:nmod", "2:nmod"),
        ("2:obj", "4:nmod", "3:nmod", "3:nmod"),
        ("4:ref", "2:nsubj", "3:obj", "3:obj|4:ref"),
        ("4:ref", "2:nsubj", "2:nsubj", "4:ref"),
        ("_", "2:obj", "3:obj", "_"),
        ("2:obj", "_:_", "3:nmod", "2:obj"),
    ],
)
def test_the_copy_of_the_basic_arc_is_replaced(cell, old, new, wanted):
    rest = ["0:root", "2:dep", "2:dep"]
    old, new = ([tuple(arc.split(":", 1)) for arc in [first, *rest]] for first in (old, new))
    assert following([cell, *rest], old, new, {}) == [wanted, *rest]


def test_any_run_of_new_trees_leaves_a_valid_graph():
    chance, sentence = random.Random(0), from_block(RICH)
    for _ in range(60):
        order = chance.sample(range(1, 10), 9)
        heads = {word: chance.choice(order[:at] or [0]) for at, word in enumerate(order)}
        cells = {"HEAD": [str(heads[word]) for word in range(1, 10)]}
        cells["DEPREL"] = ["root" if head == "0" else "dep" for head in cells["HEAD"]]
        start = chance.choice([sentence, from_block(RICH), cleared(sentence, "HEAD", "DEPREL")])
        sentence = annotated(start, cells)
        assert validator_report(to_conllu(sentence)) == ""
        assert sentence.column("DEPS")[0] == f"{sentence.heads[0]}:{sentence.deprels[0]}"


def with_copied_arcs(conllu):
    lines = [line.split("\t") for line in conllu.split("\n")]
    return "\n".join(
        "\t".join([*c[:8], f"{c[6]}:{c[7]}", c[9]] if c[0].isdigit() else c) for c in lines
    )


def test_a_parse_and_each_later_one_write_deps_that_match(pipeline):
    text = with_copied_arcs(toy_treebank(20, head_final=True))
    for options in [{"method": "kl"}, {"keep": True}, {"keep": True, "method": "ens-kl"}]:
        before, result = text, pipeline.parse(text, mark_drafts=True, **options)
        text = result.to_conllu()
        assert text == with_copied_arcs(text) and rows(text) != rows(before)
        assert any("DEPS to follow" in message for message in result.warnings)
    assert "_:" not in pipeline.parse(text, keep=True, enhanced=True).to_conllu()
    alone = blanked(text.replace("ilps_status", "note"), 6, 7)
    assert blanked(pipeline.parse(alone).to_conllu(), 6, 7) == alone
