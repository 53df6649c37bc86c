"""What a translation changes in the confidence of tags and of arcs.

Two logistic regressions, which `ilps train` fits, add to the log-odds that hold without one.
"""

from typing import Any

import numpy as np

from ilps.bundle import Bundle
from ilps.features import Floats, Ints, Words
from ilps.features.projection import ProjectedTags, ProjectedTree
from ilps.features.regression import logistic, logit
from ilps.tagging.guess import Guess


def allow_for_projected_tags(confidences: Floats, guess: Guess) -> Floats:
    weights = guess.bundle.translation.get("tags")
    if not (weights and guess.words.has([ProjectedTags])):
        return confidences
    odds = logit(confidences)
    return logistic(odds + projected_tag_features(guess, odds) @ weights)


def projected_tag_features(guess: Guess, odds: Floats) -> Floats:
    """`[word, feature]`. They are 0 for a glossed word, since a gloss says most of the same."""
    projected, probabilities = guess.words.layer(ProjectedTags), guess.probabilities
    agreement = projected.tags[np.arange(len(odds)), probabilities.argmax(1)]
    features = [1, odds, odds.mean(), agreement, agreement.mean(), logit(probabilities.max(1))]
    return _scaled(features, projected.trust * ~guess.glossed)


def allow_for_projected_arcs(
    confidences: Floats, words: Words, heads: Ints, bundle: Bundle
) -> Floats:
    weights = bundle.translation.get("arcs")
    if not (weights and words.has([ProjectedTree])):
        return confidences
    odds = logit(confidences)
    return logistic(odds + projected_arc_features(words, heads, odds) @ weights)


def projected_arc_features(words: Words, heads: Ints, odds: Floats) -> Floats:
    """`[word, feature]`. They are 0 in a sentence whose translation was not used."""
    tree = words.layer(ProjectedTree)
    support = tree.trust * (tree.head_weights * (tree.heads == heads[:, None])).sum(1)
    doubt = 1 - words.tag_distributions.max(1).mean()
    features = [1, odds, odds.mean(), tree.trust, support, support.mean(), doubt]
    return _scaled(features, np.sign(tree.trust))


def _scaled(features: list[Any], scale: Floats) -> Floats:
    return np.column_stack([feature * scale for feature in features])
