"""The paper's models of each source: a delexicalized parser, and counts of its tag trigrams."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import safetensors.numpy

from ilps.models.kl import trigram_counts
from ilps.training.data.batches import plain_round
from ilps.training.data.treebank import Treebank
from ilps.training.export import Files
from ilps.training.loop import Run, fit
from ilps.training.parsers.biaffine import ParserNetwork
from ilps.training.parsers.biaffine_export import export_parser
from ilps.training.recipe import ParserSettings


def train_parser(run: Run, treebanks: Sequence[Treebank], settings: ParserSettings) -> Files:
    network = fit(ParserNetwork(settings), partial(plain_round, treebanks, settings), settings, run)
    return {f"{run.name}.onnx": export_parser(network)}


def count_trigrams(run: Run, treebanks: Sequence[Treebank]) -> Files:
    counts = np.array([trigram_counts(treebank.words) for treebank in treebanks], np.int32)
    return {"trigrams.safetensors": safetensors.numpy.save({"counts": counts})}
