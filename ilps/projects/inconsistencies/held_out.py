"""What the models would make of checked sentences, if they had not learnt from them.

The project's own profile has learnt each checked sentence, and so agrees with its mistakes. Here
the sentences fall into folds, and each fold is judged by a profile that has learnt the others.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from ilps.corpus import Sentence, Warnings
from ilps.corpus.annotation import cleared, without_guesses
from ilps.corpus.inventory import TAGS
from ilps.decoding.eisner import LONGEST_EXACT
from ilps.features import CancelCheck, Floats
from ilps.library.pipeline import Pipeline
from ilps.pipeline.plan import Plan
from ilps.pipeline.run import Run
from ilps.profiles.loading import LoadedProfile
from ilps.projects.learning.drafting import parse_options
from ilps.projects.learning.retraining import profile_of
from ilps.projects.storage.record import Json, Record

FOLDS = 3
LEAST_SENTENCES = 10
# A fold's profile is learnt again once this share of the sentences that it learnt has changed.
_OUTDATED = 0.1


class Prediction(NamedTuple):
    """A cell's likeliest value and its probability, and that of the value which the cell has."""

    value: str
    probability: float
    own_probability: float


# By a sentence's index, a word's index and a column.
Predictions = dict[tuple[int, int, str], Prediction]


class HeldOutProfiles:
    """Keeps the latest profile of each fold, since learning takes seconds. For one thread."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._profiles: dict[int, tuple[Json, set[str], LoadedProfile]] = {}

    def predictions(
        self, records: Sequence[Record], options: Json, check: CancelCheck
    ) -> Predictions:
        """The predicted tags, heads and labels for the checked `records` of a project."""
        found: Predictions = {}
        for fold in range(FOLDS if len(records) >= LEAST_SENTENCES else 0):
            check()
            numbers = [at for at, record in enumerate(records) if _fold(record) == fold]
            others = [record for record in records if _fold(record) != fold]
            if not (numbers and others):
                continue
            profile = self._profile(fold, others, options)
            run = self._pipeline.run(parse_options(options), Warnings(), check, profile)
            held = [without_guesses(records[number].sentence) for number in numbers]
            for at, word, column, prediction in [*_of_tags(run, held), *_of_arcs(run, held)]:
                found[numbers[at], word, column] = prediction
        return found

    def _profile(self, fold: int, records: Sequence[Record], options: Json) -> LoadedProfile:
        versions = {record.id + record.version for record in records}
        if kept := self._profiles.get(fold):
            changed = max(len(versions - kept[1]), len(kept[1] - versions))
            if kept[0] == options and changed <= _OUTDATED * len(versions):
                return kept[2]
        learnt = profile_of(self._pipeline, "held-out", options, records)
        self._profiles[fold] = options, versions, LoadedProfile(learnt, self._pipeline)
        return self._profiles[fold][2]


def _fold(record: Record) -> int:
    """The record's fold. It follows from the letters, so edits and copies stay in one fold."""
    return crc32(record.letters.casefold().encode()) % FOLDS


def _of_tags(run: Run, sentences: Sequence[Sentence]) -> Iterator[tuple[int, int, str, Prediction]]:
    words = run.tag([cleared(sentence, "UPOS", "FEATS", "LEMMA") for sentence in sentences])
    if (probabilities := words.tag_probabilities) is None:
        return
    for at, sentence in enumerate(sentences):
        for word, tag in enumerate(sentence.tags):
            yield at, word, "UPOS", _prediction(probabilities[words.starts[at] + word], TAGS, tag)


def _of_arcs(run: Run, sentences: Sequence[Sentence]) -> Iterator[tuple[int, int, str, Prediction]]:
    """The predicted arcs, given the checked tags. A label is predicted for the checked arc."""
    words = run.tag(sentences)
    plan = Plan(run, run.ranker_input(words))
    for batch in words.batches(np.flatnonzero(words.lengths <= LONGEST_EXACT)):
        run.check()
        numbers, ids = batch.sentences.tolist(), [*map(str, range(batch.length + 1))]
        scores = plan.scores(batch)
        labels = scores.labels(np.array([[*map(int, sentences[at].heads)] for at in numbers]))
        for row, at in enumerate(numbers):
            arcs = zip(sentences[at].heads, sentences[at].deprels, strict=True)
            for word, (head, label) in enumerate(arcs):
                yield at, word, "HEAD", _prediction(scores.arcs[row, word], ids, head)
                if head != "0":
                    yield (
                        at,
                        word,
                        "DEPREL",
                        _prediction(labels[row, word], plan.labels.names, label),
                    )


def _prediction(probabilities: Floats, values: Sequence[str], own: str) -> Prediction:
    named = dict(zip(values, probabilities.tolist(), strict=False))
    best = max(named, key=named.__getitem__)
    return Prediction(best, named[best], named.get(own, 0.0))
