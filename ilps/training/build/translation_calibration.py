"""Fitting the trust in projected arcs on the sources, and confidence on `[tune]`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ilps.corpus import Sentence, Warnings
from ilps.corpus.build import build
from ilps.corpus.window import Window
from ilps.features.glosses import Glosses
from ilps.features.projection import ProjectedTags, ProjectedTree
from ilps.features.regression import logit
from ilps.layers.translation import Translations
from ilps.pipeline.engine import Engine
from ilps.pipeline.options import ParseOptions
from ilps.tagging.calibration import tag_confidences
from ilps.tagging.projection_calibration import projected_arc_features, projected_tag_features
from ilps.training.data.translated import TranslatedText, stretches
from ilps.training.regression import calibration_weights
from ilps.translations.trust import TRUST

# A long input counts as this many words, so that large treebanks do not outweigh the others.
_MOST_COUNTED = 500
_GIVEN_TAGS = 0.3  # the share of inputs that keep their tags


def calibrate_translations(
    engine: Engine, seen: Sequence[TranslatedText], unseen: Sequence[TranslatedText], count: int
) -> None:
    """Give the engine's bundle its weights, each from `count` stretches of the texts."""
    random, weights = np.random.default_rng(0), engine.bundle.translation
    weights[TRUST] = calibration_weights(_trust_examples(engine, stretches(seen, count, random)))
    if unseen:
        texts = list(stretches(unseen, count, random, disguised=False))
        if examples := list(_tag_examples(engine, texts)):
            weights["tags"] = calibration_weights(examples)
            weights["arcs"] = calibration_weights(_arc_examples(engine, texts))


def _trust_examples(engine: Engine, texts: Iterator[TranslatedText]) -> Iterator[list[np.ndarray]]:
    run, reader = engine.run(ParseOptions(), Warnings()), engine.layer(Translations)
    for text, sentences in _some_with_tags(texts):
        words = run.tag(window := Window(sentences))
        if aligner := reader.align(run, window, words, {}):
            tree, features = reader.project(run, aligner, words)
            heads, weights = tree.likeliest_heads()
            yield _counted([features[weights > 0], (heads == text.heads)[weights > 0]])


def _tag_examples(engine: Engine, texts: Sequence[TranslatedText]) -> Iterator[list[np.ndarray]]:
    run = engine.run(ParseOptions(), Warnings())
    for text in texts:
        guess = run.guess_tags(run.words(Window(_sentences(text))))
        if guess and guess.words.has([ProjectedTags]):
            odds = logit(tag_confidences(guess))
            features = projected_tag_features(guess, odds)
            yield _counted([features, guess.probabilities.argmax(1) == text.words.tags, odds])


def _arc_examples(engine: Engine, texts: Sequence[TranslatedText]) -> Iterator[list[np.ndarray]]:
    for text, sentences in _some_with_tags(texts):
        window, *later = engine.stream(sentences, ParseOptions(), Warnings())
        if not later and window.words.has([ProjectedTree]):
            heads = np.concatenate([tree.heads for tree in window])
            odds = logit(np.array(window.confidences))
            features = projected_arc_features(window.words, heads, odds)
            yield _counted([features, heads == text.heads, odds])


def _counted(columns: list[np.ndarray]) -> list[np.ndarray]:
    return [column[:: 1 + len(column) // _MOST_COUNTED] for column in columns]


def _some_with_tags(
    texts: Iterable[TranslatedText],
) -> Iterator[tuple[TranslatedText, list[Sentence]]]:
    """Each text with its sentences. Those that keep their tags are evenly spaced."""
    for number, text in enumerate(texts):
        yield text, _sentences(text, tagged=number * _GIVEN_TAGS % 1 < _GIVEN_TAGS)


def _sentences(text: TranslatedText, *, tagged: bool = False) -> list[Sentence]:
    """As a user would send them."""
    words, columns = text.words, {"FORM": text.words.forms}
    if words.has([Glosses]):
        columns["MISC"] = words.layer(Glosses).cells.tolist()
    if tagged:
        columns["UPOS"] = words.tag_names()
    return [
        replace(
            build({name: cells[span] for name, cells in columns.items()}),
            comments=f"# text_{text.translation_lang} = {translation}\n",
        )
        for span, translation in zip(words.spans(), text.translations, strict=True)
    ]
