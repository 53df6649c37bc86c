"""One method, set up for one part of an input: weigh its parsers, merge their scores, decode."""

from collections.abc import Sequence

import numpy as np

from ilps.corpus import Sentence
from ilps.decoding.confidence import arc_features
from ilps.decoding.eisner import LONGEST_EXACT
from ilps.decoding.merging import FullMixture, Mixture, ParserOutput, Scores
from ilps.decoding.trees import UD_LABELS, Annotation, Decoded, decode
from ilps.features import Batch, Floats, Words
from ilps.models import RankerInput
from ilps.parsers import Parser
from ilps.parsers.pool import ScoreCache
from ilps.pipeline.ensemble import Ensemble
from ilps.pipeline.pieces import parse_in_pieces
from ilps.pipeline.results import Vote
from ilps.pipeline.run import Run, WeightedParser

TUNED = "profile"  # the id of a profile's own parser
# A parser that has learnt the language outweighs the pool, and less so once that is corrected.
_TUNED_WEIGHT, _TUNED_WEIGHT_BESIDE_CORRECTION = 0.78, 0.55


class Plan:
    """A list of parts, each of which takes its weight and leaves the rest to those after it.

    They are the layers' parsers, a profile's tuned parser, and last the method's own ensemble.
    """

    def __init__(self, run: Run, ranker_input: RankerInput) -> None:
        self.run, self.ranker_input = run, ranker_input
        method, profile, tuned = run.method, run.profile, _tuned_parsers(run)
        self._parts = [*(part for layer in run.layers for part in layer.parsers(run)), *tuned]
        self._ensemble = Ensemble(run, ranker_input, 0 if tuned else method.network_weight)
        self.members = [*(part.name for part in self._parts), *self._ensemble.members]
        self.labels = profile.labels if tuned or profile.correction else UD_LABELS
        self.confidence_shift = profile.confidence_shift if method.tunable else 0.0
        calibration = run.bundle.calibration
        self.calibration = calibration.get(method.name, calibration.get(method.calibrated_like))
        self.strategy: str | None = None
        if method.network and "strategy" in method.options:
            # The parser chooses when it is first asked for, which is before threads share it.
            self.strategy = getattr(self._ensemble.parser(0), "strategy", None)

    def _parser(self, member: int) -> Parser:
        if member < len(self._parts):
            return self._parts[member].parser
        return self._ensemble.parser(member - len(self._parts))

    def weights(self, words: Words) -> Floats:
        """`[sentence, member]`, or one row for all sentences. Rows sum to 1."""
        weights = self._ensemble.weights(words)
        for part in reversed(self._parts):
            weight = np.asarray(part.weight(words) if words.has(part.reads) else 0, np.float32)
            weights = np.insert((1 - weight.reshape(-1, 1)) * weights, 0, weight, axis=1)
        return weights

    def describe(self, weights: Floats) -> list[Vote]:
        """The members that vote in one row of weights, the weightiest first."""
        votes = [Vote(self.members[at], weights.item(at)) for at in weights.nonzero()[0].tolist()]
        return sorted(votes, key=lambda vote: -vote.weight)

    def merge(self, cache: ScoreCache, weights: Floats, first: int = 0) -> tuple[Scores, Scores]:
        """The scores to decode, and the parsers' mean. `weights` has the batch's rows.

        Parts before the `first` are left out.
        """
        if first == len(self._parts):
            return self._ensemble.merge(cache, weights)
        part, weight, others = self._parts[first], weights[:, :1], weights[:, 1:]
        if not weight.any():
            return self.merge(cache, others, first + 1)
        scores = cache.ask(part.parser).scores
        if part.correction:
            scores = part.correction.apply(scores, cache.batch)
        if others.any():
            rest, _ = self.merge(cache, others / (1 - weight), first + 1)
            outputs = [ParserOutput(each, slice(None)) for each in (scores, rest)]
            scores = part.mixture(outputs, np.hstack([weight, 1 - weight]))
        return scores, scores

    def parse(
        self,
        cache: ScoreCache,
        weights: Floats,
        kept: Annotation | None = None,
        *,
        with_features: bool = False,
    ) -> Decoded:
        """The trees of the cache's batch, around any annotation that is `kept`."""
        batch, labels, method = cache.batch, kept.names if kept else self.labels, self.run.method
        weights = weights[batch.sentences] if len(weights) > 1 else weights.repeat(len(batch), 0)
        if batch.length > (method.longest or LONGEST_EXACT):

            def parse(piece: Batch) -> Decoded:
                self.run.check()
                return self.parse(self.cache(piece), weights, with_features=with_features)

            return parse_in_pieces(parse, batch, labels, rules=method.rules, kept=kept)
        merged, mean = self.merge(cache, weights)
        heads, chosen, likeliest = decode(merged, batch, labels, rules=method.rules, kept=kept)

        features = arc_features(heads, merged.arcs, mean.arcs, likeliest) if with_features else None
        votes = {}
        for member in weights.max(0).nonzero()[0] if self.run.options.votes else ():
            output = cache.ask(self._parser(member), weights[:, member])
            votes[self.members[member]] = np.zeros_like(heads)
            votes[self.members[member]][output.rows] = output.heads
        surprisals = None
        if "surprisal" in method.options:
            surprisals = getattr(cache.ask(self._ensemble.parser(0)).scores, "surprisals", None)
        return Decoded(heads, chosen, features, votes, surprisals)

    def cache(self, batch: Batch) -> ScoreCache:
        return ScoreCache(batch, self.ranker_input.statistics)

    def scores(self, batch: Batch) -> Scores:
        """The merged probabilities of heads and of `labels`."""
        weights = self.weights(batch.words.take(batch.sentences))
        return self.merge(self.cache(batch), weights.repeat(len(batch) // len(weights), 0))[1]


def sentence_scores(run: Run, sentence: Sentence) -> tuple[Scores, Sequence[str]]:
    """The probabilities of one sentence's heads and labels, and the labels' names."""
    words = run.tag([sentence])
    plan = Plan(run, run.ranker_input(words))
    return plan.scores(next(words.batches())), plan.labels.names


def _tuned_parsers(run: Run) -> list[WeightedParser]:
    """It takes the generalist's place. It has learnt the trees, so only others are corrected."""
    parser, corrected = run.profile.parser, run.profile.correction
    if not (parser and run.method.tunable):
        return []
    weight = _TUNED_WEIGHT_BESIDE_CORRECTION if corrected else _TUNED_WEIGHT
    weights = np.array([weight if run.method.ranker else 1])
    mixture = FullMixture if corrected else Mixture
    return [WeightedParser(TUNED, parser, lambda words: weights, mixture=mixture)]
