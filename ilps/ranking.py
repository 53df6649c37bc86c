"""Every parser of the pool in order, for a whole input and for each of its sentences."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from ilps.corpus import Notes, Sentence
from ilps.errors import unknown
from ilps.methods import Options
from ilps.models.rankers import PUBLIC_RANKERS, RANKERS
from ilps.parsers.arrays import Floats
from ilps.results import RankResult, Score
from ilps.window import windows

if TYPE_CHECKING:
    from ilps.pipeline import Check, Pipeline


def rankings(
    pipeline: "Pipeline",
    sentences: Iterable[Sentence],
    ranker: str,
    options: Options,
    notes: Notes,
    check: "Check" = lambda: None,
    *,
    by_sentence: bool = True,
    limit: int | None = None,
) -> RankResult:
    """`limit` cuts each sentence's ranking short. A skipped sentence's is empty."""
    if (name := ranker.strip().lower()) not in PUBLIC_RANKERS:
        raise unknown("ranker", ranker, PUBLIC_RANKERS)
    language = pipeline.language(options.profile)
    lang = pipeline.settle(options, language, notes)[1].lang

    def ranked(scores: Floats) -> list[Score]:
        order = np.argsort(-RANKERS[name].merit(scores), kind="stable").tolist()
        values = scores.tolist()
        return [Score(pipeline.pool.ids[parser], values[parser]) for parser in order]

    result = RankResult(name, [], [], [])
    for stretch in windows(sentences):
        if result.ranking and not by_sentence:
            continue  # the rest is still read, for its faults
        words = pipeline.encode(stretch, language, notes, check)
        if words and not result.ranking:
            evidence = pipeline.evidence(words, language)
            result.ranking = ranked(RANKERS[name].scores(evidence, lang, notes))
        if by_sentence:
            scores = pipeline.models.regressor(words, check) if words and name == "ilps" else ()
            own = map(ranked, scores)
            result.sentences += (
                next(own, result.ranking)[:limit] if s.tags else [] for s in stretch
            )
    result.warnings = notes.messages()
    return result
