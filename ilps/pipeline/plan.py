"""One method, set up for one part of an input: weigh its parsers, merge their scores, decode."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from ilps.decoding.confidence import arc_features
from ilps.decoding.eisner import LONGEST_EXACT
from ilps.decoding.merging import FullMixture, Mixture, ParserOutput, Scores
from ilps.decoding.trees import UD_LABELS, Annotation, Decoded, decode
from ilps.errors import OptionError
from ilps.features import Batch, Floats, Words
from ilps.models import RankerInput
from ilps.parsers import Parser
from ilps.parsers.pool import ScoreCache
from ilps.parsers.valency import with_valency
from ilps.pipeline.ensemble import Ensemble
from ilps.pipeline.methods import TUNED, methods_of
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.pieces import parse_in_pieces
from ilps.pipeline.results import Vote
from ilps.pipeline.run import Run, WeightedParser
from ilps.pipeline.weights import parser_weights

# A parser that has learnt the language outweighs the pool, and less so once that is corrected.
_TUNED_WEIGHT, _TUNED_WEIGHT_BESIDE_CORRECTION = 0.78, 0.55


class Plan:
    """A list of parts, each of which takes its weight and leaves the rest to those after it.

    They are the layers' parsers, a profile's tuned parser, and last the method's own ensemble.
    A profile's correction applies to the ensemble, and to the parts that are corrected with it.
    """

    def __init__(self, run: Run, ranker_input: RankerInput) -> None:
        self.run, self.ranker_input = run, ranker_input
        method, profile = run.method, run.profile
        self._parts = [part for layer in run.layers for part in layer.parsers(run)]
        self._parts += _tuned_parsers(run)
        self._parts.sort(key=lambda part: part.is_corrected)
        named = None
        if run.options.parsers is not None:
            self._parts, named = _named_parts(self._parts, parser_weights(run.options.parsers))
        tuned = any(part.name == TUNED for part in self._parts)
        self._ensemble = Ensemble(run, ranker_input, 0 if tuned else method.network_weight, named)
        self.members = [*(part.name for part in self._parts), *self._ensemble.members]
        self._first_corrected = sum(not part.is_corrected for part in self._parts)
        self.is_led_by_profile = self.members[0] == TUNED
        self.labels = profile.labels if tuned or profile.correction else UD_LABELS
        self.confidence_shift = profile.confidence_shift if method.tunable else 0.0
        calibration = run.bundle.calibration
        self.calibration = calibration.get(method.name, calibration.get("auto"))
        self.strategy: str | None = None
        if method.network and "strategy" in method.options:
            # The parser chooses when it is first asked for, which is before threads share it.
            self.strategy = getattr(self._ensemble.parser(0), "strategy", None)

    @cached_property
    def judge(self) -> "Plan":
        """The plan whose probabilities give this one's arcs their confidence.

        A source parser is as sure of a foreign language as of its own, so that is `auto`'s, with
        the same profile. A method with a generalist or a calibration of its own judges itself.
        """
        run = self.run
        if run.method.tunable or run.method.name in run.bundle.calibration:
            return self
        auto = run.bundle.load(methods_of)["auto"]
        return Plan(replace(run, method=auto, layers=(), options=ParseOptions()), self.ranker_input)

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
        merged, mean = self._merge(cache, weights, first)
        if first == self._first_corrected and (correction := self.run.profile.correction):
            merged = mean = correction.apply(mean, cache.batch)
        return merged, mean

    def _merge(self, cache: ScoreCache, weights: Floats, first: int) -> tuple[Scores, Scores]:
        if first == len(self._parts):
            return self._ensemble.merge(cache, weights)
        part, weight, others = self._parts[first], weights[:, :1], weights[:, 1:]
        if not weight.any():
            return self.merge(cache, others, first + 1)
        scores = with_valency(cache.ask(part.parser).scores, cache.batch)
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

        features, votes = None, {}
        if with_features:
            if self.judge is not self:
                merged = mean = self.judge.scores(batch)
                likeliest = mean.labels(heads)
            features = arc_features(heads, merged.arcs, mean.arcs, likeliest)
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


def sentence_scores(run: Run, words: Words) -> tuple[Scores, Sequence[str]]:
    """For the tagged words of one sentence: its probabilities, and the labels' names."""
    plan = Plan(run, run.ranker_input(words))
    return plan.scores(next(words.batches())), plan.labels.names


def _named_parts(
    parts: Sequence[WeightedParser], named: dict[str, float]
) -> tuple[list[WeightedParser], dict[str, float]]:
    """The parts that are named, each with its share of what is left, and the other weights."""
    chosen, left = [], dict(named)
    for part in parts:
        total = sum(left.values())
        if weight := left.pop(part.name, 0):
            if part.is_corrected and weight == total:
                cause = f'"{part.name}" only weighs the arcs of other parsers, and none is named.'
                raise OptionError(cause, "Name the generalist too.", field="parsers")
            share = np.array([weight / total])
            chosen.append(replace(part, weight=partial(_constant, share)))
    if TUNED in left:
        cause = f'"{TUNED}" names the tuned parser of a profile, and there is none in use.'
        raise OptionError(cause, "Give the answer's profile with $profile.", field="parsers")
    return chosen, left


def _constant(weights: Floats, words: Words) -> Floats:
    return weights


def _tuned_parsers(run: Run) -> list[WeightedParser]:
    """It takes the generalist's place. It has learnt the trees, so only others are corrected."""
    parser, corrected = run.profile.parser, run.profile.correction
    if not (parser and run.method.tunable):
        return []
    weight = _TUNED_WEIGHT_BESIDE_CORRECTION if corrected else _TUNED_WEIGHT
    weights = np.array([weight if run.method.ranker else 1])
    mixture = FullMixture if corrected else Mixture
    return [WeightedParser(TUNED, parser, partial(_constant, weights), mixture=mixture)]
