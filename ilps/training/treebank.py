"""Gold trees as arrays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ilps.corpus import Sentence, gold_heads
from ilps.corpus.inventory import RELATION_INDEX, universal
from ilps.parsers.arrays import Ints
from ilps.parsers.words import Words, concatenate


@dataclass(frozen=True)
class Treebank:
    """A label of -1 is not one of UD's."""

    words: Words
    heads: Ints
    labels: Ints
    spelt: Ints  # see `spellings`

    @classmethod
    def encode(cls, sentences: Sequence[Sentence]) -> Self:
        deprels = [universal(deprel) for sentence in sentences for deprel in sentence.deprels]
        return cls(
            words := Words.encode(sentences),
            np.array([head for sentence in sentences for head in gold_heads(sentence)]),
            np.array([RELATION_INDEX.get(deprel, -1) for deprel in deprels]),
            words.spelt,
        )

    @classmethod
    def join(cls, parts: Iterable["Treebank"]) -> Self:
        parts = list(parts)
        return cls(
            concatenate(part.words for part in parts),
            np.concatenate([part.heads for part in parts]),
            np.concatenate([part.labels for part in parts]),
            np.concatenate([part.spelt for part in parts]),
        )

    def take(self, sentences: Ints) -> "Treebank":
        at = self.words.positions(sentences)
        return Treebank(self.words.take(sentences), self.heads[at], self.labels[at], self.spelt[at])

    def sample(self, size: int, random: np.random.Generator) -> "Treebank":
        return self.take(sample_sentences(self.words, size, random))


def sample_sentences(words: Words, size: int, random: np.random.Generator) -> Ints:
    """Random sentences with about `size` words, or all of them, without the very long ones."""
    order = random.permutation(np.flatnonzero(words.lengths <= max(70, words.lengths.min())))
    return order[: np.searchsorted(np.cumsum(words.lengths[order]), size) + 1]
