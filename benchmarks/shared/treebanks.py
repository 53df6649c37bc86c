"""The treebanks that benchmarks read: the sets of `ilps download`, each in its folder."""

import argparse
import gzip
import sys
from dataclasses import replace
from pathlib import Path

from ilps.corpus.conllu.writer import to_conllu
from ilps.reading import read
from ilps.system import cache_folder
from ilps.training.data.download import treebank_sets

_CLONE = Path(__file__).resolve().parents[2]
_SHARED = _CLONE.parent / "shared" / "treebanks"
ROOT = _SHARED if _SHARED.is_dir() else _CLONE / "treebanks"


def arguments(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--treebanks", type=Path, default=ROOT, help="of `ilps download`")
    return parser


def scratch() -> Path:
    """Keeps the peer's models and other slow results between runs."""
    return cache_folder("benchmarks") or Path()


def files(root: Path, role: str) -> list[Path]:
    """A set's files. Figures over a part of it must not pass for those of the whole."""
    found = sorted(root.glob(f"{role}/*/[!.]*.conllu*"))
    remedy = f"Run: ilps download {role} --treebanks {root}"
    if not found:
        raise SystemExit(f"{root / role} holds no treebanks. {remedy}")
    wanted = {source.folder for source in treebank_sets()[role].values()}
    if absent := wanted - {path.parent.name for path in found}:
        print(f"warning: {root / role} lacks {len(absent)} treebanks. {remedy}", file=sys.stderr)
    return found


def joined(root: Path, role: str) -> bytes:
    """A set as one CoNLL-U file."""
    return b"".join(
        gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        for path in files(root, role)
    )


def load(root: Path, role: str, min_sentences: int = 1) -> dict[str, list]:
    treebanks: dict[str, list] = {}
    for path in files(root, role):
        treebanks.setdefault(path.name.partition("-")[0], []).extend(read(path))
    return {name: found for name, found in treebanks.items() if len(found) >= min_sentences}


def without(sentences: list, *columns: str) -> list:
    """Bare copies, in which some of `tags`, `feats`, `heads` and `deprels` are blank."""
    return [
        replace(s, other_columns={}, extras=(), **{column: ["_"] * len(s) for column in columns})
        for s in sentences
    ]


def as_conllu(sentences: list) -> str:
    return "".join(map(to_conllu, sentences))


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
