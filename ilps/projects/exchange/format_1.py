"""Exports of projects of format 1, whose marks have an edit's number in place of an id."""

import re
from collections.abc import Callable

from ilps.corpus import drafts
from ilps.corpus.annotation import without_guesses
from ilps.projects.database import Project
from ilps.projects.exchange.incoming import Incoming, is_respelt, respelt
from ilps.projects.history import stored_versions
from ilps.projects.record import Record, digest
from ilps.projects.values import content

_IS_FIRST = "json_array_length(record, '$.versions') = 1"


def trace_format_1(project: Project, theirs: list[Incoming]) -> None:
    """Give them their versions, if they are the project's own from before its migration."""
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
    # Other texts have the same labels, and each copy of a project counted its own edits.
    _trace_if_most(theirs, unedited, _has_its_words)
    _trace_if_most(theirs, edited, _has_its_tree)


def _trace_if_most(
    theirs: list[Incoming], bases: dict[int, Record], agrees: Callable[[Incoming, Record], bool]
) -> None:
    if 2 * sum(agrees(theirs[index], old) for index, old in bases.items()) <= len(bases):
        return
    for index, old in bases.items():
        each, forms = theirs[index], old.sentence.forms
        is_alike = (
            len(each.source) == len(forms) <= 2 * sum(map(str.__eq__, each.source.forms, forms))
        )
        if is_respelt(each, old):
            theirs[index] = respelt(each, old)
        elif is_alike or each.record.letters == old.letters:
            each.record.id, each.record.spans, each.traced = old.id, old.spans, True
            each.record.versions = [
                digest(f"{old.version} {content(each.record)}", 9),
                *old.versions,
            ]


def _has_its_words(theirs: Incoming, ours: Record) -> bool:
    return is_respelt(theirs, ours) or theirs.record.letters == ours.letters


def _has_its_tree(theirs: Incoming, ours: Record) -> bool:
    first, second = (without_guesses(record.sentence) for record in (ours, theirs.record))
    return (first.tags, first.heads, first.deprels) == (second.tags, second.heads, second.deprels)
