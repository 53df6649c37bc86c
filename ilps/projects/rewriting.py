"""Rewriting a project's matches, as one changeset. No sentence changes its status."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from ilps.errors import ConflictError
from ilps.projects.history.changesets import Changeset, Step, commit
from ilps.projects.searching import Found, Search, sentence_of
from ilps.projects.storage.database import Project
from ilps.search.commands import parse_commands
from ilps.search.rewriting import Rewriting, applied, plan_rewriting

_SUBJECT_LENGTH = 200


class Outcome(NamedTuple):
    """A rewrite's sentences. If any have `changed`, `edit` is the changeset's id."""

    sentences: list[tuple[Found, Rewriting]]
    edit: int | None = None
    changed: int = 0


def preview(
    project: Project, search: Search, commands: str, ticked: Collection[str] | None = None
) -> Outcome:
    """What the commands would do to the matches of the `ticked` ids, or else to all."""
    parsed = parse_commands(search.pattern, commands)
    found = search.sentences(project) if ticked is None else _ticked(project, search, {*ticked})
    return Outcome(
        [
            (each, plan_rewriting(each.graph, each.matches, parsed, search.check, keeps_tags=True))
            for each in found
        ]
    )


def rewrite(
    project: Project, search: Search, commands: str, ticked: Collection[str] | None = None
) -> Outcome:
    """Carry out what `preview` shows, within a writing transaction."""
    sentences, steps = preview(project, search, commands, ticked).sentences, []
    for found, rewriting in sentences:
        search.check()
        old = project.get(found.id).record
        if (new := applied(old.sentence, rewriting)) != old.sentence:
            steps.append(Step([old], [replace(old, sentence=new).after(old)]))
    if not steps:
        return Outcome(sentences)
    subject = " ".join(commands.split())[:_SUBJECT_LENGTH]
    return Outcome(sentences, commit(project, Changeset("rewrite", steps, subject)), len(steps))


def _ticked(project: Project, search: Search, ids: set[str]) -> Iterator[Found]:
    stale = set(ids)
    for found in search.sentences(project, {*map(sentence_of, ids)}):
        if matches := [words for words in found.matches if found.match_id(words) in ids]:
            stale.difference_update(map(found.match_id, matches))
            yield found._replace(matches=matches)
    if stale:
        cause = (
            f"Nothing was rewritten, since {len(stale):,} of the {len(ids):,} matches "
            f"{'is' if len(stale) == 1 else 'are'} stale. A sentence was edited or redrafted, "
            "or the pattern is another."
        )
        raise ConflictError(cause, "Look at the matches again.", field="matches")
