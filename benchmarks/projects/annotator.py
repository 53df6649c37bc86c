"""An annotator's edits for each 100 words, through the routes, with and without learning.

The project holds a treebank's bare words. The annotator turns each draft that is offered into the
gold annotation, and checks it. An edit is one lemma, tag, FEATS, head or label, and a lemma that
the treebank lacks is left alone. Without learning, the same sentences would have kept their first
drafts. UDPipe is trained on all but the last 50 sentences, and is compared with the drafts that
these had at that moment.

With --lexicon, the total of edits is compared with that of one who begins with the lexicon.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Collection
from itertools import count
from typing import NamedTuple
from zlib import crc32

import httpx

from benchmarks.accuracy.columns import peer
from benchmarks.shared import treebanks
from benchmarks.shared.lexicon import read_through
from benchmarks.shared.tables import print_table
from ilps.corpus.columns import predicted
from tests.support.projects import make, settled
from tests.support.server import serving

LAST = 50
_TOTALS = ["", "sentences alone", "in the lexicon", "then in sentences", "in all", "% saved"]


def words_of(sentence) -> list[dict]:
    """As a PUT has them."""
    words = [{"form": form} for form in sentence.forms]
    for column in predicted():
        for word, cell in zip(words, sentence.column(column.name), strict=True):
            if (column.name, cell) != ("LEMMA", "_"):
                word[column.member] = column.json_type(column.normalize(cell))
    return words


def bare(sentences: list) -> str:
    return treebanks.as_conllu(treebanks.without(sentences, "tags", "feats", "heads", "deprels"))


def edits(drafts: list, trees: list) -> int:
    pairs = [p for both in zip(drafts, trees, strict=True) for p in zip(*both, strict=True)]
    return sum(ours.get(cell) != gold[cell] for ours, gold in pairs for cell in gold)


class Work(NamedTuple):
    """Each sentence's words by its number: the drafts at three moments, and what was checked."""

    first: dict[int, list]
    earlier: dict[int, list]  # before the last sentences were checked
    offered: dict[int, list]
    trees: dict[int, list]
    lexicon_edits: int

    def edits_of(self, drafts: dict[int, list], numbers: Collection[int]) -> int:
        return edits([drafts[n] for n in numbers], [self.trees[n] for n in numbers])


def annotate(client: httpx.Client, name: str, gold: list, options, entries: int = 0) -> Work:
    """Begins with so many `entries` of the lexicon."""
    path = make(client, name, bare(gold), tune=options.tune, columns=options.columns)
    columns = ["form", *client.get(path).json()["columns"]]

    def listed(**query) -> list[dict]:
        return client.get(f"{path}/sentences", params=query).json()["sentences"]

    def all_drafts() -> dict[int, list]:
        drafts = {}
        for offset in count(0, 1000):
            if not (page := listed(offset=offset, limit=1000)):
                return drafts
            drafts |= {sentence["number"]: sentence["words"] for sentence in page}

    first = earlier = all_drafts()
    lexicon_edits = read_through(client, path, list(map(words_of, gold)), entries)
    offered, trees, size = {}, {}, min(options.sentences, len(gold))
    for part in (size - LAST, size):
        while len(trees) < part:
            limit = min(options.every, part - len(trees))
            for sentence in listed(status="draft", order=options.order, limit=limit):
                number = sentence["number"]
                offered[number] = sentence["words"]
                trees[number] = [
                    {member: cell for member, cell in word.items() if member in columns}
                    for word in words_of(gold[number - 1])
                ]
                checked = {"words": trees[number], "status": "checked"}
                client.put(f"{path}/sentences/{number}", json=checked).raise_for_status()
            settled(client, path)
        earlier = all_drafts() if part < size else earlier
    client.delete(path)
    return Work(first, earlier, offered, trees, lexicon_edits)


def edit_rates(client: httpx.Client, name: str, gold: list, options) -> list[float]:
    first, earlier, offered, trees, _ = work = annotate(client, name, gold, options)

    def rate(drafts: dict, numbers: list[int]) -> float:
        return 100 * work.edits_of(drafts, numbers) / sum(len(trees[n]) for n in numbers)

    every = list(trees)
    taught, last = every[:-LAST], every[-LAST:]
    rates = [rate(drafts, numbers) for numbers in (every, last) for drafts in (first, offered)]
    if options.udpipe:
        model = f"{name}-{crc32(str(taught).encode()):08x}"
        parsed = peer(model, *([gold[n - 1] for n in numbers] for numbers in (taught, last)))
        rates += [
            rate(earlier, last),
            rate(dict(zip(last, map(words_of, parsed), strict=True)), last),
        ]
    return rates


def totals(client: httpx.Client, name: str, gold: list, options) -> list[float]:
    """In the text's order, so that both ways lead through the same sentences."""
    options = Namespace(**vars(options) | {"order": "text"})
    ways = [annotate(client, name, gold, options, entries) for entries in (0, options.lexicon)]
    without, later = (work.edits_of(work.offered, work.trees) for work in ways)
    total = ways[1].lexicon_edits + later
    return [without, ways[1].lexicon_edits, later, total, 100 * (1 - total / without)]


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="*", help="Default: every tune treebank that is large enough."
    )
    parser.add_argument("--sentences", type=int, default=200)
    parser.add_argument("--every", type=int, default=1, help="Checks between waits for learning.")
    parser.add_argument("--order", choices=("text", "review"), default="review")
    parser.add_argument("--columns", default="lemma,upos,feats,head,deprel")
    parser.add_argument("--tune", action="store_true", help="Also tune with torch.")
    parser.add_argument("--lexicon", type=int, help="Compare totals, beginning with so many words.")
    parser.add_argument("--udpipe", action="store_true", help="Also train UDPipe 1.")


def main(options: Namespace) -> None:
    found = treebanks.load(options.treebanks, "tune", options.sentences)
    with (
        serving() as server,
        server.client() as client,
    ):
        measure = totals if options.lexicon else edit_rates
        rows = [[n, *measure(client, n, found[n], options)] for n in options.names or found]
    rows.append(["mean", *(sum(column) / len(rows) for column in [*zip(*rows, strict=True)][1:])])
    header = ["", "without", "with learning", f"last {LAST}, without", "with"]
    header += ["from the others alone", "UDPipe"] * options.udpipe
    print_table(_TOTALS if options.lexicon else header, rows)
