"""What storing weights as float16 costs. Trains the network of `fast`, and exports it both ways."""

from statistics import mean

import torch

import ilps
from benchmarks.shared import treebanks
from ilps.parsers import pool
from ilps.parsers.biaffine import BiaffineParser
from ilps.training import export
from ilps.training.data.batches import MixedLanguages
from ilps.training.data.treebank import load_source
from ilps.training.loop import Run, fit
from ilps.training.parsers.biaffine import ParserNetwork
from ilps.training.recipe import read_recipe


def trained(root) -> ParserNetwork:
    recipe = read_recipe("default")
    sources = [load_source(root, *each, 2000) for each in recipe.sources_of(recipe.fast).items()]
    languages = [source.info.language for source in sources]
    mixed = MixedLanguages([source.treebank for source in sources], languages, recipe.fast)
    torch.manual_seed(0)
    network = ParserNetwork(recipe.fast)
    fit(network, network.loss, mixed.round, recipe.fast, Run("fast", 0))
    return network


def macro_uas(model: bytes, golds: dict) -> float:
    pipeline = ilps.load()
    pipeline.bundle._loaded[pool._load, ("fast",)] = BiaffineParser(model)
    return mean(treebanks.uas(pipeline.parse(gold, method="fast"), gold) for gold in golds.values())


def main() -> None:
    root = treebanks.arguments(__doc__).parse_args().treebanks
    torch.set_num_threads(1)
    network, golds = trained(root), treebanks.load(root, "tune")
    rounded = macro_uas(export.export_parser(network), golds)
    export._halve = lambda graph: None
    exact = macro_uas(export.export_parser(network), golds)
    print(f"UAS on tune: {exact:.2f} in float32, and {rounded:.2f} in float16")


if __name__ == "__main__":
    main()
