"""How often guessed tags are right, and what doubtful tags do to the probability of an arc.

Both are logistic regressions, which `ilps train` fits on the recipe's `[tune]` languages.
"""

from collections.abc import Sequence

import numpy as np

from ilps.corpus.inventory import UPOS
from ilps.features import Floats, Ints, Words
from ilps.features.regression import logistic, logit
from ilps.tagging.distribution import source_feature
from ilps.tagging.guess import Guess

# The number of weights of each regression, by its name in a manifest.
WEIGHTS = {"tags": 23 + len(UPOS), "arcs": 7, "lexical_tags": 27 + len(UPOS), "lexical_arcs": 7}
# An input of this many words counts as half short, and a profile of that many as half trained.
_SHORT, _TRAINED = 100, 150


def tag_features(guess: Guess) -> Floats:
    """`[word, feature]`: how confident the taggers are together, and what they had to go by."""
    probabilities, size = guess.probabilities, guess.training_words
    log_odds, source = logit(probabilities.max(1)), source_feature(guess.is_source)
    short, trained = _SHORT / (_SHORT + len(log_odds)), size / (size + _TRAINED)
    familiarity, known = guess.ngram.familiarity, guess.ngram.known[:, 0]
    # Each of these changes what the taggers' own confidence is worth.
    glossed = guess.glossed.astype(np.float32)
    settings: list[Floats | float] = [1, familiarity, source, short, glossed, trained]
    features: list[Floats | float] = [
        *settings,
        *(setting * log_odds for setting in settings),
        *(setting * familiarity for setting in settings[1:]),
        *(source * setting for setting in (short, source)),
        *(log_odds.mean() * setting for setting in (1, short)),
        *(known * setting for setting in (1, familiarity)),
        *np.eye(len(UPOS)).take(probabilities.argmax(1), 1),
    ]
    for layer in guess.words.layers.values():
        features += layer.tag_features(probabilities)
    return np.array(np.broadcast_arrays(*features)).T


def tag_confidences(guess: Guess) -> Floats:
    """The probability that each best tag is right. Without weights, it is the taggers' own."""
    weights = guess.bundle.tag_calibration.get(regression_for("tags", guess.words))
    return logistic(tag_features(guess) @ weights) if weights else guess.probabilities.max(1)


def regression_for(kind: str, words: Words) -> str:
    """The name of the weights for the "tags" or the "arcs" of these words."""
    return "".join(layer.calibration for layer in words.layers) + kind


def doubt_features(words: Words, heads: Ints, confidences: Floats) -> Floats:
    """`[word, feature]`: the doubt in its own tag, its head's, its sentence's and the input's.

    All are 0 where tags are certain, so that such arcs keep their `confidences`.
    """
    word, head, sentence = (1 - each for each in _tag_confidences(words, heads))
    overall, odds = word.mean(), logit(confidences)
    features = [word, head, sentence, overall, sentence * odds, overall * odds.mean(), overall**2]
    return np.column_stack(np.broadcast_arrays(*features))


def allow_for_tags(
    confidences: Floats, words: Words, heads: Ints, weights: Sequence[float] | None
) -> Floats:
    """The probabilities that arcs are right, from those that take their tags for certain."""
    if weights is None:
        # An arc needs its own two tags right most of all, and its neighbours' somewhat.
        word, head, sentence = _tag_confidences(words, heads)
        discounted: Floats = confidences * (word * head) ** 0.1 * sentence**0.3
        return discounted
    return logistic(logit(confidences) + doubt_features(words, heads, confidences) @ weights)


def _tag_confidences(words: Words, heads: Ints) -> tuple[Floats, Floats, Floats]:
    """The probability of each word's tag, of its head's, and the mean of its sentence's."""
    assert words.tag_probabilities is not None
    word = words.tag_probabilities[np.arange(len(words)), words.tags]
    head = word[np.repeat(words.starts, words.lengths) + np.maximum(heads - 1, 0)]
    return word, head, np.repeat(np.add.reduceat(word, words.starts) / words.lengths, words.lengths)
