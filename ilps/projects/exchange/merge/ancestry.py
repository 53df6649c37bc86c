"""The base of a merge: the latest versions of some words that the project and a file share."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ilps.corpus.cells import GUESSED
from ilps.corpus.columns import COLUMNS
from ilps.corpus.editing.sentences import split_sentence
from ilps.corpus.inventory import BLANK
from ilps.errors import InputError
from ilps.projects.exchange.incoming import UNMARKED, Incoming, was_draft
from ilps.projects.exchange.marks import COMMENTS
from ilps.projects.exchange.merge.cells import UNKNOWN
from ilps.projects.exchange.merge.sentences import Sides
from ilps.projects.history.changesets import last_seen, stored_versions
from ilps.projects.storage.database import Project
from ilps.projects.storage.record import Place, Record, places, share_spans


def sides_of(project: Project, ours: Sequence[Record], theirs: Sequence[Incoming]) -> Sides | None:
    """The three sides of a merge. None if the file lacks some words that cannot be set apart."""
    records = [each.record for each in theirs]
    if (rest := parts_outside(ours, records)) is None:
        return None
    traced, unknown = any(t.traced for t in theirs), any(t.origins_unknown for t in theirs)
    versions = dict.fromkeys(version for record in ours for version in record.versions)
    if traced:
        shared = {version for record in records for version in record.versions}
        candidates = _stored(project, ours, [version for version in versions if version in shared])
        known = {record.version for record in candidates}
        candidates += [
            _as_exported(t) for t in theirs if _exported_version(t) in versions.keys() - known
        ]
    else:
        candidates = _stored(project, ours, [v for v in versions if v.startswith(UNMARKED)])
    # A descendant has more versions than its ancestors.
    candidates.sort(key=lambda record: len(record.versions), reverse=True)
    if not traced:
        candidates.sort(key=lambda record: last_seen(project, record.version), reverse=True)
    candidates += rest
    if not all(each.traced and not each.origins_unknown for each in theirs):
        candidates += [old for old in _stored(project, ours, versions) if len(old.versions) == 1]
    whole = in_order_of(ours, [*records, *rest])
    is_unknown = unknown or (traced and not all(each.traced for each in theirs))
    return Sides(_covering(ours, candidates), ours, whole, traced, is_unknown)


def _stored(project: Project, ours: Sequence[Record], versions: Iterable[str]) -> list[Record]:
    """Each of these versions of our words, where its content is known."""
    wanted, live, found = set(places(ours)), {r.version: r for r in ours}, []
    for version in versions:
        if version in live:
            found += [record for record in ours if record.version == version]
            continue
        # The latest copy has the guesses that an export is likeliest to have had.
        clause = "version = ? ORDER BY side = 'seen', rowid DESC"
        stored = stored_versions(project, clause, version)
        found += [record for record in stored if not wanted.isdisjoint(record.places)][:1]
    return found


def _exported_version(incoming: Incoming) -> str | None:
    return (
        incoming.marks[0].versions[0] if incoming.marks and not incoming.origins_unknown else None
    )


def _as_exported(incoming: Incoming) -> Record:
    """The sentence as it was exported, as far as its checksums show.

    A project that was made from an export has no other record of that version.
    """
    record, (mark, *_) = incoming.record, incoming.marks
    sentence, cells, was_checked = replace(record.sentence), {}, not was_draft(incoming.source)
    if COMMENTS in incoming.changed:
        sentence.comments = ""
    for name in incoming.changed & COLUMNS.keys():
        cells[name] = [UNKNOWN] * len(sentence)
        if COLUMNS[name].predicted_as:
            pairs = zip(
                mark.changed_cells(incoming.source, name), sentence.column(name), strict=True
            )
            cells[name] = [BLANK if is_changed else cell for is_changed, cell in pairs]
    origins = {
        name: [
            GUESSED if cell == BLANK or (origin.kind == "accepted" and not was_checked) else origin
            for cell, origin in zip(cells.get(name, sentence.column(name)), own, strict=True)
        ]
        for name, own in sentence.known_origins.items()
    }
    cells.pop("DEPS", None)
    return replace(
        record,
        sentence=sentence.with_columns(cells, origins),
        checked=was_checked,
        versions=mark.versions,
    )


def _covering(ours: Sequence[Record], candidates: Iterable[Record]) -> list[Record] | None:
    """The first candidates that have each of our words once, and no other."""
    wanted, covered, chosen = set(places(ours)), set[Place](), []
    for record in candidates:
        own = set(record.places)
        if own & wanted <= covered:
            continue
        parts = _parts_within(record, wanted - covered)
        if parts is None:
            return None
        chosen += parts
        covered |= own
    return in_order_of(ours, chosen) if wanted <= covered else None


def in_order_of(ours: Sequence[Record], records: Iterable[Record]) -> list[Record]:
    order = {place: at for at, place in enumerate(places(ours))}
    return sorted(records, key=lambda r: min(order.get(p, len(order)) for p in r.places))


def parts_outside(ours: Sequence[Record], theirs: Sequence[Record]) -> list[Record] | None:
    """What we have of words that they lack, cut out of our sentences."""
    lacking, parts = set(places(ours)) - set(places(theirs)), []
    for record in ours:
        if (own := _parts_within(record, lacking)) is None:
            return None
        parts += own
    return parts


def _parts_within(record: Record, wanted: set[Place]) -> list[Record] | None:
    """The record's parts with the `wanted` places, or None if it cannot be cut there."""
    is_wanted = [place in wanted for place in record.places]
    if len(set(is_wanted)) == 1:
        return [record] * is_wanted[0]
    if len(is_wanted) != len(record.sentence):
        return None
    cuts = [at for at in range(1, len(is_wanted)) if is_wanted[at] != is_wanted[at - 1]]
    sentences = [record.sentence]
    try:
        for at in reversed(cuts):
            sentences[:1] = split_sentence(sentences[0], at + 1, f"{record.sent_id}-{at + 1}")
    except InputError:
        return None
    parts = [replace(record, sentence=sentence, checked=False) for sentence in sentences]
    share_spans([record], parts)
    return parts[not is_wanted[0] :: 2]
