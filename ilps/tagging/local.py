"""A profile's tagger: a softmax regression on each word, smoothed by a chain of tag bigrams.

It builds on the multilingual tagger's guesses, and learns in numpy alone.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any
from zlib import crc32

import numpy as np
import safetensors.numpy

from ilps.bundle import Bundle
from ilps.corpus import Sentence
from ilps.corpus.inventory import BLANK, TAG_INDEX, TAGS, UPOS
from ilps.features import Floats, Ints, Words
from ilps.features.arrays import Hashes
from ilps.features.glosses import Glosses
from ilps.features.regression import Schedule, class_scores, fit_in_batches, normalized, softmax
from ilps.features.spelling import look_up, ngram_hashes, normalize
from ilps.tagging.distribution import DistributionTagger
from ilps.tagging.guess import Guess, load_tagger, with_given_tags
from ilps.tagging.multilingual import MultilingualTagger

WordList = Mapping[str, Sequence[str]]

_TAGS = len(UPOS)
_EDGE = _TAGS
_NONE = np.zeros(_TAGS, np.float32)
# Of each neighbour: the word, its last two letters and its shape.
_NEIGHBOUR_SLOTS = [0, 2, -1]
_EPOCHS = 12
_SCHEDULES = Schedule(rate=0.15, damping=0.1), Schedule(rate=0.08, damping=0.1)  # sparse, dense
_MOST_WORDS = 60_000
_TRIGRAMS = 8
_DENSE = 2 * _TAGS + 1
_GENERAL_HIDDEN = 0.3
# Where only some words are tagged, say the verbs, they give a false picture of the others.
_MOST_BLANK = 0.2
# A local tagger that has learnt from this many words weighs as much as the distribution tagger.
# However few they are, they leave that tagger at most this weight.
_EVEN_WITH_DISTRIBUTION, _MOST_DISTRIBUTION = 120, 0.6
_FLOOR = 1e-3
_TARGETS = np.eye(len(TAGS), len(UPOS), dtype=np.float32)


class LocalTagger:
    """A tagger that has learnt from a user's own sentences or word list."""

    def __init__(self, weights: bytes, word_list: WordList, *, of_input: bool = False) -> None:
        self._weights, self._of_input = safetensors.numpy.load(weights), of_input
        self.word_list, self._listed = word_list, _by_spelling(word_list)
        self.size = int(self._weights["size"][0])  # the words that it learnt from

    def revise(self, guess: Guess) -> Floats:
        """From each word's form, the n-gram tagger's guess and the distribution tagger's."""
        words, weights, general = guess.words, self._weights, guess.probabilities
        ngram, _, familiarity = guess.ngram
        inputs = _dense(ngram, general)[:, : len(weights["dense"])]
        rows = look_up(weights["keys"], _keys(words))
        local = softmax(class_scores(rows, inputs, weights["sparse"], weights["dense"]))
        # A little data must not undo what the multilingual tagger knows of a familiar language.
        discount = np.interp(familiarity, [0.4, 0.65], [0, 0.9]) * 1500 / (1500 + self.size)
        local += discount * (ngram - local)
        if not load_tagger(guess.bundle, DistributionTagger):
            return local
        # It counts by its size, and less for the tags that it has had no chance to learn.
        weight = _EVEN_WITH_DISTRIBUTION / (_EVEN_WITH_DISTRIBUTION + self.size)
        mixed = local + min(_MOST_DISTRIBUTION, weight) * (general - local)
        left = general * (_withheld(words, general) if self._of_input else np.zeros(_TAGS))
        return normalized(mixed * (1 - left.sum(1, keepdims=True)).clip(0) + left)

    def smooth(self, guess: Guess) -> Floats:
        """The probabilities under the word list, the tags that the words have and tag bigrams."""
        words, probabilities = guess.words, guess.probabilities
        stems = words.layer(Glosses).stems() if Glosses in words.layers else [[]] * len(words)
        listed = np.array(list(map(self._listed_tags, words.forms, stems)))
        # A listed word has one of its listed tags, barring strong evidence that the list is short.
        probabilities = np.where(
            listed.any(1, keepdims=True),
            listed * (probabilities + 0.02) + probabilities / 2500,
            probabilities,
        )
        probabilities = with_given_tags(probabilities, words)
        for batch in words.batches():
            probabilities[batch.positions] = forward_backward(
                probabilities[batch.positions], self._weights["chain"]
            )
        return probabilities.astype(np.float32)

    def _listed_tags(self, form: str, stems: Sequence[str]) -> Floats:
        """Those of the whole word, or else of its longest stem that the list has."""
        spellings = map(normalize, [form, *sorted(stems, key=len, reverse=True)])
        return next((self._listed[each] for each in spellings if each in self._listed), _NONE)


def _withheld(words: Words, probabilities: Floats) -> Floats:
    """For each tag, from 0 to 1: how much more often than others the input leaves it blank.

    The blanks may be a whole class, such as punctuation, of which the input then teaches nothing.
    """
    blank = words.tags >= len(UPOS)
    expected = with_given_tags(probabilities, words) + _FLOOR
    tagged = expected[~blank].sum(0) / expected.sum(0)
    withheld: Floats = 1 - tagged / max(1 - blank.mean(), _FLOOR)
    return withheld.clip(0)


def learn_tagger(
    words: Words, guesses: Floats, targets: Floats, running: int, general: Floats | None = None
) -> bytes:
    """The first `running` sentences are real ones; the others are a word list's entries."""
    hashes, dense = _keys(words), _dense(guesses, general)
    entries = np.repeat(np.arange(len(words.lengths)) >= running, words.lengths)
    hashes[entries, -2 * len(_NEIGHBOUR_SLOTS) :] = 0
    hashes[entries, 0] = 0  # entries teach what unknown words look like
    keys, uses = np.unique(np.append(hashes, np.uint32(0)), return_counts=True)
    rows = look_up(keys, hashes)
    weights: dict[str, Any] = {
        "keys": keys,
        "sparse": np.zeros((len(keys), _TAGS), np.float32),
        "dense": np.zeros((dense.shape[1], _TAGS), np.float32),
        "chain": _chain(words, running),
        "size": np.array([len(words)]),
    }
    weights["dense"][:_TAGS] = 2 * np.eye(_TAGS)  # start from the multilingual guess
    if general is not None:
        weights["dense"][_DENSE : _DENSE + _TAGS] = np.eye(_TAGS)
    # Rare keys are often hidden, as they will be missing from new text.
    hidden = 0.1 + 0.9 / (1 + uses[rows])
    # A dictionary of nouns and verbs does not show that other tags are rare.
    unlisted = 50 * np.outer(entries, ~targets[entries].any(0)).astype(np.float32)
    random, known = np.random.default_rng(0), np.flatnonzero(targets.any(1))

    def batches() -> Iterator[tuple[Ints, Floats, Floats, Floats]]:
        for _ in range(_EPOCHS):
            for at in np.array_split(random.permutation(known), len(known) // 32 + 1):
                seen = np.where(random.random(rows[at].shape) < hidden[at], 0, rows[at])
                inputs = dense[at]
                if general is not None:  # a short input shows little of how words are distributed
                    inputs[random.random(len(at)) < _GENERAL_HIDDEN, _DENSE:] = 0
                yield seen, inputs, -unlisted[at], targets[at]

    fit_in_batches(batches(), (weights["sparse"], weights["dense"]), _SCHEDULES)
    return safetensors.numpy.save(weights)


def tag_set(tags: Sequence[str]) -> Floats:
    return np.isin(np.arange(_TAGS), [TAG_INDEX[tag] for tag in tags]).astype(np.float32)


def forward_backward(probabilities: Floats, chain: Floats) -> Floats:
    """Marginals `[sentence, word, tag]`. `chain` weighs pairs of tags; its last is the edge."""
    step = chain[:_EDGE, :_EDGE]
    marginals = np.empty_like(probabilities)
    message = chain[_EDGE, :_EDGE]
    for word in range(probabilities.shape[1]):
        marginals[:, word] = normalized(message * probabilities[:, word])
        message = marginals[:, word] @ step
    message = chain[:_EDGE, _EDGE]
    for word in reversed(range(probabilities.shape[1])):
        marginals[:, word] *= message
        message = normalized(message * probabilities[:, word]) @ step.T
    return normalized(marginals)


def _chain(words: Words, running: int) -> Floats:
    """How much likelier each tag is after each other than by chance."""
    lengths = words.lengths[:running]
    tags = np.where(words.tags < _TAGS, words.tags, -1)[: lengths.sum()]
    tags = np.append(np.insert(tags, words.starts[:running], _EDGE), _EDGE)
    known = (tags[:-1] >= 0) & (tags[1:] >= 0)
    pairs = np.zeros((_TAGS + 1, _TAGS + 1))
    np.add.at(pairs, (tags[:-1][known], tags[1:][known]), 1)
    expected = np.outer(pairs.sum(1), pairs.sum(0)) / max(1, pairs.sum())
    chain: Floats = (((pairs + 1) / (expected + 1)) ** 0.5).astype(np.float32)
    return chain


def _by_spelling(word_list: WordList) -> dict[str, Floats]:
    tags: dict[str, list[str]] = {}
    for form, listed in word_list.items():
        tags.setdefault(normalize(form), []).extend(listed)
    return {form: tag_set(listed) for form, listed in tags.items()}


def _keys(words: Words) -> Hashes:
    forms, types = words.types
    ngrams = ngram_hashes(forms)[types]
    before, after = (np.roll(ngrams[:, _NEIGHBOUR_SLOTS], shift, 0) for shift in (1, -1))
    before[words.starts] = after[words.starts + words.lengths - 1] = 0
    neighbours = before * np.uint32(31) + np.uint32(1), after * np.uint32(37) + np.uint32(2)
    inner = np.array(list(map(_inner_keys, forms)), np.uint32)[types]
    return np.hstack([ngrams, inner, *neighbours])


def _inner_keys(form: str) -> list[int]:
    """Of its first trigrams, wherever they stand, and of its long stems. 0 fills up."""
    word = normalize(form)
    parts = [f"~{word[at : at + 3]}" for at in range(min(len(word) - 2, _TRIGRAMS))]
    parts += [f"^{word[:size]}" for size in (5, 6) if len(word) >= size]
    keys = [crc32(part.encode("utf-8", "replace")) for part in parts]
    return keys + [0] * (_TRIGRAMS + 2 - len(keys))


def _dense(guesses: Floats, general: Floats | None = None) -> Floats:
    """`_DENSE` features from the guesses, and then how any `general` ones differ from those."""
    logs, bias = np.log(guesses + 0.01) / 4, np.ones((len(guesses), 1), np.float32)
    features = np.hstack([logs - logs.mean(1, keepdims=True), guesses, bias])
    return features if general is None else np.hstack([features, _dense(general) - features])


def learn_to_tag(
    bundle: Bundle,
    sentences: Sequence[Sentence],
    word_list: WordList,
    text: Sequence[Sentence] | None = None,
) -> bytes:
    """The weights of a `LocalTagger`, or nothing where there are no words to learn from.

    With more `text`, it learns to use the distribution tagger, which sees the sentences amid that.
    """
    tagger = load_tagger(bundle, MultilingualTagger)
    sentences = [
        sentence
        for sentence in sentences
        if set(sentence.forms) != {BLANK}
        and sentence.tags.count(BLANK) <= _MOST_BLANK * len(sentence)
    ]
    sentences = sentences[:: 1 + sum(map(len, sentences)) // _MOST_WORDS]
    forms = list(word_list)[:: 1 + len(word_list) // _MOST_WORDS]
    if tagger is None or not (sentences or forms):
        return b""
    blank = [BLANK]
    words = Words.encode(
        [*sentences, *(Sentence([form], blank, blank, blank, blank) for form in forms)]
    )
    targets = _TARGETS[words.tags]
    for row, form in enumerate(forms, len(words) - len(forms)):
        listed = tag_set(word_list[form])
        targets[row] = listed / max(1, listed.sum())
    guesses, general = tagger(words).probabilities, None
    if text is not None and sentences and (distribution := load_tagger(bundle, DistributionTagger)):
        whole, size = Words.encode([*sentences, *text]), sum(map(len, sentences))
        whole = replace(whole, tags=np.full(len(whole), TAG_INDEX[BLANK]))
        found = distribution(whole, tagger(whole), None, lambda: None)
        general = np.vstack([found[:size], guesses[size:]])
    return learn_tagger(words, guesses, targets, len(sentences), general)


def learn_from_input(words: Words, guesses: Floats) -> LocalTagger | None:
    """An input that is partly tagged teaches the tags of its other words, if it shows enough."""
    tagged = np.add.reduceat(words.tags < len(UPOS), words.starts, dtype=np.int64)
    tagged[words.lengths - tagged > _MOST_BLANK * words.lengths] = 0
    if tagged.sum() < 100:
        return None
    chosen = np.flatnonzero(tagged)[:: 1 + tagged.sum() // 4_000]
    sample = words.take(chosen)
    weights = learn_tagger(
        sample, guesses[words.positions(chosen)], _TARGETS[sample.tags], len(chosen)
    )
    return LocalTagger(weights, {}, of_input=True)
