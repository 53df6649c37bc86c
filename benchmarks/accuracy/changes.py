"""A changing input: false alarms within treebanks, and the later part's UAS against its own alone.

Each `tune` language follows a source drawn at random, and then a list of its own words.
"""

import random
from argparse import ArgumentParser, Namespace

import ilps
from benchmarks.shared.scores import uas
from benchmarks.shared.tables import print_table
from benchmarks.shared.timing import cpu_seconds
from benchmarks.shared.treebanks import as_conllu, first_words, load, without
from ilps.corpus import Warnings
from ilps.corpus.window import windows
from ilps.pipeline.windows.parts import windows_by_part
from ilps.reading import read


def word_list(sentences: list) -> list:
    entries = sorted({pair for s in sentences for pair in zip(s.forms, s.tags, strict=True)})
    return [ilps.Sentence([form], [tag], ["_"], ["_"], ["_"]) for form, tag in entries]


def changes(sentences) -> int:
    return sum(begins for _, begins in windows_by_part(sentences, Warnings())) - 1


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--words", type=int, default=3_000, help="of each part")


def main(options: Namespace) -> None:
    sources, tune = (load(options.treebanks, role) for role in ("source", "tune"))
    pipeline, chance, rows = ilps.load(threads=1), random.Random(0), []
    for blank in ([], ["tags", "feats"]):
        alarms = [n for n, found in (sources | tune).items() if changes(without(found, *blank))]
        losses: dict[str, list[float]] = {"another language": [], "a word list": []}
        for sentences in tune.values():
            later = first_words(sentences, options.words)
            alone = uas(pipeline.parse(without(later, *blank)), later)
            other = first_words(chance.choice([*sources.values()]), options.words)
            for lost, first in zip(losses.values(), (other, word_list(later)), strict=True):
                trees = pipeline.parse(without(first + later, *blank)).sentences[len(first) :]
                lost.append(alone - uas(trees, later))
        for name, lost in losses.items():
            row = [name, "none" if blank else "gold", sum(lost) / len(lost), max(lost)]
            rows.append([*row, ", ".join(alarms) or "none"])
    print_table(["after", "tags", "mean loss", "worst loss", "false alarms"], rows)

    text = as_conllu(max(sources.values(), key=len))
    plain, noticing, parsing = (
        min(cpu_seconds(work) for _ in range(3))
        for work in (
            lambda: list(windows(read(text))),
            lambda: changes(read(text)),
            lambda: pipeline.parse(text),
        )
    )
    print(f"Looking for changes takes {(noticing - plain) / parsing:.1%} of parsing a long input.")
