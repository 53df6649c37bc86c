"""How closely plain text is split into the source treebanks' words, with and without --lang."""

from argparse import ArgumentParser, Namespace
from collections import Counter

from benchmarks.shared import treebanks
from benchmarks.shared.tables import print_table
from ilps.reading import Orthography, ReadOptions, read
from ilps.reading.tokenization.clitics import RULES

LINES = ReadOptions(format="lines", skip_bad=True)


def f1(gold: list, orthography: Orthography) -> float:
    """Of each sentence's words as a bag, in lower case."""
    found = read("\n".join(sentence.text for sentence in gold), LINES, orthography=orthography)
    shared = total = 0
    for pair in zip(found, gold, strict=True):
        ours, theirs = (Counter(map(str.lower, sentence.forms)) for sentence in pair)
        shared, total = shared + (ours & theirs).total(), total + ours.total() + theirs.total()
    return 200 * shared / total


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--sentences", type=int, default=300, help="from each file")


def main(options: Namespace) -> None:
    rows, sources = [], treebanks.files(options.treebanks, "source")
    for code, rules in RULES.items():
        paths = [path for path in sources if path.match(f"{code}_*-test.conllu*")]
        gold = [sentence for path in paths for sentence in list(read(path))[: options.sentences]]
        rows.append(
            [rules.name, len(paths), f1(gold, Orthography()), f1(gold, Orthography([code]))]
        )
    print_table(["language", "treebanks", "unnamed", "named"], rows)
