"""Merging another's versions of some sentences into a project, as one changeset."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from ilps.corpus.conllu.writer import to_conllu
from ilps.projects.editing.actions import Edit, action_of, edited
from ilps.projects.editing.completing import Fill, complete
from ilps.projects.exchange.incoming import Incoming
from ilps.projects.exchange.merge.ancestry import sides_of
from ilps.projects.exchange.merge.conflicts import Conflict, store_conflict, stored_conflicts
from ilps.projects.exchange.merge.sentences import merge
from ilps.projects.history.changesets import Changeset, Step, commit, stored_versions
from ilps.projects.storage.columns import annotated_columns
from ilps.projects.storage.database import NotFoundError, Project
from ilps.projects.storage.record import Record
from ilps.projects.storage.values import content

Kind = Literal["changed", "added", "conflict"]

_MOST_LISTED = 200


@dataclass(frozen=True)
class Change:
    """A change by an import. `old` and `new` are CoNLL-U, and a conflict's `new` is the file's."""

    kind: Kind
    sent_id: str
    checked: bool
    old: str
    new: str


@dataclass
class ImportReport:
    """So many of the file's sentences were `changed`, `added` or `unchanged`.

    `conflicts` has the sent_id of each that both sides have changed, and `checked` counts the
    drafts that became checked. `texts` are the new ones, and `changes` lists the first 200. `edit`
    is the changeset, which a dry run and an import that changes nothing do not have.
    """

    changed: int = 0
    added: int = 0
    unchanged: int = 0
    conflicts: list[str] = field(default_factory=list)
    checked: int = 0
    texts: list[str] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    edit: int | None = None


class Reconciliation:
    """Another's versions of some sentences, merged with the project's, and yet to be stored."""

    def __init__(self, project: Project, source: str, *, overwrite: bool = False) -> None:
        self.project, self._overwrite = project, overwrite
        self.changeset = Changeset("import", subject=source)
        self.conflicts: list[Conflict] = []
        self.report = ImportReport()
        self._listed: list[tuple[Kind, Sequence[Record], Sequence[Record]]] = []

    def reconcile(self, ours: Sequence[Record], theirs: Sequence[Incoming]) -> None:
        records, report = [each.record for each in theirs], self.report
        known = {version for record in ours for version in record.versions}
        if all(record.version in known for record in records):
            report.unchanged += len(records)
            return
        key = " ".join(f"{record.version}.{record.spans[0].source}" for record in records)
        earlier = stored_conflicts(self.project, "key = ? AND state != 'withdrawn'", key)
        if earlier and not (self._overwrite and self._close(key)):
            report.unchanged += len(records)
            return
        sides = sides_of(self.project, ours, theirs)
        merged, has_conflict = merge(sides) if sides else (list(ours), True)
        if has_conflict:
            other = merge(sides, prefer_theirs=True)[0] if sides else records
            if self._overwrite and sides:
                merged, has_conflict = other, False
            elif _contents(other) == _contents(merged):
                has_conflict = False
        is_changed = _contents(merged) != _contents(ours)
        if is_changed:
            # While a conflict is open, the other side must not take our values for its successors.
            parents = ours if has_conflict else [*ours, *records]
            merged = [record.after(*parents) for record in merged]
            self.changeset.steps.append(Step(ours, merged))
            report.checked += max(0, sum(r.checked for r in merged) - sum(r.checked for r in ours))
        if has_conflict:
            self._add_conflict(key, merged, other, records)
        elif is_changed:
            report.changed += len(records)
            self._listed.append(("changed", ours, merged))
        else:
            report.unchanged += len(records)
        self.changeset.seen += records if is_changed or has_conflict else []

    def reconcile_removed(self, removed: Sequence[Record], theirs: Incoming) -> None:
        """Leave a removed sentence out, but make a conflict of a person's change to it."""
        record, trial = theirs.record, Reconciliation(self.project, "")
        record.text = removed[0].text
        record.spans = record.spans if theirs.traced else removed[0].spans
        trial.reconcile(removed, [theirs])
        if trial.report.unchanged:
            self.report.unchanged += 1
        else:
            self.reconcile([], [theirs])

    def _close(self, key: str) -> bool:
        found = stored_conflicts(self.project, "key = ? AND state = 'open'", key)
        self.changeset.conflicts += [(conflict.id, "open", "resolved") for conflict in found]
        return bool(found)

    def _add_conflict(
        self, key: str, kept: Sequence[Record], other: Sequence[Record], theirs: Sequence[Record]
    ) -> None:
        versions = [*dict.fromkeys(version for record in theirs for version in record.versions)]
        other = [replace(record, versions=versions) for record in other]
        self.conflicts.append(Conflict(self.changeset.subject, key, kept, other))
        self.report.conflicts += [record.sent_id for record in kept or other]
        self._listed.append(("conflict", kept, other))

    def add(self, step: Step) -> None:
        self.changeset.steps.append(step)
        self.report.added += len(step.new)
        self._listed += [("added", [], [record]) for record in step.new]

    def move(self, record: Record, text: str) -> None:
        """Move a record to a new text, with what replaces or joins it. Call this last."""
        steps = self._steps_by_id.get(record.id, [])
        if not any(step.old for step in steps):
            self.changeset.steps.append(Step([record], [replace(record, text=text).after(record)]))
        for new in (new for step in steps for new in step.new):
            new.text = text

    @cached_property
    def _steps_by_id(self) -> dict[str, list[Step]]:
        steps: dict[str, list[Step]] = {}
        for step in self.changeset.steps:
            for id in [old.id for old in step.old] or [step.after or step.before or ""]:
                steps.setdefault(id, []).append(step)
        return steps

    def complete(self, fill: Fill) -> None:
        """Guess the blanks of the new sentences, and list the changes in the report."""
        changes = [(step.old, step.new) for step in self.changeset.steps]
        complete(changes + [(each.ours, each.theirs) for each in self.conflicts], fill)
        for kind, old, new in self._listed[:_MOST_LISTED]:
            blocks = ("".join(to_conllu(record.sentence) for record in side) for side in (old, new))
            checked = all(record.checked for record in new)
            self.report.changes.append(Change(kind, (old or new)[0].sent_id, checked, *blocks))

    def store(self) -> int | None:
        """Store it within a writing transaction. Gives the changeset's id, if anything changes."""
        for conflict in self.conflicts:
            self.changeset.conflicts.append(
                (store_conflict(self.project, conflict), "withdrawn", "open")
            )
        if self.changeset.steps or self.changeset.conflicts:
            self.report.edit = commit(self.project, self.changeset)
        return self.report.edit


def _contents(records: Iterable[Record]) -> list[object]:
    return list(map(content, records))


def save_over_stale(project: Project, id: str, version: str, edit: Edit, fill: Fill) -> int:
    """Merge an edit of an earlier version of a sentence with what has been saved since.

    Within a writing transaction. Gives the changeset's id.
    """
    stored = stored_versions(project, "version = ? ORDER BY rowid DESC", version)
    if not (base := next((record for record in stored if record.id == id), None)):
        raise NotFoundError("The project has no such version of the sentence.", "Read it again.")
    new = edited(base, edit, fill, annotated_columns(project.options))
    merged = Reconciliation(project, "another tab or program")
    merged.changeset.action = action_of(edit, new)
    ours = [record for _, record in project.overlapping([base])]
    merged.reconcile(ours, [Incoming(new.sentence, new, traced=True)])
    merged.complete(fill)
    # Even if nothing changes, the changeset leads to the sentence.
    merged.changeset.steps = merged.changeset.steps or [Step(ours, [r.after(r) for r in ours])]
    return merged.store() or 0
