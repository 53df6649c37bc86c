"""What a project keeps for its releases: the user's answers, and what each release held."""

import json
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

import msgspec

from ilps.errors import ConflictError
from ilps.projects.release.details import Details
from ilps.projects.storage.database import Project
from ilps.projects.storage.record import Span, digest


class ReleaseEntry(NamedTuple):
    """A sentence as a release held it. `label` was its `sent_id` in the project.

    `letters` and `checksum` are digests, of its text and of all that went out.
    """

    id: str
    label: str
    sent_id: str
    split: str
    spans: list[Span]
    letters: str
    checksum: str


@dataclass(frozen=True)
class PastRelease:
    """A release. `added`, `changed` and `removed` count sentences, against the one before."""

    number: int
    date: str
    folder: str
    sentences: int
    words: int
    added: int
    changed: int
    removed: int


def stored_details(project: Project) -> Details:
    rows = project.db.execute("SELECT name, value FROM release_details")
    return Details(**{name: json.loads(value) for name, value in rows})


def remember(project: Project, change: Details) -> None:
    answers = [(name, json.dumps(v)) for name, v in vars(change).items() if v is not None]
    with project.transaction(write=True):
        project.db.executemany("INSERT OR REPLACE INTO release_details VALUES (?, ?)", answers)


def past_releases(project: Project) -> list[PastRelease]:
    """The project's releases, oldest first."""
    rows = project.db.execute("SELECT summary FROM releases ORDER BY number")
    return [msgspec.json.decode(summary, type=PastRelease) for (summary,) in rows]


def past_sentences(project: Project) -> list[list[ReleaseEntry]]:
    """The sentences of each release, oldest first."""
    rows = project.db.execute("SELECT sentences FROM releases ORDER BY number")
    return [msgspec.json.decode(sentences, type=list[ReleaseEntry]) for (sentences,) in rows]


def checksum_of(block: str) -> str:
    """A digest of a sentence's CoNLL-U, the same whether or not it opens a text or a paragraph."""
    return digest(block[block.find("# sent_id") :], 12)


def file_digest(content: bytes) -> str:
    """A digest of a file that ignores its line ends, which git may change."""
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def written_digests(project: Project) -> set[str]:
    """The digests of all files that a release has ever had."""
    return {each for (each,) in project.db.execute("SELECT digest FROM release_files")}


def store_release(
    project: Project, release: PastRelease, sentences: list[ReleaseEntry], files: dict[str, str]
) -> None:
    """Record a release within a writing transaction. A repeat of the latest only adds its files."""
    if release not in (past := past_releases(project))[-1:]:
        if release.number != len(past) + 1:
            raise ConflictError("Another release was made meanwhile.", "Release again.")
        packed = (msgspec.json.encode(each).decode() for each in (release, sentences))
        project.db.execute("INSERT INTO releases VALUES (?, ?, ?)", (release.number, *packed))
    digests = [(file_digest(text.encode()),) for text in files.values()]
    project.db.executemany("INSERT OR IGNORE INTO release_files VALUES (?)", digests)
