"""Fitting the ranker `agreement`: its regressor on the sources, its calibration on `[tune]`."""

from collections.abc import Iterator, Sequence

import numpy as np

from ilps.bundle import Bundle
from ilps.decoding.merging import own_trees
from ilps.features import Floats, Ints
from ilps.models import RankerInput
from ilps.models.agreement import calibration_features, tree_features
from ilps.parsers.pool import Pool
from ilps.training.build.inputs import sample_inputs
from ilps.training.data.treebank import LoadedSource, Treebank
from ilps.training.regression import calibration_weights


def fit_agreement(
    bundle: Bundle, pool: Sequence[LoadedSource], unseen: Sequence[LoadedSource], words: int
) -> dict[str, list[float]]:
    """The regressor learns from about so many `words` of each source, parsed by foreign parsers."""
    languages = np.array([parser.language for parser in bundle.parsers])
    examples: list[tuple[Floats, Floats]] = []
    for source in pool:
        gold = source.treebank.take(source.treebank.words.spread(words))
        foreign = np.flatnonzero(languages != source.info.language)
        if len(foreign):
            examples += _examples(RankerInput(source.treebank.words, bundle), gold, foreign)
    if not examples:
        return {}
    regressor, examples = calibration_weights(examples), []
    for source in unseen:
        for gold, context in sample_inputs(source.treebank, words):
            ranker_input = RankerInput(context, bundle)
            for features, right in _examples(ranker_input, gold, np.arange(len(languages))):
                examples.append((calibration_features(features @ regressor, ranker_input), right))
    return {"regressor": regressor, "calibration": calibration_weights(examples)}


def _examples(
    ranker_input: RankerInput, gold: Treebank, parsers: Ints
) -> Iterator[tuple[Floats, Floats]]:
    """For each parser, the features of each word's sentence, and whether its head is right."""
    words, pool = gold.words, Pool(ranker_input.bundle)
    features = tree_features(ranker_input, words, parsers).repeat(words.lengths, 0)
    for column, parser in enumerate(parsers):
        heads = np.empty(len(words), np.int64)
        for batch in words.batches():
            scores = pool[pool.ids[parser]].score(batch, ranker_input.statistics)
            heads[batch.positions] = own_trees(scores)
        yield features[:, column], heads == gold.heads
