"""A method's own parsers for one input: any multi-source network, and those that it selects."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from ilps.decoding.merging import FullMixture, Mixture, Scores, Votes
from ilps.errors import OptionError
from ilps.features import Floats, Words
from ilps.models import RankerInput
from ilps.parsers import Parser
from ilps.parsers.beam import Search
from ilps.parsers.pool import Pool, ScoreCache
from ilps.parsers.specialists import Specialists
from ilps.parsers.valency import with_valency
from ilps.pipeline.run import Run


def uses_generalist_alone(run: Run, ranker_input: RankerInput) -> bool:
    """On a few words the specialists' ranking is noise, so it is used only if the caller asks."""
    asked = run.options.selects or run.options.restricts or run.profile.parser is not None
    is_noise = ranker_input.is_short and ranker_input.measured is None
    return run.method.merge == "scorers" and is_noise and not asked


class Ensemble:
    """`members` are the ids of all the parsers that it may choose.

    Any `named` weights take the place of the ranker's, and of `network_weight`.
    """

    def __init__(
        self,
        run: Run,
        ranker_input: RankerInput,
        network_weight: float,
        named: Mapping[str, float] | None,
    ) -> None:
        self._run, self._input, self._network_weight = run, ranker_input, network_weight
        method, options = run.method, run.options
        search = Search(options.beam, options.strategy, ranker_input.words, run.warnings, run.check)
        self._pool = Pool(run.bundle, search)
        self._networks = [method.network] if method.network else []
        self.members = [*self._networks, *method.parser_ids(run.bundle)]
        self._candidates = options.candidates(run.bundle, run.lang, run.warnings)
        self._scores = np.zeros((1, len(self._candidates)), np.float32)
        if named is None and uses_generalist_alone(run, ranker_input):
            named = {self.members[0]: 1}
        self._fixed = None if named is None else self._named(named)
        if method.ranker and not method.by_sentence and named is None:
            scores = method.ranker.score(ranker_input, run.lang, run.warnings)
            self._scores = method.ranker.to_weight(scores[self._candidates])[None]

    def _named(self, named: Mapping[str, float]) -> Floats:
        allowed = [*range(len(self._networks)), *(len(self._networks) + self._candidates)]
        weights = np.zeros((1, len(self.members)))
        weights[0, allowed] = [named.get(self.members[at], 0) for at in allowed]
        if any(named.values()) and not weights.any():
            remedy = "Change $parsers, $exclude or $among."
            raise OptionError("Every named parser is left out.", remedy)
        return (weights / (weights.sum() or 1)).astype(np.float32)

    def parser(self, member: int) -> Parser:
        if self._run.method.merge == "scorers":
            return self._run.bundle.load(Specialists)[member]
        return self._pool[self.members[member]]

    def weights(self, words: Words) -> Floats:
        """`[sentence, member]`, or one row for all sentences."""
        method, ranker = self._run.method, self._run.method.ranker
        if self._fixed is not None:
            return self._fixed
        if ranker is None:
            chosen = self._scores
        elif method.by_sentence and ranker.by_sentence:
            scores = ranker.by_sentence(self._input, words, self._candidates, self._run.check)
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
        by_votes, corrected = self._run.method.merge == "votes", self._run.profile.correction
        # Votes would hide the second choices, which a correction needs.
        mixture = FullMixture if by_votes and corrected else Mixture
        mean = with_valency(mixture(outputs, weights), cache.batch)
        if by_votes and not corrected:
            return with_valency(Votes.of(outputs, weights), cache.batch), mean
        return mean, mean
