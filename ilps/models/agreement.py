"""The second stage of ILPS: a parser's accuracy, predicted from the tree that it really gives.

The generalist judges each tree. No weight belongs to one parser, so any pool can be ranked.
"""

from dataclasses import replace

import numpy as np

from ilps.corpus import Warnings
from ilps.decoding.merging import own_trees
from ilps.decoding.trees import of_arcs
from ilps.features import CancelCheck, Floats, Ints, Words
from ilps.features.regression import logistic
from ilps.models import Ranker, RankerInput, ilps
from ilps.parsers.pool import Pool, generalist

# The number of weights of each regression, by its name in a manifest.
WEIGHTS = {"regressor": 3, "calibration": 4}
_SAMPLE_WORDS = 2_500  # on which every parser is run
_SHORTLIST = 40  # the parsers that are run on each sentence of a longer input
_LONGEST = 200  # the words of a sentence that are judged


def tree_features(
    ranker_input: RankerInput, words: Words, parsers: Ints, check: CancelCheck = lambda: None
) -> Floats:
    """`[sentence, parser, feature]`, for those places in the pool.

    They are the log-odds of the generalist's mean probability of the tree's arcs, the first
    stage's score, and a constant.
    """
    bundle, words = ranker_input.bundle, _beginnings(words)
    pool, judge = Pool(bundle), generalist(bundle)
    mean = np.empty((len(words.lengths), len(parsers)), np.float32)
    for batch in words.batches():
        judged = judge.score(batch, ranker_input.statistics).arcs
        for column, parser in enumerate(parsers):
            check()
            trees = own_trees(pool[pool.ids[parser]].score(batch, ranker_input.statistics))
            mean[batch.sentences, column] = of_arcs(judged, trees).mean(1)
    first_stage = ilps.predicted_uas(bundle, words, check)[:, parsers]
    odds = np.log((mean + 0.05) / (1.05 - mean))
    return np.stack([odds, first_stage, np.ones_like(odds)], -1)


def calibration_features(odds: Floats, ranker_input: RankerInput) -> Floats:
    """The regressor learns on languages that the generalist knows.

    These correct its log-odds for others, and for an input that tells the generalist little.
    """
    short = 100 / (100 + len(ranker_input.words))
    return np.stack(np.broadcast_arrays(odds, short * odds, short, 1), -1)


def _beginnings(words: Words) -> Words:
    """The networks' work grows with the square of a sentence's length."""
    kept = words.lengths.clip(max=_LONGEST)
    halves = replace(words, lengths=np.column_stack([kept, words.lengths - kept]).ravel())
    return halves.take(2 * np.arange(len(kept)))


def _predicted_uas(features: Floats, ranker_input: RankerInput) -> Floats:
    odds, weights = features[..., 0], ranker_input.bundle.agreement
    if weights:
        odds = features @ weights["regressor"]
        odds = calibration_features(odds, ranker_input) @ weights["calibration"]
    return logistic(odds).astype(np.float32)


def _of_sample(ranker_input: RankerInput) -> tuple[Words, Floats]:
    """Some of the input's sentences, and every parser's score on each."""
    sample = ranker_input.words.sample(_SAMPLE_WORDS)
    features = tree_features(ranker_input, sample, np.arange(len(ranker_input.bundle.parsers)))
    return sample, _predicted_uas(features, ranker_input)


def _of_input(ranker_input: RankerInput, lang: str | None, warnings: Warnings) -> Floats:
    if not ranker_input.bundle.agreement:
        warnings.add(
            "This bundle has no calibration for the ranker agreement, so its scores are the "
            "generalist's own estimates.",
            "To calibrate them, run `ilps train` again, with a recipe that has [tune].",
        )
    sample, scores = ranker_input.once(_of_sample)
    mean: Floats = np.average(scores, 0, sample.lengths).astype(np.float32)
    return mean


def _of_sentences(
    ranker_input: RankerInput, words: Words, among: Ints, check: CancelCheck
) -> Floats:
    """In a long input, only the parsers that the first stage puts first are run.

    Any other keeps that stage's distance from their mean score, and never passes that mean.
    """
    if words is ranker_input.words and len(words) <= _SAMPLE_WORDS:
        return ranker_input.once(_of_sample)[1]
    overall = ranker_input.once(ilps.mean_uas)
    run = among[np.argsort(-overall[among], kind="stable")[:_SHORTLIST]]
    judged = _predicted_uas(tree_features(ranker_input, words, run, check), ranker_input)
    behind = (overall[run].mean() - overall).clip(0)
    scores: Floats = (judged.mean(1, keepdims=True) - behind).clip(0)
    scores[:, run] = judged
    return scores


RANKER = Ranker(
    "Each parser's expected UAS, judged by the trees that it really gives.",
    _of_input,
    power=24,
    by_sentence=_of_sentences,
    needs_generalist=True,
)
