"""The treebanks that benchmarks read: folders `source`, `tune` and `test` in the UD layout."""

import argparse
from dataclasses import replace
from pathlib import Path

from ilps.corpus import read
from ilps.corpus.writer import unchanged
from ilps.system import cache_folder

ROOT = Path(__file__).parents[2] / "shared" / "treebanks"


def arguments(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--treebanks", type=Path, default=ROOT)
    return parser


def scratch() -> Path:
    """Keeps the peer's models and other slow results between runs."""
    return cache_folder("benchmarks") or Path()


def load(root: Path, role: str, min_sentences: int = 1) -> dict[str, list]:
    treebanks: dict[str, list] = {}
    for path in sorted(root.glob(f"{role}/*/*.conllu*")):
        treebanks.setdefault(path.name.partition("-")[0], []).extend(read(path))
    return {name: found for name, found in treebanks.items() if len(found) >= min_sentences}


def without(sentences: list, *columns: str) -> list:
    """Bare copies, in which some of `tags`, `feats`, `heads` and `deprels` are blank."""
    return [
        replace(s, cells=(), extras=(), **{column: ["_"] * len(s) for column in columns})
        for s in sentences
    ]


def as_conllu(sentences: list) -> str:
    return "".join(map(unchanged, sentences))


def agreement(found: list, wanted: list) -> float:
    """The percentage of equal cells in two lists of columns."""
    pairs = [
        p for ours, gold in zip(found, wanted, strict=True) for p in zip(ours, gold, strict=True)
    ]
    return 100 * sum(str(ours) == gold for ours, gold in pairs) / len(pairs)


def uas(trees, gold: list) -> float:
    return agreement([tree.heads for tree in trees], [sentence.heads for sentence in gold])


def print_table(header: list[str], rows: list[list]) -> None:
    """As Markdown, for the docs."""
    for row in [header, ["---"] * len(header), *rows]:
        cells = (f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
    print()
