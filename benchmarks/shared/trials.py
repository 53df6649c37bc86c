"""What the parts of `families.py` share: the `tune` languages, and parsers trained for a trial."""

import sys
from functools import cache

import numpy as np

import ilps
from benchmarks.shared import treebanks
from ilps.features import Words
from ilps.parsers import FAMILIES
from ilps.training.build.runner import StepRunner
from ilps.training.parsers.steps import train_parser
from ilps.training.parsers.transition import train_transition
from ilps.training.recipe import read_recipe

PIPELINE, RECIPE = ilps.load(threads=1), read_recipe("default")
TRAINERS = {"biaffine": train_parser, "transition": train_transition}


@cache
def tune(root, words: int = sys.maxsize) -> dict[str, list]:
    return {name: spread(gold, words) for name, gold in treebanks.load(root, "tune").items()}


def spread(sentences: list, words: int) -> list:
    """Evenly spaced sentences with about so many words."""
    return [sentences[at] for at in Words.encode(sentences).spread(words)]


def gain(after, before) -> str:
    """The mean over languages, and its standard error."""
    gains = np.subtract(after, before)
    return f"{gains.mean():+.1f} ± {gains.std(ddof=1) / len(gains) ** 0.5:.1f}".replace("-", "−")


def trained(family: str, wanted: list[tuple[str, list]], settings) -> list:
    """A parser for each step's name and `Treebank`s, as `ilps train` makes it. Runs share them."""
    folder = treebanks.scratch() / "steps"
    with StepRunner(folder, RECIPE.seed, 1, lambda *_: None, False) as runner:
        steps = []
        for name, data in wanted:
            content = [[each.words.tags.tolist(), each.heads.tolist()] for each in data]
            inputs = [content, settings.model_dump()]
            steps.append(runner.start(name, inputs, TRAINERS[family], data, settings))
        runner.finish(steps)
    return [FAMILIES[family].load(step.content()) for step in steps]
