import io
import itertools
import random

from udtools import Validator

from ilps.corpus import Sentence
from ilps.corpus.conllu.block import from_block
from ilps.corpus.conllu.writer import to_conllu
from ilps.corpus.trees import tree_faults
from ilps.projects.exchange.export import as_tree
from ilps.projects.violations import violations
from tests.support.toy import is_tree, toy_treebank


def test_only_trees_can_be_checked_and_anything_else_is_exported_as_one():
    for heads in itertools.product(range(5), repeat=4):
        if any(head == id for id, head in enumerate(heads, 1)):
            continue
        labels = ["dep" if head else "root" for head in heads]
        sentence = Sentence(["w"] * 4, ["X"] * 4, ["_"] * 4, [*map(str, heads)], labels)
        assert (tree_faults(sentence) == []) == is_tree(heads)
        assert tree_faults(as_tree(sentence)) == []


def test_violations_are_those_of_the_official_validator():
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
        sentence = from_block(block)
        word = chance.choice([at for at, head in enumerate(sentence.heads) if head != "0"])
        if chance.random() < 0.5:
            sentence.deprels[word] = chance.choice(labels)
        else:
            others = [id for id in sentence.column("ID") if id != str(word + 1)]
            sentence.heads[word] = chance.choice(others)
        if not tree_faults(sentence):
            state = validator.validate_file_handle(io.StringIO(to_conllu(sentence)))
            verdicts.append((not violations(sentence), state.passed()))
    assert set(verdicts) == {(True, True), (False, False)}
