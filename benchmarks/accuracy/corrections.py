"""Whether a correction takes, and whether it does harm, over the first checks of a project.

A text is 300 sentences of a treebank, with their forms, glosses and translations. They are checked
one by one in a seeded random order, and after each check the others are drafted anew.

A correction is a cell that was wrong in the draft that was checked. It takes in each other use of
the same form and gloss that then has its value, among those uses where the gold file agrees. Only
words that have been checked once or twice count, with that same value each time.
"""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.accuracy.columns import GROUPS, ours, text_of
from benchmarks.shared import treebanks
from benchmarks.shared.scores import las
from benchmarks.shared.tables import print_table
from ilps.features.spelling import normalize

COLUMNS = ["UPOS", "LEMMA", "FEATS"]
SENTENCES = 300


class Outcome(NamedTuple):
    """`uses` and `taken` count by the column, and by how often the word was checked."""

    changes: list[float]  # of the other drafts' LAS, at each check
    uses: Counter
    taken: Counter


def cells(sentences: list) -> Iterator[tuple[tuple, str]]:
    """Each cell, after its column and its word's form and gloss."""
    for sentence in sentences:
        for name in COLUMNS:
            rows = zip(sentence.forms, sentence.glosses, sentence.column(name), strict=True)
            for form, gloss, cell in rows:
                if form != "_":  # which is no word, and gets no guess
                    yield (name, normalize(form), gloss), cell


def check_in_turn(gold: list, checks: int) -> Outcome:
    outcome, drafts = Outcome([], Counter(), Counter()), ours([], gold)
    checked, corrected = defaultdict(list), set()
    for count in range(1, checks + 1):
        last, others = gold[count - 1 : count], gold[count:]
        for (key, cell), (_, drafted) in zip(cells(last), cells(drafts[:1]), strict=True):
            checked[key].append(cell)
            if cell != drafted and (key[0], cell) != ("LEMMA", "_"):
                corrected.add(key)
        before, drafts = las(drafts[1:], others), ours(gold[:count], others)
        outcome.changes.append(las(drafts, others) - before)
        fresh = corrected & {key for key, _ in cells(last)}
        for (key, cell), (_, drafted) in zip(cells(others), cells(drafts), strict=True):
            if key in fresh and checked[key] in ([cell], [cell, cell]):
                outcome.uses[key[0], len(checked[key])] += 1
                outcome.taken[key[0], len(checked[key])] += cell == drafted
    return outcome


def row(name: str, outcome: Outcome) -> list:
    changes, uses, taken = outcome
    keys = [(column, times) for column in COLUMNS for times in (1, 2)]
    shares = [
        f"{100 * taken[key] / uses[key]:.1f} of {uses[key]}" if uses[key] else "" for key in keys
    ]
    return [name, f"{min(changes):.2f}", *shares]


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="*", help="Treebanks. By default, the large ones of `tune` and the glossed."
    )
    parser.add_argument("--checks", type=int, default=20)


def main(options: Namespace) -> None:
    root = options.treebanks
    large = treebanks.load(root, "tune", SENTENCES)
    outcomes = {
        name: check_in_turn(text_of(root, name, sys.maxsize)[:SENTENCES], options.checks)
        for name in options.names or dict.fromkeys([*large, *GROUPS["glossed"]])
    }
    changes, uses, taken = zip(*outcomes.values(), strict=True)
    outcomes["all"] = Outcome([*map(min, changes)], sum(uses, Counter()), sum(taken, Counter()))
    header = [f"{column}, % after {times}" for column in COLUMNS for times in ("one", "two")]
    print_table(["", "worst change of LAS", *header], [row(*each) for each in outcomes.items()])
