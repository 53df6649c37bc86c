"""Stored networks were trained on these inputs. Changing one needs a new format and a migration."""

import numpy as np
import pytest

from ilps.corpus import read
from ilps.decoding.confidence import arc_cues, word_cues
from ilps.features import LanguageStatistics, Words
from ilps.features.spelling import ngram_hashes, word_keys

TEXT = (
    "La/DET niña/NOUN ve/VERB la/DET viña/NOUN ./PUNCT\nLa/DET viña/NOUN ,/PUNCT a/ADP la/DET ?/X"
)


def checksum(array):
    return float(np.ravel(array) @ np.cos(np.arange(np.size(array))))


def test_the_inputs_of_format_1():
    words = Words.encode(list(read(TEXT)))
    (batch,), language = words.batches(), LanguageStatistics(words)
    arcs = np.linspace(0.01, 0.99, 84, dtype=np.float32).reshape(2, 6, 7)
    cues = arc_cues(np.array([[2, 3, 0, 5, 3, 3]] * 2), arcs, arcs, arcs)
    inputs = [
        language.vector,
        language.features(batch),
        word_cues(words, cues.reshape(12, -1)),
        ngram_hashes(["Niña", "1,5"]) / 2**32,
    ]
    assert list(map(checksum, inputs)) == pytest.approx(
        [-0.5737, 2.9284, -1.0258, -0.8555], abs=1e-3
    )
    assert word_keys("Niña") == ("=niña", "1a", "2ña", "3iña", "^ni")
