"""The models for translations, and the translated sources in disguise that they learn from."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from torch import nn

from ilps.features import Floats, Ints, Words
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
from ilps.translations.tag_features import tag_features

_WORDS_OF_A_TEXT = 1_200
# The shares of a text's translations that are lost, and that are cut to a half.
_MISSING, _CUT = (0, 0, 0, 0, 0.2, 0.6), (0, 0, 0, 0, 0, 0, 0.3, 1)
# The network sees misplaced translations in this share of texts, since some will go unnoticed.
_MISPLACED_UNNOTICED = 0.08
_SHIFTED = 0.7  # the share of misplacements that are shifts, as by a missing line
_LEAST_MISPLACED = 4  # sentences. Nobody misplaces the translation of a lone example.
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
    random = np.random.default_rng(run.seed)
    ngram_tagger, multi_source = load_tagger(ngram), BiaffineParser(parser)
    tagged, belonging = [], []
    for text in stretches(texts, settings.texts, random):
        split = _with_gaps(split_texts(text.translations, [text.translation_lang]), random)
        if any(each.words for each in split):
            parsed = parse_translations(split, ngram_tagger, multi_source)
            order = _misplaced(len(split), random, _MISPLACED_UNNOTICED)
            tagged.append(_tag_example(Pairs(text.words, parsed.take(order)), random))
            for share in (0, 1) if len(split) >= _LEAST_MISPLACED else (0,):
                order = _misplaced(len(split), random, share)
                belonging.append(_belonging_example(text.words, parsed, order, random))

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


def _with_gaps(translations: list[SplitText], random: Generator) -> list[SplitText]:
    """Some may be missing, and some may translate only a part of their sentence."""
    missing, cut = random.choice(_MISSING), random.choice(_CUT)

    def changed(whole: SplitText) -> SplitText:
        size, half = len(whole.words), (len(whole.words) + 1) // 2
        if random.random() < missing:
            return SplitText()
        start = random.choice([0, size - half])
        return (
            SplitText(words=whole.words[start : start + half]) if random.random() < cut else whole
        )

    return list(map(changed, translations))


def _misplaced(count: int, random: Generator, chance: float) -> Ints:
    """An order of the translations: shuffled, shifted from some sentence on, or else their own."""
    places = np.arange(count)
    if count < _LEAST_MISPLACED or random.random() >= chance:
        return places
    first = random.integers(count - 2) * random.integers(2)
    shifted = np.append(
        places[:first], np.roll(places[first:], random.choice([-2, -1, -1, 1, 1, 2]))
    )
    return shifted if random.random() < _SHIFTED else random.permutation(count)


def _belonging_example(
    words: Words, parsed: ParsedTranslations, order: Ints, random: Generator
) -> tuple[Floats, NDArray[np.bool_]]:
    features = belonging_features(Pairs(words, parsed.take(order)), Counts())
    counted = random.permutation(np.flatnonzero(parsed.lengths[order]))[:_COUNTED_SENTENCES]
    return features[counted], order[counted] == counted
