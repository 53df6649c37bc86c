"""Sentences that are too long to be parsed whole."""

import random
from operator import eq

import pytest

from ilps.corpus import Sentence, Warnings
from ilps.parsers.pool import ScoreCache
from ilps.pipeline.options import ParseOptions
from ilps.reading import read
from tests.decoding.test_rules import errors
from tests.support.toy import is_tree, toy_treebank

SHORT = list(read(toy_treebank(70)))
FORMS, TAGS = ([cell for s in SHORT for cell in s.column(name)] for name in ("FORM", "UPOS"))
BLANK = ["_"] * len(FORMS)
LONG = Sentence(FORMS, TAGS, BLANK, BLANK, BLANK, comments="# sent_id = 1\n")


@pytest.mark.parametrize("options", [{}, {"method": "ens-ilps", "top_k": 2, "rules": True}])
def test_networks_see_only_pieces_and_the_tree_is_good(pipeline, monkeypatch, options):
    lengths, ask = [], ScoreCache.ask
    monkeypatch.setattr(
        ScoreCache, "ask", lambda self, *args: lengths.append(self.batch.length) or ask(self, *args)
    )
    (tree,) = result = pipeline.parse([LONG], votes=True, **options)
    assert max(lengths) <= 80 < 400 < len(FORMS)
    assert all(map(is_tree, [tree.heads, *tree.votes.values()]))
    assert errors(result.to_conllu()) == {}
    gold = []
    for sentence in SHORT:
        gold += [int(head) and int(head) + len(gold) for head in sentence.heads]
    assert sum(map(eq, tree.heads, gold)) > 0.7 * len(gold)
    root = tree.heads.index(0) + 1
    joins = [word for word, head in enumerate(tree.heads) if head == root and word > 80]
    assert {tree.deprels[word] for word in joins} == {"parataxis"}
    assert max(tree.confidences[word] for word in joins) < 0.5


@pytest.mark.parametrize("rules", [True, False])
def test_kept_arcs_may_join_any_pieces(pipeline, rules):
    chance, heads, deprels = random.Random(0), list(BLANK), list(BLANK)
    for word in chance.sample(range(len(FORMS) - 1), 40):
        heads[word], deprels[word] = str(chance.randint(word + 2, len(FORMS))), "mine"
    (tree,) = pipeline.parse([Sentence(FORMS, TAGS, BLANK, heads, deprels)], keep=True, rules=rules)
    assert is_tree(tree.heads)
    for given, *ours in zip(heads, tree.heads, tree.deprels, strict=True):
        assert given == "_" or ours == [int(given), "mine"]


def test_it_can_be_stopped_between_pieces(pipeline):
    checks = []
    unmarked = Sentence(FORMS, ["NOUN"] * len(FORMS), BLANK, BLANK, BLANK)
    for sentence in (unmarked, LONG):
        (window,) = pipeline.stream(
            [sentence], ParseOptions(), Warnings(), lambda: checks.append(1)
        )
        assert is_tree(next(iter(window)).heads)
    assert len(checks) > 8
