"""The treebanks that benchmarks read: the sets of `ilps download`, each in its folder."""

import gzip
import sys
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from statistics import mean

import numpy as np

from ilps.corpus.build import build
from ilps.corpus.conllu.writer import to_conllu
from ilps.corpus.translations import translations_in
from ilps.features.glosses import is_glossed
from ilps.reading import read
from ilps.system import cache_folder
from ilps.training.data.download import treebank_sets

_CLONE = Path(__file__).resolve().parents[2]
_SHARED = _CLONE.parent / "shared" / "treebanks"
ROOT = _SHARED if _SHARED.is_dir() else _CLONE / "treebanks"
USER_SENTENCES = 100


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
    """A set as one CoNLL-U file, without translations."""
    return without_translations(b"".join(map(content, files(root, role))))


def content(path: Path) -> bytes:
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def without_translations(conllu: bytes) -> bytes:
    lines = conllu.splitlines(keepends=True)
    return b"".join(x for x in lines if not (x.startswith(b"#") and translations_in(x.decode())))


def load(root: Path, role: str, min_sentences: int = 1, *, translations=False) -> dict[str, list]:
    """Translations are left out unless asked for, so that they raise no figure unnoticed."""
    treebanks: dict[str, list] = {}
    for path in files(root, role):
        treebanks.setdefault(path.name.partition("-")[0], []).extend(
            read(path if translations else without_translations(content(path)))
        )
    return {name: found for name, found in treebanks.items() if len(found) >= min_sentences}


def glossed(root: Path) -> dict[str, list]:
    """The `tune` and `glossed` treebanks in which most sentences have glosses."""
    found = load(root, "tune") | load(root, "glossed")
    return {name: gold for name, gold in found.items() if mean(map(is_glossed, gold)) > 0.5}


def shuffled(root: Path) -> dict[str, list]:
    """The large `tune` treebanks, for profiles. The first `USER_SENTENCES` are the user's."""
    return {
        name: [sentences[index] for index in np.random.default_rng(0).permutation(len(sentences))]
        for name, sentences in load(root, "tune", 3 * USER_SENTENCES).items()
    }


def without(sentences: list, *columns: str) -> list:
    """Bare copies, in which some of `tags`, `feats`, `heads` and `deprels` are blank."""
    return [
        replace(s, other_columns={}, extras=(), **{column: ["_"] * len(s) for column in columns})
        for s in sentences
    ]


def only(sentences: list, *columns: str) -> list:
    """Copies with the words and these CoNLL-U columns alone."""
    return [build({name: s.column(name) for name in ("FORM", *columns)}) for s in sentences]


def first_words(sentences: list, words: int) -> list:
    totals = accumulate(map(len, sentences), initial=0)
    return [sentence for sentence, total in zip(sentences, totals, strict=False) if total < words]


def as_conllu(sentences: list) -> str:
    return "".join(map(to_conllu, sentences))
