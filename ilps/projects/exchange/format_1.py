"""Exports of projects of format 1, whose marks have an edit's number in place of an id."""

import re

from ilps.corpus import drafts
from ilps.corpus.annotation import without_guesses
from ilps.projects.exchange.incoming import Incoming, is_respelt, respelt
from ilps.projects.exchange.index import similarity
from ilps.projects.history.changesets import stored_versions
from ilps.projects.storage.database import Project
from ilps.projects.storage.record import Record
from ilps.projects.storage.values import derived_version

_SIMILARITY = 0.5
_IS_FIRST = "json_array_length(record, '$.versions') = 1"


def trace_format_1(project: Project, theirs: list[Incoming]) -> None:
    """Give sentences their versions, if the project exported them before its migration."""
    marked = {
        i: each for i, each in enumerate(theirs) if drafts.is_marked(each.source) and not each.marks
    }
    if (last := project.state["migrated_at"]) is None or not marked:
        return
    first = [*stored_versions(project, _IS_FIRST), *(r for _, r in project.select(_IS_FIRST))]
    by_label = {record.sent_id: record for record in reversed(first)}
    unedited: dict[int, Record] = {}
    edited: dict[int, Record] = {}
    for index, each in marked.items():
        found = re.search(r"\brevision:(\d{1,18})\b", " ".join(drafts.marks(each.source)))
        if not found and (label := each.record.sent_id) in by_label:
            unedited[index] = by_label[label]
        elif found and int(found[1]) <= last:
            made = stored_versions(project, "changeset = ? AND side = 'new'", int(found[1]))
            edited.update((index, old) for old in made if old.sent_id == each.record.sent_id)
    # Other texts have the same labels. And each copy of a project counted its own edits, so
    # another tree under one of our numbers may be a rival to ours, and no change of it.
    own = {index: old for index, old in edited.items() if _has_its_tree(theirs[index], old)}
    same = sum(_has_its_words(theirs[index], old) for index, old in unedited.items())
    for index, old in (own | (unedited if 2 * same > len(unedited) else {})).items():
        each = theirs[index]
        is_alike = len(each.source) == len(old.sentence) and (
            similarity(each.record.letters, old.letters) >= _SIMILARITY
        )
        if is_respelt(each, old):
            theirs[index] = respelt(each, old)
        elif is_alike or each.record.letters == old.letters:
            each.record.id, each.record.spans, each.traced = old.id, old.spans, True
            each.record.versions = [derived_version(old.version, each.record), *old.versions]


def _has_its_words(theirs: Incoming, ours: Record) -> bool:
    return is_respelt(theirs, ours) or theirs.record.letters == ours.letters


def _has_its_tree(theirs: Incoming, ours: Record) -> bool:
    if is_respelt(theirs, ours):
        return True
    first, second = (without_guesses(record.sentence) for record in (ours, theirs.record))
    return (first.tags, first.heads, first.deprels) == (second.tags, second.heads, second.deprels)
