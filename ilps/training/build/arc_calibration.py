"""Fitting each method's confidence on languages that no network has seen."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ilps.corpus import Warnings
from ilps.decoding.confidence import ARC_CUES, word_cues
from ilps.errors import OptionError
from ilps.features import Floats, Words
from ilps.library.pipeline import Pipeline
from ilps.models import RankerInput
from ilps.parsers.pool import ScoreCache
from ilps.pipeline.methods import LEXICAL, NAMED, Method
from ilps.pipeline.options import ParseOptions
from ilps.training.data.treebank import LoadedSource
from ilps.training.regression import logistic_regression

_WORDS = 1_500
_SINGLE_SENTENCES = 4


def calibrate(pipeline: Pipeline, sources: Sequence[LoadedSource]) -> dict[str, list[float]]:
    """Weights for `confidence`, from a sample of each treebank and a few sentences alone."""
    seen: dict[str, list[tuple[Floats, NDArray[np.bool_]]]] = {}
    for source in sources:
        whole = source.treebank
        sample = whole.take(whole.words.spread(_WORDS))
        inputs = [
            (sample, whole.words, [m for m in pipeline.methods.values() if not m.needs_encoder])
        ]
        # Sentences sent alone tell the generalists less, and the others much the same.
        conditioned = [pipeline.methods["auto"], pipeline.methods["fast"]]
        for index in range(min(_SINGLE_SENTENCES, len(sample.words.lengths))):
            alone = sample.take(np.array([index]))
            inputs.append((alone, alone.words, conditioned))
        for treebank, context, methods in inputs:
            given = RankerInput(context, pipeline.bundle)
            outcomes = _parse(pipeline, methods, treebank.words, given, source.info.language)
            for name, (heads, cues) in outcomes.items():
                example = word_cues(treebank.words, cues), heads == treebank.heads
                seen.setdefault(name, []).append(example)
    weights = {name: _fit(examples) for name, examples in seen.items()}
    return weights | {NAMED.name: weights["ens-kl"]}


def calibrate_lexical(pipeline: Pipeline, sources: Sequence[LoadedSource]) -> list[float]:
    """The same for `lexical`, whose encoder reads the samples alone."""
    examples, method = [], pipeline.methods[LEXICAL.name]
    for source in sources:
        sample = source.treebank.take(source.treebank.words.spread(_WORDS))
        alone = np.arange(min(_SINGLE_SENTENCES, len(sample.words.lengths)))[:, None]
        for treebank in (sample, *map(sample.take, alone)):
            words = pipeline.encoder_access.models().read(treebank.words, None, lambda: None)
            given = RankerInput(words, pipeline.bundle)
            ((heads, cues),) = _parse(pipeline, [method], words, given, None).values()
            examples.append((word_cues(words, cues), heads == treebank.heads))
    return _fit(examples)


def _fit(examples: Sequence[tuple[Floats, NDArray[np.bool_]]]) -> list[float]:
    cues, right = map(np.concatenate, zip(*examples, strict=True))
    return list(map(float, logistic_regression(cues, right).round(4)))


def _parse(
    pipeline: Pipeline,
    methods: Sequence[Method],
    words: Words,
    given: RankerInput,
    lang: str | None,
) -> dict[str, tuple[NDArray[np.int64], Floats]]:
    plans = {}
    for method in methods:
        try:
            plan = pipeline.plan(method, ParseOptions(lang=lang), given, Warnings(), None)
        except OptionError:  # URIEL lacks the language
            continue
        plans[method.name] = plan, plan.weights(words)
    outcomes = {
        name: (np.empty(len(words), np.int64), np.empty((len(words), ARC_CUES), np.float32))
        for name in plans
    }
    for batch in words.batches():
        cache = ScoreCache(batch, given.statistics, shared=True)
        for name, (plan, weights) in plans.items():
            decoded, (heads, cues) = plan.parse(cache, weights, with_cues=True), outcomes[name]
            heads[batch.positions], cues[batch.positions] = decoded.heads, decoded.cues
    return outcomes
