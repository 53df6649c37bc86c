"""The distribution tagger's network, and the disguised texts that it learns from."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from torch import Tensor, nn

from ilps.features import Floats, Words
from ilps.features.distribution import GUESS_FEATURES, Distribution
from ilps.features.words import concatenate
from ilps.tagging.distribution import TEXT_WORDS, DistributionTagger, trust_features
from ilps.tagging.guess import NgramGuess
from ilps.tagging.multilingual import MultilingualTagger
from ilps.training.data.batches import shuffled_batches, tag_targets
from ilps.training.data.disguise import in_unknown_script, with_letters_swapped
from ilps.training.data.treebank import TaggedText, sample_sentences
from ilps.training.export import Files, export, word_input
from ilps.training.loop import Example, Run, fit
from ilps.training.recipe import DistributionTaggerSettings
from ilps.training.taggers.network import TaggerNetwork
from ilps.training.taggers.ngram import language_sizes, load_tagger

# Each size of text, in words, with its probability. Users send anything from one sentence up.
_SIZES = {1: 0.08, 60: 0.06, 250: 0.1, 800: 0.24, 2_000: 0.26, 5_000: 0.18, TEXT_WORDS: 0.08}
# Each share of letters to swap, with its probability. None is for an unknown script.
_DISGUISES = {0: 0.14, 0.2: 0.12, 0.4: 0.14, 0.7: 0.16, 1: 0.37, None: 0.07}
# Users name the language half of the time. At times it is a source in another orthography.
_NAMED, _OTHER_ORTHOGRAPHY = 0.5, 0.04
# A language counts by the root of its size, up to this.
_LARGE_LANGUAGE = 12_000
_ROUND_TEXTS = 130
_WORDS_OF_A_TEXT = 1_000
# The most weight that the n-gram tagger's log-probabilities can get.
_MOST_TRUST = 1.2


class DistributionNetwork(TaggerNetwork):
    """Gives each word logits, and a weight with which the n-gram tagger's are added to them."""

    def __init__(self, settings: DistributionTaggerSettings, features: int) -> None:
        super().__init__()
        width, dropout = settings.width, settings.dropout
        self.embed = nn.Sequential(
            nn.Linear(features, width),
            nn.GELU(),
            nn.Dropout(dropout),
            nn.Linear(width, width),
            nn.LayerNorm(width),
        )
        self.add_layers(settings.layers, width, settings.hidden_width, dropout)
        self.trust = nn.Linear(width, 1)

    def logits(self, *inputs: Tensor) -> Tensor:
        states = self.encode(*inputs)
        trust = _MOST_TRUST * self.trust(states).sigmoid()
        logits: Tensor = self.output(states) + trust * (inputs[0][..., GUESS_FEATURES] + 1e-3).log()
        return logits


class _Text(NamedTuple):
    words: Words
    distribution: Distribution
    guess: NgramGuess
    is_source: bool


class DistributionExamples:
    """Stretches of the sources, most of them disguised, with the n-gram tagger's guesses."""

    def __init__(
        self,
        sources: Sequence[TaggedText],
        ngram: MultilingualTagger,
        settings: DistributionTaggerSettings,
        random: Generator,
    ) -> None:
        sizes = language_sizes(sources)
        weights = np.array(
            [
                min(sizes[s.language], _LARGE_LANGUAGE) ** 0.5 * len(s.words) / sizes[s.language]
                for s in sources
            ]
        )
        drawn = random.choice(len(sources), settings.texts, p=weights / weights.sum())
        self._draws = [list(_texts(sources[number].words, ngram, random)) for number in drawn]
        self._batch_words = settings.batch_words
        self.width = _sample(self._draws[0][0], random)[1].shape[1]

    def round(self, random: Generator) -> Iterator[Example]:
        chosen = random.permutation(len(self._draws))[:_ROUND_TEXTS]
        samples = [_sample(text, random) for number in chosen for text in self._draws[number]]
        words = concatenate(words for words, _ in samples)
        features = np.concatenate([features for _, features in samples])
        for batch in shuffled_batches(words, self._batch_words, random):
            yield features[batch.positions], tag_targets(batch.tags)


def _texts(source: Words, ngram: MultilingualTagger, random: Generator) -> Iterator[_Text]:
    """One stretch of a source in one disguise: a long text, or several short ones."""
    size = random.choice(list(_SIZES), p=list(_SIZES.values()))
    share = list(_DISGUISES)[random.choice(len(_DISGUISES), p=list(_DISGUISES.values()))]
    length = max(size, _WORDS_OF_A_TEXT // 2)
    first = source.starts.searchsorted(random.integers(max(1, len(source) - length)), "right") - 1
    words = source.take(np.arange(first, source.starts.searchsorted(source.starts[first] + length)))
    if share is None:
        words = replace(words, forms=in_unknown_script(words.forms))
    elif share:
        words = replace(words, forms=with_letters_swapped(words.forms, share, random))
    # The FEATS are not needed, and each copy of them would be joined in every round.
    words, parts = replace(words, feat_table=words.feat_table[:0]), words.starts // size
    for part in np.unique(parts):
        text = words.take(np.flatnonzero(parts == part))
        yield _Text(text, Distribution(text), ngram(text), share == 0)


def _sample(text: _Text, random: Generator) -> tuple[Words, Floats]:
    """Some of a text's sentences, and their features `[word, feature]`."""
    is_source = text.is_source or random.random() < _OTHER_ORTHOGRAPHY
    trust = trust_features(text.guess, is_source if random.random() < _NAMED else None)
    of_words, of_types = text.distribution.features(
        text.guess.probabilities, text.guess.known, trust
    )
    chosen = sample_sentences(text.words, _WORDS_OF_A_TEXT, random)
    at = text.words.positions(chosen)
    return text.words.take(chosen), np.hstack([of_words[at], of_types[text.distribution.types[at]]])


def train_distribution_tagger(
    run: Run, texts: Sequence[TaggedText], settings: DistributionTaggerSettings, ngram: Files
) -> Files:
    texts, random = [text.training_part() for text in texts], np.random.default_rng(run.seed)
    examples = DistributionExamples(texts, load_tagger(ngram), settings, random)
    network = fit(DistributionNetwork(settings, examples.width), examples.round, settings, run)
    model = export(network, {"cues": word_input(examples.width)}, ["tags"])
    return dict.fromkeys(DistributionTagger.FILES, model)
