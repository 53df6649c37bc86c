"""Tag, rank, select, parse, merge: the one object that every front end calls."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from ilps.bundle import Bundle, ParserInfo
from ilps.cached import cached
from ilps.corpus import Notes, ReadOptions, Sentence, from_values, read
from ilps.corpus.inventory import BLANK, TAG_INDEX
from ilps.corpus.passage import Part
from ilps.errors import OptionError
from ilps.methods import Method, Options, methods_of
from ilps.models.languages import language_code
from ilps.models.rankers import Evidence, Models
from ilps.parsers.decoding import Labels, keepable
from ilps.parsers.pool import Pool
from ilps.parsers.protocol import Parser
from ilps.parsers.words import Words
from ilps.plan import UD_LABELS, Plan
from ilps.ranking import rankings
from ilps.results import ParseResult, RankResult, Tree
from ilps.window import Window, windows
from ilps.workers import Workers

if TYPE_CHECKING:
    from ilps.profiles.language import Language
    from ilps.profiles.store import ProfileStore
    from ilps.tagging.multilingual import MultilingualTagger

# A file, the content of one, or sentences: Sentences, TokenLists, word/TAG strings or mappings.
Input = Path | str | bytes | Iterable[Any]
# Called between batches. It may raise, to stop the work.
Check = Callable[[], None]


def _carry_on() -> None:
    pass


class Pipeline:
    """Safe to share between threads. `parse` and `rank` are its public face."""

    def __init__(self, bundle: str | Path | None = None, *, threads: int = 1) -> None:
        if threads < 1:
            raise OptionError(f"threads is {threads}. Give a whole number from 1 up.")
        self.bundle = Bundle(bundle)
        self.threads = threads
        self.methods = methods_of(self.bundle)
        self.pool = Pool([parser.id for parser in self.parsers], self.bundle.read)
        self.models = Models([parser.language for parser in self.parsers], self.bundle.read)
        self._cached_language = lru_cache(maxsize=8)(self._load_language)

    @property
    def parsers(self) -> list[ParserInfo]:
        return self.bundle.parsers

    @cached
    def profiles(self) -> "ProfileStore":
        from ilps.profiles.store import ProfileStore

        return ProfileStore()

    @cached
    def tagger(self) -> "MultilingualTagger | None":
        from ilps.tagging.multilingual import MultilingualTagger

        if "tagger.onnx" not in self.bundle:
            return None
        return MultilingualTagger(*map(self.bundle.read, ["tagger.onnx", "tagger.safetensors"]))

    def parse(
        self,
        sentences: Input,
        *,
        method: str = "auto",
        lang: str | None = None,
        top_k: int | None = None,
        threshold: float | None = None,
        parsers: Sequence[str] | None = None,
        profile: str | None = None,
        rules: bool | None = None,
        keep: bool = False,
        votes: bool = False,
        format: str | None = None,
        encoding: str | None = None,
        tag_map: Mapping[str, str] | None = None,
        skip_bad: bool = False,
    ) -> ParseResult:
        """A `str` is text, never the name of a file: pass a `Path` for that."""
        notes = Notes()
        options = Options(
            method, lang, top_k, threshold, parsers, profile, rules, keep, True, votes, skip_bad
        )
        reading = ReadOptions(format, encoding, tag_map or {}, skip_bad)
        trees = list(self.stream(self.read(sentences, reading, notes, profile), options, notes))
        return ParseResult(options.resolve(self.methods, notes).name, trees, notes)

    def rank(
        self,
        sentences: Input,
        *,
        ranker: str = "ilps",
        lang: str | None = None,
        profile: str | None = None,
        format: str | None = None,
        encoding: str | None = None,
        tag_map: Mapping[str, str] | None = None,
        skip_bad: bool = False,
    ) -> RankResult:
        """Every parser of the pool, best first, for the whole input and for each sentence."""
        notes = Notes()
        reading = ReadOptions(format, encoding, tag_map or {}, skip_bad)
        stream = self.read(sentences, reading, notes, profile)
        return rankings(self, stream, ranker, Options(lang=lang, profile=profile), notes)

    def read(
        self, source: Input, options: ReadOptions, notes: Notes, profile: str | None = None
    ) -> Iterable[Sentence]:
        options = self.reading(options, profile)
        if isinstance(source, Path | str | bytes):
            return read(source, options, notes)
        alone = isinstance(source, Sentence | Mapping) or hasattr(source, "to_tree")  # a TokenList
        return from_values([source] if alone else list(source), options, notes)

    def reading(self, options: ReadOptions, profile: str | None) -> ReadOptions:
        """The options, with the profile's tag map under their own."""
        if language := self.language(profile):
            return replace(options, tag_map={**language.profile.tag_map, **options.tag_map})
        return options

    def stream(
        self,
        sentences: Iterable[Sentence],
        options: Options,
        notes: Notes,
        check: Check = _carry_on,
        language: "Language | None" = None,
    ) -> Iterator[Tree]:
        """Trees in input order. The first window with words speaks for the whole input."""
        if options.keep and options.skip_bad:
            sentences = (keepable(sentence, notes) for sentence in sentences)
        return cast(Iterator[Tree], self._results(sentences, options, notes, check, language))

    def conllu(
        self, parts: Iterable[Part], options: Options, notes: Notes, check: Check = _carry_on
    ) -> Iterator[bytes]:
        """The text of `stream`'s trees, sooner. For options that are `plain`."""
        for result in self._results(parts, options, notes, check, None):
            yield result.to_conllu(notes=notes).encode() if isinstance(result, Tree) else result

    def _results(
        self,
        parts: Iterable[Part],
        options: Options,
        notes: Notes,
        check: Check,
        language: "Language | None",
    ) -> Iterator[Tree | bytes]:
        language = language or self.language(options.profile)
        method, options = self.settle(options, language, notes)
        own, labels, shift = self.tuned(method, language)
        calibration, plan = self.bundle.calibration.get(method.name), None
        # While workers parse one window, this thread writes the last and reads the next.
        pending: deque[Window] = deque()
        with Workers(self.threads) as workers:
            for stretch in windows(parts):
                window = Window(stretch, self.encode(stretch, language, notes, check), labels)
                if window.words:
                    if plan is None:
                        evidence = self.evidence(window.words, language)
                        plan = Plan(method, options, self.pool.ids, evidence, notes)
                    window.start(plan, self.pool, own, workers, check)
                pending.append(window)
                while len(pending) > (self.threads > 1):
                    yield from pending.popleft().results(calibration, shift, notes)
            while pending:
                yield from pending.popleft().results(calibration, shift, notes)

    def tuned(
        self, method: Method, language: "Language | None"
    ) -> tuple[dict[str, Parser], Labels, float]:
        """The profile's own parser, its labels and its confidence shift, if the method uses it."""
        if language and language.parser and method.network == "profile":
            return {"profile": language.parser}, language.labels, language.profile.confidence_shift
        return {}, UD_LABELS, 0.0

    def settle(
        self, options: Options, language: "Language | None", notes: Notes
    ) -> tuple[Method, Options]:
        """The method and options, checked, and with what a profile adds to them."""
        method = options.resolve(self.methods, notes)
        if options.lang:
            language_code(options.lang)
        elif language:
            options = replace(options, lang=language.profile.lang)
        if language and language.parser and method.name in ("auto", "fast"):
            method = replace(method, network="profile", network_weight=0.78 if method.ranker else 1)
        return method, options

    def encode(
        self, parts: Sequence[Part], language: "Language | None", notes: Notes, check: Check
    ) -> Words:
        """The words of the sentences that were not skipped, all with tags."""
        words = Words.encode([part for part in parts if len(part)])
        if not (words.tags == TAG_INDEX[BLANK]).any():
            return words
        from ilps.tagging.filling import fill_tags

        return fill_tags(words, self.tagger, language.tagger if language else None, notes, check)

    def evidence(self, words: Words, language: "Language | None") -> Evidence:
        """From the profile's sentences or the input's, whichever are more."""
        known = language.evidence if language else None
        if known and known.size >= len(words):
            return known
        return Evidence(words, self.models, known.measured if known else None)

    def language(self, profile: str | None) -> "Language | None":
        """The named profile as it is now on disk."""
        return self._cached_language(profile, self.profiles.stamp(profile)) if profile else None

    def _load_language(self, name: str, stamp: object) -> "Language":
        from ilps.profiles.language import Language

        return Language(self.profiles.get(name), self.bundle.digest, self.pool, self.models)
