"""What each part of `auto` adds, and what the best specialist for each treebank would add."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from statistics import mean

import numpy as np

import ilps
from benchmarks.shared import treebanks
from benchmarks.shared.tables import print_table
from ilps.models import Ranker
from ilps.models.ilps import with_kl
from ilps.models.selection import Selection
from ilps.parsers import pool
from ilps.parsers.biaffine import BiaffineParser
from ilps.profiles.fitting import measure
from ilps.training.parsers.biaffine_export import export_parser
from ilps.training.parsers.tuning import load_generalist


def changed(**changes) -> ilps.Pipeline:
    pipeline = ilps.load()
    pipeline.methods["auto"] = replace(pipeline.methods["auto"], **changes)
    return pipeline


def teacher() -> ilps.Pipeline:
    network = load_generalist(ilps.load().bundle.read("generalist.safetensors"))
    pipeline = changed(network_weight=1.0, ranker=None, merge="probabilities")
    pipeline.bundle._loaded[pool._load, ("generalist",)] = BiaffineParser(export_parser(network))
    return pipeline


def oracle(folder, **changes) -> list[float]:
    """UAS and LAS when the gold trees of each treebank rank the specialists."""
    bundle, found = ilps.load().bundle, []
    for gold in treebanks.load(folder.parent, folder.name).values():
        true = measure(bundle, gold)
        pipeline = changed(ranker=Ranker("", lambda *given, true=true: true), **changes)
        found.append(
            ilps.evaluate(gold, pipeline=pipeline, translations=False)["results"][0]["macro"]
        )
    return [mean(macro[score] for macro in found) for score in ("uas", "las")]


def macro(folder, **options) -> list[float]:
    found = ilps.evaluate(folder, translations=False, **options)["results"][0]["macro"]
    return [found["uas"], found["las"]]


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--sets", nargs="+", default=["tune", "test"])


def main(options: Namespace) -> None:
    equal = Ranker("", lambda given, *rest: np.ones(len(given.bundle.parsers), np.float32))
    variants = {
        "`auto`": (macro, {}),
        "the trunk's own scorer": (macro, {"pipeline": changed(ranker=None, network_weight=1.0)}),
        "all specialists, equally": (
            macro,
            {"pipeline": changed(ranker=equal, selection=Selection())},
        ),
        "ranked by ILPS alone": (macro, {"pipeline": changed(ranker=with_kl(0))}),
        "oracle: the best one": (oracle, {"selection": Selection(top_k=1), "network_weight": 0.0}),
        "oracle: `auto` with the true ranking": (oracle, {}),
        "the teacher": (macro, {"pipeline": teacher()}),
        "without the rules": (macro, {"rules": False}),
    }
    folders = [options.treebanks / role for role in options.sets]
    print_table(
        ["", *(f"{role} {score}" for role in options.sets for score in ("UAS", "LAS"))],
        [
            [name, *(f"{figure:.2f}" for folder in folders for figure in score(folder, **given))]
            for name, (score, given) in variants.items()
        ],
    )
