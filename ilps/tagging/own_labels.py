"""UPOS from the user's own parts of speech: usual labels are understood, and others inferred."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ilps.corpus import Sentence, Warnings
from ilps.corpus.conllu.block import Part
from ilps.corpus.inventory import BLANK, TAG_INDEX, UPOS
from ilps.corpus.warnings import quoted
from ilps.features import Floats, Words
from ilps.features.own_labels import OwnLabels
from ilps.features.regression import normalized
from ilps.features.spelling import word_types
from ilps.reading.tagsets.mapping import Tagset
from ilps.reading.tagsets.own_labels import mapped_upos, without_mapped_tags
from ilps.reading.tagsets.usual_labels import is_label, usual_upos

# A label may still hide a finer class: `v` an auxiliary, or `n` a name.
LABEL_RIGHT = 0.9
_MOST_SHOWN = 100


class LabelMap:
    """The UPOS of one input's own labels. What its first words show of a label holds for all."""

    def __init__(self, tag_map: Mapping[str, str] | None) -> None:
        self._tagset = Tagset(tag_map)
        self._understood: dict[str, str] = {}
        self._inferred: dict[str, Floats] = {}

    def unmapped(self, part: Part) -> Part:
        """The part without the tags that the reader has taken from own labels."""
        if isinstance(part, Sentence) and part.own_labels and "UPOS" not in part.known_origins:
            return without_mapped_tags(part, self._tagset)
        return part

    def tagged(self, words: Words) -> Words:
        """With a tag for each blank one whose label is in the tag map, or is a usual one."""
        if not words.has([OwnLabels]):
            return words
        labels, types = word_types(_open_labels(words))
        tags = np.array([TAG_INDEX[self._upos(label)] for label in labels])[types]
        return replace(words, tags=np.where(words.tags < len(UPOS), words.tags, tags))

    def pooled(self, words: Words, probabilities: Floats) -> Floats:
        """The words of a label that is not understood all get the same probabilities."""
        if not words.has([OwnLabels]):
            return probabilities
        labels, types = word_types(_open_labels(words))
        pooled = probabilities.copy()
        for number, label in enumerate(labels):
            if is_label(label) and self._upos(label) == BLANK:
                labelled = types == number
                # The words share a class, and so confirm each other if there are several.
                power = 2 - 1 / labelled.sum()
                guess = normalized(probabilities[labelled].mean(0) ** power)
                pooled[labelled] = self._inferred.setdefault(label, guess)
        return pooled

    def warn(self, warnings: Warnings) -> None:
        """One warning that shows the map. It replaces that of the input's earlier words."""
        inferred = {label: UPOS[guess.argmax()] for label, guess in self._inferred.items()}
        kinds = ("Understood", self._understood), ("Inferred from their words", inferred)
        if parts := [f"{how}: {_listed(pairs)}." for how, pairs in kinds if pairs]:
            warnings.add(
                f"Mapped your own labels to UPOS. {' '.join(parts)}",
                'To change the map, give $tag_map with one pair a line, such as "n NOUN".',
                topic="own labels",
            )

    def _upos(self, label: str) -> str:
        if label != BLANK and (mapped := mapped_upos(label, self._tagset)):
            return mapped
        if usual := usual_upos(label):
            self._understood[label] = usual
        return usual or BLANK


def _open_labels(words: Words) -> list[str]:
    """Blanks for the words that have a tag."""
    labels: list[str] = np.where(
        words.tags < len(UPOS), BLANK, words.layer(OwnLabels).labels
    ).tolist()
    return labels


def _listed(pairs: dict[str, str]) -> str:
    shown = [f"{quoted(label)} {tag}" for label, tag in sorted(pairs.items())[:_MOST_SHOWN]]
    more = len(pairs) - len(shown)
    return ", ".join(shown) + (f" and {more:,} more" if more else "")
