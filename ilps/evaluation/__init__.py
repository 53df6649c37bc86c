"""Scoring methods against gold trees: oracles, significance and reports."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import ilps

if TYPE_CHECKING:
    from ilps.pipeline import Input, Pipeline


def evaluate(
    gold: "Input",
    *,
    methods: str | Sequence[str] = "auto",
    pipeline: "Pipeline | None" = None,
    lang: str | None = None,
    top_k: int | None = None,
    threshold: float | None = None,
    profile: str | None = None,
    rules: bool | None = None,
    punct: bool = True,
    feats: bool = True,
    by: str | Sequence[str] = (),
    tag_map: Mapping[str, str] | None = None,
    encoding: str | None = None,
    progress: Callable[[float], None] | None = None,
) -> dict[str, Any]:
    """What `ilps evaluate --json` prints, in percent.

    `gold` is files and folders, each file a treebank, or the sentences of one treebank.
    `progress` is told the share of the work that is done, and may raise to stop it.
    """
    # The client of a service imports this package too, and needs no numpy.
    from ilps.evaluation.experiment import Experiment
    from ilps.evaluation.options import Setup

    setup = Setup(
        methods, lang, top_k, threshold, profile, rules, punct, feats, by, tag_map, encoding
    )
    experiment = Experiment(pipeline or ilps.load(), setup)
    experiment.add(gold)
    return experiment.run(progress)
