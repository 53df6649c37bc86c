"""A log-linear correction to any parser's scores, learnt from a few trees without torch.

It reranks each word's likeliest heads, and its labels, to which it adds the user's own.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import safetensors.numpy

from ilps.decoding.merging import Scores
from ilps.decoding.trees import Annotation, Labels
from ilps.features import Batch, Floats, Ints, Words
from ilps.features.arcs import ARC_TEMPLATES, BITS, LABEL_TEMPLATES, FirstParse
from ilps.features.arrays import Hashes
from ilps.features.regression import Schedule, feature_matrix, fit, softmax, stacked
from ilps.features.spelling import look_up

_CANDIDATES = 10
# The corrected parser's probabilities count to this power, and none as less than the floor, so
# that a few examples can overrule it.
_TRUST, _FLOOR = np.float32(0.7), np.float32(0.0005)
# Confidence is calibrated on parsers whose probabilities are more peaked than a regression's.
_SHARPNESS = np.float32(1.1)
_ARC_SCHEDULE, _ARC_STEPS = Schedule(rate=0.03, damping=10, l2=2, momentum=0.7), 14
_LABEL_SCHEDULE, _LABEL_STEPS = Schedule(rate=0.15, damping=3, l2=1, momentum=0.7), 18


@dataclass(frozen=True)
class Correction:
    """Sorted features of arcs and of labels, each with a row of weights."""

    arc_keys: Hashes
    arc_weights: Floats
    label_keys: Hashes
    label_weights: Floats
    labels: Labels

    def apply(self, scores: Scores, batch: Batch) -> Scores:
        """`scores` have UD's labels. The result has the correction's own `labels`."""
        parse = _first_parse(scores, batch)
        candidates, logits = _candidates(scores.arcs)
        logits += self._arc_table.take(ARC_TEMPLATES(parse, candidates)).sum(3)
        arcs = scores.arcs * _FLOOR  # other heads serve only where a tree needs them
        np.put_along_axis(arcs, candidates, softmax(_SHARPNESS * logits), 2)
        return _Corrected(arcs / arcs.sum(2, keepdims=True), scores, parse, self)

    @cached_property
    def _arc_table(self) -> Floats:
        table = np.zeros(1 << BITS, np.float32)
        table[self.arc_keys] = self.arc_weights[:, 0]
        return table

    def scaled(self, share: float) -> Self:
        return replace(
            self, arc_weights=share * self.arc_weights, label_weights=share * self.label_weights
        )

    def after(self, first: Sequence[str]) -> Self:
        """The same, with these labels before its others, as a merger with their parser needs."""
        names = list(dict.fromkeys([*first, *self.labels.names]))
        # Every feature counts against a label that was never learnt.
        weights = np.full((len(self.label_keys), len(names)), -2, np.float32)
        weights[:, list(map(names.index, self.labels.names))] = self.label_weights
        return replace(self, label_weights=weights, labels=Labels(names))

    def pack(self) -> bytes:
        arrays: dict[str, Any] = {
            "arc_keys": self.arc_keys,
            "arc_weights": self.arc_weights.astype(np.float16),
            "label_keys": self.label_keys,
            "label_weights": self.label_weights.astype(np.float16),
            "labels": np.frombuffer("\t".join(self.labels.names).encode(), np.uint8),
        }
        return safetensors.numpy.save(arrays)

    @classmethod
    def unpack(cls, content: bytes) -> Self:
        arrays = safetensors.numpy.load(content)
        return cls(
            arrays["arc_keys"],
            arrays["arc_weights"].astype(np.float32),
            arrays["label_keys"],
            arrays["label_weights"].astype(np.float32),
            Labels(arrays["labels"].tobytes().decode().split("\t")),
        )


@dataclass(frozen=True)
class _Corrected:
    arcs: Floats
    base: Scores
    parse: FirstParse
    correction: Correction

    def labels(self, heads: Ints) -> Floats:
        correction, features = self.correction, LABEL_TEMPLATES(self.parse, heads[..., None])
        rows = look_up(correction.label_keys, features[:, :, 0])
        learnt = correction.label_weights.take(np.moveaxis(rows, 2, 0), 0).sum(0)
        return softmax(_logits(self.base.labels(heads)[..., correction.labels.relations]) + learnt)


def learn_correction(
    views: Sequence[tuple[Words, Annotation]], score: Callable[[Batch], Scores]
) -> Correction:
    """Learn where `score` errs. Blank heads and labels teach nothing.

    `views` are trees, once for each way in which they may be tagged when parsed. They have the
    same names of labels.
    """
    names, arcs, labels = views[0][1].names, [], []
    for batch, gold in ((batch, gold) for words, gold in views for batch in words.batches()):
        scores, heads = score(batch), gold.heads[batch.positions]
        parse, known = _first_parse(scores, batch), heads >= 0
        candidates, logits = _candidates(scores.arcs, heads)
        right = (candidates == heads[..., None]).argmax(2)
        arcs.append((ARC_TEMPLATES(parse, candidates)[known], logits[known], right[known]))

        heads, right = heads.clip(0), gold.labels[batch.positions]
        logits = _logits(scores.labels(heads)[..., names.relations])
        known = (heads > 0) & (right >= 0)
        labels.append(
            (LABEL_TEMPLATES(parse, heads[..., None])[known], logits[known], right[known])
        )
    return Correction(
        *_fit(arcs, len(views), _ARC_SCHEDULE, _ARC_STEPS),
        *_fit(labels, len(views), _LABEL_SCHEDULE, _LABEL_STEPS),
        names,
    )


def _first_parse(scores: Scores, batch: Batch) -> FirstParse:
    heads = scores.arcs.argmax(2)
    return FirstParse(batch, heads, scores.labels(heads).argmax(2) * (heads > 0))


def _candidates(arcs: Floats, gold: Ints | None = None) -> tuple[Ints, Floats]:
    """Each word's likeliest and nearest heads, among them any `gold` one, and their logits."""
    places = np.arange(arcs.shape[2])
    distances = np.square(places - places[1:, None], dtype=np.float32)
    priority = np.where(distances > 0, arcs + 0.02 / (0.1 + distances), -1)
    if gold is not None:
        priority += 2 * (places == gold[..., None])
    # Where a sentence has too few heads, the word itself fills up, with no chance.
    missing = max(0, _CANDIDATES - len(places))
    priority = np.pad(priority, [(0, 0), (0, 0), (0, missing)], constant_values=-1)
    chosen = np.argpartition(-priority, _CANDIDATES - 1, 2)[..., :_CANDIDATES]
    real = np.take_along_axis(priority, chosen, 2) >= 0
    chosen = np.where(real, chosen, places[1:, None])
    return chosen, np.where(real, _logits(np.take_along_axis(arcs, chosen, 2)), np.float32(-50))


def _fit(
    examples: list[tuple[Hashes, Floats, Ints]], views: int, schedule: Schedule, steps: int
) -> tuple[Hashes, Floats]:
    """Examples are features, the logits to add to, and the right choices."""
    features, *others = zip(*examples, strict=True)
    logits, right = map(np.concatenate, others)
    keys, matrix = feature_matrix(stacked(features))
    # A word's views count as one example together.
    schedule = schedule._replace(l2=schedule.l2 * views, damping=schedule.damping * views**2)
    return keys, fit(matrix, logits, np.eye(logits.shape[1], dtype="f")[right], schedule, steps)


def _logits(probabilities: Floats) -> Floats:
    logits: Floats = _TRUST * np.log(probabilities + _FLOOR)
    return logits
