import numpy as np

from ilps.corpus.inventory import RELATION_INDEX
from ilps.reading import read
from ilps.training.data.synthetic_languages import learn_word_order, synthesize
from ilps.training.data.treebank import Treebank
from tests.support.toy import is_tree, toy_treebank

SVO, SOV = (Treebank.encode(list(read(toy_treebank(80, head_final=f)))) for f in (False, True))
CONTENT = [RELATION_INDEX[relation] for relation in ("nsubj", "obj", "obl", "nmod", "amod")]


def sentences(treebank):
    ends = treebank.words.starts[1:]
    return list(zip(np.split(treebank.heads, ends), np.split(treebank.labels, ends), strict=True))


def content_arcs(heads, labels):
    return sorted((r, labels[h - 1]) for h, r in zip(heads, labels, strict=True) if r in CONTENT)


def objects_first(treebank):
    return np.mean(
        [
            word < heads[word]
            for heads, labels in sentences(treebank)
            for word in np.flatnonzero(labels == RELATION_INDEX["obj"])
        ]
    )


def test_trees_keep_their_arcs_and_take_the_donors_order():
    random, donor, shares = np.random.default_rng(0), learn_word_order(SOV), []
    for _ in range(20):
        language = synthesize(SVO, [donor], random)
        for old, new in zip(sentences(SVO), sentences(language), strict=True):
            assert is_tree(new[0])
            assert content_arcs(*old) == content_arcs(*new)
        shares.append(objects_first(language))
    assert objects_first(SVO) == 0
    assert np.median(shares) > 0.9
