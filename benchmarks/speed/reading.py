"""Whether odd inputs cost in proportion to their size: a ratio of 4 is linear, and 16 quadratic."""

import time
from argparse import Namespace
from contextlib import suppress

from benchmarks.shared.tables import print_table
from ilps.compiled import always_compile
from ilps.corpus.conllu.writer import to_conllu
from ilps.errors import InputError
from ilps.reading import ReadOptions, read

ROW = "\tw\t_\tX\t_\t_\t_\t_\t_\t_\n"
# A format, a start, what is repeated, and an end.
INPUTS = {
    "ordinary text": ("text", "", "Dogs bark at us. ", ""),
    "initials": ("text", "", "A.", "AB"),
    "unordered accents": ("text", "a", "\u0301\u0316", ""),
    "numbers, then stops": ("text", "", "1 , ", "A" + " . a" * 1000),
    "open quotations": ("text", "", "'a ", ""),
    "clicks": ("text", "", "n!", "A"),
    "addresses": ("text", "", "www.a@", ""),
    "one word, then Thai": ("text", "", "a" * 2000 + " " + "ก" * 2100 + ".\n\n", ""),
    "lines of digits": (None, "", "1" * 2000 + "\n", ""),
    "open tags": (None, "Dogs bark.\n", "a <b> ", ""),
    "a padded comment": ("slash", "#", " ", "/"),
    "a quoted comment": ("conllu", '"#', '\t""', f"x\n1{ROW}"),
    "empty nodes": ("conllu", "", f"0.1{ROW}", "".join(f"{n}{ROW}" for n in range(1, 2000))),
}
SIZE = 100_000


def seconds(name: str | None, start: str, unit: str, end: str, size: int) -> float:
    text, before = start + unit * (size // len(unit)) + end, time.process_time()
    with suppress(InputError):
        for sentence in read(text, ReadOptions(format=name)):
            to_conllu(sentence)
    return time.process_time() - before


def main(options: Namespace) -> None:
    always_compile()
    rows = []
    for name, parts in INPUTS.items():
        _, small, large = (seconds(*parts, size) for size in (5000, SIZE, 4 * SIZE))
        rows.append([name, f"{large:.3f}", large / small])
    print_table(["input", f"seconds for {4 * SIZE:,} characters", "ratio"], rows)
