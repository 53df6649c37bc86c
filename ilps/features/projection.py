"""What the words' translations say of their tags and arcs. `translations/` makes these layers."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ilps.features.arrays import Floats, Ints
from ilps.features.layer import Layer

_SHOWN = 0.3  # the probability from which a link is shown


@dataclass(frozen=True)
class Alignment:
    """For each word, the start and end in the `translation` of the words aligned with it."""

    translation: str
    words: list[list[tuple[int, int]]]


@dataclass(frozen=True)
class ProjectedTags(Layer):
    """Probabilities `[word, UPOS]`, and how far each word's can be trusted, from 0 to 1."""

    tags: Floats
    trust: Floats


@dataclass(frozen=True)
class ProjectedTree(Layer):
    """Each word's projected `heads` and `labels`, `[word, candidate]`, with their probabilities.

    Heads count as in CoNLL-U, and labels are numbers of UD's relations. `trust` is the probability
    that its likeliest head is right, and 0 without a translation.
    """

    heads: Ints
    head_weights: Floats
    labels: Ints
    label_weights: Floats
    trust: Floats
    # For each of the labels, the place of the word in the translation that it comes from.
    links: Ints
    translations: NDArray[np.object_]  # its sentence's

    def alignment(self, span: slice) -> Alignment | None:
        """Of the sentence whose words these are."""
        if not self.trust[span].any():
            return None
        translation, is_linked = self.translations[span.start], self.label_weights[span] > _SHOWN
        spans = list(translation.spans())
        links = (
            row[linked].tolist() for row, linked in zip(self.links[span], is_linked, strict=True)
        )
        return Alignment(translation.text, [sorted({spans[at] for at in row}) for row in links])

    def likeliest_heads(self) -> tuple[Ints, Floats]:
        """With their probabilities, which allow for `trust`."""
        return _likeliest(self.heads, self.head_weights * self.trust[:, None])

    def likeliest_labels(self) -> tuple[Ints, Floats]:
        """With their probabilities, which allow for `trust`."""
        return _likeliest(self.labels, self.label_weights * self.trust[:, None])


def _likeliest(candidates: Ints, weights: Floats) -> tuple[Ints, Floats]:
    return candidates[np.arange(len(weights)), weights.argmax(1)], weights.max(1)
