"""What a pretrained encoder makes of words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ilps.features.arrays import Floats, Ints
from ilps.features.layer import Layer
from ilps.features.regression import logit
from ilps.features.spelling import word_types
from ilps.features.words import Words

# A short input's own mean says more of its topic than of its language.
_PRIOR_WORDS = 15


@dataclass(frozen=True)
class EncoderStates(Layer):
    states: Floats  # centred, and projected for the parser
    tags: Floats  # its tagger's probabilities [word, UPOS]
    pieces: Ints  # how many a word has; 0 if one is unknown

    calibration = "lexical_"

    def tag_features(self, probabilities: Floats) -> list[Floats | float]:
        """How confident the encoder's tagger is of the best tags, and of its own."""
        agreement = self.tags[np.arange(len(self.tags)), probabilities.argmax(1)]
        overall = 4 * (self.tags.max(1).mean() - 0.7)
        return [agreement, 4 * agreement.mean() - 2, overall, overall * logit(probabilities.max(1))]


def sentence_forms(words: Words) -> list[Sequence[str]]:
    """What the encoder reads."""
    return [words.forms[span] for span in words.spans()]


def centre(states: Floats, prior: Floats, known: int = 0) -> Floats:
    """An input's mean state. Taking it away hides which language the words are in.

    `prior` is the mean of all languages, or else of some `known` words of this one.
    """
    total: Floats = states.sum(0, dtype=np.float32) + (_PRIOR_WORDS + known) * prior
    return total / np.float32(len(states) + _PRIOR_WORDS + known)


def with_other_uses(states: Floats, words: Words) -> Floats:
    """Half each word's own state, and half the mean of all its uses."""
    from scipy.sparse import csr_array

    _, types = word_types([form.lower() for form in words.forms])
    uses = csr_array((np.ones(len(types), np.float32), (types, np.arange(len(types)))))
    blended: Floats = (states + (uses @ states / uses.sum(1)[:, None])[types]) / 2
    return blended
