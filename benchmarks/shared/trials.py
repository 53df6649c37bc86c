"""The default recipe's sources, samples of `tune`, and networks that are trained for a trial."""

import sys
from collections.abc import Iterator
from functools import cache

import ilps
from benchmarks.shared import treebanks
from ilps.features import Words
from ilps.parsers import FAMILIES
from ilps.reading.options import DEFAULTS
from ilps.training.build.runner import StepRunner
from ilps.training.data.treebank import find_folders, read_source
from ilps.training.parsers.pool import train_parser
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


def read_sources(root, wanted: dict) -> Iterator[tuple[str, list]]:
    """The id and the sentences of each of a recipe's treebanks."""
    for id, folder in find_folders(root, wanted).items():
        yield id, read_source(folder, id, wanted[id], DEFAULTS.max_words)


def pool_source(root, id: str) -> list:
    return dict(read_sources(root, {id: RECIPE.pool[id]}))[id]


def step_runner(workers: int = 1) -> StepRunner:
    """Trains as `ilps train` does. Runs share its cache."""
    return StepRunner(treebanks.scratch() / "steps", RECIPE.seed, workers, lambda *_: None, False)


def trained(family: str, wanted: list[tuple[str, list]], settings) -> list:
    """A parser for each step's name and `Treebank`s."""
    with step_runner() as runner:
        steps = []
        for name, data in wanted:
            content = [[each.words.tags.tolist(), each.heads.tolist()] for each in data]
            inputs = [content, settings.model_dump()]
            steps.append(runner.start(name, inputs, TRAINERS[family], data, settings))
        runner.finish(steps)
    return [FAMILIES[family].load(step.content()) for step in steps]
