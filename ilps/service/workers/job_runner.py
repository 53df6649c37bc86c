"""What each kind of job does, and the process that runs one. It is given STORE ID THREADS."""

import json
import sys
import time
import traceback
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path

from ilps.bundle import SHIPPED
from ilps.errors import IlpsError
from ilps.evaluation.experiment import Experiment
from ilps.layers.encoder import Encoder
from ilps.library.pipeline import Pipeline, load
from ilps.merging.outside import SystemOutput
from ilps.options import offered
from ilps.pipeline.options import AdaptOptions, EvaluationOptions
from ilps.profiles.adaptation import make_profile
from ilps.profiles.estimate import Progress
from ilps.reading import ReadOptions
from ilps.service.http.problems import member
from ilps.service.workers.job import Json, Task
from ilps.service.workers.job_store import JobStore
from ilps.service.workers.supervisor import become_child

_REPORT_SECONDS = 0.25


def stored_options(key: str, options: ReadOptions, kind: type) -> Json:
    """As a task holds them."""
    values = {each.name: getattr(options, each.name) for each in offered(kind, "service")}
    return {key: values, "max_words": options.max_words}


def _bundle(task: Task) -> Path:
    """The one that the job was sent to, since services with different bundles may share a store."""
    folder = Path(task.options["bundle"] or SHIPPED)
    # The shipped bundle moves when ilps is installed anew.
    has_moved = folder.parts[-3:] == SHIPPED.parts[-3:] and not folder.exists()
    return SHIPPED if has_moved else folder


def _evaluate(task: Task, pipeline: Pipeline, progress: Progress) -> Json:
    options = EvaluationOptions(**task.options["setup"], max_words=task.options["max_words"])
    experiment = Experiment(pipeline, options)
    # The last files are predictions, each listed with its system and charset.
    systems = task.options.get("predictions", [])
    golds = len(task.files) - len(systems)
    for file, charset in zip_longest(task.files[:golds], task.options.get("charsets", ())):
        experiment.add_file(file.name, file.content, charset)
    pairs = zip(systems, task.files[golds:], strict=True)
    experiment.add_uploads((name, SystemOutput(*file, charset)) for (name, charset), file in pairs)
    return experiment.run(progress, member)


def learn(task: Task, pipeline: Pipeline, progress: Progress | None = None) -> Json:
    """The files are `file`, or JSON `sentences`, and `word_list`."""
    files, limit = dict(task.files), task.options.get("max_words", AdaptOptions.max_words)
    sentences = json.loads(files["sentences"]) if "sentences" in files else files.get("file")
    options = AdaptOptions(**task.options["adapt"], max_words=limit)
    name, listed = task.names[0], files.get("word_list")
    return make_profile(pipeline, pipeline.profiles, name, sentences, listed, progress, options)


def run(store: JobStore, id: str, threads: int) -> None:
    reported = 0.0

    def progress(share: float) -> None:
        nonlocal reported
        if time.monotonic() - reported > _REPORT_SECONDS:
            # Only a job that is done shows 1.
            store.set_progress(id, round(min(share, 0.99), 3))
            reported = time.monotonic()

    try:
        if task := store.task(id):
            pipeline = load(_bundle(task), threads=threads)
            pipeline.layer(Encoder).downloads = False
            perform = _evaluate if task.kind == "evaluation" else learn
            store.finish(id, perform(task, pipeline, progress))
    except IlpsError as error:
        store.fail(id, error.explain(member))
    except OSError as error:
        remedy = "Check that ILPS_HOME and the user's cache can be written, and have free space."
        store.fail(id, f"The job failed: {error.strerror or error}. {remedy}")
    except Exception as error:
        with suppress(OSError):  # the log's disk may be full
            traceback.print_exc()
        store.fail(id, f"The job failed with {type(error).__name__}. The service's log has more.")


if __name__ == "__main__":
    become_child(niceness=5)  # any nicer, and steady requests would starve the job
    run(JobStore(Path(sys.argv[1])), sys.argv[2], int(sys.argv[3]))
