"""Samples of the sources that the encoder has read, in real and in disguised spelling."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.random import Generator

from ilps.encoder.model import PretrainedEncoder
from ilps.features import Floats, Ints, LanguageStatistics, Words
from ilps.features.states import centre, sentence_forms, with_other_uses
from ilps.features.words import concatenate
from ilps.system import atomic_write
from ilps.training.data.batches import by_word, shuffled_batches, tag_targets
from ilps.training.data.disguise import with_letters_swapped
from ilps.training.data.noise import guessed_tags, hide_features
from ilps.training.data.treebank import Treebank
from ilps.training.loop import Example
from ilps.training.recipe import LexicalSettings

# The shares of letters to swap: from a close relative of a known language to an unrelated one.
_DISGUISES = (0.15, 0.3, 0.5, 1.0)
# The shares of texts that are sent a sentence at a time, and without tags.
_SINGLE_SENTENCES, _GUESSED = 0.12, 0.5


@dataclass(frozen=True)
class EncodedText:
    """Gold trees, with each word's state and its number of known pieces."""

    language: str
    treebank: Treebank
    states: Floats
    pieces: Ints

    def inputs(self, prior: Floats, random: Generator) -> Iterator["EncodedText"]:
        """As a user may send it, whole or by the sentence, with centred states."""
        words = self.treebank.words
        sentences = np.arange(len(words.lengths))
        for chosen in sentences[:, None] if random.random() < _SINGLE_SENTENCES else [sentences]:
            states = self.states[at := words.positions(chosen)]
            centred = (states - centre(states, prior)).astype(np.float16)
            yield EncodedText(self.language, self.treebank.take(chosen), centred, self.pieces[at])


def encode_texts(
    treebanks: Mapping[str, Treebank],
    encoder: PretrainedEncoder,
    settings: LexicalSettings,
    folder: Path,
    report: Callable[[float], None],
) -> list[EncodedText]:
    """The treebanks of a language share its words. `folder` keeps the states, for resuming."""
    languages = {name: name.partition("_")[0] for name in treebanks}
    shared_by, texts = Counter(languages.values()), list[EncodedText]()
    folder.mkdir(parents=True, exist_ok=True)
    for done, (name, whole) in enumerate(treebanks.items()):
        random, language = np.random.default_rng(zlib.crc32(name.encode())), languages[name]
        plain, disguised = (
            whole.sample(size // shared_by[language], random)
            for size in (settings.plain_words, settings.disguised_words)
        )
        forms = with_letters_swapped(disguised.words.forms, random.choice(_DISGUISES), random)
        disguised = replace(disguised, words=replace(disguised.words, forms=forms))
        for sample in (plain, disguised):
            if not (file := folder / f"{len(texts)}.npy").exists():
                with atomic_write(file) as stream:
                    np.save(stream, encoder(sentence_forms(sample.words)))
            pieces = encoder.split.counts(sample.words.forms)
            texts.append(EncodedText(language, sample, np.load(file), pieces))
        report(done / len(treebanks))
    return texts


def mean_state(texts: Sequence[EncodedText]) -> Floats:
    """Of all languages alike."""
    mean: Floats = np.mean([text.states.mean(0, dtype=np.float32) for text in texts], 0)
    return mean


def tagger_round(
    texts: Sequence[EncodedText], prior: Floats, batch_words: int, random: Generator
) -> Iterator[Example]:
    parts = [part for text in texts for part in text.inputs(prior, random)]
    blended = (with_other_uses(p.states.astype(np.float32), p.treebank.words) for p in parts)
    states = np.concatenate([each.astype(np.float16) for each in blended])
    words = concatenate(part.treebank.words for part in parts)
    for batch in shuffled_batches(words, batch_words, random):
        yield states[batch.positions], tag_targets(batch.tags)


def parser_round(
    texts: Sequence[EncodedText], prior: Floats, batch_words: int, random: Generator
) -> Iterator[Example]:
    parts = [part for text in texts for part in text.inputs(prior, random)]
    features, statistics = [], []
    for part in parts:
        words = as_sent(part.treebank, random.random() < _GUESSED, random)
        language = LanguageStatistics(words)
        statistics += [language.vector] * len(words.lengths)
        features.append(by_word(words, language.features))
    data, joined = Treebank.join(part.treebank for part in parts), np.concatenate(features)
    states = np.concatenate([part.states for part in parts])
    for batch in shuffled_batches(data.words, batch_words, random):
        at, vectors = batch.positions, np.stack([statistics[each] for each in batch.sentences])
        yield joined[at], vectors, states[at], data.heads[at], data.labels[at]


def as_sent(treebank: Treebank, guessed: bool, random: Generator) -> Words:
    """With some FEATS hidden, and perhaps with the tags of a made-up tagger."""
    words = treebank.words
    if guessed:
        probabilities = guessed_tags(words.tags, treebank.spelt[:, 0], random)
        words = words.retagged(probabilities[:, :-1].argmax(1), probabilities)
    return hide_features(words, guessed, random)
