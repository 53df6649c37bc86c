"""The method `lexical`: the encoder reads each window, and its parser is merged with `auto`."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np
import safetensors.numpy

from ilps.bundle import LEXICAL_ARRAYS, Bundle
from ilps.corpus import Warnings
from ilps.corpus.inventory import BLANK
from ilps.decoding.merging import FullMixture, ParserOutput, Scores
from ilps.decoding.trees import Annotation
from ilps.encoder.model import PretrainedEncoder
from ilps.features import Batch, CancelCheck, Floats, LanguageStatistics, Words
from ilps.features.states import EncodedWords, centre, sentence_forms, with_other_uses
from ilps.models import RankerInput
from ilps.models.lexical import encoder_weights
from ilps.parsers import Parser
from ilps.parsers.correction import Correction, learn_correction
from ilps.parsers.lexical import LexicalParser
from ilps.parsers.pool import ScoreCache
from ilps.pipeline.methods import Method
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.plan import Plan
from ilps.profiles.file import read_stored
from ilps.profiles.fitting import sample, tagged_views, trees_of
from ilps.profiles.loading import LoadedProfile
from ilps.tagging.lexical import LexicalTagger, TagAdjustment

# A profile's words that the encoder reads, in each process that uses the two together.
_PROFILE_WORDS = 3_000
_TASK = 16  # sentences that a thread takes at a time


@dataclass(frozen=True)
class Tuning:
    """What a profile's sentences teach: their mean state, and how the tagger and parser err."""

    mean: Floats
    words: int = 0
    tags: TagAdjustment | None = None
    correction: Correction | None = None


class LexicalModels:
    """The encoder in a folder, and the bundle's networks that read its states."""

    def __init__(self, bundle: Bundle, folder: Path, threads: int) -> None:
        self._bundle, self._threads, self._encoder = bundle, threads, PretrainedEncoder(folder)
        self._tagger = LexicalTagger(bundle.read(LexicalTagger.FILE))
        self.parser = LexicalParser(bundle.read(LexicalParser.FILE))
        arrays = safetensors.numpy.load(bundle.read(LEXICAL_ARRAYS))
        self._untuned, self.regressor = Tuning(arrays["mean"]), arrays["regressor"]
        self._projections = [arrays[name].astype(np.float32) for name in ("parser", "tagger")]
        self._tunings = WeakKeyDictionary[LoadedProfile, Tuning]()

    def read(self, words: Words, profile: LoadedProfile | None, check: CancelCheck) -> EncodedWords:
        """With the states for the parser, and the tagger's probabilities."""
        tuning = self.tuning(profile, check)
        parts = [*self._projections, *([tuning.tags.of_states] if tuning.tags else [])]
        projected = self._states(words, projection := np.hstack(parts), check)
        projected -= centre(projected, tuning.mean @ projection, tuning.words)
        return self._encoded(words, projected, tuning.tags, check)

    def tuning(self, profile: LoadedProfile | None, check: CancelCheck = lambda: None) -> Tuning:
        """It is learnt on first use, so a profile is the same with the encoder as without."""
        if profile is None:
            return self._untuned
        if profile not in self._tunings:
            self._tunings[profile] = self._tune(profile, check)
        return self._tunings[profile]

    def _states(self, words: Words, projection: Floats | None, check: CancelCheck) -> Floats:
        sentences = sentence_forms(words)

        def read(start: int) -> Floats:
            states = self._encoder(sentences[start : start + _TASK], check).astype(np.float32)
            return states if projection is None else states @ projection

        pool = ThreadPoolExecutor(self._threads)
        try:
            return np.concatenate(list(pool.map(read, range(0, len(sentences), _TASK))))
        finally:
            pool.shutdown(cancel_futures=True)

    def _encoded(
        self, words: Words, projected: Floats, adjust: TagAdjustment | None, check: CancelCheck
    ) -> EncodedWords:
        parser_width, tagger_width = (each.shape[1] for each in self._projections)
        blended = with_other_uses(projected[:, parser_width:], words)
        tags = self._tagger(words, blended[:, :tagger_width], check)
        tags = adjust(tags, blended[:, tagger_width:]) if adjust else tags
        pieces = self._encoder.split.counts(words.forms)
        return EncodedWords.of(words, projected[:, :parser_width].copy(), tags, pieces)

    def _tune(self, profile: LoadedProfile, check: CancelCheck) -> Tuning:
        stored = [s for s in read_stored(profile.stored.sentences) if set(s.forms) != {BLANK}]
        trees = sample(trees_of(stored), _PROFILE_WORDS)
        room = max(0, _PROFILE_WORDS - sum(map(len, trees)))
        tagged = sample([sentence for sentence in stored if not trees_of([sentence])], room)
        if not (words := Words.encode([*trees, *tagged])):
            return self._untuned
        states = self._states(words, None, check)
        states -= (mean := centre(states, self._untuned.mean))
        read = self._encoded(words, states @ np.hstack(self._projections), None, check)
        tags = TagAdjustment.learn(with_other_uses(states, words), read.encoder_tags, words.tags)
        if not trees or not profile.ranker_input:
            return Tuning(mean, len(words), tags)
        own = read.take(np.arange(len(trees)))
        views = [
            EncodedWords.of(view, own.states, own.encoder_tags, own.pieces)
            for view in tagged_views(profile.stored, self._bundle, trees)
        ]
        statistics: LanguageStatistics = profile.ranker_input.statistics

        def score(batch: Batch) -> Scores:
            check()
            return self.parser.score(batch, statistics)

        correction = learn_correction(views, Annotation.read(trees, profile.labels), score)
        return Tuning(mean, len(words), tags, correction)


class LexicalPlan(Plan):
    """The encoder's parser, and then the members of `auto`, which share what it leaves them."""

    def __init__(
        self,
        method: Method,
        options: ParseOptions,
        given: RankerInput,
        warnings: Warnings,
        profile: LoadedProfile | None,
        models: LexicalModels,
    ) -> None:
        super().__init__(method, options, given, warnings, profile)
        self._auto = Plan(replace(method, name="auto"), options, given, warnings, profile)
        self._models, self._tuning = models, models.tuning(profile)
        self.members, self.labels = [method.name, *self._auto.members], self._auto.labels
        self.confidence_shift = self._auto.confidence_shift

    def _parser(self, member: int) -> Parser:
        return self._auto._parser(member - 1) if member else self._models.parser

    def weights(self, words: Words, check: CancelCheck = lambda: None) -> Floats:
        assert isinstance(words, EncodedWords)
        own = encoder_weights(words, self._models.regressor)[:, None]
        return np.hstack([own, (1 - own) * self._auto.weights(words, check)])

    def merge(self, cache: ScoreCache, weights: Floats) -> tuple[Scores, Scores]:
        own, lexical = weights[:, :1], cache.ask(self._models.parser).scores
        if self._tuning.correction:
            lexical = self._tuning.correction.apply(lexical, cache.batch)
        auto, _ = self._auto.merge(cache, weights[:, 1:] / (1 - own))
        both = [ParserOutput(scores, slice(None)) for scores in (lexical, auto)]
        merged = FullMixture(both, np.hstack([own, 1 - own]))
        return merged, merged
