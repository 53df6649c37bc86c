"""Time and memory as work grows: `parse` on ten times the input, and the paper's evaluation."""

import subprocess
import sys
import time
from argparse import ArgumentParser, Namespace

from benchmarks.shared import treebanks
from ilps.reading import read

# A child's peak memory starts at its parent's, so a small process of its own starts the command.
_PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def measure(*arguments) -> tuple[float, float]:
    """Seconds and peak megabytes of one command."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "ilps", *map(str, arguments)]
    kilobytes = int(subprocess.check_output([sys.executable, "-c", _PEAK, *command]))
    return time.perf_counter() - start, kilobytes / 1000


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--method", default="auto")


def main(options: Namespace) -> None:
    seconds, memory = measure("evaluate", options.treebanks / "test", "--methods", "paper")
    print(f"14 methods on the test treebanks: {seconds:.0f} s, {memory:.0f} MB")

    text = treebanks.joined(options.treebanks, "tune")
    words = sum(map(len, read(text)))
    path, figures = treebanks.scratch() / "long.conllu", []
    for copies in (factor * -(-1_000_000 // words) for factor in (1, 10)):
        with path.open("wb") as file:
            file.writelines([text] * copies)
        seconds, memory = measure("parse", path, "--method", options.method)
        figures.append((seconds, memory))
        print(f"{copies * words:,} words: {seconds:.0f} s, {memory:.0f} MB")
        if len(figures) == 1:
            command = "parse", path, "--method", options.method, "--threads"
            ratios = sorted(measure(*command, 1)[0] / measure(*command, 2)[0] for _ in range(3))
            print("two threads to one, in three runs:", *(f"{ratio:.2f}" for ratio in ratios))
    path.unlink()
    (short, small), (long, large) = figures
    print(f"ten times the input: {long / short:.1f} × the time, {large / small:.2f} × the memory")
