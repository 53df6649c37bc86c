"""What the families that search with a beam have in common."""

from dataclasses import dataclass, field

import numpy as np

from ilps.corpus import Warnings
from ilps.features import CancelCheck, Floats, Ints, Words

WIDEST_BEAM = 256


@dataclass(frozen=True)
class Search:
    """What a user asks of a search, and a sample of the input. None is the default."""

    beam: int | None = None
    strategy: str | None = None
    words: Words | None = None
    warnings: Warnings = field(default_factory=Warnings)
    check: CancelCheck = lambda: None


def head_probabilities(heads: Ints, scores: Floats, certainty: Floats | float = 0.98) -> Floats:
    """`[sentence, dependent, head]`, from the trees of the last beams. The best tree always wins.

    A tree passes on its share of the beam, times each arc's `certainty`. The rest goes to all
    heads, and most to near ones, so that a word whose head is barred has a second choice.
    """
    count, _, length = heads.shape
    shares = np.exp(scores - np.logaddexp.reduce(scores, 1, keepdims=True))
    words = np.arange(count * length).reshape(count, 1, length)
    weights = np.broadcast_to(shares[..., None] * certainty, heads.shape)
    cells = (words * (length + 1) + heads).ravel()
    arcs = np.bincount(cells, weights.ravel(), words.size * (length + 1)).reshape(count, length, -1)
    distances = abs(np.arange(length + 1) - np.arange(1, length + 1)[:, None])
    near = (distances > 0) / distances.clip(1)
    arcs += (1 - arcs.sum(2, keepdims=True)).clip(1e-6) * near / near.sum(1, keepdims=True)
    np.put_along_axis(arcs, heads[:, 0, :, None], 1.01 * arcs.max(2, keepdims=True), 2)
    probabilities: Floats = (arcs / arcs.sum(2, keepdims=True)).astype(np.float32)
    return probabilities
