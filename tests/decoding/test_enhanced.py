"""The grammar's derivations, whatever chooses among its rules."""

import random

import numpy as np
import pytest

from ilps.corpus import Warnings
from ilps.corpus.annotation import with_graph
from ilps.corpus.conllu.writer import to_conllu
from ilps.corpus.inventory import RELATION_INDEX
from ilps.decoding.enhanced import grammar
from ilps.decoding.enhanced.grammar import (
    ANTECEDENT,
    DEPENDENT,
    DROP,
    GOVERNOR,
    ITSELF,
    PASS,
    REF,
    RULES_SHAPE,
    SAME,
    BasicTrees,
    derive,
)
from ilps.decoding.trees import UD_LABELS, Annotation
from ilps.features import Words
from ilps.pipeline.graphs import WindowGraphs
from ilps.reading import read
from tests.reading.helpers import validator_report
from tests.support.graphs import random_heads, typed

LABELS = ["conj", "conj", "acl:relcl", "xcomp", "nsubj", "obj", "obl", "case", "fixed", "mark"]
OBJ = RELATION_INDEX["obj"]
EVERY_RULE = np.ones(RULES_SHAPE, bool)


def sentences_of(trees, chance):
    def word(head):
        form, label = chance.choice(["a", "É-1", "1"]), chance.choice(LABELS) if head else "root"
        return f"{form}/X/{head}/{label}"

    return list(read(typed(*(" ".join(map(word, heads)) for heads in trees))))


def basic_trees(sentences):
    arcs = Annotation.read(sentences, UD_LABELS)
    relations = arcs.names.relations[arcs.labels]
    return BasicTrees(Words.encode(sentences), arcs.heads, relations, np.ones(len(relations)))


def arbitrary(word, node, kind, relation, steps):
    """Any action that a grammar could have for this kind of variable."""
    own = {ITSELF: [PASS, PASS], ANTECEDENT: [PASS, REF, REF]}.get(kind, [SAME, SAME])
    actions = [DROP, DROP, DROP, OBJ, *own]
    return actions[hash((word, node, kind, relation, steps)) % len(actions)]


def choose(offers):
    fields = offers[["word", "node", "kind", "relation", "steps"]].tolist()
    return np.array([arbitrary(*offer) for offer in fields]), np.full(len(offers), 0.5)


def derived_slowly(trees):
    """One variable at a time, by recursion."""
    parents, relations, edges = trees.parents.tolist(), trees.relations.tolist(), []

    def hold(word, node, kind, relation, steps=0):
        for child in (w for w, parent in enumerate(parents) if parent == word and w != node):
            action = arbitrary(child, node, kind, relation, steps)
            label, chance = relation if action == SAME else action, 0.5 ** (steps + 1)
            if steps == grammar.MOST_STEPS or action == DROP:
                continue
            if action == PASS:
                hold(child, node, ANTECEDENT, 0, steps + 1)
            elif action == REF or kind == GOVERNOR:
                edges.append((node, child, label, chance))
                if action != REF:
                    hold(child, node, GOVERNOR, label, steps + 1)
            else:
                edges.append((child, node, label, chance))
                hold(child, node, DEPENDENT, label, steps + 1)
                hold(node, child, GOVERNOR, label, steps + 1)

    for word, parent in enumerate(parents):
        hold(word, word, ITSELF, 0)
        if parent >= 0:
            hold(parent, word, DEPENDENT, relations[word])
            hold(word, parent, GOVERNOR, relations[word])
    return edges


def test_the_derivation_equals_a_recursive_one(monkeypatch):
    monkeypatch.setattr(grammar, "MOST_RANK", 10**6)
    chance = random.Random(0)
    trees = basic_trees(sentences_of([random_heads(chance, 1 + n % 8) for n in range(60)], chance))
    edges = derive(trees, EVERY_RULE, choose).tolist()
    assert len(edges) > 200
    assert sorted(edges) == sorted(derived_slowly(trees))


@pytest.mark.parametrize("markers", [False, True])
def test_any_choices_give_a_valid_graph(markers):
    chance = random.Random(1)
    sentences = sentences_of([random_heads(chance, 1 + n % 14) for n in range(150)], chance)
    words, arcs = Words.encode(sentences), Annotation.read(sentences, UD_LABELS)
    lemmas = [lemma for sentence in sentences for lemma in sentence.column("LEMMA")]
    deps = WindowGraphs(
        lambda trees, check: derive(trees, EVERY_RULE, choose),
        *(words, arcs.heads, arcs.labels, arcs.names, Warnings()),
        lemmas=lemmas if markers else None,
    ).deps
    assert sum(":ref" in cell for cell in deps) > 50
    assert (":é" in "".join(deps)) == markers
    graphs = (
        with_graph(s, deps[at : at + len(s)]) for s, at in zip(sentences, words.starts, strict=True)
    )
    assert validator_report("".join(map(to_conllu, graphs))) == ""


@pytest.mark.parametrize("heads", [[0] + [1] * 999, list(range(1000))], ids=["fan", "chain"])
def test_the_work_is_linear_in_any_tree(heads):
    offered = []

    def always_share(offers):
        offered.append(len(offers))
        return np.full(len(offers), OBJ), np.ones(len(offers))

    derive(basic_trees(sentences_of([heads], random.Random(2))), EVERY_RULE, always_share)
    assert len(offered) <= grammar.MOST_STEPS
    assert 1000 < max(offered) <= grammar.MOST_RANK * 1000
