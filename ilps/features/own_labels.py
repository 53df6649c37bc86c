"""A linguist's own parts of speech, such as `n` and `vt`, as a layer of words."""

from dataclasses import dataclass
from typing import Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ilps.corpus import Sentence
from ilps.corpus.inventory import BLANK
from ilps.corpus.window import Window
from ilps.features.arrays import Hashes
from ilps.features.layer import Layer
from ilps.features.spelling import word_types


@dataclass(frozen=True)
class OwnLabels(Layer):
    """The words' XPOS where that holds a linguist's own labels, and else blanks."""

    labels: NDArray[np.object_]

    @classmethod
    def of(cls, window: Window) -> Self | None:
        own = [isinstance(part, Sentence) and part.own_labels for part in window.parts]
        if not any(own):
            return None
        labels = [
            label
            for part, is_own in zip(window.parts, own, strict=True)
            for label in (part.column("XPOS") if is_own else [BLANK] * len(part))
        ]
        return cls(np.array(labels, object))

    def hashes(self) -> Hashes:
        """0 for a blank."""
        labels, types = word_types(self.labels.tolist())
        keys = [b"" if label == BLANK else f"label {label!a}".encode() for label in labels]
        return np.array(list(map(crc32, keys)), np.uint32)[types]
