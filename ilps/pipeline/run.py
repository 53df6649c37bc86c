"""One input's settings, and its way from sentences to tagged words with their layers."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ilps.bundle import Bundle
from ilps.corpus import Sentence, Warnings, partial_heads
from ilps.corpus.annotation import without_guesses
from ilps.corpus.conllu.block import Part
from ilps.corpus.conllu.writer import skipped
from ilps.corpus.window import Window
from ilps.decoding.merging import FullMixture, Mixture
from ilps.errors import InputError, OptionError
from ilps.features import CancelCheck, Floats, Words
from ilps.features.glosses import Glosses
from ilps.features.layer import Layer
from ilps.models import RankerInput
from ilps.models.languages import treebank_codes
from ilps.parsers import Parser
from ilps.parsers.correction import Correction
from ilps.pipeline.gloss_table import GlossTable
from ilps.pipeline.methods import Method
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.profile_models import ProfileModels
from ilps.pipeline.windows.parts import windows_by_part
from ilps.tagging.combination import add_user_knowledge, guess_tags
from ilps.tagging.filling import TagFiller
from ilps.tagging.guess import Guess, Tagger
from ilps.tagging.own_labels import LabelMap

# A source language with fewer words is tagged little better than its relatives are.
_WELL_KNOWN_WORDS = 5_000

# A window, its tagged words, and the sample that ranks the parsers for its part of the input.
TaggedWindow = tuple[Window, Words, RankerInput]


@dataclass(frozen=True)
class WeightedParser:
    """A parser that is merged with a method's own, on words with the layers that it reads."""

    name: str
    parser: Parser
    weight: Callable[[Words], Floats]  # for each sentence or for all, below 1 unless it is alone
    reads: tuple[type[Layer], ...] = ()
    correction: Correction | None = None
    mixture: type[Mixture] = FullMixture
    is_corrected: bool = False  # by a profile's correction, together with the method's own parsers


class LayerReader:
    """Makes one layer, and offers the taggers and parsers that read it. An engine has one each."""

    methods: Container[str] | None = None  # those that use it, if not all
    taggers: Sequence[Tagger] = ()
    advice = ""  # for the user of another method whose tags are poor
    refusal: tuple[str, str] | None = None  # the cause and remedy, while it may not be used

    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle

    def require(self) -> None:
        if self.refusal:
            raise OptionError(*self.refusal, field="method")

    def read(self, run: "Run", window: Window, words: Words) -> Words:
        """The words with any layer that the window gives. Their blank tags are not yet guessed."""
        raise NotImplementedError

    def read_tagged(self, run: "Run", words: Words) -> Words:
        """The words with any further layer, which needs their tags."""
        return words

    def parsers(self, run: "Run") -> list[WeightedParser]:
        return []


@dataclass(frozen=True)
class Run:
    """A method at work on one input. `Engine.run` makes it."""

    bundle: Bundle
    threads: int
    method: Method
    layers: Sequence[LayerReader]
    options: ParseOptions
    profile: ProfileModels
    warnings: Warnings
    check: CancelCheck
    advice: str

    @cached_property
    def lang(self) -> str | None:
        options = self.options if self.method.needs_lang else self.options.with_known_lang()
        return options.lang or self.profile.lang

    @cached_property
    def gloss_map(self) -> dict[str, str]:
        return {**self.profile.gloss_map, **(self.options.gloss_map or {})}

    @cached_property
    def tag_map(self) -> dict[str, str]:
        return {**self.profile.tag_map, **(self.options.tag_map or {})}

    @cached_property
    def label_map(self) -> LabelMap:
        return LabelMap(self.tag_map)

    @property
    def is_source(self) -> bool | None:
        """Whether the taggers know the language. None if it is not named, or they saw little."""
        if not self.lang:
            return None
        words = sum(self.bundle.tagger_languages.get(code, 0) for code in treebank_codes(self.lang))
        return None if 0 < words < _WELL_KNOWN_WORDS else words > 0

    def windows(self, sentences: Iterable[Sentence]) -> Iterator[tuple[Window, bool]]:
        """As the options have them before they are tagged, each with whether it begins a part."""
        if self.options.keep and self.options.skip_bad:
            sentences = (_keepable(sentence, self.warnings) for sentence in sentences)
        for window, begins_part in windows_by_part(sentences, self.warnings):
            yield Window(list(map(self.label_map.unmapped, window.parts))), begins_part

    def words(self, window: Window) -> Words:
        """Those of the sentences that were not skipped, with their layers."""
        words = Words.encode(window, glosses=True)
        for reader in self.layers if words else ():
            words = reader.read(self, window, words)
        return words

    def pretrained_guess(self, words: Words) -> Guess | None:
        taggers = [tagger for reader in self.layers for tagger in reader.taggers]
        return guess_tags(self.bundle, words, taggers, self.is_source, self.check)

    def guess_tags(self, words: Words) -> Guess | None:
        if guess := self.pretrained_guess(words):
            add_user_knowledge(guess, self.label_map, self.profile.tagger)
        return guess

    def tag(self, sentences: Window | Sequence[Sentence]) -> Words:
        """Their words, with guesses in blank cells, and then glosses' in FEATS still blank."""
        window = sentences if isinstance(sentences, Window) else Window(sentences)
        if self.profile.morphology.feats:
            window = Window(list(map(_without_guessed_feats, window.parts)))
        words = self._filler(self.words(window), self.guess_tags)
        for reader in self.layers:
            words = reader.read_tagged(self, words)
        words = self.profile.morphology.fill(words, window, self.gloss_map)
        if not words.has([Glosses]):
            return words
        if self.options.gloss_feats:
            self._gloss_table.add(words.layer(Glosses).cells)
        return words.with_gloss_feats(self.gloss_map)

    @cached_property
    def _filler(self) -> TagFiller:
        return TagFiller(self.label_map, self.warnings, self.advice)

    @cached_property
    def _gloss_table(self) -> GlossTable:
        return GlossTable(self.gloss_map, self.warnings)

    def tagged_windows(self, sentences: Iterable[Sentence]) -> Iterator[TaggedWindow]:
        for window, begins_part in self.windows(sentences):
            words = self.tag(window)
            if begins_part:
                ranker_input = self.ranker_input(words)
            yield window, words, ranker_input

    def ranker_input(self, words: Words) -> RankerInput:
        """From the profile's words or these, whichever are more."""
        known = self.profile.ranker_input
        if known and len(known.words) >= len(words):
            return known
        return RankerInput(words, self.bundle, known.measured if known else None)


def _without_guessed_feats(part: Part) -> Part:
    """Or else the layers would read an earlier parse's FEATS, before they are guessed again."""
    if isinstance(part, Sentence) and "FEATS" in part.known_origins:
        return without_guesses(part, "FEATS")
    return part


def _keepable(sentence: Sentence, warnings: Warnings) -> Sentence:
    """The sentence, or a skipped copy if its annotation allows no tree."""
    try:
        if sentence.problem is None:
            partial_heads(sentence)
    except InputError as problem:
        return skipped(sentence, problem, warnings)
    return sentence
