"""Revising the other taggers' guess by the projected tags."""

import numpy as np

from ilps.features import Floats
from ilps.features.projection import ProjectedTags
from ilps.features.regression import normalized
from ilps.tagging.calibration import tag_confidences
from ilps.tagging.guess import Guess, Tagger

# The guess and the projected tags are multiplied, each to a power. The two powers are
# interpolated by the guess's expected accuracy.
_ACCURACIES, _POWERS = (0.55, 0.78, 0.95), ((0.6, 0.75, 1), (1.1, 1.1, 0.4))
_POWERS_BESIDE_GLOSS = 1, 0.45  # a gloss has already said much of what the translation says
_FLOOR = 1e-3


def _revise(guess: Guess) -> Floats:
    projected, accuracy = guess.words.layer(ProjectedTags), tag_confidences(guess).mean()
    of_guess, of_projected = (
        np.where(guess.glossed, beside_gloss, np.interp(accuracy, _ACCURACIES, powers))[:, None]
        for powers, beside_gloss in zip(_POWERS, _POWERS_BESIDE_GLOSS, strict=True)
    )
    trust = projected.trust[:, None]
    both = (guess.probabilities + _FLOOR) ** (1 - trust * (1 - of_guess))
    both *= (projected.tags + _FLOOR**2) ** (trust * of_projected)
    return np.where(trust > 0, normalized(both), guess.probabilities).astype(np.float32)


TRANSLATION_TAGGER = Tagger(_revise, reads=(ProjectedTags,))
