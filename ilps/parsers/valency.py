"""What a linguist's own labels for verbs, such as `vi` and `vt`, say of their arguments' labels."""

from dataclasses import dataclass

import numpy as np

from ilps.corpus.inventory import RELATION_INDEX
from ilps.decoding.merging import Scores
from ilps.features import Batch, Floats, Ints
from ilps.features.own_labels import OwnLabels
from ilps.features.regression import normalized
from ilps.reading.tagsets.usual_labels import transitivity

_SUBJECT, _OBJECT, _OBLIQUE = (RELATION_INDEX[name] for name in ("nsubj", "obj", "obl"))
# What becomes of the probability that an intransitive verb's dependent is its object.
_TO_SUBJECT, _TO_OBLIQUE = 0.7, 0.28
# How much likelier a transitive verb makes an object.
_OBJECT_ODDS = 2


def with_valency(scores: Scores, batch: Batch) -> Scores:
    """Any parser's scores, whose first labels are UD's relations, revised by the own labels."""
    if not batch.words.has([OwnLabels]):
        return scores
    labels = batch.words.layer(OwnLabels).labels[batch.positions]
    found = np.vectorize(transitivity, otypes=[int])(labels)
    return _WithValency(scores, np.pad(found, [(0, 0), (1, 0)])) if found.any() else scores


@dataclass(frozen=True)
class _WithValency:
    base: Scores
    transitivity: Ints  # [sentence, head]

    @property
    def arcs(self) -> Floats:
        return self.base.arcs

    def labels(self, heads: Ints) -> Floats:
        of_head = np.take_along_axis(self.transitivity, heads, 1)
        probabilities = self.base.labels(heads).copy()
        moved = probabilities[..., _OBJECT] * (of_head < 0)
        probabilities[..., _SUBJECT] += _TO_SUBJECT * moved
        probabilities[..., _OBLIQUE] += _TO_OBLIQUE * moved
        probabilities[..., _OBJECT] -= (_TO_SUBJECT + _TO_OBLIQUE) * moved
        probabilities[of_head > 0, _OBJECT] *= _OBJECT_ODDS
        return normalized(probabilities + np.float32(1e-12))
