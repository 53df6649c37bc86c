"""Releasing a treebank into a folder or as a ZIP. Either is recorded in the project."""

import io
import os
import re
from contextlib import ExitStack, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from ilps.errors import ConflictError, InputError, OptionError, StorageError
from ilps.projects.release.overview import unnamed
from ilps.projects.release.readme import license_text, readme
from ilps.projects.release.stored import file_digest, store_release, written_digests
from ilps.projects.release.treebank import Treebank
from ilps.projects.storage.database import Project
from ilps.system import atomic_write

_README, _LICENSE = "README.md", "LICENSE.txt"
_ASIDE = "not-to-release/ilps-"  # UD allows other files only in that folder
_DATA_FILE = re.compile(r"[a-z]+_[a-z]+-ud-(train|dev|test)\.conllu")


def _files(treebank: Treebank) -> dict[str, str]:
    """The text of each of the treebank's files, by its name."""
    for lack in unnamed(treebank):
        raise OptionError(f"A release needs {lack.what}.", f"Give it as ${lack.detail}.")
    if not treebank.sentences:
        raise InputError("No sentence is checked yet, and a release has only checked ones.")
    files = {_README: readme(treebank), _LICENSE: license_text(treebank)}
    prefix = f"{treebank.code}_{treebank.details.treebank}".lower()
    for size in treebank.sizes:
        blocks = (each.block for each in treebank.sentences if each.entry.split == size.name)
        files[f"{prefix}-ud-{size.name}.conllu"] = "".join(blocks)
    return files


def release_as_zip(project: Project, treebank: Treebank) -> bytes:
    files, packed = _files(treebank), io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(f"{treebank.folder}/{name}", text)
    with project.transaction(write=True):
        _record(project, treebank, files)
    return packed.getvalue()


def release_into(project: Project, treebank: Treebank, place: Path, *, force: bool = False) -> Path:
    """Write the release into `place` if its name begins with UD_, and else into a folder in it.

    Only files that a release wrote, and that nobody has changed since, are replaced or removed.
    `force` replaces edited CoNLL-U too, but never the user's own README or licence.
    """
    files = _files(treebank)
    is_own = place.resolve().name.startswith("UD_")
    folder = place if is_own else place / str(treebank.folder)
    if is_own and place.resolve().name != treebank.folder:
        treebank.warnings.add(f"UD wants this treebank's folder to be named {treebank.folder}.")
    new_folders = [each for each in (folder, *folder.parents) if not os.path.lexists(each)]
    try:
        _write(project, treebank, files, folder, force)
    except OSError as error:
        for each in new_folders:
            with suppress(OSError):
                each.rmdir()
        cause = f"Cannot write the release to {error.filename or folder}: {error.strerror}."
        raise StorageError(
            cause, "Name a folder that can be written, and has free space."
        ) from None
    return folder


def _write(
    project: Project, treebank: Treebank, files: dict[str, str], folder: Path, force: bool
) -> None:
    ours = written_digests(project) | {file_digest(text.encode()) for text in files.values()}

    def is_edited(path: Path) -> bool:
        return path.exists() and file_digest(path.read_bytes()) not in ours

    targets = {folder / name: text for name, text in files.items()}
    # UD allows README.txt in place of README.md, but not both.
    for name, own in ((_README, _README), (_README, "README.txt"), (_LICENSE, _LICENSE)):
        if folder / name in targets and is_edited(folder / own):
            targets[folder / f"{_ASIDE}{name}"] = targets.pop(folder / name)
            treebank.warnings.add(
                f"Your own {own} stays, and the new one is {_ASIDE}{name}.",
                "Copy what you need from it, or delete yours and release again.",
            )
    for path in filter(is_edited, targets):
        if path.suffix != ".conllu":
            raise ConflictError(f"Nothing was written, since {path} was edited.", "Move it away.")
        if not force:
            raise ConflictError(
                f"Nothing was written, since {path} was edited, or is not from this project.",
                "Import its corrections first, and then use $force to replace it.",
            )
    others = [path for path in sorted(folder.glob("*.conllu")) if path not in targets]
    outdated = [path for path in others if _DATA_FILE.fullmatch(path.name) and not is_edited(path)]
    for path in (path for path in others if path not in outdated):
        treebank.warnings.add(f"{path.name} is no part of this release, and was left as it is.")

    with project.transaction(write=True):
        _record(project, treebank, files)
        # No file is put in its place until all have been written.
        with ExitStack() as written:
            for path, text in targets.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                file = written.enter_context(atomic_write(path))
                file.write(text.encode())
                file.flush()
    for path in outdated:
        path.unlink()


def _record(project: Project, treebank: Treebank, files: dict[str, str]) -> None:
    store_release(project, treebank.release, [each.entry for each in treebank.sentences], files)
