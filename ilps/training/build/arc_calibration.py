"""Fitting each method's confidence on languages that no network has seen."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ilps.corpus import Warnings
from ilps.decoding.confidence import ARC_CUES, word_cues
from ilps.errors import OptionError
from ilps.features import Floats, Ints, Words
from ilps.layers.encoder import Encoder
from ilps.models import RankerInput
from ilps.parsers.pool import ScoreCache
from ilps.pipeline.engine import Engine
from ilps.pipeline.methods import Method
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
    examples = defaultdict(list)
    for source in sources:
        whole, lang = source.treebank, None if with_encoder else source.info.language
        sample = whole.take(whole.words.spread(_WORDS))
        singles = np.arange(min(_SINGLE_SENTENCES, len(sample.words.lengths)))[:, None]
        methods = [
            m for m in engine.methods.values() if (m.name in Encoder.methods) == with_encoder
        ]
        for gold in (sample, *map(sample.take, singles)):
            words, context = gold.words, whole.words if gold is sample else gold.words
            if with_encoder:  # it is slow, so it reads the sample alone
                run = engine.run(ParseOptions(method=methods[0].name), Warnings())
                words = context = words.with_layer(engine.layer(Encoder).models().read(run, words))
            chosen = [m for m in methods if gold is sample or m.name in _READ_STATISTICS]
            parsed = _parse(engine, chosen, words, RankerInput(context, engine.bundle), lang)
            for name, (heads, features) in parsed.items():
                examples[name].append((word_cues(words, features), heads == gold.heads))
    return {name: calibration_weights(found) for name, found in examples.items()}


def _parse(
    engine: Engine,
    methods: Sequence[Method],
    words: Words,
    ranker_input: RankerInput,
    lang: str | None,
) -> dict[str, tuple[Ints, Floats]]:
    plans = {}
    for method in methods:
        try:
            options = ParseOptions(method=method.name, lang=lang)
            plan = Plan(engine.run(options, Warnings()), ranker_input)
        except OptionError:  # URIEL lacks the language
            continue
        plans[method.name] = plan, plan.weights(words)
    outcomes = {
        name: (np.empty(len(words), np.int64), np.empty((len(words), ARC_CUES), np.float32))
        for name in plans
    }
    for batch in words.batches():
        cache = ScoreCache(batch, ranker_input.statistics, shared=True)
        for name, (plan, weights) in plans.items():
            decoded, (heads, features) = plan.parse(cache, weights, with_cues=True), outcomes[name]
            heads[batch.positions], features[batch.positions] = decoded.heads, decoded.cues
    return outcomes
