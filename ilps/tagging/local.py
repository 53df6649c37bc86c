"""A profile's tagger: a softmax regression that is added to the log of the other taggers' guess.

A word that the user has listed, or has tagged before, then gets one of the tags that they gave it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
import safetensors.numpy

from ilps.corpus.inventory import TAGS, UPOS
from ilps.features import Floats, Ints, Words
from ilps.features.arrays import Hashes
from ilps.features.groups import group_sums
from ilps.features.regression import Schedule, feature_matrix, fit, normalized, softmax, stacked
from ilps.features.spelling import look_up
from ilps.tagging.features import entry_keys, word_features
from ilps.tagging.guess import with_given_tags
from ilps.tagging.word_lists import ListedTags, WordList

# The other taggers' probabilities count to this power, and none as less than the floor.
_TRUST, _FLOOR = np.float32(0.65), np.float32(1e-4)
_SCHEDULE, _STEPS = Schedule(rate=0.07, damping=2, l2=0.3, momentum=0.7), 14
# Without a word list, what this many words teach counts half, so that one sentence does no harm.
_FEW_WORDS = 15
# A tag that the user gave a word gains this much. Each time that they gave another, up to twice,
# it keeps only this share. So one check outweighs any guess.
_GIVEN_GAIN, _NOT_GIVEN_SHARE = 0.03, 0.01
# Where only some words are tagged, say the verbs, they give a false picture of the others.
MOST_BLANK = 0.2
_FEWEST_INPUT_WORDS, _MOST_INPUT_WORDS = 100, 4_000
_FOLDS = 4
_TARGETS = np.eye(len(TAGS), len(UPOS), dtype=np.float32)


class Examples(NamedTuple):
    """Words to learn from, with a row for each."""

    features: Hashes
    prior: Floats
    targets: Floats

    @classmethod
    def tagged(cls, words: Words, guesses: Floats) -> Self:
        """The words that have tags. The `guesses` must not have seen these."""
        known, expected = words.tags < len(UPOS), with_given_tags(guesses, words) + _FLOOR
        # The blanks may be a whole class, such as punctuation, which is then not shown to be rare.
        shown = expected[known].sum(0) / expected.sum(0) / known.mean()
        prior = _prior(guesses[known]) + np.log(shown.clip(_FLOOR, 1), dtype=np.float32)
        return cls(word_features(words, guesses)[known], prior, _TARGETS[words.tags[known]])

    @classmethod
    def listed(cls, words: Words, guesses: Floats, word_list: WordList) -> Self:
        """The words that are in the list."""
        listed = ListedTags(word_list)(words)
        known = listed.any(1)
        prior, targets = _prior(guesses[known]), normalized(listed[known])
        # A list does not show how common each tag is, so the prior is made to expect its shares.
        for _ in range(8):
            prior += np.log((targets.sum(0) + _FLOOR) / (softmax(prior).sum(0) + _FLOOR))
        return cls(word_features(words, guesses)[known], prior, targets)


@dataclass(frozen=True)
class LocalTagger:
    """A tagger that has learnt from a user's own sentences or word list."""

    keys: Hashes  # sorted features, each with a row of `weights`
    weights: Floats
    entries: Hashes  # the sorted `entry_keys` of the tagged words, each with a row of `counts`
    counts: Floats
    size: int  # the words that it learnt from
    word_list: WordList = field(default_factory=dict)

    @classmethod
    def learn(cls, parts: Sequence[Examples], tagged: Words, word_list: WordList) -> Self:
        """The examples may be a sample, but the tagger remembers all the `tagged` words."""
        features, priors, targets = zip(*parts, strict=True)
        keys, matrix = _matrix(stacked(features))
        weights = _fit(matrix, np.vstack(priors), np.vstack(targets), word_list)
        entries, at = np.unique(np.append(entry_keys(tagged), np.uint32(0)), return_inverse=True)
        counts = np.zeros((len(entries), len(UPOS)), np.float32)
        np.add.at(counts, at[:-1], _TARGETS[tagged.tags])
        size = max(matrix.shape[0], int(counts.sum()))
        return cls(keys, weights, entries, counts, size, word_list)

    def revise(self, words: Words, guesses: Floats) -> Floats:
        scores = _prior(guesses)
        for slot in look_up(self.keys, word_features(words, guesses)).T:
            scores += self.weights.take(slot, 0)
        entries = entry_keys(words)
        counts = self.counts[look_up(self.entries, entries)]
        return _with_known_tags(softmax(scores), entries, self._listed(words), counts)

    @cached_property
    def _listed(self) -> ListedTags:
        return ListedTags(self.word_list)

    def pack(self) -> bytes:
        """All but the word list."""
        arrays: dict[str, Any] = {
            "keys": self.keys,
            "weights": self.weights.astype(np.float16),
            "entries": self.entries,
            "counts": self.counts.clip(max=2).astype(np.uint8),
            "size": np.array([self.size]),
        }
        return safetensors.numpy.save(arrays)

    @classmethod
    def unpack(cls, content: bytes, word_list: WordList) -> Self:
        arrays = safetensors.numpy.load(content)
        weights, counts = (arrays[name].astype(np.float32) for name in ("weights", "counts"))
        size = int(arrays["size"][0])
        return cls(arrays["keys"], weights, arrays["entries"], counts, size, word_list)


@dataclass(frozen=True)
class Jackknife:
    """Tags each of the user's sentences as a `LocalTagger` would that had not seen its fold.

    `groups` numbers the sentences, and those with the same number are in one fold.
    """

    tags: Ints  # of their words
    groups: Ints
    size: int
    word_list: WordList

    def revise(self, words: Words, guesses: Floats) -> Floats:
        folds, targets = np.repeat(self.groups % _FOLDS, words.lengths), _TARGETS[self.tags]
        _, matrix = _matrix(word_features(words, guesses))
        _, entries = np.unique(entry_keys(words), return_inverse=True)
        scores, counts = _prior(guesses), np.empty_like(targets)
        for fold in range(_FOLDS):
            held, seen = folds == fold, (folds != fold) & targets.any(1)
            weights = _fit(matrix[seen], _prior(guesses[seen]), targets[seen], self.word_list)
            scores[held] += matrix[held] @ weights
            counts[held] = group_sums(entries, targets * seen[:, None])[entries[held]]
        listed = ListedTags(self.word_list)(words)
        return _with_known_tags(softmax(scores), entries, listed, counts)


UserTagger = LocalTagger | Jackknife


def learn_from_input(words: Words, guesses: Floats) -> LocalTagger | None:
    """An input that is partly tagged teaches the tags of its other words, if it shows enough."""
    tagged = np.add.reduceat(words.tags < len(UPOS), words.starts, dtype=np.int64)
    tagged[words.lengths - tagged > MOST_BLANK * words.lengths] = 0
    if tagged.sum() < _FEWEST_INPUT_WORDS:
        return None
    chosen = np.flatnonzero(tagged)[:: 1 + tagged.sum() // _MOST_INPUT_WORDS]
    sample = words.take(chosen)
    examples = Examples.tagged(sample, guesses[words.positions(chosen)])
    return LocalTagger.learn([examples], sample, {})


def _fit(matrix: Any, prior: Floats, targets: Floats, word_list: WordList) -> Floats:
    share = np.float32(1 if word_list else len(targets) / (len(targets) + _FEW_WORDS))
    return share * fit(matrix, prior, targets, _SCHEDULE, _STEPS)


def _prior(guesses: Floats) -> Floats:
    prior: Floats = _TRUST * np.log(guesses + _FLOOR, dtype=np.float32)
    return prior


def _matrix(features: Hashes) -> tuple[Hashes, Any]:
    """As `feature_matrix`, for whole hashes."""
    keys, numbers = np.unique(np.append(features, np.uint32(0)), return_inverse=True)
    return keys, feature_matrix(numbers[:-1].reshape(features.shape))[1]


def _with_known_tags(
    probabilities: Floats, entries: Ints | Hashes, listed: Floats, counts: Floats
) -> Floats:
    """After the word's other uses, its listed tags and then its `counts` of given tags."""
    _, uses = np.unique(entries, return_inverse=True)
    others = (group_sums(uses, probabilities)[uses] - probabilities).clip(0)
    probabilities = normalized(probabilities * np.sqrt(others + 0.5))
    for given in (2 * listed, counts):
        share = _NOT_GIVEN_SHARE ** given.sum(1, keepdims=True).clip(max=2)
        weights = np.where(given > 0, probabilities + _GIVEN_GAIN, probabilities * share)
        probabilities = normalized(weights)
    return probabilities
