"""An annotator's edits for each 100 words, through the routes, with and without learning.

The project holds a treebank's bare words. The annotator turns each draft that is offered into the
gold tree, and checks it. An edit is one tag, head or label. Without learning, the same sentences
would have kept their first drafts.
"""

from argparse import ArgumentParser, Namespace
from itertools import count

import httpx

from benchmarks.shared import treebanks
from benchmarks.shared.tables import print_table
from tests.support.projects import make, plain, settled
from tests.support.server import serving

CELLS = ("upos", "head", "deprel")


def gold_words(sentence) -> list[dict]:
    columns = sentence.forms, sentence.tags, map(int, sentence.heads), sentence.deprels
    return [dict(zip(("form", *CELLS), word, strict=True)) for word in zip(*columns, strict=True)]


def bare(sentences: list) -> str:
    return treebanks.as_conllu(treebanks.without(sentences, "tags", "feats", "heads", "deprels"))


def edit_rate(drafts: list, trees: list) -> float:
    pairs = [p for both in zip(drafts, trees, strict=True) for p in zip(*both, strict=True)]
    return (
        100 * sum(ours[cell] != gold[cell] for ours, gold in pairs for cell in CELLS) / len(pairs)
    )


def annotate(client: httpx.Client, name: str, gold: list, options) -> list[float]:
    path = make(client, name, bare(gold), tune=options.tune)

    def listed(**query) -> list[dict]:
        return client.get(f"{path}/sentences", params=query).json()["sentences"]

    first = []
    for offset in count(0, 1000):
        if not (page := listed(offset=offset, limit=1000)):
            break
        first += map(plain, page)
    unlearnt, learnt, trees = [], [], []
    while len(trees) < min(options.sentences, len(gold)):
        for sentence in listed(status="draft", order=options.order, limit=options.every):
            number = sentence["number"]
            unlearnt.append(first[number - 1])
            learnt.append(plain(sentence))
            trees.append(gold_words(gold[number - 1]))
            checked = {"words": trees[-1], "status": "checked"}
            client.put(f"{path}/sentences/{number}", json=checked).raise_for_status()
        settled(client, path)
    client.delete(path)
    return [
        edit_rate(drafts[part], trees[part])
        for part in (slice(None), slice(-50, None))
        for drafts in (unlearnt, learnt)
    ]


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="*", help="Default: every tune treebank that is large enough."
    )
    parser.add_argument("--sentences", type=int, default=200)
    parser.add_argument("--every", type=int, default=1, help="Checks between waits for learning.")
    parser.add_argument("--order", choices=("text", "review"), default="review")
    parser.add_argument("--tune", action="store_true", help="Also tune with torch.")


def main(options: Namespace) -> None:
    found = treebanks.load(options.treebanks, "tune", options.sentences)
    with (
        serving() as server,
        server.client() as client,
    ):
        rows = [[n, *annotate(client, n, found[n], options)] for n in options.names or found]
    rows.append(["mean", *(sum(column) / len(rows) for column in [*zip(*rows, strict=True)][1:])])
    print_table(["", "without", "with learning", "last 50, without", "with"], rows)
