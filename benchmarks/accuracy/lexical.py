"""The method `lexical` beside `auto`: accuracy, confidence, profiles, speed and memory.

It needs the encoder. The language is not named.
"""

import sys
import time
from functools import partial

import numpy as np
import psutil

import ilps
from benchmarks.shared import treebanks
from benchmarks.shared.scores import auroc, head_outcomes, las, uas, upos
from benchmarks.shared.tables import print_table
from benchmarks.shared.timing import cpu_seconds
from ilps.compiled import always_compile
from ilps.encoder.files import PUBLISHED, find_encoder

PIPELINE = ilps.load()
adapt = partial(ilps.adapt, name="user", force=True, pipeline=PIPELINE)
METHODS = ("auto", "lexical")
COLUMNS = {"words": (), "glosses": ("MISC",), "gold tags": ("UPOS", "FEATS", "MISC")}
FIGURES = ["UPOS", "UAS", "LAS", "error of predicted UAS", "AUROC"]
TIMED_WORDS = 500  # of each treebank
PEER_BATCHES = (1, 4, 16)
LONG_WORDS = 130_000  # over two windows


def scores(gold: list, given: str, **options) -> list[float]:
    """`FIGURES`."""
    trees = PIPELINE.parse(treebanks.only(gold, *COLUMNS[given]), **options)
    confidences, right = head_outcomes(trees, gold)
    error, area = abs(confidences.mean() - right.mean()), auroc(confidences, right)
    return [upos(trees, gold), uas(trees, gold), las(trees, gold), 100 * error, 100 * area]


def compare(title: str, golds: dict, given: str) -> None:
    found = {
        method: np.array([scores(gold, given, method=method) for gold in golds.values()])
        for method in METHODS
    }
    rows = [[method, *figures.mean(0).tolist()] for method, figures in found.items()]
    print_table([f"{title}, from {given}", *FIGURES], rows)
    gains = sorted(zip((found["lexical"] - found["auto"])[:, 1], golds, strict=True))
    print("UAS gained:", ", ".join(f"{name} {gain:+.1f}" for gain, name in gains), "\n", flush=True)


def tune(root, role: str = "tune") -> None:
    golds = treebanks.load(root, role)
    for given in ("words", "gold tags"):
        compare(role, golds, given)


def test(root) -> None:
    tune(root, "test")


def glosses(root) -> None:
    compare("glossed languages", treebanks.glossed(root), "glosses")


def profiles(root) -> None:
    """From words, after 20 trees."""
    rows = []
    for title, tuned in (("with torch", True), ("without", False)):
        found = []
        for sentences in treebanks.shuffled(root).values():
            adapt(sentences[:20], tune=tuned, estimate=False)
            gold = sentences[treebanks.USER_SENTENCES :]
            found.append([scores(gold, "words", method=m, profile="user") for m in METHODS])
        means = np.mean(found, 0).tolist()
        rows += [[f"{m}, {title}", *row] for m, row in zip(METHODS, means, strict=True)]
    print_table(["with 20 trees, from words", *FIGURES], rows)


def speed(root) -> None:
    """CPU time from bare words, after loading. The two take turns, a treebank at a time.

    The peer only encodes, in batches sorted by length. Its quickest size of batch counts.
    """
    import torch
    from transformers import AutoModel, AutoTokenizer

    torch.set_num_threads(1)
    folder, pipeline = find_encoder(PUBLISHED, download=True), ilps.load(threads=1)
    tokenizer, model = (kind.from_pretrained(folder) for kind in (AutoTokenizer, AutoModel))
    always_compile()

    def ours(lines: list[str]) -> None:
        pipeline.parse("\n".join(lines), format="horizontal", method="lexical")

    @torch.inference_mode()
    def peer(size: int, lines: list[str]) -> None:
        pieces = sorted(tokenizer(lines, truncation=True).input_ids, key=len)
        for at in range(0, len(pieces), size):
            model(**tokenizer.pad({"input_ids": pieces[at : at + size]}, return_tensors="pt"))

    texts = [
        as_lines(gold[: np.cumsum(list(map(len, gold))).searchsorted(TIMED_WORDS)])
        for gold in treebanks.load(root, "tune").values()
    ]
    runs = [ours, *(partial(peer, size) for size in PEER_BATCHES)]
    loading, *_ = (cpu_seconds(run, texts[0][:1]) for run in runs)
    ilps_seconds, *theirs = np.sum([[cpu_seconds(run, text) for run in runs] for text in texts], 0)
    words = sum(len(line.split()) for text in texts for line in text)
    print(f"{words / ilps_seconds:.0f} words a second, after {loading:.1f} s of loading")
    for size, each in zip(PEER_BATCHES, theirs, strict=True):
        print(f"transformers, {size} sentences at a time: {words / each:.0f}")
    print(f"ilps is {min(theirs) / ilps_seconds:.2f} times as fast as the quickest")


def memory(root) -> None:
    """The most that `ilps parse` holds in each quarter of its time, on a long text."""
    gold = treebanks.load(root, "tune")["cy_ccg"]
    lines = as_lines(gold) * -(-LONG_WORDS // sum(map(len, gold)))
    (text := treebanks.scratch() / "lexical.txt").write_text("\n".join(lines), "utf-8")
    command = [sys.executable, "-m", "ilps", "parse", text, "--format=horizontal", "--threads=1"]
    process, sizes = psutil.Popen([*command, "--method=lexical", f"--output={text}.conllu"]), []
    while process.poll() is None:
        sizes.append(process.memory_info().rss / 2**20)
        time.sleep(0.1)
    assert process.returncode == 0
    quarters = ", ".join(f"{quarter.max():.0f}" for quarter in np.array_split(sizes, 4))
    print(f"{sum(len(line.split()) for line in lines):,} words: {quarters} MB")


def as_lines(sentences: list) -> list[str]:
    return [" ".join(form.replace(" ", "") for form in each.forms) for each in sentences]


PARTS = {part.__name__: part for part in (speed, memory, tune, glosses, profiles, test)}
