"""What each step of a build makes. Steps run in worker processes and return files."""

import hashlib
from collections.abc import Sequence
from functools import partial

import numpy as np
import safetensors.numpy
import safetensors.torch
import torch

from ilps.bundle import GENERALIST_WEIGHTS, pool_digest
from ilps.corpus.inventory import TAGS
from ilps.models.kl import trigram_counts
from ilps.parsers import FAMILIES
from ilps.training.data.batches import MixedLanguages, plain_round
from ilps.training.data.treebank import Treebank
from ilps.training.export import Files, export
from ilps.training.loop import Run, fit
from ilps.training.parsers.biaffine import ParserNetwork, distilled_loss
from ilps.training.parsers.biaffine_export import export_parser, export_trunk
from ilps.training.parsers.regressor import Regressor, probe, regressor_round
from ilps.training.parsers.tuning import load_generalist
from ilps.training.recipe import (
    DistilledSettings,
    GeneralistSettings,
    ParserSettings,
    RegressorSettings,
)


def train_parser(run: Run, treebanks: Sequence[Treebank], settings: ParserSettings) -> Files:
    network = ParserNetwork(settings)
    fit(network, network.loss, partial(plain_round, treebanks, settings), settings, run)
    return {f"{run.name}.onnx": export_parser(network)}


def train_generalist(
    run: Run, treebanks: Sequence[Treebank], languages: Sequence[str], settings: GeneralistSettings
) -> Files:
    """Profiles are tuned from these weights, and the network that parses is made from them."""
    network = ParserNetwork(settings)
    fit(network, network.loss, MixedLanguages(treebanks, languages, settings).round, settings, run)
    if run.name == "fast":
        return {"fast.onnx": export_parser(network)}
    return {GENERALIST_WEIGHTS: _saved(network, settings)}


def distil_generalist(
    run: Run,
    treebanks: Sequence[Treebank],
    languages: Sequence[str],
    settings: DistilledSettings,
    weights: bytes,
) -> Files:
    network = ParserNetwork(settings)
    loss = partial(distilled_loss, network, load_generalist(weights), settings.teacher)
    mixed = MixedLanguages(treebanks, languages, settings.model_copy(update={"usage": True}))
    fit(network, loss, mixed.round, settings, run)
    return {"distilled.safetensors": _saved(network, settings)}


def _saved(network: ParserNetwork, settings: GeneralistSettings) -> bytes:
    weights = {name: tensor.half() for name, tensor in network.state_dict().items()}
    described = settings.model_dump_json(exclude={"teacher"})
    return safetensors.torch.save(weights, {"settings": described})


def export_generalist(run: Run, weights: bytes, for_specialists: bool) -> Files:
    network = load_generalist(weights)
    return export_trunk(network) if for_specialists else {"generalist.onnx": export_parser(network)}


def count_trigrams(run: Run, treebanks: Sequence[Treebank]) -> Files:
    counts = np.array([trigram_counts(treebank.words) for treebank in treebanks], np.int32)
    return {"trigrams.safetensors": safetensors.numpy.save({"counts": counts})}


def probe_parser(run: Run, family: str, model: bytes, sample: Treebank) -> Files:
    return {run.name: np.packbits(probe(FAMILIES[family].load(model), sample)).tobytes()}


def train_regressor(
    run: Run,
    models: Sequence[bytes],
    probes: Sequence[bytes],
    samples: Sequence[Treebank],
    languages: Sequence[str],
    settings: RegressorSettings,
) -> Files:
    words = sum(len(sample.heads) for sample in samples)
    correct = np.stack([np.unpackbits(np.frombuffer(p, np.uint8), count=words) for p in probes], 1)
    network = Regressor(settings, len(models))
    rounds = partial(regressor_round, samples, languages, correct > 0, settings.batch_words)
    fit(network, network.loss, rounds, settings, run)
    metadata = {"pool": pool_digest([hashlib.sha256(model).hexdigest() for model in models])}
    example = {"tags": torch.zeros(2, 3, len(TAGS))}
    return {"regressor.onnx": export(network, example, ["accuracy"], metadata)}
