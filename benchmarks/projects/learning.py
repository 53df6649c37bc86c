"""The processor time from a check until the next drafts are redone, and until all of them are.

The project repeats a treebank's bare words, and its first sentences are checked. The next drafts
are the first ten in review order, and the ten that follow the check in the text.
"""

import statistics
import sys
import time
from argparse import ArgumentParser, Namespace
from itertools import cycle, islice
from unittest.mock import patch

import ilps
from benchmarks.shared import treebanks
from benchmarks.shared.tables import print_table
from ilps.compiled import always_compile
from ilps.corpus.columns import predicted
from ilps.projects.editing.actions import WordEdit
from ilps.projects.learning import retraining
from ilps.projects.storage.database import Project
from ilps.system import collect_garbage_rarely
from tests.projects.workbench import Workbench

MOST_SECONDS = 3
NEXT = 10


def check(project: Workbench, number: int, gold) -> None:
    words = [
        WordEdit(form, {column.name: gold.column(column.name)[at] for column in predicted()})
        for at, form in enumerate(gold.forms)
    ]
    project.save(number, words, checked=True)


def seconds(project: Workbench, after: int) -> list[float]:
    redone, times, store = set(), [], Project.redraft

    def timed(self, records, *arguments, **keywords):
        store(self, records, *arguments, **keywords)
        redone.update(record.id for record in records)
        queries = {"order": "review"}, {"after": after}
        pages = (self.page(status="draft", limit=NEXT, **query) for query in queries)
        if not times and all(record.id in redone for page in pages for _, record in page):
            times.append(time.process_time() - start)

    start = time.process_time()
    with patch.object(Project, "redraft", timed):
        retraining.learn(project.pipeline, project.name)
    return [times[0], time.process_time() - start]


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--name", default="cy_ccg", help="The tune treebank to repeat.")
    parser.add_argument("--sentences", type=int, default=10_000)
    parser.add_argument("--checked", type=int, default=1_000)
    parser.add_argument("--checks", type=int, default=3, help="That are timed.")
    parser.add_argument("--translations", action="store_true", help="Keep the treebank's.")


def main(options: Namespace) -> None:
    pipeline = ilps.load(threads=1)
    # As the service's learner does.
    always_compile()
    collect_garbage_rarely()
    gold = list(
        islice(cycle(treebanks.load(options.treebanks, "tune")[options.name]), options.sentences)
    )
    checked = treebanks.only(gold[: options.checked], *(column.name for column in predicted()))
    sentences = [*checked, *treebanks.only(gold[options.checked :])]
    for sentence, original in zip(sentences, gold, strict=True):
        if options.translations and original.translation:
            sentence.set_comment("translation", original.translation)
    text = treebanks.as_conllu(sentences)
    project, rows = Workbench.made(pipeline, "large", text, checked=True), []
    retraining.learn(project.pipeline, project.name)
    for number in range(options.checked + 1, options.checked + options.checks + 1):
        check(project, number, gold[number - 1])
        rows.append(seconds(project, number))
    medians = [statistics.median(column) for column in zip(*rows, strict=True)]
    row = [options.sentences, sum(map(len, checked)), *medians]
    print_table(["sentences", "checked words", "next drafts, s", "all drafts, s"], [row])
    if medians[0] > MOST_SECONDS:
        sys.exit(f"The next drafts take more than {MOST_SECONDS} seconds.")
