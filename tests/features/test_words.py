import numpy as np
import pytest

from ilps.corpus import Sentence
from ilps.features import Words
from ilps.features.columns import FEATURES
from ilps.features.words import BATCH_ARCS


def sentence(*words):
    forms, tags, feats = zip(*words, strict=True)
    return Sentence(forms, tags, feats, ["_"] * len(tags), ["_"] * len(tags))


@pytest.mark.parametrize(
    "word, features",
    [
        (("dog", "NOUN", "Case=Nom,Acc|Odd=1|NOUN"), {"NOUN", "Case=Nom", "Case=Acc"}),
        (("،", "PUNCT", "_"), {"PUNCT", "comma"}),
        (("。", "PUNCT", "_"), {"PUNCT", "stop"}),
        (("«", "PUNCT", "_"), {"PUNCT", "quote"}),
        (("(", "PUNCT", "_"), {"PUNCT", "open"}),
        ((",", "NOUN", "_"), {"NOUN"}),
        (("_", "PUNCT", "_"), {"PUNCT"}),
    ],
)
def test_features(word, features):
    (batch,) = Words.encode([sentence(word)]).batches()
    assert {FEATURES[column] for column in np.flatnonzero(batch.features)} == features


def test_batches_hold_every_sentence_once_and_are_bounded_by_squared_length():
    lengths = [3] * 2000 + [200] * 20 + [2000] * 2
    words = Words.encode([sentence(*[("a", "X", "_")] * length) for length in lengths])
    batches = list(words.batches())
    assert sorted(np.concatenate([b.sentences for b in batches])) == list(range(len(lengths)))
    assert all(len(b) == 1 or len(b) * b.length**2 <= BATCH_ARCS for b in batches)
