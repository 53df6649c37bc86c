import io
import itertools
import random

from udtools import Validator

from ilps.projects.export import as_tree
from ilps.projects.sentence import ProjectSentence, Row
from ilps.projects.violations import tree_faults, violations
from tests.support.toy import is_tree, toy_treebank


def test_only_trees_can_be_checked_and_anything_else_is_exported_as_one():
    for heads in itertools.product(range(5), repeat=4):
        if any(head == id for id, head in enumerate(heads, 1)):
            continue
        words = [
            Row(str(id), "w", upos="X", head=str(head), deprel="dep" if head else "root")
            for id, head in enumerate(heads, 1)
        ]
        assert (tree_faults(words) == []) == is_tree(heads)
        assert tree_faults(as_tree(ProjectSentence([], words)).words) == []


def test_breaches_are_those_of_the_official_validator():
    chance, validator, verdicts = random.Random(0), Validator(lang="ud", level=3, output=None), []
    labels = [
        "nsubj",
        "obj",
        "det",
        "case",
        "punct",
        "conj",
        "flat",
        "advmod",
        "amod",
        "nummod",
        "mark",
        "cc",
        "nmod",
    ]
    for block in toy_treebank(150).split("\n\n")[:-1]:
        sentence = ProjectSentence.from_conllu(block)
        word = chance.choice([word for word in sentence.words if word.head != "0"])
        if chance.random() < 0.5:
            word.deprel = chance.choice(labels)
        else:
            word.head = chance.choice([w.id for w in sentence.words if w is not word])
        if not tree_faults(sentence.words):
            state = validator.validate_file_handle(io.StringIO(sentence.to_conllu()))
            verdicts.append((not violations(sentence.words), state.passed()))
    assert set(verdicts) == {(True, True), (False, False)}
