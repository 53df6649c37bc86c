"""Synthetic languages: one treebank's trees in other treebanks' word order.

After the Galactic Dependencies of Wang and Eisner (TACL 2016), with a simpler model of order.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from ilps.corpus.inventory import RELATION_INDEX, RELATIONS, TAG_INDEX, TAGS
from ilps.features import Floats, Ints
from ilps.training.data.treebank import Treebank


def _relations(names: str) -> list[int]:
    return [RELATION_INDEX[name] for name in names.split()]


_PUNCT = RELATION_INDEX["punct"]
# UD fixes the side of these in every language, or their place depends on the discourse.
_TIGHT = _relations("fixed flat goeswith")
_LOOSE = _relations("appos cc conj dep discourse list orphan parataxis punct reparandum vocative")
_FLIPPABLE = _relations(
    "acl advcl advmod amod aux case ccomp compound cop det mark nmod nsubj nummod obj obl xcomp"
)
_PHRASES = _relations("acl advcl advmod amod ccomp csubj iobj nmod nsubj obj obl xcomp")
_NOMINAL_HEADS = [TAG_INDEX[tag] for tag in ("NOUN", "PROPN", "PRON", "NUM")]
_PHRASAL = _relations("acl amod case clf compound det nmod nummod")
_DROPPED = {"DET": 0.2, "ADP": 0.15, "AUX": 0.2, "SCONJ": 0.1, "CCONJ": 0.05, "PRON": 0.08,
            "PART": 0.1, "PUNCT": 0.15}  # fmt: skip
_MERGES = [
    (TAG_INDEX[pair.split(">")[0]], TAG_INDEX[pair.split(">")[1]])
    for pair in (
        "PROPN>NOUN", "AUX>VERB", "AUX>PART", "DET>PRON", "DET>ADJ", "ADJ>VERB", "ADJ>NOUN",
        "SCONJ>ADP", "SCONJ>PART", "SCONJ>CCONJ", "ADP>PART", "ADV>PART", "PART>ADV", "CCONJ>PART",
    )
]  # fmt: skip
# Word order is described for [head is nominal, relation, dependent is a pronoun].
_SLOTS = (2, len(RELATIONS), 2)


@dataclass(frozen=True)
class WordOrder:
    """How often a dependent precedes its head, and how far out it stands among its sisters."""

    leftward: Floats  # [*slot]
    outward: Floats  # [*slot, side], from 0 (next to the head) to 1


def learn_word_order(treebank: Treebank, prior: WordOrder | None = None) -> WordOrder:
    """Slots with few examples are smoothed towards `prior`."""
    parents = _parents(treebank)
    at = np.flatnonzero(parents >= 0)
    slots, parents = _slots(treebank, parents)[at], parents[at]
    left = at < parents
    size = int(np.prod(_SLOTS))
    leftward = _smoothed(slots, left, prior.leftward.ravel() if prior else np.full(size, 0.5))

    movable = ~np.isin(treebank.labels[at], _LOOSE + _TIGHT)
    sides = (2 * parents + left)[movable]
    order = np.lexsort((np.abs(at - parents)[movable], sides))
    sides, slots = sides[order], (2 * slots + left)[movable][order]
    rank = np.arange(len(sides)) - np.searchsorted(sides, sides)
    sisters = np.bincount(sides)[sides] - 1
    outward = _smoothed(
        slots[sisters > 0],
        rank[sisters > 0] / sisters[sisters > 0],
        prior.outward.ravel() if prior else np.full(2 * size, 0.5),
    )
    return WordOrder(leftward.reshape(_SLOTS), outward.reshape(*_SLOTS, 2))


def synthesize(treebank: Treebank, donors: Sequence[WordOrder], random: Generator) -> Treebank:
    """Reorder, drop function words and merge tags, in one way for the whole language."""
    treebank = _drop_function_words(_reorder(treebank, donors, random), random)
    mapping = np.arange(len(TAGS))
    for source, target in _MERGES:
        if random.random() < 0.04:
            mapping[source] = target
    return replace(treebank, words=replace(treebank.words, tags=mapping[treebank.words.tags]))


def one_sided(treebank: Treebank, side: int) -> tuple[Treebank, Ints]:
    """With all phrases before their heads (-1) or after them (1), and each word's new position."""
    parents = _parents(treebank)
    keys = np.arange(len(parents)) - parents.astype(float)
    # Those that change sides keep their order, and stand next to the head.
    moves = np.isin(treebank.labels, _PHRASES) & (keys * side < 0)
    order = _linearize(parents, np.where(moves, -0.5 / keys, keys))
    return _select(treebank, order), np.argsort(order)


def _reorder(treebank: Treebank, donors: Sequence[WordOrder], random: Generator) -> Treebank:
    parents, labels = _parents(treebank), treebank.labels
    slots = _slots(treebank, parents)
    at = np.arange(len(parents))
    was_left = at < parents
    distance = np.abs(at - parents) / 1000
    fixed = np.isin(labels, _LOOSE + _TIGHT) | (parents < 0)

    # The dependents of nominals follow one donor; all others follow a second.
    clausal, nominal = (donors[index] for index in random.integers(len(donors), size=2))
    leftward = np.stack([clausal.leftward[0], nominal.leftward[1]])
    outward = np.stack([clausal.outward[0], nominal.outward[1]])
    borrows = random.random(2) < 0.7
    borrowed = borrows[slots // (2 * len(RELATIONS))] & ~fixed
    left = np.where(borrowed, random.random(len(at)) < leftward.ravel()[slots], was_left)
    flipped = [relation for relation in _FLIPPABLE if random.random() < 0.05]
    left ^= np.isin(labels, flipped) & ~fixed

    # A lone comma stays between a phrase and its head when the phrase changes sides.
    punctuation = (labels == _PUNCT) & (parents >= 0)
    lone = np.bincount(parents[punctuation], minlength=len(at))[parents] == 1
    left ^= punctuation & lone & (left != was_left)[parents]

    keys = outward.ravel()[2 * slots + left] + random.normal(0, 0.12, len(at))
    keys = np.where(np.isin(labels, _LOOSE), 10 + distance, keys)
    keys = np.where(np.isin(labels, _TIGHT), distance - 10, keys)
    # A head with nothing moved keeps its dependents' real order.
    moved = np.bincount(parents[borrowed | (left != was_left) & ~fixed], minlength=len(at)) > 0
    keys = np.where(moved[parents], keys, distance) + 20
    return _select(treebank, _linearize(parents, np.where(left, -keys, keys)))


def _linearize(parents: Ints, keys: Floats) -> Ints:
    """The projective order in which sisters are sorted by key, around their head at 0."""
    count = len(parents)
    dependents = np.flatnonzero(parents >= 0)
    owners = np.concatenate([parents[dependents], np.arange(count)])
    # A head stands in its own list as ~head, which means "write the word".
    members = np.concatenate([dependents, ~np.arange(count)])
    order = np.lexsort((-np.concatenate([keys[dependents], np.zeros(count)]), owners))
    listed = members[order].tolist()
    bounds = np.searchsorted(owners[order], np.arange(count + 1)).tolist()
    written, stack = [], np.flatnonzero(parents < 0)[::-1].tolist()
    while stack:
        word = stack.pop()
        if word < 0:
            written.append(~word)
        else:
            stack += listed[bounds[word] : bounds[word + 1]]
    return np.array(written)


def _drop_function_words(treebank: Treebank, random: Generator) -> Treebank:
    rates = np.zeros(len(TAGS))
    for tag, chance in _DROPPED.items():
        if random.random() < chance:
            rates[TAG_INDEX[tag]] = min(1, random.uniform(0.5, 1.3))
    parents = _parents(treebank)
    kept = (random.random(len(parents)) >= rates[treebank.words.tags]) | (parents < 0)
    kept[parents[parents >= 0]] = True
    return _select(treebank, np.flatnonzero(kept))


def _select(treebank: Treebank, order: Ints) -> Treebank:
    """The treebank with the words at `order`, which keeps sentences together and all heads."""
    words = treebank.words
    sentence = np.repeat(np.arange(len(words.lengths)), words.lengths)[order]
    chosen = replace(
        words,
        lengths=np.bincount(sentence),
        tags=words.tags[order],
        marks=words.marks[order],
        feats=words.feats[order],
        forms=(),
    )
    number = np.zeros(len(words) + 1, np.int64)  # the spare last entry is the root's
    number[order] = np.arange(len(order)) - chosen.starts[sentence] + 1
    heads = number[_parents(treebank)[order]]
    return Treebank(chosen, heads, treebank.labels[order], treebank.spelt[order])


def _parents(treebank: Treebank) -> Ints:
    """Each word's head as a position in the flat arrays, or -1 for the root."""
    starts = np.repeat(treebank.words.starts, treebank.words.lengths)
    return np.where(treebank.heads > 0, starts + treebank.heads - 1, -1)


def _slots(treebank: Treebank, parents: Ints) -> Ints:
    tags, labels = treebank.words.tags, treebank.labels.clip(0)
    # A nominal predicate's subject or copula follows the word order of clauses.
    nominal = np.isin(tags[parents], _NOMINAL_HEADS) & np.isin(labels, _PHRASAL)
    slots: Ints = (nominal * len(RELATIONS) + labels) * 2 + (tags == TAG_INDEX["PRON"])
    return slots


def _smoothed(slots: Ints, values: NDArray[np.generic], prior: Floats) -> Floats:
    totals = np.bincount(slots, values.astype(float), len(prior))
    return (totals + 2 * prior) / (np.bincount(slots, minlength=len(prior)) + 2)
