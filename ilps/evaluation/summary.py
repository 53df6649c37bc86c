"""From counts to the figures of the JSON result."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from ilps.evaluation.graphs import add_graph_figures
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
    interval,
    p_value,
    resampled_totals,
    spearman,
)
from ilps.evaluation.tables import share
from ilps.features import Floats, Ints
from ilps.pipeline.methods import ORACLES


@dataclass
class Outcome:
    """One treebank's counts by method and, where `parsers` ran alone, how rankers rate them."""

    name: str
    seed: int
    counts: dict[str, Counts]
    # The words that have a gold tag, and those that were given it: in general under "", and for
    # each method that reads further layers.
    tags: dict[str, tuple[int, int]]
    parsers: Sequence[str] = ()
    accuracy: Floats | None = None
    merits: dict[str, Floats] = field(default_factory=dict)
    sources: SourceScores | None = None
    edges: dict[str, Ints] = field(default_factory=dict)  # by method, where graphs were scored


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
        own = zip(outcomes, scores[:, :, method], strict=True)
        return Averaged(
            macro=describe(macro[:, method]),
            micro=describe(micro[:, method]),
            treebanks={outcome.name: describe(samples) for outcome, samples in own},
        )

    results = []
    for at, name in enumerate(methods):
        figures = averaged(at, lambda s: Scores(uas=_rounded(s[0, 0]), las=_rounded(s[0, 1])))
        add_graph_figures(figures, {o.name: o.edges[name] for o in outcomes if name in o.edges})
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
    for name in sorted({name for own in counts for name in own.relations}):
        total = np.sum([own.relations[name] for own in counts if name in own.relations], 0)
        if total.any():
            words, _, labelled, predicted = total.tolist()
            figures[name] = _breakdown(total)
            figures[name]["precision"] = share(labelled, predicted)
            figures[name]["f1"] = share(2 * labelled, words + predicted)
    return figures


def _by_length(counts: Sequence[Counts]) -> dict[str, Breakdown]:
    bands = zip(LENGTHS, np.sum([own.lengths for own in counts], 0), strict=True)
    return {name: _breakdown(total) for name, total in bands if total.any()}


def _breakdown(total: Ints) -> Breakdown:
    words, attached, labelled = total[:3].tolist()
    return {"words": words, "uas": share(attached, words), "las": share(labelled, words)}


def pool_figures(
    outcomes: Sequence[Outcome],
) -> tuple[list[RankerResult], dict[str, dict[str, float]]]:
    """Each ranker's quality, and each parser's UAS. Empty unless every parser ran."""
    accuracies = {o.name: 100 * o.accuracy for o in outcomes if o.accuracy is not None}
    rankers = []
    for ranker in outcomes[0].merits:
        if all(ranker in outcome.merits for outcome in outcomes):
            correlations, losses, treebanks = [], [], {}
            for o in outcomes:
                accuracy, first = accuracies[o.name], int(o.merits[ranker].argmax())
                correlations.append(spearman(o.merits[ranker], accuracy))
                losses.append(float(accuracy.max() - accuracy[first]))
                treebanks[o.name] = _quality(correlations[-1], losses[-1])
                treebanks[o.name]["parser"] = o.parsers[first]
            macro = _quality(_mean(correlations), sum(losses) / len(losses))
            rankers.append(RankerResult(ranker=ranker, macro=macro, treebanks=treebanks))
    by_parser = {
        o.name: dict(zip(o.parsers, map(_rounded, accuracies[o.name]), strict=True))
        for o in outcomes
        if o.name in accuracies
    }
    return rankers, by_parser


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
