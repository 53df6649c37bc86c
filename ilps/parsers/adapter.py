"""Scores for a parser that gives only trees."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ilps.corpus import Sentence, gold_heads
from ilps.corpus.inventory import RELATION_INDEX, RELATIONS, universal
from ilps.errors import InputError, OptionError
from ilps.features import Batch, Floats, Ints

# Sentences in, and each one's heads and labels out.
Parse = Callable[[list[Sentence]], Iterable[tuple[Sequence[int], Sequence[str]]]]


@dataclass(frozen=True)
class _TreeScores:
    arcs: Floats
    relations: Ints

    def labels(self, heads: Ints) -> Floats:
        return np.eye(len(RELATIONS), dtype=np.float32)[self.relations]


@dataclass(frozen=True, eq=False)
class TreeAdapter:
    """Half of a word's probability goes to the parser's head, and half to all heads alike."""

    parse: Parse

    def score(self, batch: Batch, statistics: object = None) -> _TreeScores:
        sentences = batch.words.sentences(batch.sentences)
        trees, heads, labels = list(self.parse(sentences)), [], []
        try:
            for sentence, (found, deprels) in zip(sentences, trees, strict=True):
                if not len(found) == len(deprels) == batch.length:
                    raise ValueError(f"{len(found)} heads and {len(deprels)} labels")
                heads.append(gold_heads(replace(sentence, heads=list(map(str, found)))))
                relations = map(universal, map(str, deprels))
                labels.append([RELATION_INDEX.get(r, RELATION_INDEX["dep"]) for r in relations])
        except (InputError, TypeError, ValueError) as error:
            cause = f"The parser gave no tree for a sentence of {batch.length} words ({error})."
            remedy = "It must give (heads, labels) for each sentence, with head 0 for the root."
            raise OptionError(cause, remedy, field="method") from None
        chosen = np.array(heads)[..., None] == np.arange(batch.length + 1)
        return _TreeScores(((chosen + 1 / (batch.length + 1)) / 2).astype("f"), np.array(labels))
