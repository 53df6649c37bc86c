"""Importing a file: what it would change in a project, and changing that in one changeset."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from ilps.corpus import Sentence, Warnings
from ilps.corpus.annotation import cleared
from ilps.corpus.trees import arc_fault
from ilps.corpus.warnings import counted
from ilps.errors import InputError
from ilps.library.pipeline import Pipeline
from ilps.projects.database import Project
from ilps.projects.drafting import current_drafter
from ilps.projects.exchange.adding import new_records, read_all
from ilps.projects.exchange.incoming import Incoming
from ilps.projects.exchange.matching import Match, match
from ilps.projects.exchange.merge.reconciling import ImportReport, Reconciliation
from ilps.projects.exchange.own_guesses import discard_own_guesses
from ilps.projects.history import Step, removals
from ilps.projects.options import ImportOptions
from ilps.projects.record import Record, places
from ilps.projects.texts import by_text, declared_name, label_sentences, name_texts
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
    """All or nothing. `source` names the file, and a new text that has no `# newdoc`."""
    sentences, fill = list(sentences), current_drafter(pipeline, project).fill

    def worked_out(noted: Warnings) -> Reconciliation:
        incoming = read_all(sentences, options.checked, warnings)
        merged = _Import(pipeline, project, options, noted, source or "text").run(incoming)
        merged.complete(fill)
        return merged

    # Saves need not wait while it is worked out. If one comes meanwhile, it is worked out again.
    last = project.last_changeset
    merged = worked_out(warnings)
    if not options.dry_run:
        with project.transaction(write=True):
            merged = merged if project.last_changeset == last else worked_out(Warnings())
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
        incoming = read_all(read(file, options), False, warnings)
    except InputError as error:
        return f"what the project cannot read ({error.place}: {error.cause.rstrip('.')})"
    report = _Import(pipeline, project, options, warnings, file.stem).run(incoming).report
    count = report.changed + report.added + len(report.conflicts) + warnings.skipped_count
    return f"what the project lacks of {counted(count, 'sentence')}" if count else ""


@dataclass
class _Import:
    pipeline: Pipeline
    project: Project
    options: ImportOptions
    warnings: Warnings
    source: str

    def run(self, incoming: list[Incoming]) -> Reconciliation:
        ours, merged = (
            list(self.project.snapshot()),
            Reconciliation(self.project, self.source, overwrite=self.options.overwrite),
        )
        matches = match(self.project, ours, incoming)
        known = [(each, found) for each, found in zip(incoming, matches, strict=True) if found]
        current = [
            f.ours[0].sentence if len(f.ours) == len(f.theirs) == 1 else None for _, f in known
        ]
        discard_own_guesses(self.pipeline, [each for each, _ in known], self.warnings, current)
        for found in dict.fromkeys(found for _, found in known):
            if not self._has_faults(found):
                merged.reconcile(found.ours, found.theirs)
        self._add_new(merged, ours, incoming, matches)
        return merged

    def _has_faults(self, found: Match) -> bool:
        """Arcs that no tree can have. Without `keep`, the file's arcs count for nothing."""
        for each in found.theirs:
            if not self.options.keep:
                each.record.sentence, each.record.checked = (
                    cleared(each.record.sentence, "HEAD", "DEPREL"),
                    False,
                )
                each.traced = False
            elif fault := arc_fault(each.source):
                self.warnings.skip(fault)
                return True
        return False

    def _add_new(
        self,
        merged: Reconciliation,
        ours: list[Record],
        incoming: list[Incoming],
        matches: list[Match | None],
    ) -> None:
        """Into the text that their neighbours are in, or else as new texts."""
        removed = [record for step in removals(self.project) for record in step.old]
        by_place = {place: record for record in removed for place in places([record])}
        by_words = {record.letters: record for record in removed}
        new, homes = [], []
        for text in by_text([each.record for each in incoming]):
            found = [found for at in text if (found := matches[at])]
            is_known = _is_known_text(found, len(text), ours)
            previous = None
            for at in text:
                each, previous = incoming[at], matches[at] or previous
                if matches[at]:
                    continue
                if each.traced:
                    gone = [
                        *{
                            id(r): r for p in places([each.record]) if (r := by_place.get(p))
                        }.values()
                    ]
                else:
                    gone = (
                        [by_words[each.record.letters]]
                        if is_known and each.record.letters in by_words
                        else []
                    )
                if gone:
                    self._reconcile_removed(merged, gone, each)
                    continue
                new.append(each)
                homes.append((text[0], previous, found[0]) if is_known else (text[0], None, None))
        records = new_records(self.pipeline, new, ours, self.warnings, keep=self.options.keep)
        taken = {record.text for record in ours}
        for (start, previous, first), group in groupby(
            zip(homes, records, strict=True), lambda pair: pair[0]
        ):
            step = Step([], [record for _, record in group])
            if first is None:
                name_texts(step.new, declared_name(incoming[start].source) or self.source, taken)
                taken.add(step.new[0].text)
                merged.report.texts.append(step.new[0].text)
            else:
                neighbour = previous.ours[-1] if previous else first.ours[0]
                step.after, step.before = (neighbour.id, None) if previous else (None, neighbour.id)
                for record in step.new:
                    record.text = neighbour.text
            merged.add(step)
        label_sentences(records, self.project, self.warnings)

    def _reconcile_removed(
        self, merged: Reconciliation, gone: list[Record], each: Incoming
    ) -> None:
        """It stays removed, but a person's change to it is a conflict."""
        trial = Reconciliation(self.project, self.source)
        each.record.text = gone[0].text
        each.record.spans = each.record.spans if each.traced else gone[0].spans
        trial.reconcile(gone, [each])
        if trial.report.unchanged:
            merged.report.unchanged += 1
        else:
            merged.reconcile([], [each])


def _is_known_text(found: list[Match], size: int, ours: Sequence[Record]) -> bool:
    """Whether half of it is in the project, or it has half of a text that is."""
    if not found or any(each.traced for each in found[0].theirs) or 2 * len(found) >= size:
        return bool(found)
    return 2 * len(found) >= sum(record.text == found[0].ours[0].text for record in ours)
