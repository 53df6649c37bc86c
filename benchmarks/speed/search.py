"""Searching 10,000 sentences against parsing them, in CPU time.

The command line is timed as whole processes. A project's search is set against parsing the same
sentences in this process. They keep their tags, which makes parsing quicker.
"""

import resource
import subprocess
import sys
import tempfile
from itertools import chain, cycle, islice
from pathlib import Path

import ilps
from benchmarks.shared import treebanks
from benchmarks.shared.tables import print_table
from benchmarks.shared.timing import cpu_seconds, medians
from ilps.corpus import Warnings
from ilps.projects.exchange.adding import create
from ilps.projects.options import ProjectOptions
from ilps.projects.searching import Query, Search
from ilps.projects.store import ProjectStore

PATTERNS = {
    "a plain word": "yn",
    "a tag": "pattern { X [upos=AUX] }",
    "an edge": "pattern { X -[obj]-> Y }",
    "an expression": 'pattern { X [upos=NOUN, form=re".*au"] }',
    "agreement": "pattern { X -[amod|det]-> Y; X.Number <> Y.Number }",
    "five nodes, with and without": "pattern { V [upos=VERB]; V -[1=nsubj]-> S; V ->> N; "
    "N [upos=NOUN]; N -[case]-> C; S << N } with { N -> A; A << N } without { V -[obj]-> O }",
    "two loose nodes": "pattern { X [upos=NOUN]; Y [upos=NOUN]; X << Y; X.lemma = Y.lemma }",
}


def add_options(parser) -> None:
    parser.add_argument("--sentences", type=int, default=10_000)
    parser.add_argument("--name", default="cy_ccg", help='The tune treebank to repeat, or "all".')
    parser.add_argument("--runs", type=int, default=3)


def process_seconds(*arguments) -> float:
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start, command = used(), [sys.executable, "-m", "ilps", *arguments]
    subprocess.run(command, check=True, capture_output=True)
    return used() - start


def main(options) -> None:
    found = treebanks.load(options.treebanks, "tune")
    gold = chain(*found.values()) if options.name == "all" else found[options.name]
    sentences = list(islice(cycle(gold), options.sentences))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "text.conllu")
        path.write_text(treebanks.as_conllu(sentences), "utf-8")
        jobs = {name: ("search", pattern, path) for name, pattern in PATTERNS.items()}
        jobs["parsing"] = "parse", "--threads", "1", path
        commands = medians(jobs | {"reading": ("convert", path)}, options.runs, process_seconds)
        pipeline = ilps.load(threads=1)
        create(pipeline, "search", sentences, ProjectOptions(tune=False), Warnings())
        with ProjectStore(pipeline.profiles).open("search") as project:

            def count(pattern: str) -> int:
                return sum(len(each.matches) for each in Search(Query(pattern)).sentences(project))

            jobs = {name: (count, pattern) for name, pattern in PATTERNS.items()}
            calls = medians(jobs | {"parsing": (pipeline.parse, path)}, options.runs, cpu_seconds)
            totals = {name: f"{count(pattern):,}" for name, pattern in PATTERNS.items()}
    figures = {
        name: [f"{x:.2f}" for by in (commands, calls) for x in (by[name], by[name] / by["parsing"])]
        for name in calls
    }
    header = ["", "matches", "command, s", "× parsing", "project, s", "× parsing"]
    print_table(header, [[name, totals.get(name, ""), *row] for name, row in figures.items()])
    print(f"`ilps convert`, which only reads and writes, takes {commands['reading']:.2f} s.")
    if any(by[name] >= by["parsing"] for by in (commands, calls) for name in PATTERNS):
        sys.exit("A search takes longer than parsing.")
