"""UPOS from the user's own parts of speech: usual labels are understood, and others inferred."""

from collections.abc import Sequence

import numpy as np

from ilps.corpus import Sentence, Warnings
from ilps.corpus.inventory import BLANK, TAG_INDEX, UPOS
from ilps.corpus.warnings import quoted
from ilps.corpus.window import Part, Window
from ilps.features import Floats, Ints
from ilps.features.regression import normalized
from ilps.features.spelling import word_types
from ilps.reading.tagsets.usual_labels import is_label, usual_upos

_MOST_SHOWN = 100


class OwnLabels:
    """The labels of some words. `inferred` carries what earlier words of the input have shown.

    `tags` has each word's UPOS if its label is a usual one, and else the blank tag.
    """

    def __init__(self, window: Window, inferred: dict[str, Floats]) -> None:
        self._inferred = inferred
        self._labels, self._types = word_types([x for part in window.parts for x in _labels(part)])
        self._usual = {label: usual_upos(label) for label in self._labels if is_label(label)}
        tags = [TAG_INDEX[self._usual.get(label) or BLANK] for label in self._labels]
        self.tags: Ints = np.array(tags)[self._types]

    def pooled(self, tags: Ints, probabilities: Floats) -> tuple[Ints, Floats]:
        """Guessed tags and their probabilities, made the same for the words of an unusual label."""
        tags, pooled = tags.copy(), probabilities.copy()
        for number, label in enumerate(self._labels):
            if label in self._usual and self._usual[label] is None:
                labelled = self._types == number
                # The words share a class, and so confirm each other if there are several.
                power = 2 - 1 / labelled.sum()
                guess = normalized(probabilities[labelled].mean(0) ** power)
                pooled[labelled] = guess = self._inferred.setdefault(label, guess)
                tags[labelled] = _best(guess)
        return tags, pooled

    @property
    def understood(self) -> dict[str, str]:
        """The usual labels, with their UPOS."""
        return {label: tag for label, tag in self._usual.items() if tag}


def warn_of_map(
    warnings: Warnings, understood: dict[str, str], inferred: dict[str, Floats]
) -> None:
    """One warning that shows the map. It replaces that of the input's earlier words."""
    guessed = {label: UPOS[_best(guess)] for label, guess in inferred.items()}
    parts = [
        f"{how}: {_listed(pairs)}."
        for how, pairs in (("Understood", understood), ("Inferred from their words", guessed))
        if pairs
    ]
    if parts:
        warnings.add(
            f"Mapped your own labels to UPOS. {' '.join(parts)}",
            'To change the map, give $tag_map with one pair a line, such as "n NOUN".',
            topic="own labels",
        )


def _listed(pairs: dict[str, str]) -> str:
    shown = [f"{quoted(label)} {tag}" for label, tag in sorted(pairs.items())[:_MOST_SHOWN]]
    more = len(pairs) - len(shown)
    return ", ".join(shown) + (f" and {more:,} more" if more else "")


def _labels(part: Part) -> Sequence[str]:
    if not (isinstance(part, Sentence) and part.own_labels and part.tags):
        return [BLANK] * len(part)
    pairs = zip(part.tags, part.column("XPOS"), strict=True)
    return [label if tag == BLANK else BLANK for tag, label in pairs]


def _best(guess: Floats) -> int:
    return int(guess[: len(UPOS)].argmax())
