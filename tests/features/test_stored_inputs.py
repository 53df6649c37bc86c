"""Stored networks were trained on these inputs. Changing one needs a new format and a migration."""

import numpy as np
import pytest

from ilps.decoding.confidence import arc_features, word_features
from ilps.decoding.enhanced.features import OfferFeatures
from ilps.decoding.enhanced.grammar import DROP, RULES_SHAPE, BasicTrees, derive
from ilps.decoding.trees import UD_LABELS, Annotation
from ilps.features import LanguageStatistics, Words
from ilps.features.distribution import Distribution
from ilps.features.spelling import ngram_hashes, word_keys
from ilps.features.states import EncoderStates
from ilps.models.lexical import accuracy_features
from ilps.reading import read
from tests.support.graphs import RELATIVE, typed

TEXT = (
    "La/DET niña/NOUN ve/VERB la/DET viña/NOUN ./PUNCT\nLa/DET viña/NOUN ,/PUNCT a/ADP la/DET ?/X"
)


def checksum(array):
    return float(np.ravel(array) @ np.cos(np.arange(np.size(array))))


def test_the_inputs_of_format_1():
    words = Words.encode(list(read(TEXT)))
    (batch,), language = words.batches(), LanguageStatistics(words)
    arcs = np.linspace(0.01, 0.99, 84, dtype=np.float32).reshape(2, 6, 7)
    features = arc_features(np.array([[2, 3, 0, 5, 3, 3]] * 2), arcs, arcs, arcs)
    inputs = [
        language.vector,
        language.features(batch),
        word_features(words, features.reshape(12, -1)),
        ngram_hashes(["Niña", "1,5"]) / 2**32,
    ]
    assert list(map(checksum, inputs)) == pytest.approx(
        [-0.5737, 2.9284, -1.0258, -0.8555], abs=1e-3
    )
    assert word_keys("Niña") == ("=niña", "1a", "2ña", "3iña", "^ni")


def test_the_inputs_that_format_2_adds():
    sentences = list(read(typed(RELATIVE, RELATIVE.replace("PRON", "NOUN"))))
    words, arcs = Words.encode(sentences), Annotation.read(sentences, UD_LABELS)
    relations = arcs.names.relations[arcs.labels]
    tags = np.linspace(0.01, 0.1, 14 * 17, dtype=np.float32).reshape(14, 17)
    trees, offers = BasicTrees(words, arcs.heads, relations, np.ones(14)), []

    def drop(own):
        offers.append(np.sort(own))
        return np.full(len(own), DROP), 1

    derive(trees, np.ones(RULES_SHAPE, bool), drop)
    inputs = [
        *Distribution(words).features(tags, tags[:, 0], [0.5, 0.25]),
        accuracy_features(words.with_layer(EncoderStates(tags, tags, np.arange(14) % 3))),
        OfferFeatures(trees)(offers[0]),
    ]
    assert list(map(checksum, inputs)) == pytest.approx(
        [-0.9471, -5.3623, 0.4435, 0.4673], abs=1e-3
    )
