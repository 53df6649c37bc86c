"""One method, set up for one input: select the parsers, merge their scores, decode."""

from dataclasses import replace
from functools import cached_property
from typing import Protocol

import numpy as np

from ilps.corpus import Warnings
from ilps.decoding.confidence import arc_cues
from ilps.decoding.eisner import LONGEST_EXACT
from ilps.decoding.merging import FullMixture, Mixture, ParserOutput, Scores, Votes
from ilps.decoding.trees import UD_LABELS, Annotation, Decoded, Labels, decode
from ilps.errors import OptionError, unknown
from ilps.features import Batch, CancelCheck, Floats, Ints, Words
from ilps.models import RankerInput
from ilps.parsers import Parser
from ilps.parsers.beam import Search
from ilps.parsers.correction import Correction
from ilps.parsers.pool import Pool, ScoreCache
from ilps.parsers.specialists import Specialists
from ilps.pipeline.methods import NAMED, ORACLES, Method, all_methods
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.pieces import parse_in_pieces
from ilps.pipeline.results import Vote
from ilps.pipeline.weights import parser_weights
from ilps.profiles.file import Profile

# A parser that has learnt the language outweighs the pool, and less so once that is corrected.
_TUNED_WEIGHT, _TUNED_WEIGHT_BESIDE_CORRECTION = 0.78, 0.55


def resolve(methods: dict[str, Method], options: ParseOptions, warnings: Warnings) -> Method:
    """The method that the options name, as they adjust it."""
    name = options.method.strip().lower()
    if name in ORACLES:
        cause = f'"{name}" is an oracle: it reads gold trees, so only evaluations can use it.'
        raise OptionError(cause, f"Choose from: {', '.join(methods)}.", field="method")
    if name not in methods:
        require_model(name)
        raise unknown("method", options.method, methods)
    method = methods[name] if options.parsers is None else NAMED
    if method is NAMED and name != "auto":
        warnings.add(f'The named parsers are used, not those that "{name}" would choose.')
    # Named parsers come from the pool, as those of ens-all do.
    taken = methods["ens-all" if method is NAMED else name].options
    for ignored in (each for each in options.for_families if each not in taken):
        warnings.add(f'{ignored} has no effect on the method "{method.name}".')
    if options.selects and method.adjustable:
        chosen = replace(method.selection, top_k=options.top_k, threshold=options.threshold)
        method = replace(method, selection=chosen)
    elif options.selects:
        warnings.add(f'top_k and threshold have no effect on the method "{method.name}".')
    if options.restricts and method.network:
        _warn_of_network(method, warnings)
    return method if options.rules is None else replace(method, rules=options.rules)


def _warn_of_network(method: Method, warnings: Warnings) -> None:
    cause = f'exclude and among have no effect on "{method.name}", which chooses no parsers.'
    if method.ranker:
        cause = f'The generalist of "{method.name}" has still seen the languages that are left out.'
    remedy = "To leave them out wholly, use a method of source parsers, such as ens-kl."
    warnings.add(cause, remedy)


def _named_merits(named: dict[str, float], ids: list[str], candidates: Ints) -> Floats:
    """One row, for the candidates, that sums to 1."""
    for name in named:
        if name not in ids:
            raise unknown("parser", name, ids, "parsers")
    merits = np.array([[named.get(ids[at], 0) for at in candidates]])
    if not merits.any():
        raise OptionError("Every named parser is left out.", "Change $parsers, $exclude or $among.")
    scaled: Floats = (merits / merits.sum()).astype(np.float32)
    return scaled


def require_model(name: str) -> None:
    """For a name that a bundle's methods lack: refuse it as such, if it is a method of others."""
    if name in all_methods():
        remedy = f"Use the shipped bundle, or train one whose recipe has the table [{name}]."
        raise OptionError(f'This bundle has no model for "{name}".', remedy, field="method")


class Learnt(Protocol):
    """What a plan takes from a loaded profile. Loading one may itself take a plan."""

    stored: Profile
    labels: Labels
    parser: Parser | None
    correction: Correction | None


class Plan:
    """A method's parsers for one input. `members` are the ids of all that it may choose."""

    def __init__(
        self,
        method: Method,
        options: ParseOptions,
        given: RankerInput,
        warnings: Warnings,
        profile: Learnt | None = None,
        check: CancelCheck = lambda: None,
    ) -> None:
        search = Search(options.beam, options.strategy, given.words, warnings, check)
        self._pool, self._tuned = Pool(given.bundle, search), None
        self.strategy: str | None = None
        if method.network and "strategy" in method.options:
            # The parser chooses when it is first asked for, which is before threads share it.
            self.strategy = getattr(self._pool[method.network], "strategy", None)
        self.labels, self.confidence_shift = UD_LABELS, 0.0
        self._correction = profile.correction if profile else None
        if profile and self._correction:
            self.labels = profile.labels
        if profile and (profile.parser or self._correction) and method.name in ("auto", "fast"):
            self.confidence_shift = profile.stored.confidence_shift
            if profile.parser:
                weight = _TUNED_WEIGHT_BESIDE_CORRECTION if self._correction else _TUNED_WEIGHT
                weight = weight if method.ranker else 1
                method = replace(method, network="profile", network_weight=weight)
                self._tuned, self.labels = profile.parser, profile.labels
        self.method, self.options, self.given, ids = method, options, given, self._pool.ids
        self.members = [*([method.network] if method.network else []), *ids]
        calibrations = given.bundle.calibration
        self.calibration = calibrations.get(
            method.name, calibrations.get(method.calibrated_like or "")
        )
        lang = options.lang or (profile.stored.lang if profile else None)
        self._candidates = options.candidates(given.bundle, lang, warnings)
        self._merits = np.zeros((1, len(self._candidates)), np.float32)
        if options.parsers is not None:
            self._merits = _named_merits(parser_weights(options.parsers), ids, self._candidates)
        if method.ranker and not method.by_sentence:
            scores = method.ranker.score(given, lang, warnings)
            self._merits = method.ranker.merit(scores[self._candidates])[None]

    def _parser(self, member: int) -> Parser:
        name = self.members[member]
        if self._tuned and name == "profile":
            return self._tuned
        if self.method.merge == "scorers":
            return self.given.bundle.load(Specialists)[member]
        return self._pool[name]

    @cached_property
    def _merged(self) -> tuple[list[Parser], Floats]:
        """The specialists as one parser, after any tuned one, and the weights of these."""
        (weights,), specialists = (
            self.weights(self.given.words),
            self.given.bundle.load(Specialists),
        )
        if not self._tuned:
            return [specialists.merged(weights)], np.ones(1, np.float32)
        own, weights[0] = weights[0], 0
        return [self._tuned, specialists.merged(weights / (1 - own))], np.array([own, 1 - own])

    def weights(self, words: Words, check: CancelCheck = lambda: None) -> Floats:
        """`[sentence, member]`, or one row for all sentences. Rows sum to 1."""
        method, ranker = self.method, self.method.ranker
        if ranker is None:
            chosen = self._merits
        elif method.by_sentence and ranker.by_sentence:
            scores = ranker.by_sentence(self.given.bundle, words, check)
            chosen = method.selection.weights(ranker.merit(scores[:, self._candidates]))
        else:
            chosen = method.selection.weights(self._merits, ranker.power)
        weights = np.zeros((len(chosen), len(self._pool.ids)), np.float32)
        weights[:, self._candidates] = chosen
        if method.network:
            own = np.full((len(weights), 1), method.network_weight, np.float32)
            weights = np.concatenate([own, weights * np.float32(1 - method.network_weight)], 1)
        return weights

    def describe(self, weights: Floats) -> list[Vote]:
        """The members that vote in one row of weights, the weightiest first."""
        votes = [Vote(self.members[at], weights.item(at)) for at in weights.nonzero()[0].tolist()]
        return sorted(votes, key=lambda vote: -vote.weight)

    def merge(self, cache: ScoreCache, weights: Floats) -> tuple[Scores, Scores]:
        """The scores to decode, and the parsers' mean. `weights` has the batch's rows."""
        if self.method.merge == "scorers":
            parsers, shares = self._merged[0], self._merged[1][None].repeat(len(weights), 0)
        else:
            active = weights.max(0).nonzero()[0]
            parsers, shares = list(map(self._parser, active)), weights[:, active]
        outputs = list(map(cache.ask, parsers, shares.T))
        mixture, by_votes = Mixture(outputs, shares), self.method.merge == "votes"
        if self._correction is None or (self._tuned and len(outputs) == 1):
            return Votes.of(outputs, shares) if by_votes else mixture, mixture
        if self._tuned:
            # The tuned parser has learnt the trees already, so only the others are corrected.
            own = shares[:, :1]
            others = self._correction.apply(
                Mixture(outputs[1:], shares[:, 1:] / (1 - own)), cache.batch
            )
            both = [outputs[0], ParserOutput(others, slice(None))]
            corrected: Scores = FullMixture(both, np.hstack([own, 1 - own]))
        else:
            # Votes would hide the second choices, which a correction needs.
            base = FullMixture(outputs, shares) if by_votes else mixture
            corrected = self._correction.apply(base, cache.batch)
        return corrected, corrected

    def parse(
        self,
        cache: ScoreCache,
        weights: Floats,
        kept: Annotation | None = None,
        *,
        with_cues: bool = False,
        check: CancelCheck = lambda: None,
    ) -> Decoded:
        """The trees of the cache's batch, around any annotation that is `kept`."""
        batch, labels = cache.batch, kept.names if kept else self.labels
        weights = weights[batch.sentences] if len(weights) > 1 else weights.repeat(len(batch), 0)
        if batch.length > (self.method.longest or LONGEST_EXACT):

            def parse(piece: Batch) -> Decoded:
                check()
                own = ScoreCache(piece, self.given.statistics)
                return self.parse(own, weights, with_cues=with_cues)

            return parse_in_pieces(parse, batch, labels, rules=self.method.rules, kept=kept)
        merged, mixture = self.merge(cache, weights)
        heads, chosen, likeliest = decode(merged, batch, labels, rules=self.method.rules, kept=kept)

        cues = arc_cues(heads, merged.arcs, mixture.arcs, likeliest) if with_cues else None
        votes = {}
        for member in weights.max(0).nonzero()[0] if self.options.votes else ():
            output = cache.ask(self._parser(member), weights[:, member])
            votes[self.members[member]] = np.zeros_like(heads)
            votes[self.members[member]][output.rows] = output.heads
        surprisals = None
        if "surprisal" in self.method.options:
            surprisals = getattr(cache.ask(self._parser(0)).scores, "surprisals", None)
        return Decoded(heads, chosen, cues, votes, surprisals)
