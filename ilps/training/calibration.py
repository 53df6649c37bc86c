"""Fitting each method's confidence on languages that no network has seen."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ilps.corpus import Notes
from ilps.errors import OptionError
from ilps.methods import NAMED, Method, Options
from ilps.models.rankers import Evidence
from ilps.parsers.arrays import Floats
from ilps.parsers.confidence import ARC_CUES, word_cues
from ilps.parsers.pool import Panel
from ilps.parsers.words import Words
from ilps.pipeline import Pipeline
from ilps.plan import Plan
from ilps.training.sources import LoadedSource

_WORDS = 1_500
_SINGLE_SENTENCES = 4


def calibrate(pipeline: Pipeline, sources: Sequence[LoadedSource]) -> dict[str, list[float]]:
    """Weights for `confidence`, from a sample of each treebank and a few sentences alone."""
    seen: dict[str, list[tuple[Floats, NDArray[np.bool_]]]] = {}
    for source in sources:
        whole = source.treebank
        sample = whole.take(whole.words.spread(_WORDS))
        inputs = [(sample, whole.words, list(pipeline.methods.values()))]
        # Sentences sent alone tell the generalists less, and the others much the same.
        conditioned = [pipeline.methods["auto"], pipeline.methods["fast"]]
        for index in range(min(_SINGLE_SENTENCES, len(sample.words.lengths))):
            alone = sample.take(np.array([index]))
            inputs.append((alone, alone.words, conditioned))
        for treebank, context, methods in inputs:
            evidence = Evidence(context, pipeline.models)
            outcomes = _parse(pipeline, methods, treebank.words, evidence, source.info.language)
            for name, (heads, cues) in outcomes.items():
                example = word_cues(treebank.words, cues), heads == treebank.heads
                seen.setdefault(name, []).append(example)
    weights = {}
    for name, examples in seen.items():
        cues, right = map(np.concatenate, zip(*examples, strict=True))
        weights[name] = logistic_regression(cues, right).round(4).tolist()
    return weights | {NAMED.name: weights["ens-kl"]}


def _parse(
    pipeline: Pipeline, methods: Sequence[Method], words: Words, evidence: Evidence, lang: str
) -> dict[str, tuple[NDArray[np.int64], Floats]]:
    plans = {}
    for method in methods:
        try:
            plan = Plan(method, Options(lang=lang), pipeline.pool.ids, evidence, Notes())
        except OptionError:  # URIEL lacks the language
            continue
        plans[method.name] = plan, plan.weights(words)
    outcomes = {
        name: (np.empty(len(words), np.int64), np.empty((len(words), ARC_CUES), np.float32))
        for name in plans
    }
    for batch in words.batches():
        panel = Panel(batch, pipeline.pool, evidence.portrait, shared=True)
        for name, (plan, weights) in plans.items():
            decoded, (heads, cues) = plan.parse(panel, weights), outcomes[name]
            heads[batch.positions], cues[batch.positions] = decoded.heads, decoded.cues
    return outcomes


def logistic_regression(cues: Floats, right: NDArray[np.bool_], penalty: float = 1.0) -> Floats:
    """Newton's method, with an L2 penalty."""
    inputs = cues.astype(np.float64)
    weights = np.zeros(inputs.shape[1])
    for _ in range(12):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        gradient = inputs.T @ (chances - right) + penalty * weights
        curvature = (inputs.T * chances * (1 - chances)) @ inputs + penalty * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, gradient)
    return weights
