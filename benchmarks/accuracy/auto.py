"""The accuracy of `auto`: overall, on short inputs, its validity and its confidence."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from statistics import mean

import numpy as np

import ilps
from benchmarks.shared import treebanks
from benchmarks.shared.scores import auroc, head_outcomes, uas, violations
from benchmarks.shared.tables import print_table


def overall(pipeline, root, roles) -> None:
    rows = []
    for role in roles:
        for feats in (True, False):
            result = ilps.evaluate(
                root / role, methods="auto,fast", pipeline=pipeline, feats=feats, translations=False
            )
            for entry in result["results"]:
                scores = {name: counts["uas"] for name, counts in entry["treebanks"].items()}
                worst = min(scores, key=scores.get)
                figures = [entry["macro"]["uas"], entry["macro"]["las"]]
                given = "given" if feats else "blank"
                rows.append(
                    [entry["method"], role, given, *figures, f"{scores[worst]:.1f} {worst}"]
                )
    print_table(["method", "set", "FEATS", "UAS", "LAS", "worst UAS"], sorted(rows))


def short_inputs(pipeline, golds: dict[str, dict]) -> None:
    """On up to 250 sentences a treebank. `msp` and `ens-ilps` see each sentence alone anyway."""

    def score(gold: list, method: str, size: int) -> float:
        gold = gold[:: 1 + len(gold) // 250]
        inputs = (gold[start : start + size] for start in range(0, len(gold), size))
        return uas([t for part in inputs for t in pipeline.parse(part, method=method)], gold)

    columns = [("auto", 1), ("auto", 10), ("auto", 250), ("msp", 250), ("ens-ilps", 250)]
    print_table(
        ["set", "auto, 1 sentence", "auto, 10", "auto, all", "msp", "ens-ilps"],
        [
            [role, *(mean(score(gold, *column) for gold in found.values()) for column in columns)]
            for role, found in golds.items()
        ],
    )


def errors(conllu: str) -> Counter:
    """By level and class. Empty nodes and enhanced graphs are the input's, so they are compared."""
    found = violations(conllu, level=3)
    return Counter((e.level, e.testclass.name, e.testid) for e in found if e.is_error())


def validity(results: dict, golds: dict) -> None:
    words, syntax, ours = 0, Counter(), Counter()
    for name, result in results.items():
        found, given = errors(result.to_conllu()), errors(treebanks.as_conllu(golds[name]))
        words += sum(map(len, golds[name]))
        syntax.update({key: n for key, n in found.items() if key[:2] == (3, "SYNTAX")})
        ours.update({key: n for key, n in (found - given).items() if key[0] <= 2})
    print(f"level 1 and 2 errors that the input lacks: {dict(ours)}")
    print(
        f"level 3 syntax errors in 1,000 words: {1000 * syntax.total() / words:.3f} {dict(syntax)}"
    )


def calibration(results: dict, golds: dict) -> None:
    by_treebank = [head_outcomes(results[name], gold) for name, gold in golds.items()]
    probabilities, right = map(np.concatenate, zip(*by_treebank, strict=True))
    area = auroc(probabilities, right)
    error = np.abs(
        np.bincount((probabilities * 10).astype(int), probabilities - right)
    ).sum() / len(right)
    gaps = [100 * abs(expected.mean() - found.mean()) for expected, found in by_treebank]
    print(f"AUROC {area:.3f}, expected calibration error {error:.3f} (10 bins)")
    print(f"predicted UAS is off by {mean(gaps):.1f} on average, {max(gaps):.1f} at most\n")


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--sets", nargs="+", default=["tune", "test"])


def main(options: Namespace) -> None:
    pipeline = ilps.load()
    golds = {role: treebanks.load(options.treebanks, role) for role in options.sets}
    overall(pipeline, options.treebanks, options.sets)
    short_inputs(pipeline, golds)
    for role, found in golds.items():
        print(role)
        results = {name: pipeline.parse(gold) for name, gold in found.items()}
        validity(results, found)
        calibration(results, found)
