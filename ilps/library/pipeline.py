"""The one object that every front end calls: an engine with all layers, and profiles by name."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path

import numpy as np

from ilps.bundle import SHIPPED
from ilps.corpus import Sentence, Warnings
from ilps.corpus.warnings import counted
from ilps.errors import OptionError, StorageError, unknown
from ilps.features import CancelCheck, Floats
from ilps.layers import LAYERS
from ilps.library.catalogue import ProfileCatalogue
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
from ilps.pipeline.engine import Engine
from ilps.pipeline.ensemble import uses_generalist_alone
from ilps.pipeline.options import InputOptions, ParseOptions, RankOptions
from ilps.pipeline.profile_models import ProfileModels
from ilps.pipeline.results import ParseResult, RankResult, Score
from ilps.pipeline.run import Run
from ilps.profiles.loading import LoadedProfile
from ilps.reading import Input, Orthography, read
from ilps.system import usable_cores


def load(bundle: str | Path | None = None, *, threads: int | None = None) -> "Pipeline":
    """The pipeline of a bundle: by default ILPS_BUNDLE's or the shipped one, on every core."""
    return Pipeline(bundle, threads=usable_cores() if threads is None else threads)


class Pipeline(Engine):
    """A bundle's parsers and rankers, ready for use. It may be shared between threads, and pickled.

    `parse`, `rank` and `parsers` are public.
    """

    def __init__(self, bundle: str | Path | None = None, *, threads: int = 1) -> None:
        super().__init__(bundle, LAYERS, threads)
        self._folder = str(self.bundle.folder.absolute())
        self._loaded_profile = lru_cache(maxsize=8)(self._load_profile)

    def __reduce__(self) -> tuple[object, ...]:
        """A pickle names the bundle. The shipped one may lie elsewhere on another machine."""
        folder = self._folder if self.bundle.folder != SHIPPED else None
        return _reopen, (folder, self.bundle.digest, self.threads)

    @property
    def parsers(self) -> list[SourceParser]:
        """The pool's parsers, with their treebanks and their languages' families."""
        return self.bundle.load(source_parsers)

    @cached_property
    def profiles(self) -> ProfileCatalogue:
        return ProfileCatalogue()

    @takes(ParseOptions)
    def parse(self, sentences: Input, *, options: ParseOptions) -> ParseResult:
        """Give sentences their trees. A `str` is text: pass a `Path` to name a file."""
        warnings = Warnings()
        parsed = self.stream(self.read(sentences, options, warnings), options, warnings)
        trees = [tree for window in parsed for tree in window]
        method = self.method(options, warnings)
        return ParseResult(method.name, trees, warnings, self.language(options))

    @takes(RankOptions)
    def rank(self, sentences: Input, *, options: RankOptions) -> RankResult:
        """Every parser of the pool, best first, for the whole input and for each sentence."""
        warnings = Warnings()
        result, rankings = self.rankings(self.read(sentences, options, warnings), options, warnings)
        result.sentences, result.warnings = list(rankings), warnings.messages()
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

    def run(
        self,
        options: ParseOptions,
        warnings: Warnings,
        check: CancelCheck = lambda: None,
        profile: ProfileModels | None = None,
    ) -> Run:
        """With the `profile`, or else the one that the options name."""
        return super().run(options, warnings, check, profile or self.profile(options.profile))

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
        name = (options.ranker or next(iter(self.rankers))).strip().lower()
        if name in RANKERS and name not in self.rankers:
            cause = f'The ranker "{name}" needs a generalist, and this bundle has none.'
            raise OptionError(cause, f"Choose from: {', '.join(self.rankers)}.", field="ranker")
        if name not in self.rankers:
            raise unknown("ranker", name, self.rankers)
        parsing = ParseOptions(
            method=name if name == "auto" else f"ens-{name}",
            lang=options.lang,
            profile=options.profile,
            gloss_map=options.gloss_map,
            translations=options.translations,
            translation_lang=options.translation_lang,
            exclude=options.exclude,
            among=options.among,
        )
        run, ranker = self.run(parsing, warnings, check), self.rankers[name]
        result = RankResult(name, [], [], [], self.language(options), ranker.higher_is_better)
        by_sentence = None if options.limit == 0 else ranker.by_sentence
        allowed = options.candidates(self.bundle, run.lang, warnings)
        ids = run.method.parser_ids(self.bundle)

        def ranked(scores: Floats) -> list[Score]:
            order = allowed[np.argsort(-ranker.to_weight(scores[allowed]), kind="stable")]
            values = scores.tolist()
            return [Score(ids[parser], values[parser]) for parser in order.tolist()]

        def rank_part(sample: RankerInput) -> list[Score]:
            return ranked(ranker.score(sample, run.lang, warnings))

        def each_sentence() -> Iterator[list[Score]]:
            part, shown, size, longest = None, None, 0, 0
            for window, words, sample in run.tagged_windows(sentences):
                if words and sample is not part:
                    # A part is ranked only if that is needed, since it may take seconds.
                    part, size, ranking = sample, 0, cache(partial(rank_part, sample))
                if (size := size + len(words)) > longest:
                    shown, longest = (sample, ranking), size
                rows = by_sentence(sample, words, allowed, check) if by_sentence and words else ()
                rankings = map(ranked, rows)
                for sentence in window:
                    is_listed = sentence.tags and options.limit != 0
                    yield (next(rankings, None) or ranking())[: options.limit] if is_listed else []
            if shown:
                sample, ranking = shown
                result.ranking = ranking()[: options.top_k]
                if sample.is_short and not ranker.lacks:
                    _warn_of_short_input(run, sample)

        return result, each_sentence()

    def profile(self, name: str | None) -> LoadedProfile | None:
        """The named profile as it is now on disk."""
        return self._loaded_profile(name, self.profiles.stamp(name)) if name else None

    def _load_profile(self, name: str, stamp: object) -> LoadedProfile:
        return LoadedProfile(self.profiles.get(name), self)


def _warn_of_short_input(run: Run, sample: RankerInput) -> None:
    cause = (
        f"A ranking from {counted(len(sample.words), 'word')} says little of the language: many "
        "parsers do equally well on so few, and their order is mostly chance."
    )
    if uses_generalist_alone(run, sample):
        cause += " So auto parses them with the generalist alone."
    run.warnings.add(cause, f"Give {run.bundle.least_ranked_words:,} words or more.")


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
