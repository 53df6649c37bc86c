"""One sentence of 2,000 words must cost at most 3 times the same words in their own, plus 1 s."""

import sys
from argparse import Namespace
from dataclasses import replace
from functools import partial

import ilps
from benchmarks.shared.tables import print_table
from benchmarks.shared.timing import cpu_seconds
from benchmarks.shared.treebanks import first_words, load, without
from ilps.compiled import always_compile


def joined(sentences: list) -> ilps.Sentence:
    """With every other arc, for `keep`."""
    heads: list[str] = []
    for sentence in sentences:
        heads += [str(int(head) + len(heads)) if head != "0" else "_" for head in sentence.heads]
    forms, tags = ([c for s in sentences for c in s.column(name)] for name in ("FORM", "UPOS"))
    blank = ["_"] * len(forms)
    return ilps.Sentence(forms, tags, blank, thinned(heads), blank)


def thinned(heads: list[str]) -> list[str]:
    return [head if word % 2 else "_" for word, head in enumerate(heads)]


def main(options: Namespace) -> None:
    welsh = load(options.treebanks, "tune")["cy_ccg"]
    gold = without(first_words(welsh, 2_000)[:-1], "feats", "deprels")
    inputs = [replace(sentence, heads=thinned(sentence.heads)) for sentence in gold], [joined(gold)]
    pipeline, rows = ilps.load(threads=1), []
    always_compile()
    cases = [(name, False) for name in pipeline.methods] + [("auto", True), ("ens-kl", True)]
    for method, keep in cases:
        parse = partial(pipeline.parse, method=method, lang="cy", keep=keep)
        parse(inputs[0] if rows else inputs[1])  # to warm up
        short, long = (cpu_seconds(parse, sentences) for sentences in inputs)
        rows.append([method + " --keep" * keep, 1000 * short, 1000 * long, long <= 3 * short + 1])
    print_table(["method", "ordinary sentences, ms", "one sentence, ms", "within bound"], rows)
    sys.exit(not all(row[-1] for row in rows))
