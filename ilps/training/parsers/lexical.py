"""The step that trains the method `lexical`: its tagger, its parser and its regressor."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import safetensors.numpy
import torch

from ilps.bundle import LEXICAL_ARRAYS
from ilps.encoder.files import PUBLISHED, find_encoder, hashes, require_extra
from ilps.encoder.model import PretrainedEncoder
from ilps.features import Floats, LanguageStatistics, Words
from ilps.features.states import EncoderStates, with_other_uses
from ilps.layers.encoder import PARSER_FILE, lexical_parser
from ilps.models.lexical import accuracy_features
from ilps.parsers.biaffine import BiaffineParser
from ilps.tagging.lexical import LexicalTagger, weighted_product
from ilps.training.data.encoded_texts import (
    EncodedText,
    as_sent,
    encode_texts,
    mean_state,
    parser_round,
    tagger_round,
)
from ilps.training.data.treebank import Treebank
from ilps.training.export import Files
from ilps.training.loop import Run, fit
from ilps.training.parsers.biaffine_export import export_parser
from ilps.training.parsers.generalist import load_generalist
from ilps.training.parsers.lexical_networks import StateParser, StateTagger
from ilps.training.recipe import LexicalSettings, Schedule
from ilps.training.regression import logistic_regression

# The regressor is fitted to trial networks. They get this share of the training, and every third
# language is held out from them.
_TRIAL, _HELD_OUT = 0.25, 3


def encoder_hashes(settings: LexicalSettings) -> dict[str, str]:
    """Of the recipe's encoder, which need not be on disk if it is the published one."""
    return hashes(Path(settings.encoder)) if settings.encoder else PUBLISHED


def encoder_folder(settings: LexicalSettings) -> Path:
    require_extra()
    return Path(settings.encoder) if settings.encoder else find_encoder(PUBLISHED, download=True)


def train_lexical(
    run: Run,
    treebanks: Mapping[str, Treebank],
    settings: LexicalSettings,
    encoder: Path,
    generalist: bytes,
) -> Files:
    assert run.scratch is not None
    reader = PretrainedEncoder(encoder)
    texts = encode_texts(treebanks, reader, settings, run.scratch, run.part(0, 0.6).report)
    parser = train_parser(texts, settings, generalist, run.part(0.6, 0.88))
    tagger = train_tagger(texts, settings, run.part(0.88, 0.91))
    regressor = train_regressor(texts, settings, generalist, run.part(0.91, 1))
    arrays = {
        "mean": mean_state(texts),
        "parser": _projection(parser).astype(np.float16),
        "tagger": _projection(tagger).astype(np.float16),
        "regressor": regressor,
    }
    return {
        PARSER_FILE: parser.to_onnx(),
        LexicalTagger.FILE: tagger.to_onnx(),
        LEXICAL_ARRAYS: safetensors.numpy.save(arrays),
    }


def train_tagger(texts: Sequence[EncodedText], settings: LexicalSettings, run: Run) -> StateTagger:
    torch.manual_seed(run.seed)
    network = StateTagger(settings, texts[0].states.shape[1])
    size = settings.batch_words
    schedule = Schedule(
        words=settings.tagger_words, batch_words=size, learning_rate=2e-3, weight_decay=0.1
    )
    return fit(network, partial(tagger_round, texts, mean_state(texts), size), schedule, run)


def train_parser(
    texts: Sequence[EncodedText], settings: LexicalSettings, generalist: bytes, run: Run
) -> StateParser:
    start = load_generalist(generalist, settings.dropout)
    network = StateParser(settings, texts[0].states.shape[1], start)
    rounds = partial(parser_round, texts, mean_state(texts), settings.batch_words)
    return fit(network, rounds, settings, run)


def train_regressor(
    texts: Sequence[EncodedText], settings: LexicalSettings, generalist: bytes, run: Run
) -> Floats:
    """`[feature, parser]`, from languages that a trial tagger and parser have not learnt.

    The encoder knows some of them, and others it does not, or not in their disguise.
    """
    held = sorted({text.language for text in texts})[::_HELD_OUT]
    seen = [text for text in texts if text.language not in held] or texts
    shorter = {
        name: int(_TRIAL * getattr(settings, name)) + 1 for name in ("words", "tagger_words")
    }
    trial = settings.model_copy(update=shorter)
    tagger = train_tagger(seen, trial, run.part(0, 0.1))
    parser = train_parser(seen, trial, generalist, run.part(0.1, 1))
    parsers = (
        lexical_parser(parser.to_onnx()),
        BiaffineParser(export_parser(load_generalist(generalist))),
    )
    unseen, features, right = [text for text in texts if text.language in held], [], []
    random = np.random.default_rng(run.seed)
    for gold, words in _trials(unseen, mean_state(texts), tagger, parser, random):
        statistics, found = LanguageStatistics(words), np.empty((len(words), len(parsers)), bool)
        for batch in words.batches():
            heads = np.stack([each.score(batch, statistics).arcs.argmax(2) for each in parsers], 2)
            found[batch.positions] = heads == gold.heads[batch.positions, None]
        features.append(accuracy_features(words).repeat(words.lengths, 0))
        right.append(found)
    weights = [logistic_regression(np.vstack(features), column) for column in np.vstack(right).T]
    return np.column_stack(weights).astype(np.float32)


def _trials(
    texts: Sequence[EncodedText],
    prior: Floats,
    tagger: StateTagger,
    parser: StateParser,
    random: np.random.Generator,
) -> Iterator[tuple[Treebank, Words]]:
    """Each text with its gold tags, and with tags that the encoder helps to guess."""
    tag = LexicalTagger(tagger.to_onnx())
    for part in (part for text in texts for part in text.inputs(prior, random)):
        gold, states = part.treebank, part.states.astype(np.float32)
        tags = tag(gold.words, with_other_uses(states @ _projection(tagger), gold.words))
        layer = EncoderStates(states @ _projection(parser), tags, part.pieces)
        yield gold, as_sent(gold, False, random).with_layer(layer)
        guessed = as_sent(gold, True, random).with_layer(layer)
        assert guessed.tag_probabilities is not None
        both = weighted_product(guessed.tag_probabilities[:, :-1], tags)
        yield gold, guessed.retagged(both.argmax(1), np.pad(both, [(0, 0), (0, 1)]))


def _projection(network: StateTagger | StateParser) -> Floats:
    return np.ascontiguousarray(network.project.weight.detach().numpy().T)
