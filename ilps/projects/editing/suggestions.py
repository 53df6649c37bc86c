"""The likeliest values for each cell of one word."""

from dataclasses import dataclass, replace

import numpy as np

from ilps.corpus import Sentence, Warnings
from ilps.corpus.annotation import without_guesses
from ilps.corpus.inventory import BLANK, UPOS, universal
from ilps.features import Words
from ilps.features.projection import ProjectedTree
from ilps.morphology.first_drafts import first_drafts
from ilps.pipeline.plan import sentence_scores
from ilps.pipeline.run import Run
from ilps.projects.editing.violations import fits
from ilps.projects.learning.drafting import Drafter

_HEADS = 60
_LABELS = 5


@dataclass(frozen=True)
class Likely:
    value: str
    probability: float


@dataclass(frozen=True)
class LikelyHead:
    """A possible head of a word, with the likely `labels` of that arc."""

    head: int
    probability: float
    labels: list[Likely]


@dataclass(frozen=True)
class Suggestions:
    """Each list has the likeliest first. `known_labels` are all that the project has learnt.

    `alignment` has, for each word of the sentence, the start and end in its translation of the
    words that it is aligned with.
    """

    tags: list[Likely]
    heads: list[LikelyHead]
    known_labels: list[str]
    lemmas: list[Likely]
    feats: list[Likely]
    alignment: list[list[tuple[int, int]]] | None


def suggest(drafter: Drafter, sentence: Sentence, index: int) -> Suggestions:
    """The suggestions for the word at `index`, given the tags that the sentence has now."""
    run = drafter.pipeline.run(drafter.options, Warnings(), profile=drafter.profile)
    scores, names = sentence_scores(run, words := run.tag([sentence]))

    def labels(head: int) -> list[Likely]:
        if head == 0:
            return [Likely("root", 1)]
        probabilities = scores.labels(np.full((1, len(sentence)), head))[0, index]
        named = dict(zip(names, probabilities.tolist(), strict=False))
        tag = sentence.tags[index]
        allowed = {n: p for n, p in named.items() if universal(n) != "root" and fits(n, tag)}
        return _ranked(allowed)[:_LABELS]

    arcs = scores.arcs[0, index]
    heads = [head for head in np.argsort(-arcs, kind="stable").tolist() if head != index + 1]
    tags = [BLANK if at == index else tag for at, tag in enumerate(sentence.tags)]
    guessed = run.tag([replace(sentence, tags=tags)]).tag_probabilities
    cells = _lemmas_and_feats(run, sentence, index)
    return Suggestions(
        [] if guessed is None else _ranked(dict(zip(UPOS, guessed[index].tolist(), strict=False))),
        [LikelyHead(head, round(float(arcs[head]), 4), labels(head)) for head in heads[:_HEADS]],
        sorted(names),
        cells["LEMMA"],
        cells["FEATS"],
        _alignment(words, sentence),
    )


def _alignment(words: Words, sentence: Sentence) -> list[list[tuple[int, int]]] | None:
    """The alignment, if the parsers have used the translation that the page shows."""
    found = words.has([ProjectedTree]) and words.layer(ProjectedTree).alignment(slice(0, None))
    return found.words if found and found.translation == sentence.translation else None


def _lemmas_and_feats(run: Run, sentence: Sentence, index: int) -> dict[str, list[Likely]]:
    """The choices: those learnt, then the first draft, and last the form or no features."""
    learnt = run.profile.morphology.likeliest(
        without_guesses(sentence, "LEMMA"), index, run.gloss_map
    )
    plain, found = {"LEMMA": sentence.forms[index], "FEATS": BLANK}, {}
    for name, drafted in first_drafts(sentence, run.gloss_map).items():
        chances = learnt.get(name) or {drafted[index]: 1}
        cells = dict.fromkeys([*chances, drafted[index], plain[name]])
        found[name] = [Likely(cell, round(chances.get(cell, 0), 4)) for cell in cells]
    return found


def _ranked(weights: dict[str, float]) -> list[Likely]:
    total = sum(weights.values()) or 1
    ordered = sorted(weights, key=weights.__getitem__, reverse=True)
    return [Likely(name, round(weights[name] / total, 4)) for name in ordered]
