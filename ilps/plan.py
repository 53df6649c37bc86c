"""One method, set up for one input: select the parsers, merge their opinions, decode."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ilps.corpus import Notes
from ilps.errors import unknown
from ilps.methods import Method, Options
from ilps.models.rankers import RANKERS, Evidence
from ilps.parsers.arrays import Floats, Ints
from ilps.parsers.confidence import arc_cues
from ilps.parsers.decoding import Annotation, Labels, decode
from ilps.parsers.pool import Panel
from ilps.parsers.reparse import Mixture, Votes
from ilps.parsers.words import Words
from ilps.results import Vote

UD_LABELS = Labels()


@dataclass(frozen=True)
class Decoded:
    """A batch's trees, `[sentence, word]`. The rest is there when the options ask for it."""

    heads: Ints
    labels: Ints
    cues: Floats | None
    votes: dict[str, Ints]


class Plan:
    def __init__(
        self, method: Method, options: Options, ids: Sequence[str], evidence: Evidence, notes: Notes
    ) -> None:
        self.method, self.options, self.evidence = method, options, evidence
        self.members = [*([method.network] if method.network else []), *ids]
        self._merits = np.zeros((1, len(ids)), np.float32)
        if options.parsers:
            for name in options.parsers:
                if name.strip().lower() not in ids:
                    raise unknown("parser", name, ids)
                self._merits[0, ids.index(name.strip().lower())] = 1
        elif method.ranker and method.level == "treebank":
            ranker = RANKERS[method.ranker]
            self._merits[0] = ranker.merit(ranker.scores(evidence, options.lang, notes))

    def weights(self, words: Words, check: Callable[[], None] = lambda: None) -> Floats:
        """`[sentence, member]`, or one row for all sentences. Rows sum to 1."""
        method, merits = self.method, self._merits
        if method.level == "sentence":
            merits = self.evidence.models.regressor(words, check)
        if method.ranker:
            weights = method.selection.weights(merits, method.power)
        else:
            weights = merits / max(1, merits.sum())
        if method.network:
            own = np.full((len(weights), 1), method.network_weight, np.float32)
            weights = np.concatenate([own, weights * np.float32(1 - method.network_weight)], 1)
        return weights

    def describe(self, weights: Floats) -> list[Vote]:
        """The members that have a say in one row of weights, the weightiest first."""
        votes = [Vote(self.members[at], weights.item(at)) for at in weights.nonzero()[0].tolist()]
        return sorted(votes, key=lambda vote: -vote.weight)

    def parse(
        self,
        panel: Panel,
        weights: Floats,
        labels: Labels = UD_LABELS,
        kept: Annotation | None = None,
    ) -> Decoded:
        batch = panel.batch
        weights = weights[batch.sentences] if len(weights) > 1 else weights.repeat(len(batch), 0)
        active = weights.max(0).nonzero()[0]
        names, weights = [self.members[member] for member in active], weights[:, active]
        opinions = list(map(panel.ask, names, weights.T))
        mixture = Mixture(opinions, weights)
        merged = Votes.of(opinions, weights) if self.method.merge == "votes" else mixture
        heads, chosen, shares = decode(merged, batch, labels, rules=self.method.rules, kept=kept)

        cues, votes = None, {}
        if self.options.confidence:
            cues = arc_cues(heads, merged.arcs, mixture.arcs, shares)
        if self.options.votes:
            for name, opinion in zip(names, opinions, strict=True):
                votes[name] = np.zeros_like(heads)
                votes[name][opinion.rows] = opinion.heads
        return Decoded(heads, chosen, cues, votes)
