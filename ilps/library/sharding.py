"""A long input as shards that any process can parse, to the trees that one process gives."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field

from ilps.corpus import Sentence, Warnings
from ilps.corpus.window import Window
from ilps.features import Words
from ilps.library.pipeline import Pipeline, load
from ilps.options import takes
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.results import ParseResult
from ilps.pipeline.stream import parse_windows
from ilps.reading import Input


@dataclass(repr=False)
class Shard:
    """A window of the input, with the first one of its part, which ranks the parsers."""

    _pipeline: Pipeline
    _options: ParseOptions
    _window: Window
    _words: Words | None  # if they are tagged already
    _first: Words
    _warnings: Warnings = field(default_factory=Warnings)

    def parse(self) -> ParseResult:
        run = self._pipeline.run(self._options, deepcopy(self._warnings))
        words = run.tag(self._window) if self._words is None else self._words
        (trees,) = parse_windows(run, [(self._window, words, run.ranker_input(self._first))])
        language = self._pipeline.language(self._options)
        return ParseResult(run.method.name, list(trees), run.warnings, language)


@takes(ParseOptions)
def shards(
    sentences: Input, *, pipeline: Pipeline | None = None, options: ParseOptions
) -> Iterator[Shard]:
    """Read the input lazily, 60,000 words to a shard. The last one has the warnings of reading."""
    pipeline, warnings = pipeline or load(threads=1), Warnings()
    run, shard = pipeline.run(options, warnings), None
    for window, begins_part in run.windows(pipeline.read(sentences, options, warnings)):
        if shard:
            yield shard
        # What a linguist's own labels mean is inferred once, from the words that come first.
        has_labels = any(isinstance(part, Sentence) and part.own_labels for part in window.parts)
        if begins_part:
            first = run.tag(window)
        words = first if begins_part else run.tag(window) if has_labels else None
        shard = Shard(pipeline, options, window, words, first)
    if shard:
        shard._warnings = warnings
        yield shard
