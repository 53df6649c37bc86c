"""Finding and reading a recipe's treebanks in the official UD layout."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from ilps.bundle import ParserInfo
from ilps.corpus import ReadOptions, Sentence, read
from ilps.errors import InputError
from ilps.training.recipe import SPLITS, Source
from ilps.training.treebank import Treebank


@dataclass(frozen=True)
class LoadedSource:
    """`digest` covers what networks learn from, so packing or renaming a file changes nothing."""

    info: ParserInfo
    contributors: str
    treebank: Treebank
    digest: str


def load_source(root: Path, name: str, source: Source) -> LoadedSource:
    folder = find_folder(root, source)
    sentences = read_source(folder, name, source)
    treebank = Treebank.encode(sentences)
    digest = hashlib.sha256()
    for sentence in sentences:
        columns = (sentence.forms, sentence.tags, sentence.feats, sentence.heads, sentence.deprels)
        digest.update("\n".join(map("\t".join, columns)).encode() + b"\n\n")
    readme = "".join(path.read_text("utf-8", "replace") for path in sorted(folder.glob("README*")))
    info = ParserInfo(
        id=name,
        language=name.partition("_")[0],
        language_name=source.folder.removeprefix("UD_").partition("-")[0].replace("_", " "),
        treebank=source.folder,
        release=source.release,
        licence=_metadata(readme, "License"),
        sentences=len(sentences),
        words=len(treebank.heads),
    )
    return LoadedSource(info, _metadata(readme, "Contributors"), treebank, digest.hexdigest())


def find_folder(root: Path, source: Source) -> Path:
    """Treebanks may lie in `root` or be sorted into its subfolders."""
    for folder in [root / source.folder, *sorted(root.glob(f"*/{source.folder}"))]:
        if folder.is_dir():
            return folder
    raise InputError(
        f"no folder {source.folder} here or one level down. Get it with `ilps download`, "
        "or take it out of the recipe.",
        source=str(root),
    )


def read_source(folder: Path, name: str, source: Source) -> list[Sentence]:
    sentences: list[Sentence] = []
    for split in source.splits or SPLITS:
        # The largest treebanks come in parts, such as cs_pdt-ud-train-a.conllu.
        pattern = f"{name}-ud-{split}*.conllu"
        paths = sorted(folder.glob(pattern)) or sorted(folder.glob(f"{pattern}.gz"))
        if source.splits and not paths:
            raise _missing(folder, f"{name}-ud-{split}.conllu")
        for path in paths:
            sentences += read(path, ReadOptions(format="conllu"))
    if not sentences:
        raise _missing(folder, f"{name}-ud-train.conllu, -dev or -test")
    return sentences


def _missing(folder: Path, file: str) -> InputError:
    remedy = "Get it with `ilps download`, or mend the treebank's id or splits in the recipe."
    return InputError(f"no file {file}, plain or gzipped. {remedy}", source=str(folder))


def _metadata(readme: str, key: str) -> str:
    found = re.findall(rf"^{key}:[ \t]*(.+)$", readme, re.MULTILINE)
    return found[-1].strip() if found else "not stated"
