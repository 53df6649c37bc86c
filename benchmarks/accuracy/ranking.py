"""How well each ranker chooses source parsers, for a whole input and for each sentence."""

from argparse import ArgumentParser, Namespace
from collections import defaultdict
from statistics import mean

import ilps
from benchmarks.shared import treebanks
from benchmarks.shared.tables import print_table
from benchmarks.shared.trials import PIPELINE, spread

# For each ranker, the methods of its first parser and of its merged ones: by input, then sentence.
METHODS = {
    "kl": ["kl", "ens-kl"],
    "ilps": ["sbps-ilps", "ens-sbps-ilps", "ilps", "ens-ilps"],
    "agreement": ["sbps-agreement", "ens-sbps-agreement", "agreement", "ens-agreement"],
    "oracle": ["or-sbps", "ens-or-sbps", "or-ilps"],
}
_COLUMNS = ["input: first", "merged", "sentence: first", "merged", "Spearman", "score's error"]


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--set", default="tune")
    parser.add_argument("--words", type=int, default=2500, help="of each treebank")


def main(options: Namespace) -> None:
    methods, figures = [name for names in METHODS.values() for name in names], defaultdict(list)
    for gold in treebanks.load(options.treebanks, options.set).values():
        sample = spread(gold, options.words)
        result = ilps.evaluate(
            sample, methods=methods, pipeline=PIPELINE, tables=True, enhanced=False
        )
        for entry in result["results"]:
            figures[entry["method"]].append(entry["macro"]["uas"])
        for entry in result["rankers"]:
            figures["spearman", entry["ranker"]].append(entry["macro"]["spearman"])
        for name in ("ilps", "agreement"):
            errors = (abs(100 * row[f"score_{name}"] - row["uas"]) for row in result["sources"])
            figures["error", name].append(mean(errors))

    def cell(key: object, digits: int = 1) -> str:
        return f"{mean(figures[key]):.{digits}f}" if figures[key] else ""

    rows = [
        [name, *map(cell, [*own, "", ""][:4]), cell(("spearman", name), 3), cell(("error", name))]
        for name, own in METHODS.items()
    ]
    print_table(["ranker", *_COLUMNS], rows)
