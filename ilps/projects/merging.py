"""Merging the corrections that were made to an exported file."""

from collections import Counter
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass
from difflib import SequenceMatcher

from ilps.corpus import Sentence, Warnings, drafts
from ilps.corpus.warnings import quoted
from ilps.errors import InputError
from ilps.projects.database import Numbered, Project
from ilps.projects.editing import Fill
from ilps.projects.export import as_tree, exported_revision
from ilps.projects.intake import take, tree_fault
from ilps.projects.options import ProjectOptions
from ilps.projects.sentence import TREE_CELLS, ProjectSentence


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
) -> Merged:
    """Sentences are matched by `sent_id`. In a conflict the project's stays, unless `overwrite`."""
    theirs = _read(sentences, ProjectOptions(checked=checked), warnings)
    fill([new for _, _, new in theirs if new.has_blanks])
    named = {new.sent_id for _, new, _ in theirs}
    counts, conflicts = Counter[str](), []
    with project.transaction(write=True):
        earlier = {(s.sent_id, s.revision): s for edit in project.history() for s in edit.old}
        gone, place = {sent_id for sent_id, _ in earlier}, project.count()
        for source, given, new in theirs:
            found, revision = project.find(given.sent_id), exported_revision(source)
            own = [found.sentence] if found else []
            place = found.number if found else place
            base = earlier.get((given.sent_id, revision))
            is_current = found is not None and found.sentence.revision == revision
            if any(_same(given, version, source) for version in [*own, *filter(None, [base])]):
                counts["unchanged"] += 1
                continue
            if found:
                _check_same_text(source, given, found.sentence)
            if not (is_current or overwrite) if found else given.sent_id in gone:
                conflicts.append(given.sent_id)
                continue
            if found:
                own += _absorbed(project, found, given, named)
            place += not found
            project.replace("import", place, own, [new])
            counts["changed" if found else "added"] += 1
    if conflicts:
        warnings.add(
            "Kept the project's version of sentences that it has also changed since the export: "
            f"{', '.join(conflicts[:20])}{', …' if len(conflicts) > 20 else ''}.",
            "Use $overwrite to take the file's.",
        )
    return Merged(counts["changed"], counts["added"], counts["unchanged"], conflicts)


def _read(
    sentences: Iterable[Sentence], options: ProjectOptions, warnings: Warnings
) -> list[tuple[Sentence, ProjectSentence, ProjectSentence]]:
    """Each sentence as it was read, with only a person's cells, and with its guesses too."""
    theirs, seen = [], set()
    for source in sentences:
        if source.problem is not None:
            continue
        given = take(source, options)
        if not given.sent_id or given.sent_id in seen:
            cause = "the sentence has no sent_id of its own, by which to find it in the project."
            remedy = 'Give it the line "# sent_id = NAME" of the export, or a new name to add it.'
            raise source.fault(InputError(cause, remedy))
        seen.add(given.sent_id)
        if fault := tree_fault(source):
            warnings.skip(fault)
            continue
        new = deepcopy(given)
        for word, *cells in zip(new.words, source.tags, source.heads, source.deprels, strict=True):
            for name, cell in zip(TREE_CELLS, cells, strict=True):
                if name in word.guessed:
                    setattr(word, name, cell)
        theirs.append((source, given, new))
    return theirs


def _same(given: ProjectSentence, own: ProjectSentence, source: Sentence) -> bool:
    """Apart from guesses. A file without marks says nothing against a check."""
    is_unmarked = drafts.status(source) == "unmarked" and not given.checked
    exported = as_tree(own)
    return (is_unmarked or given.checked == own.checked) and (
        given.to_conllu() == exported.to_conllu(guesses=False)
        or (is_unmarked and given.to_conllu() == exported.to_conllu())
    )


def _letters(sentence: ProjectSentence) -> str:
    return "".join(sentence.to_sentence().surface().split())


def _check_same_text(source: Sentence, given: ProjectSentence, own: ProjectSentence) -> None:
    """Two texts may well both number their sentences from 1."""
    size = min(len(_letters(given)), len(_letters(own)), 500)
    if SequenceMatcher(None, _letters(given)[:size], _letters(own)[:size], False).ratio() < 0.6:
        cause = f"the project's sentence {quoted(given.sent_id)} has other words."
        remedy = "Import this project's own export, or give new sentences a new sent_id."
        raise source.fault(InputError(cause, remedy))


def _absorbed(
    project: Project, found: Numbered, given: ProjectSentence, named: set[str]
) -> list[ProjectSentence]:
    """The sentences that the other editor has joined to this one."""
    letters, following = _letters(found.sentence), []
    for _, sentence in project.page(after=found.number, limit=10):
        letters += _letters(sentence)
        if sentence.sent_id in named or not _letters(given).startswith(letters):
            break
        following.append(sentence)
    return following
