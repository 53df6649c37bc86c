"""How far each method's predicted UAS is from the truth, on inputs of 1 to 100 sentences."""

from argparse import ArgumentParser, Namespace

import numpy as np

from benchmarks.shared import treebanks
from benchmarks.shared.scores import head_outcomes
from benchmarks.shared.tables import print_table
from benchmarks.shared.trials import PIPELINE
from ilps.errors import OptionError

INPUTS = {1: 30, 3: 10, 10: 4, 100: 1}  # how many of each length are cut from a treebank


def error(gold: list, size: int, **options) -> float:
    """Predicted less true UAS, over evenly spaced runs of `size` sentences, each sent alone."""
    starts = np.unique(np.linspace(0, max(0, len(gold) - size), INPUTS[size], dtype=int))
    inputs = [gold[start : start + size] for start in starts]
    outcomes = [head_outcomes(PIPELINE.parse(part, **options), part) for part in inputs]
    predicted, right = map(np.concatenate, zip(*outcomes, strict=True))
    return 100 * (predicted.mean() - right.mean())


def cell(golds: dict[str, list], size: int, method: str) -> str:
    """The mean error over the languages, and in brackets the mean of its size."""
    errors = []
    for name, gold in golds.items():
        lang = name.partition("_")[0] if PIPELINE.methods[method].needs_lang else None
        try:
            errors.append(error(gold, size, method=method, lang=lang))
        except OptionError:  # URIEL lacks the language
            continue
    return f"{np.mean(errors):+.1f} ({np.abs(errors).mean():.1f})".replace("-", "−")


def add_options(parser: ArgumentParser) -> None:
    usual = [name for name in PIPELINE.methods if name != "lexical"]
    parser.add_argument("--set", default="tune")
    parser.add_argument("--methods", nargs="+", default=usual, choices=PIPELINE.methods)


def main(options: Namespace) -> None:
    golds = treebanks.load(options.treebanks, options.set)
    rows = ([name, *(cell(golds, size, name) for size in INPUTS)] for name in options.methods)
    print_table(["method", *(f"inputs of {size}" for size in INPUTS)], list(rows))
