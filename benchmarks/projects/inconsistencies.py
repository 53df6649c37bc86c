"""Whether the list of inconsistencies finds errors that are planted in checked sentences.

One word in a hundred gets a slip in each column, of a kind that a person might make.
Punctuation gets none, as those are too easy to find. The treebanks' own errors count as false
alarms, so the precision is a floor.
"""

import random
import time
from argparse import ArgumentParser, Namespace

from benchmarks.shared import treebanks
from benchmarks.shared.tables import print_table
from tests.support.projects import make
from tests.support.server import serving

SHARE = 0.01
COLUMNS = ("UPOS", "HEAD", "DEPREL", "LEMMA", "FEATS")


def slip(rng: random.Random, sentence, word: int, column: str, by_tag: dict) -> str | None:
    """Any word's tag, the head's head or a sister, the form, or a cell of a word of this tag."""
    head = sentence.heads[word]
    if sentence.tags[word] == "PUNCT" or (column in ("HEAD", "DEPREL") and head == "0"):
        return None
    if column == "HEAD":
        sisters = [str(at) for at, each in enumerate(sentence.heads, 1) if each == head]
        values = sorted({*sisters, sentence.heads[int(head) - 1]} - {"0", str(word + 1)})
    elif column == "LEMMA":
        values = [sentence.forms[word].lower()]
    else:
        values = by_tag[column][None if column == "UPOS" else sentence.tags[word]]
    unlikely = sentence.column(column)[word], "root", "PUNCT"
    values = [each for each in values if each not in unlikely]
    return rng.choice(values) if values else None


def planted(sentences: list, seed: int = 0) -> tuple[list, dict]:
    """The sentences with their slips, and each slip's column by its sentence and word, from 1."""
    rng, slips, changed = random.Random(seed), {}, []
    by_tag = {column: {} for column in COLUMNS}
    for sentence in sentences:
        for column in COLUMNS:
            for tag, cell in zip(sentence.tags, sentence.column(column), strict=True):
                by_tag[column].setdefault(None if column == "UPOS" else tag, []).append(cell)
    for number, gold in enumerate(sentences, 1):
        sentence = gold
        for word in range(len(gold)):
            column = rng.choice(COLUMNS) if rng.random() < SHARE * len(COLUMNS) else None
            if column and (value := slip(rng, sentence, word, column, by_tag)):
                cells = list(sentence.column(column))
                cells[word], slips[number, word + 1] = value, column
                sentence = sentence.with_columns({column: cells})
        changed.append(sentence)
    return changed, slips


def listed(client, path: str, *, model: bool) -> list[tuple[int, int]]:
    found = []
    while True:
        query = {"model": model, "offset": len(found), "limit": 1000}
        response = client.get(f"{path}/inconsistencies", params=query, timeout=None)
        answer = response.raise_for_status().json()
        found += [(each["number"], each["word"]) for each in answer["inconsistencies"]]
        if len(found) == answer["total"]:
            return found


def figures(found: list, slips: dict) -> list[float]:
    """The length of the list, the precision of its first 20, 50 and all, and its recall."""
    hits = [place in slips for place in found]
    shares = [100 * sum(hits[:most]) / max(1, len(hits[:most])) for most in (20, 50, None)]
    return [len(hits), *shares, 100 * sum(hits) / len(slips)]


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", help="Default: every tune treebank that is so large.")
    parser.add_argument("--words", type=int, default=3000, help="How many are checked.")


def main(options: Namespace) -> None:
    found, rows = treebanks.load(options.treebanks, "tune"), []
    large = [name for name, gold in found.items() if sum(map(len, gold)) >= options.words]
    with serving() as server, server.client() as client:
        for name in options.names or large:
            sentences, slips = planted(treebanks.first_words(found[name], options.words))
            path = make(client, name, treebanks.as_conllu(sentences), checked=True)
            alone, start = figures(listed(client, path, model=False), slips), time.perf_counter()
            both = figures(listed(client, path, model=True), slips)
            rows.append([name, len(slips), *alone, *both, time.perf_counter() - start])
            client.delete(path)
    rows.append(["mean", *(sum(column) / len(rows) for column in [*zip(*rows, strict=True)][1:])])
    names = ["listed", "first 20, %", "first 50, %", "all, %", "slips found, %"]
    print_table(["", "slips", *names, *(f"with the model: {n}" for n in names), "seconds"], rows)
