"""What each kind of job does."""

import json
from collections.abc import Callable

import ilps
from ilps.corpus import ReadOptions
from ilps.evaluation.experiment import Experiment
from ilps.evaluation.options import Setup
from ilps.pipeline import Pipeline
from ilps.service.jobs.store import Json, Task

Progress = Callable[[float], None]


def perform(task: Task, threads: int, progress: Progress) -> Json:
    # Services with different bundles may share a store, and any of them may run the job.
    pipeline = ilps.load(task.options["bundle"], threads=threads)
    return {"evaluation": _evaluate, "profile": make_profile}[task.kind](task, pipeline, progress)


def _evaluate(task: Task, pipeline: Pipeline, progress: Progress) -> Json:
    limits = ReadOptions(max_words=task.options["max_words"])
    experiment = Experiment(pipeline, Setup(**task.options["setup"]), limits)
    for name, content in task.files:
        experiment.add_file(name, content)
    return experiment.run(progress)


def make_profile(task: Task, pipeline: Pipeline, progress: Progress | None = None) -> Json:
    """The files are `file`, or JSON `sentences`, and `word_list`."""
    files = dict(task.files)
    sentences = json.loads(files["sentences"]) if "sentences" in files else files.get("file")
    arguments = {"word_list": files.get("word_list"), **task.options["adapt"]}
    return ilps.adapt(
        sentences, name=task.names[0], pipeline=pipeline, progress=progress, **arguments
    )
