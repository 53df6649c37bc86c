"""Fitting the confidence of arcs on languages that no network has seen."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from ilps.corpus import Warnings
from ilps.decoding.confidence import ARC_FEATURES, word_features
from ilps.features import Floats, Ints, Words
from ilps.layers.encoder import Encoder
from ilps.models import RankerInput
from ilps.parsers.pool import ScoreCache
from ilps.pipeline.engine import Engine
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.plan import Plan
from ilps.training.build.inputs import sample_inputs
from ilps.training.data.treebank import LoadedSource
from ilps.training.regression import calibration_weights

_WORDS = 1_500
# The trees that `auto`'s calibration is fitted on. It then serves every method that `auto` judges.
# Its own trees count as much as all the others.
_JUDGED = ("kl", "ilps", "ens-kl", "msp")


def calibrate_arcs(
    engine: Engine, sources: Sequence[LoadedSource], *, with_encoder: bool
) -> dict[str, list[float]]:
    """The weights of each method that judges trees: `lexical`, or else `auto` and `fast`."""
    methods = Encoder.methods if with_encoder else ("auto", "fast", *_JUDGED)
    examples = defaultdict[str, list[tuple[Floats, Floats]]](list)
    for source in sources:
        for gold, context in sample_inputs(source.treebank, _WORDS):
            words = gold.words
            if with_encoder:  # it is slow, so it reads the sample alone
                run = engine.run(ParseOptions(method=methods[0]), Warnings())
                words = context = words.with_layer(engine.layer(Encoder).models().read(run, words))
            for name, heads, features in _parse(engine, methods, words, context):
                example = word_features(words, features), heads == gold.heads
                copies = len(_JUDGED) if name == "auto" else 1
                examples["auto" if name in _JUDGED else name] += [example] * copies
    return {name: calibration_weights(found) for name, found in examples.items()}


def _parse(
    engine: Engine, methods: Sequence[str], words: Words, context: Words
) -> Iterator[tuple[str, Ints, Floats]]:
    """Each method's heads, and the features of their confidence. `context` ranks the parsers."""
    ranker_input = RankerInput(context, engine.bundle)
    caches = [ScoreCache(batch, ranker_input.statistics, shared=True) for batch in words.batches()]
    for name in methods:
        plan = Plan(engine.run(ParseOptions(method=name), Warnings()), ranker_input)
        weights, heads = plan.weights(words), np.empty(len(words), np.int64)
        features = np.empty((len(words), ARC_FEATURES), np.float32)
        for cache in caches:
            decoded, at = plan.parse(cache, weights, with_features=True), cache.batch.positions
            heads[at], features[at] = decoded.heads, decoded.features
        yield name, heads, features
