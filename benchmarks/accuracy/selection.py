"""Choose each method's selection on `tune`, and print the recipe's `[selection]` table."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from itertools import product
from statistics import mean

import numpy as np

import ilps
from benchmarks.shared import treebanks
from ilps.corpus import Warnings, gold_heads
from ilps.errors import OptionError
from ilps.features import Words
from ilps.models import RankerInput
from ilps.models.ilps import with_kl
from ilps.models.selection import Selection
from ilps.parsers.pool import ScoreCache
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.plan import Plan

GRIDS = {
    "auto": {
        "top_k": [3, 5, 8],
        "power": [50, 100, 200],
        "generalist": [0.1, 0.3],
        "kl": [0.02, 0.04, 0.08],
    },
    "ens-agreement": {"top_k": [3, 5, 8], "power": [8, 24]},
    "ens-sbps-agreement": {"top_k": [3, 5, 8], "power": [8, 24]},
    "ens-ilps": {"top_k": [8, 12, 16, 24]},
    "ens-sbps-ilps": {"top_k": [8], "power": [12, 24, 48]},  # more parsers are too slow
    "ens-kl": {"top_k": [8, 16, 24], "power": [2, 4, 6]},
    "ens-l2v": {"top_k": [8, 16, 24], "power": [8, 16, 32]},
    "ens-lm": {"top_k": [8, 16, 24], "power": [2, 4, 8]},
}


def candidates(pipeline, names):
    for name in names:
        for values in product(*GRIDS[name].values()):
            settings = dict(zip(GRIDS[name], values, strict=True))
            method = replace(pipeline.methods[name], selection=Selection(**settings))
            if name == "auto":
                method = replace(
                    method, ranker=with_kl(settings["kl"]), network_weight=settings["generalist"]
                )
            yield method, settings


def scores(pipeline, methods, lang, sentences, size):
    """Each method's UAS on about `size` words of a treebank, or None where it cannot run."""
    words = Words.encode(sentences)
    gold = np.concatenate([gold_heads(sentence) for sentence in sentences])
    given = RankerInput(words, pipeline.bundle)
    batches = words.batches(words.spread(size))
    caches = [ScoreCache(batch, given.statistics, shared=True) for batch in batches]
    for method in methods:
        try:
            run = pipeline.run(ParseOptions(lang=lang), Warnings())
            plan = Plan(replace(run, method=method), given)
        except OptionError:
            yield None
            continue
        weights = plan.weights(words)
        right = [plan.parse(c, weights).heads == gold[c.batch.positions] for c in caches]
        yield 100 * np.concatenate(right, None).mean()


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--methods", nargs="+", default=list(GRIDS), choices=GRIDS)
    parser.add_argument("--words", type=int, default=4000, help="of each treebank")


def main(options: Namespace) -> None:
    pipeline = ilps.load()
    methods, settings = zip(*candidates(pipeline, options.methods), strict=True)
    table = [
        list(scores(pipeline, methods, name.partition("_")[0], gold, options.words))
        for name, gold in treebanks.load(options.treebanks, "tune").items()
    ]
    macro = [mean(filter(None, column)) for column in zip(*table, strict=True)]
    print("[selection]")
    for name in options.methods:
        own = [at for at, method in enumerate(methods) if method.name == name]
        best, worst = max(own, key=macro.__getitem__), min(macro[at] for at in own)
        chosen = ", ".join(f"{key} = {value}" for key, value in settings[best].items())
        print(f"{name} = {{ {chosen} }}  # {macro[best]:.2f} UAS; the worst had {worst:.2f}")
