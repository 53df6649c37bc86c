"""A method's own parsers for one input: any multi-source network, and those that it selects."""

from functools import cached_property

import numpy as np

from ilps.decoding.merging import FullMixture, Mixture, Scores, Votes
from ilps.errors import OptionError, unknown
from ilps.features import Floats, Words
from ilps.features.regression import normalized
from ilps.models import RankerInput
from ilps.parsers import Parser
from ilps.parsers.beam import Search
from ilps.parsers.pool import Pool, ScoreCache
from ilps.parsers.specialists import Specialists
from ilps.pipeline.run import Run
from ilps.pipeline.weights import parser_weights


class Ensemble:
    """`members` are the ids of all the parsers that it may choose."""

    def __init__(self, run: Run, ranker_input: RankerInput, network_weight: float) -> None:
        self._run, self._input, self._network_weight = run, ranker_input, network_weight
        method, options = run.method, run.options
        search = Search(options.beam, options.strategy, ranker_input.words, run.warnings, run.check)
        self._pool = Pool(run.bundle, search)
        self.members = [*([method.network] if method.network else []), *self._pool.ids]
        self._candidates = options.candidates(run.bundle, run.lang, run.warnings)
        self._scores = np.zeros((1, len(self._candidates)), np.float32)
        if options.parsers is not None:
            self._scores = self._named(parser_weights(options.parsers))
        if method.ranker and not method.by_sentence:
            scores = method.ranker.score(ranker_input, run.lang, run.warnings)
            self._scores = method.ranker.to_weight(scores[self._candidates])[None]

    def _named(self, named: dict[str, float]) -> Floats:
        for name in named:
            if name not in self._pool.ids:
                raise unknown("parser", name, self._pool.ids, "parsers")
        weights = np.array([[named.get(self._pool.ids[at], 0) for at in self._candidates]])
        if not weights.any():
            remedy = "Change $parsers, $exclude or $among."
            raise OptionError("Every named parser is left out.", remedy)
        return normalized(weights).astype(np.float32)

    def parser(self, member: int) -> Parser:
        if self._run.method.merge == "scorers":
            return self._run.bundle.load(Specialists)[member]
        return self._pool[self.members[member]]

    def weights(self, words: Words) -> Floats:
        """`[sentence, member]`, or one row for all sentences."""
        method, ranker = self._run.method, self._run.method.ranker
        if ranker is None:
            chosen = self._scores
        elif method.by_sentence and ranker.by_sentence:
            scores = ranker.by_sentence(self._run.bundle, words, self._run.check)
            chosen = method.selection.weights(ranker.to_weight(scores[:, self._candidates]))
        else:
            chosen = method.selection.weights(self._scores, ranker.power)
        weights = np.zeros((len(chosen), len(self._pool.ids)), np.float32)
        weights[:, self._candidates] = chosen
        if method.network:
            first = np.full((len(weights), 1), self._network_weight, np.float32)
            weights = np.hstack([first, weights * np.float32(1 - self._network_weight)])
        return weights

    @cached_property
    def _merged_specialists(self) -> Parser:
        return self._run.bundle.load(Specialists).merged(self.weights(self._input.words)[0])

    def merge(self, cache: ScoreCache, weights: Floats) -> tuple[Scores, Scores]:
        """The scores to decode, and the parsers' mean. `weights` has the batch's rows."""
        if self._run.method.merge == "scorers":
            parsers, weights = [self._merged_specialists], np.ones((len(weights), 1), np.float32)
        else:
            active = weights.max(0).nonzero()[0]
            parsers, weights = list(map(self.parser, active)), weights[:, active]
        outputs = list(map(cache.ask, parsers, weights.T))
        mean, by_votes = Mixture(outputs, weights), self._run.method.merge == "votes"
        if correction := self._run.profile.correction:
            # Votes would hide the second choices, which a correction needs.
            scores = FullMixture(outputs, weights) if by_votes else mean
            return (corrected := correction.apply(scores, cache.batch)), corrected
        return Votes.of(outputs, weights) if by_votes else mean, mean
