"""From counts to the figures of the JSON result."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from ilps.evaluation.graphs import add_graph_figures
from ilps.evaluation.morphology import add_word_figures
from ilps.evaluation.result import (
    Averaged,
    Breakdown,
    Comparison,
    Difference,
    Figure,
    Intervals,
    MethodResult,
    Quality,
    RankerResult,
    Scores,
)
from ilps.evaluation.sources import SourceScores
from ilps.evaluation.statistics import (
    LENGTHS,
    Counts,
    attachment_scores,
    interval,
    p_value,
    resampled_totals,
    spearman,
)
from ilps.evaluation.tables import share
from ilps.features import Floats, Ints
from ilps.models import RANKERS
from ilps.pipeline.methods import ORACLES


@dataclass
class Outcome:
    """One treebank's counts. `sources` is there if each parser also ran alone."""

    name: str
    seed: int
    counts: dict[str, Counts] = field(default_factory=dict)  # by method
    edges: dict[str, Ints] = field(default_factory=dict)  # by method, where graphs were scored
    words: dict[str, dict[str, tuple[int, int]]] = field(default_factory=dict)  # by method, metric
    # The words that have a gold tag, and those that were given it: in general under "", and for
    # each method that reads further layers.
    tags: dict[str, tuple[int, int]] = field(default_factory=dict)
    sources: SourceScores | None = None
    translated: int = 0  # the sentences whose translation some method used


def method_figures(
    outcomes: Sequence[Outcome], ours: Sequence[str], outside: Sequence[str], by: Sequence[str]
) -> tuple[list[MethodResult], list[Comparison]]:
    methods = [*ours, *outside]
    totals = np.stack(
        [
            resampled_totals(np.stack([o.counts[m].sentences for m in methods], 1), o.seed)
            for o in outcomes
        ]
    )
    scores = _percent(totals)  # [treebank, sample, method, metric]
    macro, micro = scores.mean(0), _percent(totals.sum(0))

    def averaged(method: int, describe: Callable[[Floats], Figure]) -> Averaged[Figure]:
        pairs = zip(outcomes, scores[:, :, method], strict=True)
        return Averaged(
            macro=describe(macro[:, method]),
            micro=describe(micro[:, method]),
            treebanks={outcome.name: describe(samples) for outcome, samples in pairs},
        )

    results = []
    for at, name in enumerate(methods):
        figures = averaged(at, lambda s: Scores(uas=_rounded(s[0, 0]), las=_rounded(s[0, 1])))
        add_graph_figures(figures, {o.name: o.edges[name] for o in outcomes if name in o.edges})
        add_word_figures(figures, {outcome.name: outcome.words[name] for outcome in outcomes})
        intervals = averaged(at, lambda s: Intervals(uas=interval(s[:, 0]), las=interval(s[:, 1])))
        result: MethodResult = {
            "method": name,
            "oracle": name in ORACLES,
            "outside": name in outside,
            "macro": figures["macro"],
            "micro": figures["micro"],
            "treebanks": figures["treebanks"],
            "intervals": intervals,
        }
        if "relation" in by:
            result["relations"] = _by_relation([outcome.counts[name] for outcome in outcomes])
        if "length" in by:
            result["lengths"] = _by_length([outcome.counts[name] for outcome in outcomes])
        if name in outcomes[0].tags:
            result["upos"] = tag_figures(outcomes, name)
        results.append(result)
    comparisons = [
        Comparison(
            method=methods[one],
            against=methods[other],
            uas=_difference(scores[..., one, 0] - scores[..., other, 0]),
            las=_difference(scores[..., one, 1] - scores[..., other, 1]),
        )
        for one, other in combinations(range(len(methods)), 2)
    ]
    return results, comparisons


def tag_figures(outcomes: Sequence[Outcome], method: str) -> Averaged[float | None]:
    """The accuracy of the UPOS tags that methods parsed from."""
    counts = {outcome.name: outcome.tags[method] for outcome in outcomes}
    treebanks = {name: share(right, words) for name, (words, right) in counts.items()}
    macro, (words, right) = _mean(treebanks.values()), np.sum(list(counts.values()), 0)
    micro = share(int(right), int(words))
    return {"macro": macro and _rounded(macro), "micro": micro, "treebanks": treebanks}


def _difference(differences: Floats) -> Difference:
    """`differences` is `[treebank, sample]`."""
    true, macro = differences[:, 0], differences.mean(0)
    return {
        "wins": int((true > 0).sum()),
        "ties": int((true == 0).sum()),
        "losses": int((true < 0).sum()),
        "difference": _rounded(macro[0]),
        "interval": interval(macro),
        "p": p_value(macro),
    }


def _by_relation(counts: Sequence[Counts]) -> dict[str, Breakdown]:
    """Over the words of all treebanks together."""
    figures = {}
    for name in sorted({name for each in counts for name in each.relations}):
        total = np.sum([each.relations[name] for each in counts if name in each.relations], 0)
        if total.any():
            words, _, labelled, predicted = total.tolist()
            figures[name] = attachment_scores(total)
            figures[name]["precision"] = share(labelled, predicted)
            figures[name]["f1"] = share(2 * labelled, words + predicted)
    return figures


def _by_length(counts: Sequence[Counts]) -> dict[str, Breakdown]:
    bands = zip(LENGTHS, np.sum([each.lengths for each in counts], 0), strict=True)
    return {name: attachment_scores(total) for name, total in bands if total.any()}


def ranker_figures(found: Sequence[SourceScores]) -> Iterator[RankerResult]:
    """The quality of each ranker that could run on every treebank."""
    for name, ranker in RANKERS.items():
        if found and all(name in each.scores for each in found):
            correlations, losses, treebanks = [], [], {}
            for each in found:
                accuracy, scores = 100 * each.accuracy, ranker.to_weight(each.scores[name])
                correlations.append(spearman(scores, accuracy))
                losses.append(float(accuracy.max() - accuracy[scores.argmax()]))
                treebanks[each.treebank.name] = quality = _quality(correlations[-1], losses[-1])
                quality["parser"] = each.parsers[int(scores.argmax())]
            macro = _quality(_mean(correlations), sum(losses) / len(losses))
            yield RankerResult(ranker=name, macro=macro, treebanks=treebanks)


def parser_figures(found: SourceScores) -> dict[str, float]:
    """Each parser's UAS."""
    return dict(zip(found.parsers, map(_rounded, 100 * found.accuracy), strict=True))


def _quality(correlation: float | None, lost: float) -> Quality:
    return {"spearman": correlation and round(correlation, 3), "uas_lost": round(lost, 2)}


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return sum(known) / len(known) if known else None


def _percent(totals: Floats) -> Floats:
    percent: Floats = 100 * (totals[..., 1:] / totals[..., :1].clip(1))
    return percent


def _rounded(value: float) -> float:
    return round(float(value), 2) + 0.0  # never -0.0
