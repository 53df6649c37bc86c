"""Finding gold files, and what their names say."""

import re
from collections.abc import Iterable
from pathlib import Path

from ilps.errors import InputError

_SUFFIXES = (".conllu", ".conllu.gz")
_UD_NAME = re.compile(r"(?P<id>(?P<lang>[a-z]{2,3})_[a-z0-9]+)-ud-(?P<split>[\w-]+)")


def find_files(paths: Iterable[Path]) -> list[Path]:
    """The files themselves, and those in the folders at any depth. Each comes once."""
    found = [file for path in paths for file in (_search(path) if path.is_dir() else [path])]
    return list({file.resolve(): file for file in found}.values())


def _search(folder: Path) -> list[Path]:
    # A dot leaves out macOS's "._" companions. A packed copy beside its original is the same file.
    files = {
        (path.parent, _stem(path.name)): path
        for path in sorted(folder.rglob("[!.]*"), reverse=True)
        if path.name.lower().endswith(_SUFFIXES) and path.is_file()
    }
    if not files:
        raise InputError(
            "this folder holds no .conllu or .conllu.gz file. Name the gold files themselves.",
            source=str(folder),
        )

    def stands_for_treebank(parent: Path, stem: str) -> bool:
        ud = _UD_NAME.fullmatch(stem)
        return not ud or ud["split"] == "test" or (parent, f"{ud['id']}-ud-test") not in files

    return sorted(path for key, path in files.items() if stands_for_treebank(*key))


def describe(file: str) -> tuple[str, str | None]:
    """A treebank's name and language: `fo_oft` and `fo` for fo_oft-ud-test.conllu."""
    stem = _stem(re.split(r"[/\\]", file)[-1])
    if ud := _UD_NAME.fullmatch(stem):
        return f"{ud['id']}-{ud['split']}".removesuffix("-test")[:100], ud["lang"]
    return "".join(c if c.isprintable() else "?" for c in stem[:100]) or "input", None


def _stem(name: str) -> str:
    return re.sub(r"(\.conllu)?(\.gz)?$", "", name, flags=re.IGNORECASE)
