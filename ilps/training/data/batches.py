"""Rounds of training batches. Each round is drawn afresh."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from ilps.corpus.inventory import BLANK, TAG_INDEX, TAGS, UPOS
from ilps.features import Batch, Floats, Ints, Words
from ilps.features.contexts import WordContexts
from ilps.features.language import tag_statistics
from ilps.training.data.noise import guessed_tags, hide_features
from ilps.training.data.synthetic_languages import learn_word_order, synthesize
from ilps.training.data.treebank import Treebank
from ilps.training.loop import Example
from ilps.training.recipe import GeneralistSettings, ParserSettings

_ROUND_WORDS = 300_000
_LANGUAGE_WORDS = 800
_LARGE_WORDS = 30_000
_GUESSED_SHARE = 0.17
_ONE_HOT = np.eye(len(TAGS), dtype=np.float32)


def shuffled_batches(
    words: Words, size: int, random: Generator, among: Ints | None = None
) -> list[Batch]:
    """Of about `size` words each, from all the sentences or from those in `among`."""
    order = random.permutation(np.arange(len(words.lengths)) if among is None else among)
    batches = list(words.batches(order, size))
    return [batches[index] for index in random.permutation(len(batches))]


def by_word(words: Words, compute: Callable[[Batch], NDArray[Any]]) -> NDArray[Any]:
    """What `compute` gives for each batch as `[sentence, word, ...]`, in the order of the words."""
    batches = list(words.batches())
    order = np.concatenate([batch.positions.ravel() for batch in batches]).argsort()
    return np.concatenate([np.concatenate(list(compute(batch))) for batch in batches])[order]


def tag_targets(tags: Ints) -> Ints:
    """A blank tag is -1, which the loss leaves out."""
    return np.where(tags < len(UPOS), tags, -1)


def plain_round(
    treebanks: Sequence[Treebank], settings: ParserSettings, random: Generator
) -> list[Example]:
    """Tags alone, with an equal share of each treebank."""
    share = _ROUND_WORDS // len(treebanks)
    # Small treebanks are repeated, so that the batches of one length are full.
    repeats = 1 + min(share, 40_000) // max(len(treebank.heads) for treebank in treebanks)
    data = Treebank.join(
        treebank.sample(share, random) for treebank in treebanks for _ in range(repeats)
    )
    masked = random.random(len(data.words)) < settings.masked_tags
    words = replace(data.words, tags=np.where(masked, TAG_INDEX[BLANK], data.words.tags))
    return [
        (batch.tag_probabilities, data.heads[batch.positions], data.labels[batch.positions])
        for batch in shuffled_batches(words, settings.batch_words, random)
    ]


class MixedLanguages:
    """Real and synthetic languages, each sentence with statistics of a sample that holds it."""

    def __init__(
        self, treebanks: Sequence[Treebank], languages: Sequence[str], settings: GeneralistSettings
    ) -> None:
        self.treebanks = [replace(each, words=replace(each.words, forms=())) for each in treebanks]
        self.settings = settings
        prior = learn_word_order(Treebank.join(treebanks))
        self.orders = [learn_word_order(treebank, prior) for treebank in treebanks]
        self.shares = language_weights(treebanks, languages)

    def round(self, random: Generator) -> list[Example]:
        count = min(_ROUND_WORDS, self.settings.words) // _LANGUAGE_WORDS + 1
        samples, vectors_of, contexts, guesses = zip(
            *(self._language(random) for _ in range(count)), strict=True
        )
        data, tags, usage = (
            Treebank.join(samples),
            np.concatenate(guesses),
            np.concatenate(contexts),
        )
        statistics = [vector for vectors in vectors_of for vector in vectors]
        tags[random.random(len(tags)) < self.settings.masked_tags] = _ONE_HOT[TAG_INDEX[BLANK]]
        words = replace(data.words, tag_probabilities=tags)
        return [
            (
                np.concatenate([batch.features, usage[batch.positions]], 2),
                np.stack([statistics[sentence] for sentence in batch.sentences]),
                data.heads[batch.positions],
                data.labels[batch.positions],
            )
            for batch in shuffled_batches(words, self.settings.batch_words, random)
        ]

    def _language(self, random: Generator) -> tuple[Treebank, list[Floats], Floats, Floats]:
        """Some sentences of one language, their statistics, and their words' contexts and tags."""
        source = self.treebanks[random.choice(len(self.treebanks), p=self.shares)]
        # Users send anything from one sentence to a whole corpus, with or without forms.
        group = random.choice([1, 3, 10, 10**6], p=[0.12, 0.04, 0.09, 0.75])
        size = random.choice([800, 2000, 5000, 10_000]) if group > 10 else _LANGUAGE_WORDS
        language = source.sample(size, random)
        if random.random() < self.settings.synthetic:
            language = synthesize(language, self.orders, random)
        words, spelt = language.words, language.spelt * (random.random() < 0.9)
        if guessed := random.random() < _GUESSED_SHARE:
            probabilities = guessed_tags(words.tags, language.spelt[:, 0], random)
            words = replace(words, tags=probabilities[:, :-1].argmax(1))
        else:
            probabilities = _ONE_HOT[words.tags]
        language = replace(language, words=words)
        count = int(np.searchsorted(words.starts, _LANGUAGE_WORDS))
        statistics, usage = [], []
        for start in range(0, count, group):
            lengths = words.lengths[start : start + group]
            span = slice(words.starts[start], words.starts[start] + lengths.sum())
            tags = words.tags[span]
            statistics += [tag_statistics(tags, lengths)] * min(group, count - start)
            if self.settings.usage:
                used = slice(lengths[: count - start].sum())
                starts = words.starts[start:count][:group] - words.starts[start]
                usage.append(
                    WordContexts(spelt[span], tags, lengths)(spelt[span][used], tags[used], starts)
                )
        language = language.take(np.arange(count))
        language = replace(language, words=hide_features(language.words, guessed, random))
        unused = np.zeros((len(language.heads), 0), np.float32)
        contexts = np.concatenate(usage) if usage else unused
        return language, statistics, contexts, probabilities[: len(language.heads)]


def language_weights(treebanks: Sequence[Treebank], languages: Sequence[str]) -> Floats:
    """Each treebank's share of training. Those of one language divide its share among them."""
    _, language = np.unique(languages, return_inverse=True)
    sizes = np.minimum([len(treebank.heads) for treebank in treebanks], _LARGE_WORDS)
    totals = np.bincount(language, sizes)[language]
    # Large languages count for a little more; small ones would be memorized.
    weights: Floats = np.minimum(totals, _LARGE_WORDS) ** 0.6 * sizes / totals
    return weights / float(weights.sum())
