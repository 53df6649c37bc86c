"""Fitting each method's confidence on languages that no network has seen."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from ilps.corpus import Warnings
from ilps.decoding.confidence import ARC_FEATURES, word_features
from ilps.errors import OptionError
from ilps.features import Floats, Ints, Words
from ilps.layers.encoder import Encoder
from ilps.models import RankerInput
from ilps.parsers.pool import ScoreCache
from ilps.pipeline.engine import Engine
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.plan import Plan
from ilps.training.data.treebank import LoadedSource
from ilps.training.regression import calibration_weights

_WORDS = 1_500
_SINGLE_SENTENCES = 4
# A sentence that is sent alone tells these methods less, and the others much the same.
_READ_STATISTICS = ("auto", "fast", "lexical")


def calibrate_arcs(
    engine: Engine, sources: Sequence[LoadedSource], *, with_encoder: bool
) -> dict[str, list[float]]:
    """Each method's weights, from a sample of each treebank and from a few sentences alone."""
    methods = [name for name in engine.methods if (name in Encoder.methods) == with_encoder]
    examples = defaultdict(list)
    for source in sources:
        whole, lang = source.treebank, None if with_encoder else source.info.language
        sample = whole.take(whole.words.spread(_WORDS))
        singles = np.arange(min(_SINGLE_SENTENCES, len(sample.words.lengths)))[:, None]
        for gold in (sample, *map(sample.take, singles)):
            words, context = gold.words, whole.words if gold is sample else gold.words
            if with_encoder:  # it is slow, so it reads the sample alone
                run = engine.run(ParseOptions(method=methods[0]), Warnings())
                words = context = words.with_layer(engine.layer(Encoder).models().read(run, words))
            chosen = [name for name in methods if gold is sample or name in _READ_STATISTICS]
            for name, heads, features in _parse(engine, chosen, words, context, lang):
                examples[name].append((word_features(words, features), heads == gold.heads))
    return {name: calibration_weights(found) for name, found in examples.items()}


def _parse(
    engine: Engine, methods: Sequence[str], words: Words, context: Words, lang: str | None
) -> Iterator[tuple[str, Ints, Floats]]:
    """Each method's heads, and the features of their confidence. `context` ranks the parsers."""
    ranker_input = RankerInput(context, engine.bundle)
    caches = [ScoreCache(batch, ranker_input.statistics, shared=True) for batch in words.batches()]
    for name in methods:
        try:
            plan = Plan(engine.run(ParseOptions(method=name, lang=lang), Warnings()), ranker_input)
        except OptionError:  # URIEL lacks the language
            continue
        weights, heads = plan.weights(words), np.empty(len(words), np.int64)
        features = np.empty((len(words), ARC_FEATURES), np.float32)
        for cache in caches:
            decoded, at = plan.parse(cache, weights, with_features=True), cache.batch.positions
            heads[at], features[at] = decoded.heads, decoded.features
        yield name, heads, features
