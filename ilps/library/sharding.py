"""A long input as shards that any process can parse, to the trees that one process gives."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field

from ilps.corpus import Sentence, Warnings
from ilps.corpus.window import Window
from ilps.features import Words
from ilps.library.pipeline import Pipeline, load, prepared
from ilps.options import takes
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.results import ParseResult
from ilps.pipeline.windows.parts import windows_by_part
from ilps.reading import Input
from ilps.tagging.filling import TagFiller


@dataclass(repr=False)
class Shard:
    """A window of the input, with the first one of its part, which speaks for the language."""

    _pipeline: Pipeline
    _options: ParseOptions
    _window: Window
    _words: Words | None  # if they are tagged already
    _first: Words
    _warnings: Warnings = field(default_factory=Warnings)

    def parse(self) -> ParseResult:
        pipeline, options, warnings = self._pipeline, self._options, deepcopy(self._warnings)
        profile, words = pipeline.profile(options.profile), self._words
        if words is None:
            words = _tag_filler(pipeline, options, warnings)(self._window)
        encoded = [(self._window, words, pipeline.ranker_input(self._first, profile))]
        (trees,) = pipeline.parsed(encoded, options, warnings, profile=profile)
        method = pipeline.method(options, warnings)
        return ParseResult(method.name, list(trees), warnings, pipeline.language(options))


@takes(ParseOptions)
def shards(
    sentences: Input, *, pipeline: Pipeline | None = None, options: ParseOptions
) -> Iterator[Shard]:
    """Read the input lazily, 60,000 words to a shard. The last one has the warnings of reading."""
    pipeline, warnings = pipeline or load(threads=1), Warnings()
    fill, shard = _tag_filler(pipeline, options, warnings), None
    read = prepared(pipeline.read(sentences, options, warnings), options, warnings)
    for window, begins_part in windows_by_part(read, warnings):
        if shard:
            yield shard
        # What a linguist's own labels mean is inferred once, from the words that come first.
        has_labels = any(isinstance(part, Sentence) and part.own_labels for part in window.parts)
        if begins_part:
            first = fill(window)
        words = first if begins_part else fill(window) if has_labels else None
        shard = Shard(pipeline, options, window, words, first)
    if shard:
        shard._warnings = warnings
        yield shard


def _tag_filler(pipeline: Pipeline, options: ParseOptions, warnings: Warnings) -> TagFiller:
    with_encoder = pipeline.method(options, warnings).needs_encoder
    profile = pipeline.profile(options.profile)
    return pipeline.tag_filler(profile, options.lang, warnings, with_encoder=with_encoder)
