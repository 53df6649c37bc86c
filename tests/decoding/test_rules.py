"""The official validator judges trees decoded from random scores and from real ones."""

import io
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest
from udtools import Validator

from ilps.corpus import Sentence
from ilps.corpus.build import with_comments
from ilps.corpus.conllu.writer import write
from ilps.corpus.inventory import RELATIONS, UPOS
from ilps.decoding.trees import Labels, decode
from ilps.features import Words
from ilps.reading import read


def errors(conllu):
    state = Validator(lang="ud", level=3, output=None).validate_file_handle(io.StringIO(conllu))
    return Counter(error.testid for error in state.error_tracker if error.is_error())


def random_trees(rules):
    random = np.random.default_rng(0)
    sentences = []
    for length in random.integers(1, 14, 400):
        blank = ["_"] * length
        tags = random.choice([*UPOS, "NOUN", "NOUN", "PUNCT"], length).tolist()
        external = ["_"] * 6 + [f"ExtPos={tag}" for tag in ("ADP", "ADV", "PRON", "SCONJ")]
        feats = ["_" if tag == "PUNCT" else str(random.choice(external)) for tag in tags]
        sentences.append(Sentence(["a"] * length, tags, feats, blank, blank))
    blocks = []
    for batch in Words.encode(sentences).batches():
        shape = batch.positions.shape
        shares = random.dirichlet([0.1] * len(RELATIONS), shape).astype(np.float32)
        scores = SimpleNamespace(
            arcs=random.dirichlet([0.1] * (batch.length + 1), shape).astype(np.float32),
            labels=lambda heads, shares=shares: shares,
        )
        heads, labels, _ = decode(scores, batch, Labels(), rules=rules)
        for number, tree, row in zip(batch.sentences, heads.tolist(), labels, strict=True):
            deprels = [RELATIONS[label] for label in row]
            blocks.append(write(with_comments(sentences[number], str(number)), tree, deprels))
    return "".join(blocks)


def test_any_scores_give_valid_trees():
    assert errors(random_trees(rules=True)) == {}


@pytest.mark.parametrize(
    "tags, sure, wanted",
    [
        ("ADJ VERB NOUN", 0.9, [3, 0, 2]),
        ("ADJ VERB NOUN", 0.6, [2, 0, 2]),
        ("PUNCT VERB NOUN", 0.9, [2, 0, 2]),
        ("ADJ VERB NOUN PUNCT", 0.9, [2, 0, 2, 2]),
    ],
)
def test_a_sure_arc_may_cross_any_but_punctuations(tags, sure, wanted):
    (batch,) = Words.encode(read([" ".join(f"a/{tag}" for tag in tags.split())])).batches()
    arcs = np.eye(batch.length + 1, dtype=np.float32)[[2, 0, 2, 2][: batch.length]]
    arcs[0, 2:4] = 1 - sure, sure
    labels = np.ones((1, batch.length, len(RELATIONS)), np.float32)
    scores = SimpleNamespace(arcs=arcs[None], labels=lambda heads: labels)
    assert decode(scores, batch, Labels(), rules=True)[0].tolist() == [wanted]


def test_without_rules_the_validator_objects():
    found = errors(random_trees(rules=False))
    assert {"rel-upos-det", "leaf-punct", "right-to-left-conj", "punct-is-nonproj"} <= set(found)
    assert not {"0-is-not-root", "root-is-not-0"} & set(found)


def test_rules_are_on_for_auto_and_can_be_switched(pipeline):
    random = np.random.default_rng(1)
    lines = [" ".join(f"a/{tag}" for tag in random.choice(UPOS, 12)) for _ in range(60)]
    assert errors(pipeline.parse(lines).to_conllu()) == {}
    assert errors(pipeline.parse(lines, rules=False).to_conllu())
    assert errors(pipeline.parse(lines, method="ens-kl", rules=True).to_conllu()) == {}
