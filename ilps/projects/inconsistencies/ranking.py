"""Weighing the evidence against each checked cell. The weights were chosen on `tune` treebanks."""

from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

from ilps.corpus import Sentence
from ilps.corpus.columns import predicted
from ilps.projects.inconsistencies.held_out import Opinion, Opinions
from ilps.projects.inconsistencies.similar_words import Likes

# Added to counts and to probabilities, so that one example or a model's certainty is no proof.
_COUNT, _PROBABILITY = 0.2, 0.002
# Log-odds against a cell that list it: of its like alone (two against it, and none for it), and
# of the model together with its like, which then weigh less. Where both apply, less will do.
_LIKES_ALONE, _WITH_MODEL, _LIKES_WEIGHT, _LENIENCE = 2.3, 5.0, 0.6, 1.5


class Inconsistency(NamedTuple):
    """A cell has a `value`, and not the `other`. `sentence` is an index, and `word` is from 1.

    Of the word's like, so many are `agreeing` with its value, and so many are `differing` by having
    the other. `probability` is the model's for the other, if it prefers that.
    """

    score: float
    sentence: int
    word: int
    column: str
    value: str
    other: str
    agreeing: int
    differing: int
    probability: float | None


def inconsistencies(sentences: Sequence[Sentence], opinions: Opinions) -> list[Inconsistency]:
    """The likeliest slips first. A word is listed once, since one slip casts doubt on more."""
    found = sorted(_doubted(sentences, opinions), key=lambda each: -each.score)
    first: dict[tuple[int, int], Inconsistency] = {}
    for each in found:
        first.setdefault((each.sentence, each.word), each)
    return list(first.values())


def _doubted(sentences: Sequence[Sentence], opinions: Opinions) -> Iterator[Inconsistency]:
    for column in predicted():
        likes = Likes(sentences, column.name)
        for at, sentence in enumerate(sentences):
            for word, value in enumerate(sentence.column(column.name)):
                others, opinion = likes.others(at, word), opinions.get((at, word, column.name))
                agreeing = others.pop(value, 0)
                if weighed := _weighed(agreeing, others, opinion):
                    score, other = weighed
                    preferred = opinion.probability if opinion and opinion.value == other else None
                    yield Inconsistency(
                        score, at, word + 1, column.member, value, other,
                        agreeing, others.get(other, 0), preferred,
                    )  # fmt: skip


def _weighed(
    agreeing: int, others: dict[str, int], opinion: Opinion | None
) -> tuple[float, str] | None:
    """A score and the other value, if the cell is to be listed."""
    usual = max(others, key=others.__getitem__, default="")
    by_likes = log((others.get(usual, 0) + _COUNT) / (agreeing + _COUNT))
    if opinion is None:
        return (by_likes - _LIKES_ALONE, usual) if by_likes > _LIKES_ALONE else None
    by_model = log((opinion.probability + _PROBABILITY) / (opinion.own_probability + _PROBABILITY))
    score = by_model + _LIKES_WEIGHT * by_likes - _WITH_MODEL
    if by_likes > _LIKES_ALONE and score > -_LENIENCE:
        return score, usual
    return (score, opinion.value) if score > 0 else None
