"""Getting treebanks from Universal Dependencies' own repositories: a recipe's, or a named set."""

import os
import re
import tomllib
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count, takewhile
from pathlib import Path
from string import ascii_lowercase

import httpx

from ilps.errors import IlpsError, OptionError, unknown
from ilps.system import atomic_write
from ilps.training.recipe import SHIPPED, SPLITS, Source, read_recipe

BASE_URL = "https://raw.githubusercontent.com/UniversalDependencies"
_GITHUB_LISTING = "https://api.github.com/repos/UniversalDependencies/{}/contents?ref={}"
# The Prague treebanks name their parts after their sources, so these follow no series.
_PRAGUE_PARTS = "c ca ct ft l la lt m ma mt st v va wt0 wt1 wt2"


def treebank_sets() -> dict[str, dict[str, Source]]:
    """The treebanks of `source`, `tune`, `glossed` and `test`, by their ids."""
    tables = tomllib.loads(Path(__file__).with_name("sets.toml").read_text("utf-8"))
    sets = {name: {id: Source(**row) for id, row in rows.items()} for name, rows in tables.items()}
    for recipe in map(read_recipe, SHIPPED):
        sets["source"] |= recipe.sources()
        sets["tune"] |= recipe.tune
    return {name: dict(sorted(sources.items())) for name, sources in sets.items()}


def download(
    *sets: str,
    treebanks: str | Path = "treebanks",
    base_url: str | None = None,
    report: Callable[[str], None] = lambda line: None,
) -> None:
    """Get each of the sets `tune`, `test`, `glossed` and `source` into `treebanks/SET`.

    `base_url` is a mirror, by default ILPS_BASE_URL's. `report` is told of each treebank.
    """
    known = treebank_sets()
    for name in sets or [""]:
        if name not in known:
            raise unknown("set", str(name), known, "sets")
    for name in sets:
        download_sources(known[name], Path(treebanks, name), base_url, report)


def download_sources(
    sources: Mapping[str, Source], root: Path, base_url: str | None, report: Callable[[str], None]
) -> None:
    """Files that are already there are kept, so a second run resumes the first."""
    base_url = base_url or os.environ.get("ILPS_BASE_URL") or BASE_URL
    if not base_url.startswith(("http://", "https://")):
        raise OptionError(f'--base-url is "{base_url}".', "Give an http:// or https:// address.")
    with httpx.Client(timeout=60, follow_redirects=True) as client:
        for name, source in sources.items():
            absent = _download_treebank(client, name, source, base_url.rstrip("/"), root)
            report(source.folder + (f": found no {' or '.join(absent)} file" if absent else ""))


def _download_treebank(
    client: httpx.Client, name: str, source: Source, base_url: str, root: Path
) -> list[str]:
    """Gives the splits of which it found no file, if the recipe does not insist on them."""
    # A release is a git tag, and master is the latest.
    version = f"r{source.release}" if source.release else "master"
    folder, url = root / source.folder, f"{base_url}/{source.folder}/{version}"
    listing = _GITHUB_LISTING.format(source.folder, version) if base_url == BASE_URL else f"{url}/"

    def get(file: str) -> bool:
        path = folder / file
        is_here = path.exists() or (folder / f"{file}.gz").exists()
        return is_here or _fetch(client, f"{url}/{file}", path)

    def get_split(split: str) -> bool:
        stem = f"{name}-ud-{split}"
        return get(f"{stem}.conllu") or _get_parts(
            lambda part: get(f"{stem}-{part}.conllu"), _listed_parts(client, listing, stem)
        )

    stamp = folder / ".release"
    if stamp.exists() and stamp.read_text() != version:
        cause = f"{folder} holds {stamp.read_text()}, and the recipe asks for {version}."
        remedy = "Remove that folder, or name another with --treebanks."
        raise IlpsError(cause, remedy)
    found = {split: get_split(split) for split in source.splits or SPLITS}
    if not (all if source.splits else any)(found.values()):
        missing = next(split for split in found if not found[split])
        remedy = f"Check any mirror, and a recipe's id, folder, release and splits for {name}."
        raise IlpsError(
            f"{url}/{name}-ud-{missing}.conllu does not exist, whole or in parts.", remedy
        )
    stamp.write_text(version)
    # These credit the annotators and state the licence.
    get("LICENSE.txt")
    if not ((folder / "README.txt").exists() or get("README.md")):
        get("README.txt")
    return [split for split in found if not found[split]]


def _listed_parts(client: httpx.Client, listing: str, stem: str) -> list[str] | None:
    """None if the folder is not listed: GitHub limits listings, and a mirror may have none."""
    with suppress(httpx.HTTPError):
        text = client.get(listing).raise_for_status().text
        if ".conllu" in text:
            return sorted(set(re.findall(rf"{re.escape(stem)}-([\w-]+)\.conllu", text)))
    return None


def _get_parts(get: Callable[[str], bool], listed: list[str] | None) -> bool:
    """The listed parts of a split, or else those that are named as UD's have been so far."""
    if listed is not None:
        return any(list(map(get, listed)))

    def get_series(prefix: str) -> bool:
        parts = takewhile(get, (f"{prefix}{number}" for number in count(1)))
        return bool(list(parts))

    def get_letter(letter: str) -> bool:
        return get(letter) or get_series(f"{letter}-")

    lettered = takewhile(get_letter, ascii_lowercase)
    return any([*lettered, get_series(""), *map(get, _PRAGUE_PARTS.split())])


def _fetch(client: httpx.Client, url: str, path: Path) -> bool:
    """False where the server has no such file."""
    try:
        with client.stream("GET", url) as response:
            if response.status_code == 404:
                return False
            path.parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(path) as file:
                file.writelines(response.raise_for_status().iter_bytes())
    except (OSError, httpx.HTTPError, httpx.InvalidURL) as error:
        remedy = "Run the command again to resume, or name a mirror with --base-url."
        raise IlpsError(f"Cannot download {url} to {path}: {error}.", remedy) from None
    return True
