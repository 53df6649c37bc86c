"""The likeliest tags, heads and labels for one word."""

from dataclasses import dataclass, replace

import numpy as np

from ilps.corpus import Sentence, Warnings
from ilps.corpus.inventory import BLANK, UPOS, universal
from ilps.parsers.pool import ScoreCache
from ilps.pipeline.plan import Plan, resolve
from ilps.projects.drafting import Drafter
from ilps.projects.violations import fits

_HEADS = 60
_LABELS = 5


@dataclass(frozen=True)
class Likely:
    value: str
    probability: float


@dataclass(frozen=True)
class LikelyHead:
    """`labels` are for the arc from this head."""

    head: int
    probability: float
    labels: list[Likely]


@dataclass(frozen=True)
class Suggestions:
    """Each list has the likeliest first. `known_labels` are all that the project has learnt."""

    tags: list[Likely]
    heads: list[LikelyHead]
    known_labels: list[str]


def suggest(drafter: Drafter, sentence: Sentence, index: int) -> Suggestions:
    """For the word at `index`, given the tags that the sentence has now."""
    pipeline, profile, options = drafter.pipeline, drafter.profile, drafter.options
    given, ignored = sentence, Warnings()
    fill = pipeline.tag_filler(profile, options.lang, ignored)
    words = fill([given])
    method = resolve(pipeline.methods, options, ignored)
    plan = Plan(method, options, pipeline.ranker_input(words, profile), ignored, profile)
    cache = ScoreCache(next(words.batches()), plan.given.statistics)
    _, scores = plan.merge(cache, plan.weights(words))

    def labels(head: int) -> list[Likely]:
        if head == 0:
            return [Likely("root", 1)]
        probabilities = scores.labels(np.full((1, len(given)), head))[0, index]
        named = dict(zip(plan.labels.names, probabilities.tolist(), strict=False))
        tag = given.tags[index]
        allowed = {n: p for n, p in named.items() if universal(n) != "root" and fits(n, tag)}
        return _ranked(allowed)[:_LABELS]

    arcs = scores.arcs[0, index]
    heads = [head for head in np.argsort(-arcs, kind="stable").tolist() if head != index + 1]
    tags = [BLANK if at == index else tag for at, tag in enumerate(given.tags)]
    guessed = fill([replace(given, tags=tags)]).tag_probabilities
    return Suggestions(
        [] if guessed is None else _ranked(dict(zip(UPOS, guessed[index].tolist(), strict=False))),
        [LikelyHead(head, round(float(arcs[head]), 4), labels(head)) for head in heads[:_HEADS]],
        sorted(plan.labels.names),
    )


def _ranked(weights: dict[str, float]) -> list[Likely]:
    total = sum(weights.values()) or 1
    ordered = sorted(weights, key=weights.__getitem__, reverse=True)
    return [Likely(name, round(weights[name] / total, 4)) for name in ordered]
