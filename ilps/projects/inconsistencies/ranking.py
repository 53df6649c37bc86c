"""Weighing the evidence against each checked cell. The weights were chosen on `tune` treebanks."""

from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

from ilps.corpus import Sentence
from ilps.corpus.columns import predicted
from ilps.projects.inconsistencies.held_out import Prediction, Predictions
from ilps.projects.inconsistencies.similar_words import SimilarWords

# Added to counts and to probabilities, so that one example or a model's certainty is no proof.
_COUNT, _PROBABILITY = 0.2, 0.002
# A cell is listed once the log-odds against it pass a threshold. There is one for similar words
# alone (two against it, and none for it), and one for the model together with them, in which they
# weigh less. The second is lower by the discount where the first is passed too.
_SIMILAR_ALONE, _WITH_MODEL, _SIMILAR_WEIGHT, _DISCOUNT = 2.3, 5.0, 0.6, 1.5


class Inconsistency(NamedTuple):
    """A cell has a `value`, and not the `other`. `sentence` is an index, and `word` is from 1.

    `agreeing` counts the similar words that have its value, and `differing` those that have the
    other. `probability` is the model's for the other, if it prefers that.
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


def inconsistencies(sentences: Sequence[Sentence], predictions: Predictions) -> list[Inconsistency]:
    """The likeliest mistakes first. A word is listed once, as one mistake makes others suspect."""
    found = sorted(_suspect_cells(sentences, predictions), key=lambda each: -each.score)
    first: dict[tuple[int, int], Inconsistency] = {}
    for each in found:
        first.setdefault((each.sentence, each.word), each)
    return list(first.values())


def _suspect_cells(
    sentences: Sequence[Sentence], predictions: Predictions
) -> Iterator[Inconsistency]:
    for column in predicted():
        similar = SimilarWords(sentences, column.name)
        for at, sentence in enumerate(sentences):
            for word, value in enumerate(sentence.column(column.name)):
                others, prediction = (
                    similar.others(at, word),
                    predictions.get((at, word, column.name)),
                )
                agreeing = others.pop(value, 0)
                if scored := _scored(agreeing, others, prediction):
                    score, other = scored
                    preferred = (
                        prediction.probability if prediction and prediction.value == other else None
                    )
                    yield Inconsistency(
                        score, at, word + 1, column.member, value, other,
                        agreeing, others.get(other, 0), preferred,
                    )  # fmt: skip


def _scored(
    agreeing: int, others: dict[str, int], prediction: Prediction | None
) -> tuple[float, str] | None:
    """A score and the other value, if the cell is to be listed."""
    usual = max(others, key=others.__getitem__, default="")
    by_similar = log((others.get(usual, 0) + _COUNT) / (agreeing + _COUNT))
    if prediction is None:
        return (by_similar - _SIMILAR_ALONE, usual) if by_similar > _SIMILAR_ALONE else None
    by_model = log(
        (prediction.probability + _PROBABILITY) / (prediction.own_probability + _PROBABILITY)
    )
    score = by_model + _SIMILAR_WEIGHT * by_similar - _WITH_MODEL
    if by_similar > _SIMILAR_ALONE and score > -_DISCOUNT:
        return score, usual
    return (score, prediction.value) if score > 0 else None
