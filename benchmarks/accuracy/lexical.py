"""The method `lexical` beside `auto`: accuracy, confidence, profiles, speed and memory.

It needs the encoder. The language is not named.
"""

import os
import sys
import tempfile
import time
from functools import partial
from statistics import mean

import numpy as np
import psutil
from scipy.stats import mannwhitneyu

import ilps
from benchmarks.accuracy.profiles import GIVEN, shuffled
from benchmarks.shared import treebanks
from ilps.compiled import always_compile
from ilps.corpus.build import build
from ilps.encoder.files import PUBLISHED, find_encoder
from ilps.features.glosses import is_glossed

METHODS = ("auto", "lexical")
COLUMNS = {"words": (), "glosses": ("MISC",), "gold tags": ("UPOS", "FEATS", "MISC")}
FIGURES = ["UPOS", "UAS", "LAS", "error of predicted UAS", "AUROC"]
TIMED_WORDS = 500  # of each treebank
PEER_BATCHES = (1, 4, 16)
LONG_WORDS = 130_000  # over two windows


def scores(pipeline, gold: list, given: str, **options) -> list[float]:
    """`FIGURES`."""
    shown = ("FORM", *COLUMNS[given])
    trees = pipeline.parse([build({n: s.column(n) for n in shown}) for s in gold], **options)
    heads, labels, confidences = np.hstack(
        [
            [
                np.array(tree.heads) == np.array(sentence.heads, int),
                np.char.partition(tree.deprels, ":")[:, 0]
                == np.char.partition(sentence.deprels, ":")[:, 0],
                tree.confidences,
            ]
            for tree, sentence in zip(trees, gold, strict=True)
        ]
    )
    right, wrong = confidences[heads == 1], confidences[heads == 0]
    return [
        treebanks.agreement([tree.tags for tree in trees], [each.tags for each in gold]),
        100 * heads.mean(),
        100 * (heads * labels).mean(),
        100 * abs(confidences.mean() - heads.mean()),
        100 * mannwhitneyu(right, wrong).statistic / len(right) / len(wrong),
    ]


def compare(pipeline, title: str, golds: dict, given: str) -> None:
    found = {
        method: np.array([scores(pipeline, gold, given, method=method) for gold in golds.values()])
        for method in METHODS
    }
    rows = [[method, *figures.mean(0).tolist()] for method, figures in found.items()]
    treebanks.print_table([f"{title}, from {given}", *FIGURES], rows)
    gains = sorted(zip((found["lexical"] - found["auto"])[:, 1], golds, strict=True))
    print("UAS gained:", ", ".join(f"{name} {gain:+.1f}" for gain, name in gains), "\n", flush=True)


def tune(pipeline, root, role: str = "tune") -> None:
    golds = treebanks.load(root, role)
    for given in ("words", "gold tags"):
        compare(pipeline, role, golds, given)


def test(pipeline, root) -> None:
    tune(pipeline, root, "test")


def glosses(pipeline, root) -> None:
    golds = treebanks.load(root, "tune") | treebanks.load(root, "glossed")
    glossed = {name: gold for name, gold in golds.items() if mean(map(is_glossed, gold)) > 0.5}
    compare(pipeline, "glossed languages", glossed, "glosses")


def profiles(pipeline, root) -> None:
    """From words, after 20 trees."""
    rows = []
    for title, tuned in (("with torch", True), ("without", False)):
        found = []
        for sentences in shuffled(root).values():
            ilps.adapt(
                sentences[:20],
                name="user",
                force=True,
                pipeline=pipeline,
                tune=tuned,
                estimate=False,
            )
            gold = sentences[GIVEN:]
            found.append(
                [scores(pipeline, gold, "words", method=m, profile="user") for m in METHODS]
            )
        means = np.mean(found, 0).tolist()
        rows += [[f"{m}, {title}", *row] for m, row in zip(METHODS, means, strict=True)]
    treebanks.print_table(["with 20 trees, from words", *FIGURES], rows)


def speed(pipeline, root) -> None:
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

    def seconds(run, lines: list[str]) -> float:
        start = time.process_time()
        run(lines)
        return time.process_time() - start

    texts = [
        as_lines(gold[: np.cumsum(list(map(len, gold))).searchsorted(TIMED_WORDS)])
        for gold in treebanks.load(root, "tune").values()
    ]
    runs = [ours, *(partial(peer, size) for size in PEER_BATCHES)]
    loading, *_ = (seconds(run, texts[0][:1]) for run in runs)
    own, *theirs = np.sum([[seconds(run, text) for run in runs] for text in texts], 0)
    words = sum(len(line.split()) for text in texts for line in text)
    print(f"{words / own:.0f} words a second, after {loading:.1f} s of loading")
    for size, each in zip(PEER_BATCHES, theirs, strict=True):
        print(f"transformers, {size} sentences at a time: {words / each:.0f}")
    print(f"ilps is {min(theirs) / own:.2f} times as fast as the quickest")


def memory(pipeline, root) -> None:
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


def main() -> None:
    parts = {part.__name__: part for part in (speed, memory, tune, glosses, profiles, test)}
    parser = treebanks.arguments(__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["ILPS_HOME"] = home
        pipeline = ilps.load()
        for part in options.parts:
            parts[part](pipeline, options.treebanks)


if __name__ == "__main__":
    main()
