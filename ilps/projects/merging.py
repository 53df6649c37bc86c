"""Merging the corrections that were made to an exported file."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from pathlib import Path

from ilps.corpus import Sentence, Warnings, drafts
from ilps.corpus.annotation import awaits_guesses, with_guesses, without_guesses
from ilps.corpus.columns import predicted
from ilps.corpus.conllu.writer import to_conllu
from ilps.corpus.trees import arc_fault
from ilps.corpus.warnings import counted, quoted
from ilps.errors import InputError
from ilps.projects.database import Numbered, Project, Record
from ilps.projects.editing import Fill
from ilps.projects.export import as_tree, exported_revision
from ilps.projects.intake import import_sentence
from ilps.projects.options import ProjectOptions
from ilps.reading import ReadOptions, read
from ilps.reading.reader import format_of


@dataclass(frozen=True)
class Merged:
    """`conflicts` names the sentences that the project has also changed since the export."""

    changed: int
    added: int
    unchanged: int
    conflicts: list[str]


def merge_file(
    project: Project,
    sentences: Iterable[Sentence],
    fill: Fill,
    warnings: Warnings,
    *,
    checked: bool = False,
    overwrite: bool = False,
    dry_run: bool = False,
) -> Merged:
    """Sentences are matched by `sent_id`. In a conflict the project's stays, unless `overwrite`."""
    theirs = _read(sentences, ProjectOptions(checked=checked), warnings)
    fill([new for _, _, new in theirs if awaits_guesses(new.sentence)])
    named = {new.sent_id for _, new, _ in theirs}
    counts, conflicts = Counter[str](), []
    with project.transaction(write=True):
        earlier = {(s.sent_id, s.revision): s for edit in project.history() for s in edit.old}
        gone, place = {sent_id for sent_id, _ in earlier}, project.count()
        for source, given, new in theirs:
            found, revision = project.find(given.sent_id), exported_revision(source)
            own = [found.record] if found else []
            place = found.number if found else place
            base = earlier.get((given.sent_id, revision))
            is_current = found is not None and found.record.revision == revision
            if any(_same(given, version, source) for version in [*own, *filter(None, [base])]):
                counts["unchanged"] += 1
                continue
            if found:
                _check_same_text(source, given, found.record)
            if not (is_current or overwrite) if found else given.sent_id in gone:
                conflicts.append(given.sent_id)
                continue
            if found:
                own += _absorbed(project, found, given, named)
            place += not found
            project.replace("import", place, own, [new])
            counts["changed" if found else "added"] += 1
        if dry_run:
            project.db.rollback()
    if conflicts:
        warnings.add(
            "Kept the project's version of sentences that it has also changed since the export: "
            f"{', '.join(conflicts[:20])}{', …' if len(conflicts) > 20 else ''}.",
            "Use $overwrite to take the file's.",
        )
    return Merged(counts["changed"], counts["added"], counts["unchanged"], conflicts)


def unimported(project: Project, file: Path) -> str:
    """What a file has that the project lacks, in words, or ""."""
    if not file.stat().st_size:
        return ""
    try:
        if format_of(file, ReadOptions()) != "conllu":
            return "an original that is no CoNLL-U"
        sentences, warnings = read(file, ReadOptions(max_words=10**9)), Warnings()
        found = merge_file(project, sentences, lambda records: None, warnings, dry_run=True)
    except InputError as error:
        return f"what the project cannot take from it ({error.place}: {error.cause[:-1]})"
    count = found.changed + found.added + len(found.conflicts) + warnings.skipped_count
    return f"what the project lacks of {counted(count, 'sentence')}" if count else ""


def _read(
    sentences: Iterable[Sentence], options: ProjectOptions, warnings: Warnings
) -> list[tuple[Sentence, Record, Record]]:
    """Each sentence as it was read, with only a person's cells, and with its guesses too."""
    theirs, seen = [], set()
    for source in sentences:
        if source.problem is not None:
            continue
        given = import_sentence(source, options)
        if not given.sent_id or given.sent_id in seen:
            cause = "the sentence has no sent_id of its own, by which to find it in the project."
            remedy = 'Give it the line "# sent_id = NAME" of the export, or a new name to add it.'
            raise source.fault(InputError(cause, remedy))
        seen.add(given.sent_id)
        if fault := arc_fault(source):
            warnings.skip(fault)
            continue
        guesses = {column.name: source.column(column.name) for column in predicted()}
        new = replace(given, sentence=with_guesses(given.sentence, guesses))
        theirs.append((source, given, new))
    return theirs


def _same(given: Record, own: Record, source: Sentence) -> bool:
    """Apart from guesses. A file without marks says nothing against a check."""
    is_unmarked = drafts.status(source) == "unmarked" and not given.checked
    exported, block = as_tree(own.sentence), to_conllu(given.sentence)
    return (is_unmarked or given.checked == own.checked) and (
        block == to_conllu(without_guesses(exported))
        or (is_unmarked and block == to_conllu(exported))
    )


def _letters(record: Record) -> str:
    return "".join(record.sentence.surface().split())


def _check_same_text(source: Sentence, given: Record, own: Record) -> None:
    """Two texts may well both number their sentences from 1."""
    size = min(len(_letters(given)), len(_letters(own)), 500)
    if SequenceMatcher(None, _letters(given)[:size], _letters(own)[:size], False).ratio() < 0.6:
        cause = f"the project's sentence {quoted(given.sent_id)} has other words."
        remedy = "Import this project's own export, or give new sentences a new sent_id."
        raise source.fault(InputError(cause, remedy))


def _absorbed(project: Project, found: Numbered, given: Record, named: set[str]) -> list[Record]:
    """The sentences that the other editor has joined to this one."""
    letters, following = _letters(found.record), []
    for _, sentence in project.page(after=found.number, limit=10):
        letters += _letters(sentence)
        if sentence.sent_id in named or not _letters(given).startswith(letters):
            break
        following.append(sentence)
    return following
