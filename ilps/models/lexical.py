"""How accurate the encoder's parser and the delexicalized ones will be on each sentence."""

import numpy as np

from ilps.corpus.inventory import UPOS
from ilps.features import Floats, Words
from ilps.features.regression import logistic
from ilps.features.states import EncoderStates

# The encoder's parser gets this weight where both seem equally good, and this much more for each
# point by which it seems better, within these bounds. It is more than half because the generalist
# had seen the languages that the regressor was fitted on.
_EVEN, _EACH_POINT, _BOUNDS = 0.57, 0.035, (0.1, 0.85)


def accuracy_features(words: Words) -> Floats:
    """`[sentence, feature]`: how well the encoder knows it and the input, and their tags."""
    encoded, tagged = words.layer(EncoderStates), words.tags < len(UPOS)
    doubt = 1 - (tagged if words.tag_probabilities is None else words.tag_probabilities.max(1))
    agreement = tagged * encoded.tags[np.arange(len(words)), np.where(tagged, words.tags, 0)]
    of_words = np.column_stack(
        [
            encoded.pieces == 0,
            encoded.pieces == 1,
            np.log(encoded.pieces.clip(1)),
            encoded.tags.max(1),
            agreement,
            agreement * (doubt > 0),
            doubt,
            doubt > 0,
            words.feat_table.max(1)[words.feats],
        ]
    )
    means = np.add.reduceat(of_words, words.starts) / words.lengths[:, None]
    whole = np.broadcast_to([*of_words.mean(0), 100 / (100 + len(words)), 1], (len(means), 11))
    return np.column_stack([means, np.log(words.lengths.clip(max=70)) - 2.5, whole]).astype("f")


def encoder_weights(words: Words, regressor: Floats) -> Floats:
    """The share of each sentence's votes that the encoder's parser has."""
    lexical, delexicalized = 100 * logistic(accuracy_features(words) @ regressor).T
    weights: Floats = np.clip(_EVEN + _EACH_POINT * (lexical - delexicalized), *_BOUNDS)
    return weights.astype(np.float32)
