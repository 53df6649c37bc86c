"""The `sent_id` and `newdoc id` under which sentences and texts go out."""

import re
from collections.abc import Iterable, Sequence

from ilps.projects.release.privacy import Privacy
from ilps.projects.release.stored import ReleaseEntry
from ilps.projects.storage.naming import unique_names
from ilps.projects.storage.record import Record, digest


def text_digest(record: Record) -> str:
    return digest(record.letters, 12)


def sent_ids(
    records: Sequence[Record], past: Sequence[ReleaseEntry], privacy: Privacy
) -> list[str]:
    """Each sentence's `sent_id`. It keeps the one that it went out with, and no other gets that.

    A sentence that was removed and added again is known by its label and its letters.
    """
    by_id = {(entry.id, entry.label): entry.sent_id for entry in past}
    by_letters = {(entry.letters, entry.label): entry.sent_id for entry in past}
    kept: dict[str, int] = {}
    for at, record in enumerate(records):
        old = by_id.get((record.id, record.sent_id)) or by_letters.get(
            (text_digest(record), record.sent_id)
        )
        # An earlier release may have let a speaker's name out, which is now to stay in.
        if old and privacy.masked(old) == old:
            kept.setdefault(old, at)
    labels = {at: label for label, at in kept.items()}
    new = [at for at in range(len(records)) if at not in labels]
    wanted = [_as_label(records[at].sent_id, privacy) for at in new]
    taken = {entry.sent_id for entry in past}
    labels |= zip(new, unique_names(wanted, taken.__contains__), strict=True)
    return [labels[at] for at in range(len(records))]


def document_ids(texts: Iterable[str], privacy: Privacy) -> dict[str, str]:
    names = list(dict.fromkeys(texts))
    wanted = [_as_label(name, privacy) for name in names]
    return dict(zip(names, unique_names(wanted, lambda name: False), strict=True))


def _as_label(name: str, privacy: Privacy) -> str:
    """A name as an id, with no space or slash. Of a path, only the last part goes out."""
    name = re.sub(r"^(file:|[A-Za-z]:(?=[/\\])|~?(?=[/\\])).*[/\\]", "", name)
    return re.sub(r"[\s/]+", "_", privacy.masked(name)) or "text"
