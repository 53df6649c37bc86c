"""The steps of a build that make the taggers. The other two build on the n-gram tagger."""

from collections.abc import Sequence

import numpy as np
import safetensors.numpy
import torch

from ilps.features.spelling import SLOTS
from ilps.tagging.distribution import DistributionTagger
from ilps.tagging.gloss import GlossTagger
from ilps.tagging.multilingual import MultilingualTagger
from ilps.training.data.treebank import TaggedText
from ilps.training.export import Files, export
from ilps.training.loop import Run, fit
from ilps.training.recipe import (
    DistributionTaggerSettings,
    GlossTaggerSettings,
    TaggerSettings,
)
from ilps.training.taggers.distribution import DistributionExamples, DistributionNetwork
from ilps.training.taggers.gloss import GlossExamples, GlossNetwork
from ilps.training.taggers.ngram import ByteEmbedding, NgramExamples, TaggerNetwork

# The sentences and words of the example that a network is exported with.
_EXAMPLE = (2, 3)


def train_tagger(run: Run, texts: Sequence[TaggedText], settings: TaggerSettings) -> Files:
    """The n-gram tagger's files."""
    examples = NgramExamples(_training_parts(texts), settings)
    network = TaggerNetwork(settings, len(examples.vocabulary))
    fit(network, network.loss, examples.round, settings, run)
    network.ngrams = ByteEmbedding(next(network.ngrams.parameters()))
    model = export(network, {"ngrams": torch.zeros(*_EXAMPLE, SLOTS, dtype=torch.int64)}, ["tags"])
    vocabulary = safetensors.numpy.save({"ngrams": examples.vocabulary})
    return dict(zip(MultilingualTagger.FILES, [model, vocabulary], strict=True))


def train_distribution_tagger(
    run: Run, texts: Sequence[TaggedText], settings: DistributionTaggerSettings, ngram: Files
) -> Files:
    """The distribution tagger's file."""
    random = np.random.default_rng(run.seed)
    examples = DistributionExamples(_training_parts(texts), _load(ngram), settings, random)
    network = DistributionNetwork(settings, examples.width)
    fit(network, network.loss, examples.round, settings, run)
    model = export(network, {"cues": torch.zeros(*_EXAMPLE, examples.width)}, ["tags"])
    return dict.fromkeys(DistributionTagger.FILES, model)


def train_gloss_tagger(
    run: Run, texts: Sequence[TaggedText], settings: GlossTaggerSettings, ngram: Files
) -> Files:
    """The gloss tagger's files."""
    random = np.random.default_rng(run.seed)
    examples = GlossExamples(_training_parts(texts), _load(ngram), settings, random)
    network = GlossNetwork(settings, len(examples.vocabulary), examples.cues.shape[1])
    fit(network, network.loss, examples.round, settings, run)
    network.keys = ByteEmbedding(next(network.keys.parameters()))
    inputs = {
        "keys": torch.zeros(*_EXAMPLE, examples.rows.shape[1], dtype=torch.int64),
        "cues": torch.zeros(*_EXAMPLE, examples.cues.shape[1]),
    }
    vocabulary = safetensors.numpy.save({"keys": examples.vocabulary})
    return dict(
        zip(GlossTagger.FILES, [export(network, inputs, ["tags"]), vocabulary], strict=True)
    )


def _training_parts(texts: Sequence[TaggedText]) -> list[TaggedText]:
    return [text.split()[0] for text in texts]


def _load(ngram: Files) -> MultilingualTagger:
    return MultilingualTagger(*(ngram[name] for name in MultilingualTagger.FILES))
