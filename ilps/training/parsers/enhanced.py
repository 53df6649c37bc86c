"""The step that extracts the grammar of enhanced graphs, and trains its network."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from torch import Tensor, nn

from ilps.corpus.inventory import RELATION_INDEX
from ilps.decoding.enhanced.features import OfferFeatures
from ilps.decoding.enhanced.grammar import ACTIONS, DROP, BasicTrees, Offers, Rules
from ilps.decoding.enhanced.model import FILE, stored
from ilps.features import Floats, Ints
from ilps.training.data.gold_graphs import GoldGraphs, Oracle
from ilps.training.data.synthetic_languages import one_sided
from ilps.training.data.treebank import Treebank
from ilps.training.export import Files, export, word_input
from ilps.training.layers import summed_loss
from ilps.training.loop import Example, Run, fit
from ilps.training.recipe import EnhancedSettings

# A treebank that uses a rule this much less than the others do leaves its edges unannotated.
_UNANNOTATED_RATIO = 0.2
_LEAST_SHARE = 0.02  # of a rule's offers, those that are accepted


class ActionNetwork(nn.Module):
    def __init__(self, features: int, settings: EnhancedSettings) -> None:
        super().__init__()
        width, dropout = settings.width, nn.Dropout(settings.dropout)
        self.layers = nn.Sequential(
            nn.Linear(features, width),
            nn.ReLU(),
            dropout,
            nn.Linear(width, width),
            nn.ReLU(),
            dropout,
        )
        self.actions = nn.Linear(width, ACTIONS)

    def forward(self, features: Tensor) -> Tensor:
        scores: Tensor = self.actions(self.layers(features))
        return scores

    def loss(self, features: Tensor, allowed: Tensor, actions: Tensor) -> Tensor:
        return summed_loss(self(features).masked_fill(~allowed, -1e4), actions)


@dataclass(frozen=True)
class Derivations:
    """A treebank's gold offers, with the actions that the rules allow and those that it takes.

    Each of `views` shows the offers in one word order, with FEATS or without.
    """

    allowed: Rules
    actions: Ints
    views: list[tuple[OfferFeatures, Offers]]


def basic_trees(treebank: Treebank) -> BasicTrees:
    relations = np.where(treebank.labels < 0, RELATION_INDEX["dep"], treebank.labels)
    return BasicTrees(treebank.words, treebank.heads, relations, np.ones(len(relations)))


def extract_rules(counts: Ints, least: int) -> Rules:
    """The rules that are used too often, and too regularly, to be annotation errors."""
    rules: Rules = (counts >= least) & (_share(counts)[..., None] >= _LEAST_SHARE)
    rules[..., DROP] = True
    return rules


def _share(counts: Ints) -> Floats:
    """The share of each rule's offers that are accepted."""
    shares: Floats = counts[..., :DROP].sum(-1) / counts.sum(-1).clip(1)
    return shares


def _derivations(
    treebank: Treebank, oracle: Oracle, rules: Rules, counts: Ints, total: Ints
) -> Derivations:
    """Leaves out the offers of enhancements that the treebank does not annotate."""
    offers, actions = oracle.derivation(rules)
    index = basic_trees(treebank).rules_of(offers)
    annotated = (_share(counts.sum(1)) >= _UNANNOTATED_RATIO * _share(total.sum(1)))[index[::2]]
    # The sources all have one order, in which no xcomp before its head is controlled.
    orders = [
        (treebank, np.arange(len(treebank.heads))),
        *(one_sided(treebank, s) for s in (-1, 1)),
    ]
    views = []
    for ordered, places in orders:
        trees, moved = basic_trees(ordered), offers[annotated]
        moved["word"], moved["node"] = places[moved["word"]], places[moved["node"]]
        bare = replace(trees.words, feat_table=np.zeros_like(trees.words.feat_table))
        views += [(OfferFeatures(each), moved) for each in (trees, replace(trees, words=bare))]
    return Derivations(rules[index][annotated], actions[annotated], views)


def offer_round(
    parts: Sequence[Derivations], settings: EnhancedSettings, random: np.random.Generator
) -> Iterator[Example]:
    """One batch, with as many offers from each treebank."""
    columns, moved, bare = [], settings.reordered, settings.masked_feats
    shares = np.outer([1 - moved, moved / 2, moved / 2], [1 - bare, bare]).ravel()
    for part in parts:
        features, offers = part.views[random.choice(len(shares), p=shares)]
        at = random.integers(len(offers), size=-(-settings.batch_words // len(parts)))
        columns.append((features(offers[at]), part.allowed[at], part.actions[at]))
    yield tuple(np.concatenate(column)[None] for column in zip(*columns, strict=True))


def train_enhanced(
    run: Run,
    treebanks: Sequence[Treebank],
    graphs: Sequence[GoldGraphs],
    settings: EnhancedSettings,
) -> Files:
    treebanks = [each.take(gold.sentences) for each, gold in zip(treebanks, graphs, strict=True)]
    oracles = [Oracle(basic_trees(t), g.edges) for t, g in zip(treebanks, graphs, strict=True)]
    counts = [oracle.counts() for oracle in oracles]
    rules = extract_rules(total := np.sum(counts, 0), settings.least_count)
    parts = [
        _derivations(treebank, oracle, rules, uses, total)
        for treebank, oracle, uses in zip(treebanks, oracles, counts, strict=True)
    ]
    features, offers = parts[0].views[0]
    width = features(offers[:0]).shape[1]
    network, parts = ActionNetwork(width, settings), [part for part in parts if len(part.actions)]
    if parts:
        fit(network, partial(offer_round, parts, settings), settings, run)
    return {FILE: stored(rules, export(network, {"cues": word_input(width)}, ["scores"]))}
