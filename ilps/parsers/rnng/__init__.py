"""A recurrent neural network grammar over tags, which gives trees and their probabilities."""

import math
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
import safetensors.numpy

from ilps.features import Batch, CancelCheck, Floats, Ints, Words
from ilps.features.network import Network
from ilps.parsers import ParserFamily
from ilps.parsers.beam import Search, head_probabilities
from ilps.parsers.biaffine import BiaffineScores
from ilps.parsers.rnng.search import Beams, Grammar, search
from ilps.parsers.rnng.strategies import STRATEGIES

BEAM = 16
LONGEST = 100
_SAMPLE_WORDS = 500
# A search keeps all its items, so its memory grows with its words times its width.
_MOST_PLACES = 12_000


@dataclass(frozen=True)
class GrammarScores(BiaffineScores):
    """`surprisals` is `[sentence, word + 1]`, in bits. The last is that of the sentence's end."""

    surprisals: Floats


@dataclass(frozen=True)
class GrammarParser:
    """A grammar for each strategy, and a network that labels their arcs."""

    grammars: tuple[Grammar, ...]
    labeller: Network
    beam: int = BEAM
    strategy: str = STRATEGIES[0]
    check: CancelCheck = field(default=lambda: None, compare=False)

    @classmethod
    def load(cls, model: bytes) -> Self:
        graphs = {name: Network(a.tobytes()) for name, a in safetensors.numpy.load(model).items()}
        grammars = tuple(
            Grammar(strategy, graphs[f"{name}/history"], graphs[f"{name}/stack"])
            for strategy, name in enumerate(STRATEGIES)
        )
        return cls(grammars, graphs["labeller"])

    def prepare(self, wanted: Search) -> Self:
        """With the strategy that is asked for, or else the one that the input surprises least."""
        parser, strategy = replace(self, check=wanted.check), wanted.strategy or self.strategy
        if wanted.words and not wanted.strategy:
            found = parser.perplexities(wanted.words.sample(_SAMPLE_WORDS))
            strategy = min(found, key=found.__getitem__)
            listed = ", ".join(f"{name} {value:.2f}" for name, value in found.items())
            wanted.warnings.add(
                f"rnng chose the {strategy} strategy, by the input's perplexity ({listed}).",
                topic=f"strategy {strategy}",
            )
        return replace(parser, beam=int(wanted.beam or BEAM), strategy=strategy)

    def perplexities(self, words: Words) -> dict[str, float]:
        """For each strategy, per tag or sentence end. Only a sentence's first words count."""
        batches = [batch.tags[:, :LONGEST] for batch in words.batches()]
        events = sum(tags.size + len(tags) for tags in batches)
        totals = {
            name: sum(self._search(tags, name).prefixes[:, -1].sum() for tags in batches)
            for name in STRATEGIES
        }
        return {name: math.exp(-total / events) for name, total in totals.items()}

    def _search(self, tags: Ints, strategy: str) -> Beams:
        grammar = self.grammars[STRATEGIES.index(strategy)]
        parts = min(len(tags), math.ceil(tags.size * self.beam / _MOST_PLACES))
        found = (search(grammar, few, self.beam, self.check) for few in np.array_split(tags, parts))
        return Beams(*map(np.concatenate, zip(*found, strict=True)))

    def score(self, batch: Batch, statistics: object = None) -> GrammarScores:
        beams = self._search(batch.tags, self.strategy)
        surprisals = (np.diff(beams.prefixes, prepend=0) / -math.log(2)).clip(0)
        dependents, governors, side, labels = self.labeller(features=batch.tag_probabilities)
        arcs = head_probabilities(beams.heads, beams.scores)
        return GrammarScores(arcs, dependents, governors, side, labels, surprisals)


FAMILY = ParserFamily(
    "A generative grammar, which also gives each tag's surprisal. It is slow.",
    GrammarParser.load,
    options=("beam", "strategy", "surprisal"),
    prepare=GrammarParser.prepare,
    longest=LONGEST,
    strategies=STRATEGIES,
)
