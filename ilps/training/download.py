"""Getting a recipe's treebanks from Universal Dependencies' own repositories."""

import shutil
from collections.abc import Callable
from http.client import HTTPException
from itertools import takewhile
from pathlib import Path
from string import ascii_lowercase
from urllib.error import HTTPError
from urllib.request import urlopen

from ilps.corpus import atomic_write
from ilps.errors import IlpsError, OptionError
from ilps.training.recipe import SPLITS, Recipe, Source

BASE_URL = "https://raw.githubusercontent.com/UniversalDependencies"


def download(recipe: Recipe, root: Path, base_url: str, report: Callable[[str], None]) -> None:
    """Files that are already there are kept, so a second run resumes the first."""
    if not base_url.startswith(("http://", "https://")):
        raise OptionError(f'--base-url is "{base_url}". Give an http:// or https:// address.')
    for name, source in (recipe.sources() | recipe.tune).items():
        # A release is a git tag, and master is the latest.
        version = f"r{source.release}" if source.release else "master"
        _download_treebank(name, source, f"{base_url.rstrip('/')}/{source.folder}/{version}", root)
        report(source.folder)


def _download_treebank(name: str, source: Source, url: str, root: Path) -> None:
    folder = root / source.folder

    def get(file: str) -> bool:
        path = folder / file
        return path.exists() or (folder / f"{file}.gz").exists() or _fetch(f"{url}/{file}", path)

    def get_split(split: str) -> bool:
        # The largest treebanks come in parts, such as ru_syntagrus-ud-train-a.conllu.
        parts = (f"{name}-ud-{split}-{letter}.conllu" for letter in ascii_lowercase)
        return get(f"{name}-ud-{split}.conllu") or bool(list(takewhile(get, parts)))

    stamp, version = folder / ".release", url.rpartition("/")[2]
    if stamp.exists() and stamp.read_text() != version:
        raise IlpsError(
            f"{folder} holds {stamp.read_text()}, and the recipe asks for {version}. "
            "Remove that folder, or name another with --treebanks."
        )
    found = {split: get_split(split) for split in source.splits or SPLITS}
    if not (all if source.splits else any)(found.values()):
        missing = next(split for split in found if not found[split])
        raise IlpsError(
            f"{url}/{name}-ud-{missing}.conllu does not exist. "
            f"Check the id, folder, release and splits of {name} in the recipe."
        )
    stamp.write_text(version)
    # These credit the annotators and state the licence.
    get("LICENSE.txt")
    if not ((folder / "README.txt").exists() or get("README.md")):
        get("README.txt")


def _fetch(url: str, path: Path) -> bool:
    """False where the server has no such file."""
    try:
        with urlopen(url, timeout=60) as response:
            path.parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(path) as file:
                shutil.copyfileobj(response, file)
                if response.length:
                    raise HTTPException("the answer was cut short")
    except (OSError, HTTPException, ValueError) as error:
        if isinstance(error, HTTPError) and error.code == 404:
            return False
        raise IlpsError(
            f"Cannot download {url} to {path}: {error}. Run the command again to resume, "
            "or name a mirror with --base-url."
        ) from None
    return True
