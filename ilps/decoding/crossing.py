"""Crossing arcs, where the parsers are sure of them. UD asks projectivity of punctuation alone."""

from ilps.corpus.inventory import TAG_INDEX
from ilps.features import Floats, Ints, Kernel

# How much more probable than its projective head a word's best head must be.
_SURE = 0.5
_PUNCT = TAG_INDEX["PUNCT"]


def allow_crossing(scores: Floats, tags: Ints, heads: Ints) -> None:
    """Move words of projective trees to far likelier heads, where no punctuation arc is crossed."""
    _KERNEL.for_work(scores.size)(scores, tags, heads)


def _reattach(scores: Floats, tags: Ints, heads: Ints) -> None:
    for sentence in range(len(heads)):
        head = heads[sentence]
        for word in range(len(head)):
            row = scores[sentence, word]
            best = row.argmax()
            if (
                row[best] - row[head[word]] > _SURE
                and best > 0
                and tags[sentence, word] != _PUNCT
                and _may_attach(word + 1, best, tags[sentence], head)
            ):
                head[word] = best


def _may_attach(word: int, new: int, tags: Ints, heads: Ints) -> bool:
    """Words count from 1 here."""
    above = new
    while above and above != word:
        above = heads[above - 1]
    low, high = min(word, new), max(word, new)
    for other in range(1, len(heads) + 1):
        left, right = min(other, heads[other - 1]), max(other, heads[other - 1])
        if tags[other - 1] == _PUNCT and (low < left < high < right or left < low < right < high):
            return False
    return bool(above != word)


_KERNEL = Kernel(_reattach)
