"""What all taggers share: the guess that they revise in turn, and arithmetic on `[word, UPOS]`."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ilps.bundle import Bundle
from ilps.corpus.inventory import UPOS
from ilps.features import CancelCheck, Floats, Ints, Words
from ilps.features.groups import group_sums
from ilps.features.layer import Layer
from ilps.features.regression import normalized

Model = TypeVar("Model")

# How far one word's familiarity strays from its language's: two standard deviations.
_FAMILIARITY_SPREAD = 0.7


def familiarity_margin(words: int) -> float:
    """A few unknown words do not show that their language is unknown."""
    return _FAMILIARITY_SPREAD / math.sqrt(words)


class NgramGuess(NamedTuple):
    """What the n-gram tagger makes of a text."""

    probabilities: Floats  # [word, UPOS]
    known: Floats  # [word, 2]: whether it knows the word, and what share of its long n-grams
    familiarity: float  # of the language, from 0 to 1


@dataclass
class Guess:
    """What the taggers so far make of some words, and what they had to go by."""

    bundle: Bundle
    words: Words
    is_source: bool | None  # whether the taggers know the language, if it was named
    check: CancelCheck
    ngram: NgramGuess
    probabilities: Floats  # [word, UPOS]
    training_words: int  # of the local tagger
    glossed: NDArray[np.bool]  # the words whose gloss was read


class Tagger(NamedTuple):
    """`revise` gives better probabilities. It runs only on words with the layers that it reads."""

    revise: Callable[[Guess], Floats]
    reads: tuple[type[Layer], ...] = ()


def load_tagger(bundle: Bundle, kind: type[Model]) -> Model | None:
    """The bundle's network of this kind, unless it lacks the kind's `FILES`."""
    model: Model | None = bundle.load(_load, kind)
    return model


def _load(bundle: Bundle, kind: Any) -> Any:
    return kind(*map(bundle.read, kind.FILES)) if kind.FILES[0] in bundle else None


def in_batches(words: Words, check: CancelCheck, tag: Callable[[Ints], list[Floats]]) -> Floats:
    """`tag` runs a network on the words at the positions `[sentence, word]`."""
    probabilities = np.empty((words.lengths.sum(), len(UPOS)), np.float32)
    for batch in words.batches():
        check()
        (probabilities[batch.positions],) = tag(batch.positions)
    return probabilities


def with_given_tags(probabilities: Floats, words: Words) -> Floats:
    """A copy in which the tags that `words` has are certain."""
    tagged = words.tags < len(UPOS)
    probabilities = probabilities.copy()
    probabilities[tagged] = np.eye(len(UPOS))[words.tags[tagged]]
    return probabilities


def agree_across_uses(probabilities: Floats, words: Words) -> Floats:
    """A word's other occurrences are evidence for its tag."""
    _, types = words.types
    totals = group_sums(types, probabilities, np.float32)
    return normalized(probabilities * (totals[types] - probabilities + 0.5))
