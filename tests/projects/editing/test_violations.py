import io
import itertools
import random

import pytest
from udtools import Validator

from ilps.corpus import Sentence
from ilps.corpus.build import with_comments
from ilps.corpus.conllu.block import from_block
from ilps.corpus.conllu.writer import to_conllu
from ilps.corpus.trees import tree_faults
from ilps.projects.editing.violations import violations
from ilps.projects.exchange.export import as_tree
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


@pytest.mark.parametrize(
    "words, is_valid",
    [
        ("PART 2 advmod Polarity=Neg, AUX 3 aux, VERB 0 root", True),
        ("PART 2 advmod, AUX 3 aux, VERB 0 root", False),
        ("PRON 3 det Poss=Yes, NOUN 1 appos, NOUN 0 root", True),
        ("PRON 3 det, NOUN 1 appos, NOUN 0 root", False),
        ("NOUN 3 nsubj _ Subject=Outer, NOUN 3 nsubj, VERB 0 root", True),
        ("NOUN 3 obj:outer, NOUN 3 obj, VERB 0 root", False),
        ("NOUN 3 advmod Typo=Yes, X 1 goeswith, VERB 0 root", True),
        ("NOUN 3 obj Case=Acc, X 1 goeswith, VERB 0 root", False),
        ("NOUN 3 obj Typo=Yes, NOUN 1 goeswith, VERB 0 root", False),
        ("NOUN 3 obj Typo=Yes SpaceAfter=No, X 1 goeswith, VERB 0 root", False),
        ("NOUN 2 obj Typo=Yes, VERB 0 root, X 1 goeswith", False),
        ("VERB 0 root Typo=Yes, X 1 goeswith, PUNCT 2 punct", False),
        ("PROPN 0 root, ADP 1 fixed", False),
        ("VERB 0 root, NOUN 1 obj, NOUN 2 orphan", True),
        ("NOUN 3 nmod, PUNCT 4 punct, NOUN 4 obj, VERB 0 root", False),
        ("NOUN 4 obj, VERB 0 root, PUNCT 2 punct, VERB 2 xcomp", True),
        ("VERB 0 root, NOUN 4 obj, PUNCT 1 punct, VERB 1 xcomp", False),
        ("NOUN 5 obj, VERB 0 root, PUNCT 4 punct, ADV 5 advmod, VERB 2 xcomp", True),
    ],
)
def test_the_validators_exceptions_are_ours(words, is_valid):
    rows = [[*word.split(), "_", "_"] for word in words.split(", ")]
    sentence = from_block(
        "".join(
            f"{id}\tw\t_\t{tag}\t_\t{feats}\t{head}\t{label}\t_\t{misc}\n"
            for id, (tag, head, label, feats, misc, *_) in enumerate(rows, 1)
        )
        + "\n"
    )
    text = io.StringIO(to_conllu(with_comments(sentence, "1")))
    assert (
        Validator(lang="ud", level=3, output=None).validate_file_handle(text).passed() == is_valid
    )
    assert all(violation.advisory for violation in violations(sentence)) == is_valid
