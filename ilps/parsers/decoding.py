"""From scores to labelled trees, under UD's rules and around existing annotation."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ilps.corpus import Notes, Sentence, gold_heads
from ilps.corpus.checks import at_line
from ilps.corpus.inventory import BLANK, RELATION_INDEX, RELATIONS, universal
from ilps.corpus.notes import quoted
from ilps.corpus.writer import skipped
from ilps.errors import InputError
from ilps.parsers.arrays import Floats, Ints
from ilps.parsers.projective import best_projective_trees
from ilps.parsers.protocol import Scores
from ilps.parsers.rules import head_costs, valid_labels
from ilps.parsers.spanning_tree import best_trees
from ilps.parsers.words import Batch

_FORBIDDEN = np.float32(1e7)


class Labels:
    """Label names. UD's relations come first; subtypes and a user's own labels follow."""

    def __init__(self, names: Sequence[str] = RELATIONS) -> None:
        self.names = names
        dep = RELATION_INDEX["dep"]
        self.relations = np.array([RELATION_INDEX.get(universal(name), dep) for name in names])


@dataclass(frozen=True)
class Annotation:
    """Each word's head and label, or -1 where there is none."""

    heads: Ints
    labels: Ints

    @classmethod
    def read(cls, sentences: Sequence[Sentence], labels: Labels) -> tuple[Self, Labels]:
        """Also gives the labels, with those that only these sentences have."""
        numbers = {name: number for number, name in enumerate(labels.names)}
        heads = [head for sentence in sentences for head in partial_heads(sentence)]
        given = [
            -1 if deprel == BLANK else numbers.setdefault(deprel, len(numbers))
            for sentence in sentences
            for deprel in sentence.deprels
        ]
        return cls(np.array(heads), np.array(given)), Labels(list(numbers))


def partial_heads(sentence: Sentence) -> list[int]:
    """The heads that a sentence gives, by HEAD or by the label `root`, if a tree can have them."""
    heads = gold_heads(sentence, partial=True)
    for word, deprel in enumerate(sentence.deprels):
        rooted = universal(deprel) == "root"
        cause = None
        if rooted and heads[word] < 0:
            if 0 in heads:
                other = heads.index(0)
                cause = f"and word {other + 1} {quoted(sentence.forms[other])} are each a root"
            heads[word] = 0
        elif deprel != BLANK and heads[word] >= 0 and rooted != (heads[word] == 0):
            cause = f"has head {heads[word]} and the label {quoted(deprel)}"
        if cause:
            remedy = "One word has both head 0 and the label root, and no other has either."
            named = f"word {word + 1} {quoted(sentence.forms[word])}"
            raise at_line(f"{named} {cause}. {remedy}", sentence, word)
    if 0 not in heads and all(
        head > 0 or deprel != BLANK for head, deprel in zip(heads, sentence.deprels, strict=True)
    ):
        free = [word for word, head in enumerate(heads) if head < 0]
        named = ", ".join(f"{word + 1} {quoted(sentence.forms[word])}" for word in free[:10])
        cause = f"no word can be the root: those without a head ({named}) have other labels."
        raise at_line(f"{cause} Clear one of them, or make it root.", sentence, free[0])
    return heads


def keepable(sentence: Sentence, notes: Notes) -> Sentence:
    """The sentence, or a skipped copy if its annotation allows no tree."""
    try:
        if sentence.problem is None:
            partial_heads(sentence)
    except InputError as problem:
        notes.skip(problem)
        return skipped(sentence, problem)
    return sentence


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
        heads = _best_around(arcs - barred, rules)

    shares = scores.labels(heads)
    chosen[(heads == 0) & (chosen < 0)] = 0
    if rules:
        valid_labels(shares, labels.relations, batch.tags, heads, chosen)
    else:
        rooted = labels.relations[: shares.shape[2]] == 0
        chosen = np.where(chosen < 0, np.where(rooted, -1, shares).argmax(2), chosen)
    return heads, chosen, shares


def _barred(heads: Ints, given: Ints, labels: Labels, rules: bool) -> Floats:
    columns = np.arange(heads.shape[1] + 1)
    costs = _FORBIDDEN * ((heads[..., None] >= 0) & (heads[..., None] != columns))
    # A word that has only a label is no root, and may have to follow its head.
    relations = np.where((given >= 0) & (heads < 0), labels.relations[given], 0)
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
