"""Giving untagged words a tag, and the parsers and the user a sense of how doubtful it is."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ilps.corpus import Warnings
from ilps.corpus.inventory import BLANK, TAG_INDEX, TAGS, UPOS
from ilps.features import Floats, Words
from ilps.features.regression import normalized
from ilps.tagging.calibration import regression_for, tag_confidences
from ilps.tagging.guess import Guess, familiarity_margin
from ilps.tagging.own_labels import LABEL_RIGHT, LabelMap
from ilps.tagging.projection_calibration import allow_for_projected_tags

_BLANK = TAG_INDEX[BLANK]
# The parsers have learnt to read the blank tag as "unknown", so part of any doubt goes there.
_DOUBT_TO_BLANK = 0.3
# The user is warned when fewer guessed tags than this are expected to be right.
_POOR_ACCURACY = 0.79
# A text in a source language is more familiar than this, and one in most others is less.
_UNFAMILIAR = 0.3


class TagFiller:
    """Gives one input's words their tags, a window at a time.

    Tags that the input has are kept. A word with neither tag nor form stays untagged.
    `advice` ends the warning of poor tags.
    """

    def __init__(self, labels: LabelMap, warnings: Warnings, advice: str = "") -> None:
        self._labels, self._warnings, self._advice = labels, warnings, advice
        self._guessed, self._expected_right, self._warned = 0, 0.0, False

    def __call__(self, words: Words, guess_tags: Callable[[Words], Guess | None]) -> Words:
        if not (blank := words.tags == _BLANK).any():
            return words
        # Labels give a tag also where there is no tagger, or no form.
        tags = self._labels.tagged(words).tags.copy()
        labelled = tags != words.tags
        probabilities = np.eye(len(TAGS), dtype=np.float32)[tags]
        probabilities[labelled] *= LABEL_RIGHT
        probabilities[labelled, _BLANK] = 1 - LABEL_RIGHT

        guessable = blank & np.array([form != BLANK for form in words.forms])
        if guessable.any() and (guess := guess_tags(words)):
            tags[guessable] = guess.probabilities.argmax(1)[guessable]
            probabilities[guessable] = _with_doubt(guess, labelled)[guessable]
            if (unlabelled := guessable & ~labelled).any():
                self._warn_of_guesses(probabilities[unlabelled, tags[unlabelled]], guess)

        self._labels.warn(self._warnings)
        if left := int((tags == _BLANK).sum()):
            what = "Parsed untagged words without a tag, for lack of one to guess"
            self._warnings.count(what, "word", None, left)
        return words.retagged(tags, probabilities) if (tags != words.tags).any() else words

    def _warn_of_guesses(self, right: Floats, guess: Guess) -> None:
        """The figure is for the whole input so far, from the probabilities that confidence uses."""
        self._warnings.count("Guessed the tags of untagged words", "word", None, len(right))
        self._guessed += len(right)
        self._expected_right += float(right.sum())
        accuracy = self._expected_right / self._guessed
        self._warned = self._warned or accuracy < _POOR_ACCURACY
        if not self._warned:
            return
        cause = "The tagger is unsure of this text"
        margin = familiarity_margin(len(guess.words)) if guess.is_source is None else 0
        if guess.ngram.familiarity + margin < _UNFAMILIAR and not guess.is_source:
            cause = "This language looks unlike any that the tagger knows"
        self._warnings.add(
            f"{cause}, so expect about {5 * round(20 * (1 - accuracy))}% of the guessed tags to "
            "be wrong, and their arcs to suffer.",
            "Supply UPOS tags or glosses, or make a profile from a word list or some tagged "
            f"sentences with $adapt. {self._advice}".strip(),
            topic="poor tags",
        )


def _with_doubt(guess: Guess, labelled: NDArray[np.bool]) -> Floats:
    """`[word, tag]`, with the blank tag. The best tag has the probability that it is right."""
    probabilities = guess.probabilities
    weights = guess.bundle.tag_calibration.get(regression_for("tags", guess.words))
    if weights is None:
        by_familiarity = np.interp(guess.ngram.familiarity, [0.3, 0.6], [0.6, 1])
        trust = max(by_familiarity, np.interp(guess.training_words, [0, 250], [0.6, 0.95]))
        trusts = np.where(labelled, 1, trust)[:, None]
        return np.hstack([trusts * probabilities, 1 - trusts])
    # The calibration has seen no labels, which hold however unfamiliar the language is.
    calibrated = allow_for_projected_tags(tag_confidences(guess), guess)
    right = np.where(labelled, probabilities.max(1), calibrated)[:, None]
    best = np.eye(len(UPOS))[probabilities.argmax(1)]
    others = normalized((1 - best) * (probabilities + 1e-9)) * (1 - _DOUBT_TO_BLANK)
    return np.hstack([right * best + (1 - right) * others, (1 - right) * _DOUBT_TO_BLANK])
