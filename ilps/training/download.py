"""Getting a recipe's treebanks from Universal Dependencies' own repositories."""

from collections.abc import Callable
from itertools import takewhile
from pathlib import Path
from string import ascii_lowercase

import httpx

from ilps.errors import IlpsError, OptionError
from ilps.system import atomic_write
from ilps.training.recipe import SPLITS, Recipe, Source

BASE_URL = "https://raw.githubusercontent.com/UniversalDependencies"


def download(recipe: Recipe, root: Path, base_url: str, report: Callable[[str], None]) -> None:
    """Files that are already there are kept, so a second run resumes the first."""
    if not base_url.startswith(("http://", "https://")):
        raise OptionError(f'--base-url is "{base_url}".', "Give an http:// or https:// address.")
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
        cause = f"{folder} holds {stamp.read_text()}, and the recipe asks for {version}."
        remedy = "Remove that folder, or name another with --treebanks."
        raise IlpsError(cause, remedy)
    found = {split: get_split(split) for split in source.splits or SPLITS}
    if not (all if source.splits else any)(found.values()):
        missing = next(split for split in found if not found[split])
        remedy = f"Check the id, folder, release and splits of {name} in the recipe."
        raise IlpsError(f"{url}/{name}-ud-{missing}.conllu does not exist.", remedy)
    stamp.write_text(version)
    # These credit the annotators and state the licence.
    get("LICENSE.txt")
    if not ((folder / "README.txt").exists() or get("README.md")):
        get("README.txt")


def _fetch(url: str, path: Path) -> bool:
    """False where the server has no such file."""
    try:
        with httpx.stream("GET", url, timeout=60, follow_redirects=True) as response:
            if response.status_code == 404:
                return False
            path.parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(path) as file:
                file.writelines(response.raise_for_status().iter_bytes())
    except (OSError, httpx.HTTPError, httpx.InvalidURL) as error:
        remedy = "Run the command again to resume, or name a mirror with --base-url."
        raise IlpsError(f"Cannot download {url} to {path}: {error}.", remedy) from None
    return True
