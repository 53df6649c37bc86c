"""Fitting the confidence of guessed tags, and of the arcs that are parsed from them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ilps.corpus import Sentence, Warnings
from ilps.corpus.build import build
from ilps.corpus.cells import misc_item
from ilps.corpus.inventory import BLANK
from ilps.corpus.window import Window
from ilps.features import Ints, Words
from ilps.features.regression import logit
from ilps.models import RankerInput
from ilps.models.languages import known_code
from ilps.pipeline.engine import Engine
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.profile_models import ProfileModels
from ilps.pipeline.tag_learning import learn_tagger
from ilps.tagging.calibration import WEIGHTS, doubt_features, tag_features
from ilps.training.data.treebank import LoadedSource, held_back
from ilps.training.regression import calibration_weights

# The inputs cut from each treebank, in words. 1 is for a single sentence.
_UNSEEN_SIZES = (3_000, 300, 60, *[1] * 12)
_SOURCE_SIZES = (300, 1, 1, 1)
_PROFILE_SIZES = (600, 1)
# The sentences that a profile learns from.
_PROFILES = (3, 20, 100)
# A long input counts as this many words, so that large treebanks do not outweigh the others.
_MOST_COUNTED = 800


class _Input(NamedTuple):
    """Sentences as a user might send them, and their right tags and heads."""

    sentences: list[Sentence]
    tags: Ints
    heads: Ints
    lang: str | None
    profile: ProfileModels | None = None


def calibrate_tags(
    engine: Engine, unseen: Sequence[LoadedSource], seen: Sequence[LoadedSource], method: str
) -> None:
    """Give the engine's bundle the weights of `tagging.calibration`, for auto or lexical.

    Tags are fitted on the unseen treebanks and the sources' held-back sentences. Arcs are fitted
    on the unseen alone, as the parsers have learnt from every sentence of the sources.
    """
    random = np.random.default_rng(0)
    foreign = [each for source in unseen for each in _unseen_inputs(engine, source, random)]
    native: list[_Input] = []
    for source in {source.info.language: source for source in seen}.values():
        held = np.flatnonzero(held_back(source.info.sentences))
        native += _inputs(source, held, _SOURCE_SIZES, random)
    weights = engine.bundle.tag_calibration
    tags, arcs = (kind if method == "auto" else f"{method}_{kind}" for kind in ("tags", "arcs"))
    weights[tags] = _fit_tags(engine, foreign + native, method)
    weights[arcs] = [0.0] * WEIGHTS[arcs]
    weights[arcs] = _fit_arcs(engine, foreign, method)


def _fit_tags(engine: Engine, inputs: Sequence[_Input], method: str) -> list[float]:
    examples = []
    for sentences, tags, _, lang, profile in inputs:
        run = engine.run(ParseOptions(lang=lang, method=method), Warnings(), profile=profile)
        guess = run.guess_tags(run.words(Window(sentences)))
        assert guess is not None
        at = _counted(len(tags))
        examples.append((tag_features(guess)[at], (guess.probabilities.argmax(1) == tags)[at]))
    return calibration_weights(examples)


def _fit_arcs(engine: Engine, inputs: Sequence[_Input], method: str) -> list[float]:
    examples = []
    for sentences, _, gold, lang, profile in inputs:
        options = ParseOptions(lang=lang, method=method)
        window, *later = engine.stream(sentences, options, Warnings(), profile=profile)
        # The treebank may have no forms, or seem to change its language.
        if later or (words := window.words).tag_probabilities is None:
            continue
        trees = list(window)
        heads = np.concatenate([tree.heads for tree in trees])
        confidences = np.concatenate([tree.confidences for tree in trees])
        example = doubt_features(words, heads, confidences), heads == gold, logit(confidences)
        examples.append([column[_counted(len(gold))] for column in example])
    return calibration_weights(examples) if examples else [0.0] * WEIGHTS["arcs"]


def _counted(words: int) -> Ints:
    return np.linspace(0, words - 1, min(words, _MOST_COUNTED), dtype=np.int64)


def _unseen_inputs(
    engine: Engine, source: LoadedSource, random: np.random.Generator
) -> Iterator[_Input]:
    """From words alone, from any glosses, and with a profile."""
    everything = np.arange(source.info.sentences)
    yield from _inputs(source, everything, _UNSEEN_SIZES, random)
    if any(source.text.glosses):
        yield from _inputs(source, everything, _UNSEEN_SIZES, random, glossed=True)
    count = min(random.choice(_PROFILES), len(everything) // 2)
    tagged = source.text.words.sentences(everything[:count])
    profile = ProfileModels(
        tagger=learn_tagger(engine.run(ParseOptions(), Warnings()), tagged, {}),
        ranker_input=RankerInput(Words.encode(tagged), engine.bundle) if tagged else None,
        read_sentences=lambda: tagged,
    )
    for each in _inputs(source, everything[count:], _PROFILE_SIZES, random):
        yield each._replace(profile=profile)


def _inputs(
    source: LoadedSource,
    among: Ints,
    sizes: Sequence[int],
    random: np.random.Generator,
    *,
    glossed: bool = False,
) -> Iterator[_Input]:
    """Runs of sentences. Half of the inputs name their language."""
    words, lang = source.text.words, known_code(source.info.language)
    for size in sizes if len(among) else ():
        run = np.roll(among, -random.integers(len(among)))
        chosen = run[: words.lengths[run].cumsum().searchsorted(size) + 1]
        text, heads = source.text.take(chosen), source.treebank.take(chosen).heads
        misc = [misc_item("Gloss", gloss) if glossed and gloss else BLANK for gloss in text.glosses]
        spans = text.words.spans()
        sentences = [build({"FORM": text.words.forms[at], "MISC": misc[at]}) for at in spans]
        yield _Input(sentences, text.words.tags, heads, lang if random.random() < 0.5 else None)
