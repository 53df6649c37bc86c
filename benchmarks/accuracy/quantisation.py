"""What storing weights as float16 costs. Trains the network of `fast`, and exports it both ways."""

from argparse import Namespace
from statistics import mean

import torch

import ilps
from benchmarks.shared import treebanks
from benchmarks.shared.scores import uas
from benchmarks.shared.trials import RECIPE, read_sources
from ilps.parsers import pool
from ilps.parsers.biaffine import BiaffineParser
from ilps.training import export
from ilps.training.data.batches import MixedLanguages
from ilps.training.data.treebank import Treebank
from ilps.training.loop import Run, fit
from ilps.training.parsers.biaffine import ParserNetwork
from ilps.training.parsers.biaffine_export import export_parser


def trained(root) -> ParserNetwork:
    sources = read_sources(root, RECIPE.sources_of(RECIPE.fast))
    encoded = {id: Treebank.encode(sentences) for id, sentences in sources}
    languages = [id.partition("_")[0] for id in encoded]
    mixed = MixedLanguages(list(encoded.values()), languages, RECIPE.fast)
    torch.manual_seed(0)
    return fit(ParserNetwork(RECIPE.fast), mixed.round, RECIPE.fast, Run("fast", 0))


def macro_uas(model: bytes, golds: dict) -> float:
    pipeline = ilps.load()
    pipeline.bundle._loaded[pool._load, ("fast",)] = BiaffineParser(model)
    return mean(uas(pipeline.parse(gold, method="fast"), gold) for gold in golds.values())


def main(options: Namespace) -> None:
    root = options.treebanks
    torch.set_num_threads(1)
    network, golds = trained(root), treebanks.load(root, "tune")
    rounded = macro_uas(export_parser(network), golds)
    export._halve = lambda graph: None
    exact = macro_uas(export_parser(network), golds)
    print(f"UAS on tune: {exact:.2f} in float32, and {rounded:.2f} in float16")
