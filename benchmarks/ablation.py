"""What each part of `auto` adds. Trains a generalist without synthetic languages, once."""

from dataclasses import replace

import treebanks

import ilps
from ilps.cli.common import progress_bars
from ilps.parsers import pool
from ilps.parsers.biaffine import BiaffineParser
from ilps.training.build import build
from ilps.training.export import export_parser
from ilps.training.recipe import read_recipe
from ilps.training.tuning import load_generalist


def without_synthetic_languages(root) -> ilps.Pipeline:
    recipe, folder = read_recipe("default"), treebanks.scratch()
    changes = {
        name: getattr(recipe, name).model_copy(update={"synthetic": 0.0})
        for name in ("generalist", "distilled")
    }
    recipe = recipe.model_copy(update={**changes, "tune": {}})
    with progress_bars() as report:
        build(recipe, root, folder / "real", cache=folder / "steps", workers=1, progress=report)
    return ilps.load(folder / "real")


def undistilled() -> ilps.Pipeline:
    pipeline = ilps.load()
    teacher = load_generalist(pipeline.bundle.read("generalist.safetensors"))
    pipeline.bundle._loaded[pool._load, ("generalist",)] = BiaffineParser(export_parser(teacher))
    return pipeline


def changed(**changes) -> ilps.Pipeline:
    pipeline = ilps.load()
    pipeline.methods["auto"] = replace(pipeline.methods["auto"], **changes)
    return pipeline


def main() -> None:
    root = treebanks.arguments(__doc__).parse_args().treebanks
    variants = {
        "`auto`": {},
        "without the pool": {"pipeline": changed(ranker=None, network_weight=1.0)},
        "without the generalist": {"pipeline": changed(network=None)},
        "without synthetic languages": {"pipeline": without_synthetic_languages(root)},
        "without distillation": {"pipeline": undistilled()},
        "without FEATS": {"feats": False},
        "without the rules": {"rules": False},
    }
    rows = []
    for name, options in variants.items():
        results = [ilps.evaluate(root / role, **options)["results"][0] for role in ("tune", "test")]
        worst = min(scores["uas"] for scores in results[0]["treebanks"].values())
        tune, test = ([result["macro"]["uas"], result["macro"]["las"]] for result in results)
        rows.append([name, *tune, worst, *test])
    treebanks.print_table(["", "tune UAS", "LAS", "worst UAS", "test UAS", "LAS"], rows)


if __name__ == "__main__":
    main()
