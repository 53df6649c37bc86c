"""Existing annotation constrains the decoder."""

import numpy as np
import pytest

from ilps import InputError
from tests.support.toy import is_tree


def sentence(heads, deprels, tags="NOUN VERB NOUN ADV"):
    columns = zip(tags.split(), heads.split(), deprels.split(), strict=True)
    return "".join(
        f"{number}\tw{number}\t_\t{tag}\t_\t_\t{head}\t{deprel}\t_\t_\n"
        for number, (tag, head, deprel) in enumerate(columns, 1)
    )


@pytest.mark.parametrize("method", ["auto", "ens-kl"])
def test_any_part_of_any_tree_is_kept(pipeline, method):
    random, texts = np.random.default_rng(0), []
    for _ in range(150):
        order = random.permutation(8) + 1
        heads = {word: random.choice(order[:at]) if at else 0 for at, word in enumerate(order)}
        labels = {
            w: random.choice(["nmod:x", "conj", "own"]) if heads[w] else "root" for w in heads
        }
        columns = [
            " ".join(str(column[word]) if random.random() < 0.5 else "_" for word in range(1, 9))
            for column in (heads, labels)
        ]
        texts.append(sentence(*columns, " ".join(random.choice(["NOUN", "ADP", "PUNCT"], 8))))
    for tree in pipeline.parse("\n".join(texts), method=method, keep=True):
        assert is_tree(tree.heads)
        assert [head == 0 for head in tree.heads] == [label == "root" for label in tree.deprels]
        given = [*tree.sentence.heads, *tree.sentence.deprels]
        found = [*map(str, tree.heads), *tree.deprels]
        assert all(old in ("_", new) for old, new in zip(given, found, strict=True))


def test_a_kept_subject_is_the_only_one(pipeline):
    text = sentence("_ _ 2 _", "_ _ nsubj _")
    assert pipeline.parse(text)[0].deprels[0] == "nsubj"
    tree = pipeline.parse(text, keep=True)[0]
    assert tree.deprels[0] != "nsubj"
    assert tree.confidences[2] == 1


@pytest.mark.parametrize(
    "heads, deprels, message",
    [
        ("3 _ 1 _", "_ _ _ _", 'line 1: words 1 "w1", 3 "w3" form a cycle'),
        ("0 0 _ _", "_ _ _ _", '1 "w1", 2 "w2" are each a root'),
        ("0 _ _ _", "_ _ root _", 'line 3: word 3 "w3" and word 1 "w1" are each a root'),
        ("_ 0 _ _", "_ obj _ _", 'word 2 "w2" has head 0'),
        ("2 _ 2 2", "_ obj _ _", 'no word can be the root.*2 "w2"'),
    ],
)
def test_constraints_that_allow_no_tree(pipeline, heads, deprels, message):
    with pytest.raises(InputError, match=message):
        pipeline.parse(sentence(heads, deprels), keep=True)
    assert is_tree(pipeline.parse(sentence(heads, deprels))[0].heads)


def test_the_skip_option_passes_impossible_annotation_through(pipeline):
    bad = sentence("0 0 _ _", "_ _ _ _")
    result = pipeline.parse(f"{bad}\n{sentence('_ 0 _ _', '_ _ _ _')}", keep=True, skip_bad=True)
    assert result.to_conllu().startswith(f"{bad}\n1\tw1")
    assert is_tree(result[1].heads)
    assert "each a root" in result.warnings[0]
