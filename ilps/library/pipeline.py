"""Read, tag, rank, select, parse, merge, decode: the one object that every front end calls."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path

import numpy as np

from ilps.bundle import SHIPPED, Bundle
from ilps.corpus import Sentence, Warnings, partial_heads
from ilps.corpus.conllu.writer import skipped
from ilps.corpus.window import Window
from ilps.decoding.confidence import CUES
from ilps.errors import InputError, OptionError, StorageError
from ilps.features import CancelCheck, Floats, Words
from ilps.features.glosses import with_gloss_feats
from ilps.layers.encoder import LexicalPlan
from ilps.layers.encoder_access import EncoderAccess
from ilps.models import RANKERS, RankerInput
from ilps.models.languages import (
    Language,
    described_language,
    known_code,
    treebank_codes,
    warn_of_language,
)
from ilps.models.lineage import SourceParser, source_parsers
from ilps.options import takes
from ilps.parsers.pool import Pool
from ilps.pipeline.graphs import graph_model
from ilps.pipeline.methods import LEXICAL, Method, methods_of
from ilps.pipeline.options import InputOptions, ParseOptions, RankOptions
from ilps.pipeline.pieces import warn_of_pieces
from ilps.pipeline.plan import Plan, resolve
from ilps.pipeline.results import ParseResult, RankResult, Score
from ilps.pipeline.stream import ParsedWindow, Workers
from ilps.pipeline.windows.parts import windows_by_part
from ilps.profiles.loading import LoadedProfile
from ilps.profiles.store import ProfileStore
from ilps.reading import Input, Orthography, read
from ilps.system import usable_cores
from ilps.tagging.calibration import WEIGHTS
from ilps.tagging.combination import ngram_tagger
from ilps.tagging.filling import TagFiller
from ilps.tagging.multilingual import MultilingualTagger

# A source language with fewer words is tagged little better than its relatives are.
_WELL_KNOWN_WORDS = 5_000


def load(bundle: str | Path | None = None, *, threads: int | None = None) -> "Pipeline":
    """The pipeline of a bundle: by default ILPS_BUNDLE's or the shipped one, on every core."""
    return Pipeline(bundle, threads=usable_cores() if threads is None else threads)


class Pipeline:
    """A bundle's parsers and rankers, ready for use. It may be shared between threads, and pickled.

    `parse`, `rank` and `parsers` are public.
    """

    def __init__(self, bundle: str | Path | None = None, *, threads: int = 1) -> None:
        if threads < 1:
            remedy = "Give a whole number from 1 up."
            raise OptionError(f"threads is {threads}.", remedy, field="threads")
        self.bundle, self.threads = Bundle(bundle), threads
        self._folder = str(self.bundle.folder.absolute())
        if any(len(weights) != CUES for weights in self.bundle.calibration.values()):
            raise self.bundle.damaged(
                f"its calibration does not have {CUES} weights for each method"
            )
        if any(len(own) != WEIGHTS.get(name) for name, own in self.bundle.tag_calibration.items()):
            raise self.bundle.damaged("its calibration of tags has the wrong number of weights")
        self.pool, self.encoder_access = Pool(self.bundle), EncoderAccess(self.bundle, threads)
        self._loaded_profile = lru_cache(maxsize=8)(self._load_profile)
        # A ranker may be registered at any time.
        self._methods = lru_cache(maxsize=1)(lambda *rankers: methods_of(self.bundle))

    def __reduce__(self) -> tuple[object, ...]:
        """A pickle names the bundle. The shipped one may lie elsewhere on another machine."""
        folder = self._folder if self.bundle.folder != SHIPPED else None
        return _reopen, (folder, self.bundle.digest, self.threads)

    @property
    def parsers(self) -> list[SourceParser]:
        """The pool's parsers, with their treebanks and their languages' families."""
        return self.bundle.load(source_parsers)

    @property
    def methods(self) -> dict[str, Method]:
        return self._methods(*RANKERS.items())

    @property
    def offered(self) -> dict[str, Method]:
        """The methods, less one that needs an encoder which may not be loaded."""
        refused = self.encoder_access.refusal is not None
        return {n: m for n, m in self.methods.items() if not (m.needs_encoder and refused)}

    def method(self, options: ParseOptions, warnings: Warnings) -> Method:
        """The one that the options name, as they adjust it."""
        if options.method.strip().lower() == LEXICAL.name:
            self.encoder_access.require()
        if options.wants_graphs:
            graph_model(self.bundle)
        return resolve(self.methods, options, warnings)

    @cached_property
    def profiles(self) -> ProfileStore:
        return ProfileStore()

    @property
    def tagger(self) -> MultilingualTagger | None:
        return ngram_tagger(self.bundle)

    @takes(ParseOptions)
    def parse(self, sentences: Input, *, options: ParseOptions) -> ParseResult:
        """Give sentences their trees. A `str` is text: pass a `Path` to name a file."""
        warnings = Warnings()
        parsed = self.stream(self.read(sentences, options, warnings), options, warnings)
        trees = [tree for window in parsed for tree in window]
        return ParseResult(
            self.method(options, warnings).name, trees, warnings, self.language(options)
        )

    @takes(RankOptions)
    def rank(self, sentences: Input, *, options: RankOptions) -> RankResult:
        """Every parser of the pool, best first, for the whole input and for each sentence."""
        warnings = Warnings()
        result, own = self.rankings(self.read(sentences, options, warnings), options, warnings)
        result.sentences, result.warnings = list(own), warnings.messages()
        return result

    def read(
        self,
        source: Input,
        options: InputOptions,
        warnings: Warnings,
        name: str | None = None,
        check: CancelCheck = lambda: None,
    ) -> Iterator[Sentence]:
        """The sentences, with a profile's tag map under that of the options, and its words."""
        warn_of_language(options.lang, warnings)
        lang, orthography = known_code(options.lang), Orthography()
        if profile := self.profile(options.profile):
            stored = profile.stored
            options = replace(options, tag_map={**stored.tag_map, **(options.tag_map or {})})
            orthography = Orthography(sentences=stored.sentences, listed=stored.word_list)
            lang = lang or stored.lang
        orthography = replace(orthography, codes=treebank_codes(lang) if lang else ())
        return read(source, options, warnings, name=name, check=check, orthography=orthography)

    def language(self, options: InputOptions) -> Language | None:
        """The one that is used: that of the options, or else their profile's."""
        profile = self.profile(options.profile)
        return described_language(
            options.with_known_lang().lang or (profile.stored.lang if profile else None)
        )

    def stream(
        self,
        sentences: Iterable[Sentence],
        options: ParseOptions,
        warnings: Warnings,
        check: CancelCheck = lambda: None,
        *,
        with_confidence: bool = True,
        profile: LoadedProfile | None = None,
    ) -> Iterator[ParsedWindow]:
        """The parsed windows in order."""
        profile = profile or self.profile(options.profile)
        method, sentences = self.method(options, warnings), prepared(sentences, options, warnings)
        encoded = self.encoded(
            sentences, profile, options.lang, warnings, check, with_encoder=method.needs_encoder
        )
        yield from self.parsed(
            encoded, options, warnings, check, with_confidence=with_confidence, profile=profile
        )

    def parsed(
        self,
        encoded: Iterable[tuple[Window, Words, RankerInput]],
        options: ParseOptions,
        warnings: Warnings,
        check: CancelCheck = lambda: None,
        *,
        with_confidence: bool = True,
        profile: LoadedProfile | None = None,
    ) -> Iterator[ParsedWindow]:
        """The same, from windows that have their tags."""
        method, plan = self.method(options, warnings), None
        # While workers parse one window, this thread writes the last and reads the next.
        pending: deque[ParsedWindow] = deque()
        with Workers(self.threads) as workers:
            for stretch, words, given in encoded:
                pending.append(window := ParsedWindow(stretch, words, options, warnings))
                if words:
                    warn_of_pieces(method, stretch, warnings)
                    if plan is None or plan.given is not given:
                        plan = self.plan(method, options, given, warnings, profile, check)
                    window.start(plan, workers, check, with_confidence)
                while len(pending) > (self.threads > 1):
                    yield pending.popleft().finish()
            yield from map(ParsedWindow.finish, pending)
        if with_confidence and plan and self.bundle.calibration and not plan.calibration:
            warnings.add(f'Confidence is not calibrated for the method "{method.name}".')

    def rankings(
        self,
        sentences: Iterable[Sentence],
        options: RankOptions,
        warnings: Warnings,
        check: CancelCheck = lambda: None,
    ) -> tuple[RankResult, Iterator[list[Score]]]:
        """A result, and each sentence's ranking. Going through these fills in the result's own.

        Where the input changes, that is the ranking of its longest part.
        """
        result = RankResult(options.ranker.strip().lower(), [], [], [], self.language(options))
        ranker, profile = RANKERS.find(result.ranker), self.profile(options.profile)
        options = options if ranker.lacks else options.with_known_lang()
        lang = options.lang or (profile.stored.lang if profile else None)
        by_sentence = None if options.limit == 0 else ranker.by_sentence
        allowed = options.candidates(self.bundle, lang, warnings)

        def ranked(scores: Floats) -> list[Score]:
            order = allowed[np.argsort(-ranker.merit(scores[allowed]), kind="stable")]
            values = scores.tolist()
            return [Score(self.pool.ids[parser], values[parser]) for parser in order.tolist()]

        def each_sentence() -> Iterator[list[Score]]:
            part, ranking, size, longest = None, result.ranking, 0, 0
            for stretch, words, given in self.encoded(sentences, profile, lang, warnings, check):
                if words and given is not part:
                    part, ranking, size = given, ranked(ranker.score(given, lang, warnings)), 0
                if (size := size + len(words)) > longest:
                    result.ranking, longest = ranking, size
                own = map(ranked, by_sentence(self.bundle, words, check) if by_sentence else ())
                for sentence in stretch:
                    yield next(own, ranking)[: options.limit] if sentence.tags else []

        return result, each_sentence()

    def encoded(
        self,
        sentences: Iterable[Sentence],
        profile: LoadedProfile | None,
        lang: str | None,
        warnings: Warnings,
        check: CancelCheck = lambda: None,
        *,
        with_encoder: bool = False,
    ) -> Iterator[tuple[Window, Words, RankerInput]]:
        """Each window, its words with tags, and what speaks for its part: that part's first."""
        fill = self.tag_filler(profile, lang, warnings, check, with_encoder=with_encoder)
        for stretch, begins_part in windows_by_part(sentences, warnings):
            words = fill(stretch)
            if begins_part:
                given = self.ranker_input(words, profile)
            yield stretch, words, given

    def tag_filler(
        self,
        profile: LoadedProfile | None,
        lang: str | None,
        warnings: Warnings,
        check: CancelCheck = lambda: None,
        *,
        with_encoder: bool = False,
    ) -> TagFiller:
        """What turns one input's windows into words with tags."""
        local, own_lang = (profile.tagger, profile.stored.lang) if profile else (None, None)
        read = None
        if with_encoder:
            read = partial(self.encoder_access.models().read, profile=profile, check=check)
        is_source = self.is_source(known_code(lang) or own_lang)
        return TagFiller(self.bundle, local, is_source, warnings, check, read)

    def plan(
        self,
        method: Method,
        options: ParseOptions,
        given: RankerInput,
        warnings: Warnings,
        profile: LoadedProfile | None,
        check: CancelCheck = lambda: None,
    ) -> Plan:
        options = options if method.needs_lang else options.with_known_lang()
        if not method.needs_encoder:
            return Plan(method, options, given, warnings, profile, check)
        return LexicalPlan(method, options, given, warnings, profile, self.encoder_access.models())

    def is_source(self, lang: str | None) -> bool | None:
        """Whether the taggers know the language. None if it is not named, or they saw little."""
        if not lang:
            return None
        sizes = self.bundle.tagger_languages
        words = sum(sizes.get(code, 0) for code in treebank_codes(lang))
        return None if 0 < words < _WELL_KNOWN_WORDS else words > 0

    def ranker_input(self, words: Words, profile: LoadedProfile | None) -> RankerInput:
        """From the profile's sentences or the input's, whichever are more."""
        known = profile.ranker_input if profile else None
        if known and len(known.words) >= len(words):
            return known
        return RankerInput(words, self.bundle, known.measured if known else None)

    def profile(self, name: str | None) -> LoadedProfile | None:
        """The named profile as it is now on disk."""
        return self._loaded_profile(name, self.profiles.stamp(name)) if name else None

    def _load_profile(self, name: str, stamp: object) -> LoadedProfile:
        return LoadedProfile(self.profiles.get(name), self.bundle)


@lru_cache(maxsize=4)
def _reopen(folder: str | None, digest: str, threads: int) -> Pipeline:
    """A worker is sent the pipeline with every task, and loads it once."""
    pipeline = Pipeline(folder or SHIPPED, threads=threads)
    if pipeline.bundle.digest != digest:
        cause = f"{pipeline.bundle.folder} is not the bundle that this pipeline was pickled with."
        raise StorageError(
            cause, "Give every machine the same release of ilps, and the same bundle."
        )
    return pipeline


def prepared(
    sentences: Iterable[Sentence], options: ParseOptions, warnings: Warnings
) -> Iterable[Sentence]:
    """As the options have them before they are tagged."""
    if options.keep and options.skip_bad:
        sentences = (_keepable(sentence, warnings) for sentence in sentences)
    return map(with_gloss_feats, sentences) if options.gloss_feats else sentences


def _keepable(sentence: Sentence, warnings: Warnings) -> Sentence:
    """The sentence, or a skipped copy if its annotation allows no tree."""
    try:
        if sentence.problem is None:
            partial_heads(sentence)
    except InputError as problem:
        return skipped(sentence, problem, warnings)
    return sentence
