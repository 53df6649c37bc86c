"""Saving a sentence and showing the next, in a project of 10,000 sentences against one of 100.

Both projects are given the same sentences to check, while they learn in the background.
"""

import statistics
import sys
import time
from argparse import ArgumentParser, Namespace
from itertools import cycle, islice

import httpx

from benchmarks.projects.annotator import bare, words_of
from benchmarks.shared import treebanks
from benchmarks.shared.tables import print_table
from tests.support.projects import make, settled
from tests.support.server import serving

SIZES = (100, 10_000)
MOST_RATIO = 2


def milliseconds(client: httpx.Client, gold: list, size: int, checks: int) -> list[float]:
    """The medians of saving, of showing the next, and of both."""
    path = make(client, f"size{size}", bare(list(islice(cycle(gold), size))))
    times = []
    for number, sentence in enumerate(gold[: checks + 1], 1):
        checked = {"words": words_of(sentence), "status": "checked"}
        start = time.perf_counter()
        client.put(f"{path}/sentences/{number}", json=checked).raise_for_status()
        saved = time.perf_counter()
        client.get(f"{path}/sentences?order=review&status=draft&limit=2").raise_for_status()
        times.append((saved - start, time.perf_counter() - saved, time.perf_counter() - start))
        if number == 1:  # the learner has started
            settled(client, path)
        time.sleep(0.3)
    client.delete(path)
    return [1000 * statistics.median(column) for column in zip(*times[1:], strict=True)]


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--name", default="cy_ccg", help="The tune treebank to repeat.")
    parser.add_argument("--checks", type=int, default=50)


def main(options: Namespace) -> None:
    gold = treebanks.load(options.treebanks, "tune")[options.name]
    with (
        serving() as server,
        server.client() as client,
    ):
        small, large = (milliseconds(client, gold, size, options.checks) for size in SIZES)
    ratios = [b / a for a, b in zip(small, large, strict=True)]
    rows = [[SIZES[0], *small], [SIZES[1], *large], ["ratio", *(f"{r:.2f}" for r in ratios)]]
    print_table(["sentences", "save, ms", "next, ms", "both, ms"], rows)
    if max(ratios) > MOST_RATIO:
        sys.exit(f"The large project takes more than {MOST_RATIO} times as long.")
