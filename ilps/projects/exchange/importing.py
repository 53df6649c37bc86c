"""Importing a file: what it would change in a project, and changing that in one changeset."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import groupby, islice, pairwise
from pathlib import Path

from ilps.corpus import Sentence, Warnings
from ilps.corpus.annotation import cleared
from ilps.corpus.drafts import is_marked
from ilps.corpus.inventory import BLANK
from ilps.corpus.trees import arc_fault
from ilps.corpus.warnings import counted
from ilps.errors import InputError
from ilps.library.pipeline import Pipeline
from ilps.profiles.loading import LoadedProfile
from ilps.projects.exchange.adding import (
    new_records,
    read_all,
    reopen_mapped_tags,
    warn_of_kept_heads,
)
from ilps.projects.exchange.incoming import Incoming
from ilps.projects.exchange.matching import Match, is_known_text, match
from ilps.projects.exchange.merge.reconciling import ImportReport, Reconciliation
from ilps.projects.exchange.own_guesses import discard_own_guesses
from ilps.projects.exchange.released import is_as_released, released_checksums, trace_released
from ilps.projects.exchange.spelling_changes import keep_respelt_guesses
from ilps.projects.history.changesets import Step, removals, stored_versions
from ilps.projects.learning.drafting import current_drafter, fill_blanks
from ilps.projects.options import ImportOptions
from ilps.projects.storage.database import Project
from ilps.projects.storage.record import Record, digest
from ilps.projects.storage.texts import by_text, declared_name, label_sentences, name_texts
from ilps.reading import ReadOptions, read
from ilps.reading.reader import format_of


def import_file(
    pipeline: Pipeline,
    project: Project,
    sentences: Iterable[Sentence],
    options: ImportOptions,
    warnings: Warnings,
    *,
    source: str | None = None,
) -> ImportReport:
    """Import all of a file or nothing. `source` names it, and a new text with no `# newdoc`."""
    sentences, fill = list(sentences), partial(fill_blanks, pipeline, project)

    def reconciled(noted: Warnings) -> Reconciliation:
        incoming = read_all(sentences, options.checked, warnings, project.options)
        merged = _Import(pipeline, project, options, noted, source or "text").run(incoming)
        merged.complete(fill)
        return merged

    # Saves need not wait while it is worked out. If one comes meanwhile, it is worked out again.
    last = project.last_changeset
    merged = reconciled(warnings)
    if not options.dry_run:
        with project.transaction(write=True):
            merged = merged if project.last_changeset == last else reconciled(Warnings())
            merged.store()
    if merged.report.conflicts and not options.dry_run:
        warnings.add(
            f"Stored {counted(len(merged.conflicts), 'conflict')}. "
            "The project's values stay until you choose.",
            "Choose on the project's page, or use $overwrite to take the file's.",
        )
    return merged.report


def unimported(pipeline: Pipeline, project: Project, file: Path) -> str:
    """What a file has that the project lacks, in words, or ""."""
    if not file.stat().st_size:
        return ""
    try:
        if format_of(file, ReadOptions()) != "conllu":
            return "an original that is no CoNLL-U"
        options, warnings = ImportOptions(max_words=10**9).within(project.options), Warnings()
        incoming = read_all(read(file, options), False, warnings, project.options)
    except InputError as error:
        return f"what the project cannot read ({error.place}: {error.cause.rstrip('.')})"
    report = _Import(pipeline, project, options, warnings, file.stem).run(incoming).report
    count = report.changed + report.added + len(report.conflicts) + warnings.skipped_count
    count = count or len(report.texts)
    return f"what the project lacks of {counted(count, 'sentence')}" if count else ""


@dataclass
class _NewRun:
    """Sentences that the project lacks, and the one that they follow or precede, if any."""

    title: str
    after: Record | None = None
    before: Record | None = None
    sentences: list[Incoming] = field(default_factory=list)


@dataclass
class _Import:
    pipeline: Pipeline
    project: Project
    options: ImportOptions
    warnings: Warnings
    source: str

    @cached_property
    def profile(self) -> LoadedProfile | None:
        return current_drafter(self.pipeline, self.project).profile

    def run(self, incoming: list[Incoming]) -> Reconciliation:
        ours = list(self.project.snapshot())
        merged = Reconciliation(self.project, self.source, overwrite=self.options.overwrite)
        tag_map = self.project.options["tag_map"]
        reopen_mapped_tags((each.record for each in incoming if not each.marks), tag_map)
        matches = match(self.project, ours, incoming)
        known = list(dict.fromkeys(filter(None, matches)))
        released = set(trace_released(self.project, known))
        others = [found for found in known if found not in released]
        theirs = [each for found in others for each in found.theirs]
        current = [found.counterpart for found in others for _ in found.theirs]
        discard_own_guesses(self.pipeline, theirs, self.warnings, self.profile, current)
        keep_respelt_guesses(theirs, current)
        for found in known:
            if self._has_usable_arcs(found):
                steps = len(merged.changeset.steps)
                merged.reconcile(found.ours, found.theirs)
                if merged.changeset.steps[steps:] and _brings_unchecked_heads(found):
                    warn_of_kept_heads(self.warnings, found.theirs[0].source)
        self._add(merged, ours, list(self._new_runs(merged, ours, incoming, matches)))
        _divide_texts(merged, ours, known)
        return merged

    def _has_usable_arcs(self, found: Match) -> bool:
        """Whether the file's arcs can be part of a tree. Without `keep`, it clears them instead."""
        for each in found.theirs:
            if not self.options.keep:
                each.record.sentence = cleared(each.record.sentence, "HEAD", "DEPREL")
                each.record.checked = each.traced = False
            elif fault := arc_fault(each.source):
                self.warnings.skip(fault)
                return False
        return True

    def _new_runs(
        self,
        merged: Reconciliation,
        ours: list[Record],
        incoming: list[Incoming],
        matches: list[Match | None],
    ) -> Iterator[_NewRun]:
        """The runs of new sentences. Each joins its neighbours' text, or else makes a new text."""
        removed, sizes = _Removed(self.project), Counter(record.text for record in ours)
        released = released_checksums(self.project)
        for text in by_text([each.record for each in incoming]):
            known = list(filter(None, (matches[at] for at in text)))
            run = _NewRun(declared_name(incoming[text[0]].source) or self.source)
            is_known = bool(known) and (
                any(each.traced for each in known[0].theirs)
                or is_known_text([found.ours[0] for found in known], len(text), sizes)
            )
            if is_known:
                run.before = known[0].ours[0]
            for at in text:
                if (found := matches[at]) and is_known:
                    yield run
                    run = _NewRun(run.title, after=found.ours[-1])
                elif not found and is_as_released(incoming[at], released):
                    merged.report.unchanged += 1  # It has been removed since.
                elif not found and (gone := removed.versions_of(incoming[at], is_known)):
                    merged.reconcile_removed(gone, incoming[at])
                elif not found:
                    run.sentences.append(incoming[at])
            yield run

    def _add(self, merged: Reconciliation, ours: list[Record], runs: list[_NewRun]) -> None:
        new, keep = [each for run in runs for each in run.sentences], self.options.keep
        tag_map = self.project.options["tag_map"]
        records = new_records(
            self.pipeline, new, ours, self.warnings, self.profile, tag_map, keep=keep
        )
        taken, remaining = {record.text for record in ours}, iter(records)
        for run in (run for run in runs if run.sentences):
            step = Step([], list(islice(remaining, len(run.sentences))))
            if neighbour := run.after or run.before:
                step.after, step.before = (
                    (neighbour.id, None) if run.after else (None, neighbour.id)
                )
                for record in step.new:
                    record.text = neighbour.text
            else:
                name_texts(step.new, run.title, taken)
                taken.add(step.new[0].text)
                merged.report.texts.append(step.new[0].text)
            merged.add(step)
        label_sentences(records, self.project, self.warnings)


class _Removed:
    """The sentences that a person has removed, and that an older file must not bring back."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._records = [record for step in removals(project) for record in step.old]
        self._by_place = {p: at for at, r in enumerate(self._records) for p in r.places}

    def versions_of(self, each: Incoming, is_in_known_text: bool) -> list[Record]:
        """The removed sentences that it repeats. A removed text with no marks may come back."""
        if each.traced:
            found = dict.fromkeys(map(self._by_place.get, each.record.places))
            return [self._records[at] for at in found if at is not None]
        if not (is_in_known_text and self._records):
            return []
        # It may have been respelt, split or merged before it was removed.
        clause = "letters = ? AND side = 'old' ORDER BY rowid DESC"
        earlier = stored_versions(self._project, clause, digest(each.record.letters, 18))
        earlier.sort(key=lambda old: old.sent_id != each.record.sent_id)
        return [old for old in earlier if self._by_place.keys() >= set(old.places)][:1]


def _divide_texts(merged: Reconciliation, ours: list[Record], known: list[Match]) -> None:
    """Begin a new text wherever a `# newdoc id` was put into the middle of an exported one."""
    taken, starts = {record.text for record in ours} | {*merged.report.texts}, {}
    for before, found in pairwise(known):
        name = declared_name(found.theirs[0].source) if found.theirs[0].traced else ""
        if name and name not in taken and before.ours[0].text == found.ours[0].text:
            starts[found.ours[0].id] = name
            taken.add(name)
    for _, text in groupby(ours if starts else (), lambda record: record.text):
        name = ""
        for record in text:
            if name := starts.get(record.id, name):
                merged.move(record, name)
    merged.report.texts += starts.values()


def _brings_unchecked_heads(found: Match) -> bool:
    each = found.theirs[0]
    is_unchecked = not (each.record.checked or found.ours[0].checked or is_marked(each.source))
    return is_unchecked and set(each.record.sentence.heads) != {BLANK}
