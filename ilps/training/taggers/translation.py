"""The models for translations, and the translated sources in disguise that they learn from."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from torch import nn

from ilps.features import Floats, Words
from ilps.features.words import concatenate
from ilps.parsers.biaffine import BiaffineParser
from ilps.training.data.batches import shuffled_batches, tag_targets
from ilps.training.data.translated import TranslatedText, stretches
from ilps.training.data.treebank import sample_sentences
from ilps.training.export import Files, export, word_input
from ilps.training.loop import Example, Run, fit
from ilps.training.recipe import TranslationSettings
from ilps.training.regression import calibration_weights
from ilps.training.taggers.network import TaggerNetwork
from ilps.training.taggers.ngram import load_tagger
from ilps.translations.alignment import aligned
from ilps.translations.belonging import belonging_features
from ilps.translations.counts import Counts
from ilps.translations.models import TranslationModels
from ilps.translations.pairs import Pairs
from ilps.translations.parsing import ParsedTranslations, parse_translations
from ilps.translations.splitting import SplitText, split_texts
from ilps.translations.tags import tag_features

_WORDS_OF_A_TEXT = 1_200
# The shares of a text's sentences that lose their translation.
_MISSING = (0, 0, 0, 0, 0.2, 0.6)
# The share of texts in which some or all translations are misplaced, and the fewest sentences of
# such a text. Nobody misplaces the translation of a lone example.
_MISPLACED, _LEAST_MISPLACED = 0.5, 4
_COUNTED_SENTENCES = 30  # of a text, for the regression


class TranslationNetwork(TaggerNetwork):
    def __init__(self, settings: TranslationSettings, features: int) -> None:
        super().__init__()
        width, dropout = settings.width, settings.dropout
        self.embed = nn.Sequential(
            nn.Dropout(dropout / 2), nn.Linear(features, width), nn.GELU(), nn.LayerNorm(width)
        )
        self.add_layers(settings.layers, width, settings.hidden_width, dropout)


def train_translations(
    run: Run,
    texts: Sequence[TranslatedText],
    settings: TranslationSettings,
    ngram: Files,
    parser: bytes,
) -> Files:
    random, models = np.random.default_rng(run.seed), (load_tagger(ngram), BiaffineParser(parser))
    tagged, belonging = [], []
    for text in stretches(texts, settings.texts, random):
        kept = random.random(len(text.translations)) >= random.choice(_MISSING)
        split = split_texts(text.translations, [text.translation_lang])
        split = [each if keep else SplitText() for each, keep in zip(split, kept, strict=True)]
        if any(each.words for each in split):
            parsed = parse_translations(split, *models)
            tagged.append(_tag_example(Pairs(text.words, parsed), random))
            belonging.append(_belonging_example(text.words, parsed, random))

    words = concatenate(replace(each, feat_table=each.feat_table[:0]) for each, _ in tagged)
    features = np.concatenate([each for _, each in tagged])

    def rounds(random: Generator) -> Iterator[Example]:
        for batch in shuffled_batches(words, settings.batch_words, random):
            yield features[batch.positions], tag_targets(batch.tags)

    network = fit(TranslationNetwork(settings, features.shape[1]), rounds, settings, run)
    model = export(network, {"cues": word_input(features.shape[1])}, ["tags"])
    regression = json.dumps(calibration_weights(belonging)).encode()
    return dict(zip(TranslationModels.FILES, [model, regression], strict=True))


def _tag_example(pairs: Pairs, random: Generator) -> tuple[Words, Floats]:
    """Some of a text's sentences, and their features `[word, feature]`."""
    features, _ = tag_features(aligned(pairs, (pairs.widths > 0).astype(np.float32), Counts()))
    chosen = sample_sentences(pairs.words, _WORDS_OF_A_TEXT, random)
    return pairs.words.take(chosen), features[pairs.words.positions(chosen)]


def _belonging_example(
    words: Words, parsed: ParsedTranslations, random: Generator
) -> tuple[Floats, NDArray[np.bool_]]:
    """Translations may be shuffled, or shifted from some sentence on, as by a missing line."""
    places = order = np.arange(count := len(parsed.lengths))
    if count >= _LEAST_MISPLACED and random.random() < _MISPLACED:
        first = random.integers(count - 2) * random.integers(2)
        shifted = np.append(places[:first], np.roll(places[first:], random.choice([-2, -1, 1, 2])))
        order = shifted if random.random() < 0.5 else random.permutation(count)
    features = belonging_features(Pairs(words, parsed.take(order)), Counts())
    counted = random.permutation(np.flatnonzero(parsed.lengths[order]))[:_COUNTED_SENTENCES]
    return features[counted], (order == places)[counted]
