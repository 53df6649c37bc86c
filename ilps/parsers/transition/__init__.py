"""The transition-based parsers: a network reads the tags once, and a beam search does the rest."""

from dataclasses import dataclass, field, replace

from ilps.features import Batch, CancelCheck
from ilps.features.network import Network
from ilps.parsers import ParserFamily
from ilps.parsers.beam import Search, head_probabilities
from ilps.parsers.biaffine import BiaffineScores
from ilps.parsers.transition.arc_standard import Weights, search

BEAM = 5


@dataclass(frozen=True)
class TransitionParser:
    network: Network
    beam: int = BEAM
    check: CancelCheck = field(default=lambda: None, compare=False)

    def prepare(self, wanted: Search) -> "TransitionParser":
        return replace(self, beam=int(wanted.beam or BEAM), check=wanted.check)

    def score(self, batch: Batch, statistics: object = None) -> BiaffineScores:
        self.check()  # a pool of wide beams takes long over one batch
        weights = Weights(*self.network(features=batch.tag_probabilities))
        arcs = head_probabilities(*search(weights, self.beam))
        labels = weights.dependents, weights.governors, weights.side, weights.labels
        return BiaffineScores(arcs, *labels)


FAMILY = ParserFamily(
    "An arc-standard parser with a beam.",
    lambda model: TransitionParser(Network(model)),
    options=("beam",),
    prepare=TransitionParser.prepare,
)
