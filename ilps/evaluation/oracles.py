"""What selection could reach if it knew the gold trees."""

from functools import partial

import numpy as np

from ilps.evaluation.parsing import Parses, Trees
from ilps.evaluation.treebank import Gold
from ilps.models.selection import Selection
from ilps.parsers.arrays import Floats
from ilps.parsers.decoding import decode
from ilps.parsers.reparse import Votes
from ilps.parsers.words import Batch
from ilps.plan import UD_LABELS
from ilps.workers import Workers


class Oracles:
    """`accuracy` is each parser's true UAS on the treebank, from 0 to 1."""

    def __init__(self, parses: Parses, gold: Gold) -> None:
        self._parses, self._gold = parses, gold
        self._own = list(parses.parsers.values())
        self._right = np.stack([gold.by_sentence(own.heads == gold.heads) for own in self._own], 1)
        self.accuracy = self._right.sum(0) / gold.scored.sum()

    def weights(self, name: str, best_few: Selection) -> Floats:
        """`[sentence, parser]`."""
        merits = self._right if name == "or-ilps" else self.accuracy[None]
        selection = {"ens-or-sbps": best_few, "ens-or-all": Selection()}.get(name, Selection(1))
        return np.broadcast_to(selection.weights(merits.astype(np.float32)), self._right.shape)

    def trees(self, weights: Floats, rules: bool, workers: Workers) -> Trees:
        """The parsers' own trees, merged by reparsing."""
        trees = Trees(self._parses.size)

        def merge(batch: Batch, start: int) -> None:
            at = start + batch.positions
            say = weights[np.searchsorted(self._gold.starts, at[:, 0])]
            active = np.flatnonzero(say.any(0))
            heads = np.array([self._own[parser].heads[at] for parser in active], np.int64)
            labels = np.array([self._own[parser].labels[at] for parser in active], np.int64)
            votes = Votes(heads, labels, say[:, active])
            trees.heads[at], trees.labels[at], _ = decode(votes, batch, UD_LABELS, rules=rules)

        for words, start in self._parses.windows:
            workers.start(partial(merge, start=start), words)()
        return trees
