"""The steps of a build that make the taggers. The other two build on the n-gram tagger."""

import hashlib
from collections.abc import Sequence

import numpy as np
import safetensors.numpy
import torch

from ilps.errors import OptionError
from ilps.features.spelling import SLOTS
from ilps.tagging.distribution import DistributionTagger
from ilps.tagging.gloss import GlossTagger
from ilps.tagging.multilingual import MultilingualTagger
from ilps.training.distribution_tagger import DistributionExamples, DistributionNetwork
from ilps.training.export import export
from ilps.training.gloss_tagger import GlossExamples, GlossNetwork
from ilps.training.loop import Run, fit
from ilps.training.recipe import (
    DistributionTaggerSettings,
    GlossTaggerSettings,
    Recipe,
    TaggerSettings,
)
from ilps.training.runner import Step, StepRunner
from ilps.training.steps import Files
from ilps.training.tagger import ByteEmbedding, NgramExamples, TaggerNetwork
from ilps.training.treebank import LoadedSource, TaggedText

# The sentences and words of the example that a network is exported with.
_EXAMPLE = (2, 3)


def start_ngram_tagger(
    runner: StepRunner, recipe: Recipe, sources: Sequence[LoadedSource]
) -> Step | None:
    """The n-gram tagger's step, if the recipe has one."""
    if recipe.tagger is None:
        return None
    data = [(source.info.language, source.digest) for source in sources]
    inputs = [data, recipe.tagger.model_dump(exclude={"pool_of"})]
    texts = [source.text for source in sources]
    return runner.start("tagger", inputs, train_tagger, texts, recipe.tagger)


def start_other_taggers(
    runner: StepRunner, recipe: Recipe, sources: Sequence[LoadedSource], ngram_tagger: Step
) -> list[Step]:
    """The steps of the distribution and gloss taggers, once the n-gram tagger's is done."""
    texts = [source.text for source in sources]
    wanted = recipe.gloss_tagger.languages if recipe.gloss_tagger else {}
    if missing := sorted(wanted.keys() - {text.language for text in texts}):
        raise OptionError(
            f'[gloss_tagger] names "{missing[0]}", a language that the tagger has no treebank of.',
            "Add one, or take it out of `languages`.",
        )
    runner.finish([ngram_tagger])
    files, started = ngram_tagger.files(), []
    data = [source.digest for source in sources]
    if settings := recipe.distribution_tagger:
        inputs = [ngram_tagger.digest(), data, settings.model_dump()]
        arguments = train_distribution_tagger, texts, settings, files
        started.append(runner.start("distribution_tagger", inputs, *arguments))
    if glosses := recipe.gloss_tagger:
        digest = hashlib.sha256()
        for text in texts:
            digest.update("\t".join([*text.lemmas, *text.glosses]).encode())
        inputs = [ngram_tagger.digest(), data, digest.hexdigest(), glosses.model_dump()]
        started.append(
            runner.start("gloss_tagger", inputs, train_gloss_tagger, texts, glosses, files)
        )
    return started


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
