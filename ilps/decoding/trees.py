"""From scores to labelled trees, under UD's rules and around existing annotation."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ilps.corpus import Sentence, partial_heads
from ilps.corpus.inventory import BLANK, RELATION_INDEX, RELATIONS, universal
from ilps.decoding.crossing import allow_crossing
from ilps.decoding.eisner import best_projective_trees
from ilps.decoding.merging import Scores
from ilps.decoding.rules import head_costs, valid_labels
from ilps.decoding.spanning_tree import best_trees
from ilps.features import Batch, Floats, Ints

_FORBIDDEN = np.float32(1e7)


class Labels:
    """Label names. UD's relations come first; subtypes and a user's own labels follow."""

    def __init__(self, names: Sequence[str] = RELATIONS) -> None:
        self.names = names
        dep = RELATION_INDEX["dep"]
        self.relations = np.array([RELATION_INDEX.get(universal(name), dep) for name in names])


UD_LABELS = Labels()


@dataclass(frozen=True)
class Annotation:
    """Each word's head and label, or -1 where there is none."""

    heads: Ints
    labels: Ints
    names: Labels

    @classmethod
    def read(cls, sentences: Sequence[Sentence], labels: Labels) -> Self:
        """`names` are `labels`, and then those that only these sentences have."""
        numbers = {name: number for number, name in enumerate(labels.names)}
        heads = [head for sentence in sentences for head in partial_heads(sentence)]
        numbered = [
            -1 if deprel == BLANK else numbers.setdefault(deprel, len(numbers))
            for sentence in sentences
            for deprel in sentence.deprels
        ]
        return cls(np.array(heads), np.array(numbered), Labels(list(numbers)))


@dataclass(frozen=True)
class Decoded:
    """A batch's trees, `[sentence, word]`. The rest is there when it was asked for."""

    heads: Ints
    labels: Ints
    features: Floats | None
    votes: dict[str, Ints]
    surprisals: Floats | None = None  # in bits, with a last column for the sentence's end


def decode(
    scores: Scores, batch: Batch, labels: Labels, *, rules: bool, kept: Annotation | None = None
) -> tuple[Ints, Ints, Floats]:
    """Heads and labels `[sentence, word]`, and the probabilities of the likeliest labels."""
    arcs = scores.arcs - head_costs(batch.tags) if rules else scores.arcs
    chosen = np.full(batch.positions.shape, -1)
    if kept is None:
        heads = best_projective_trees(arcs) if rules else best_trees(arcs)
    else:
        chosen = kept.labels[batch.positions]
        barred = _barred(kept.heads[batch.positions], chosen, labels, rules)
        heads = _best_around(arcs := arcs - barred, rules)
    if rules:
        allow_crossing(arcs, batch.tags, heads)

    probabilities = scores.labels(heads)
    chosen[(heads == 0) & (chosen < 0)] = 0
    if rules:
        valid_labels(probabilities, labels.relations, batch, heads, chosen)
    else:
        rooted = labels.relations[: probabilities.shape[2]] == 0
        chosen = np.where(chosen < 0, np.where(rooted, -1, probabilities).argmax(2), chosen)
    return heads, chosen, probabilities


def _barred(heads: Ints, kept_labels: Ints, labels: Labels, rules: bool) -> Floats:
    columns = np.arange(heads.shape[1] + 1)
    costs = _FORBIDDEN * ((heads[..., None] >= 0) & (heads[..., None] != columns))
    # A word that has only a label is no root, and may have to follow its head.
    relations = np.where((kept_labels >= 0) & (heads < 0), labels.relations[kept_labels], 0)
    costs[..., 0] += _FORBIDDEN * (relations > 0)
    if rules:
        follows = np.isin(
            relations, [RELATION_INDEX[r] for r in ("conj", "flat", "fixed", "appos")]
        )
        costs += 100 * (follows[..., None] & (columns > columns[1:, None]))
    barred: Floats = costs.astype(np.float32)
    return barred


def _best_around(arcs: Floats, rules: bool) -> Ints:
    """A user's arcs may cross, and then no projective tree has them all."""
    heads = best_trees(arcs)
    if not rules:
        return heads
    projective = best_projective_trees(arcs)
    keeps_all = (of_arcs(arcs, projective) > -_FORBIDDEN / 2).all(1, keepdims=True)
    return np.where(keeps_all, projective, heads)


def of_arcs(scores: Floats, heads: Ints) -> Floats:
    """The scores of the chosen arcs, `[sentence, word]`."""
    return np.take_along_axis(scores, heads[..., None], 2)[..., 0]
