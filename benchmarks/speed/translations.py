"""The cost of translations: CPU time and peak memory, as ratios to the same words alone."""

from benchmarks.accuracy.translations import given, translated
from benchmarks.shared import timing, treebanks
from benchmarks.shared.tables import print_table
from benchmarks.shared.trials import PIPELINE
from benchmarks.speed.scale import measure

RUNS = 3


def library(root) -> None:
    rows = []
    for name, gold in translated(root, 10**9).items():
        rows.append([name])
        for columns, size in (((), 1), ((), 500), ((), 10**9), (("UPOS", "FEATS"), 10**9)):
            some = treebanks.first_words(gold, size)
            texts = {"with": given(some, *columns), "alone": treebanks.only(some, *columns)}
            calls = {key: (PIPELINE.parse, treebanks.as_conllu(s)) for key, s in texts.items()}
            times = timing.medians(calls, RUNS * (5 if size < 1000 else 1), timing.cpu_seconds)
            rows[-1].append(times["with"] / times["alone"])
    print_table(["times as long", "one sentence", "500 words", "whole", "whole, tagged"], rows)


def command(root) -> None:
    gold, path, rows = translated(root, 10**9)["jv_csui"], treebanks.scratch() / "jv.conllu", []
    for copies in (1, 10, 40):
        path.write_text(treebanks.as_conllu(given(gold)) * copies, "utf-8")
        seconds, memory = measure("parse", path, "--threads", 1)
        alone, less = measure("parse", path, "--threads", 1, "--no-translations")
        rows.append([f"{copies * sum(map(len, gold)):,}", seconds, seconds / alone, memory, less])
    print_table(["words", "seconds", "times as long", "MB", "MB alone"], rows)


PARTS = {part.__name__: part for part in (library, command)}
