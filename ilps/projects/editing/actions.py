"""What a person does to a project. Each function runs within one writing transaction."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ilps.corpus import Sentence
from ilps.corpus.annotation import (
    with_guesses_accepted,
)
from ilps.corpus.columns import optional
from ilps.corpus.editing.sentences import merge_sentences, split_sentence
from ilps.corpus.notes import with_comment_values
from ilps.corpus.trees import tree_faults
from ilps.errors import InputError
from ilps.projects.editing.completing import Fill, completed
from ilps.projects.editing.words import WordEdit, with_cells, with_words
from ilps.projects.history.changesets import Action, Changeset, Step, commit
from ilps.projects.storage.columns import annotated_columns
from ilps.projects.storage.database import Project
from ilps.projects.storage.naming import unique_names
from ilps.projects.storage.record import Record, share_spans


class Edit(NamedTuple):
    """A change to a sentence's words, status or comments. `at` and `multiword` guide a split.

    `comments` has new values by their keys, and `translation` is for the one that is shown.
    """

    words: Sequence[WordEdit] | None = None
    checked: bool | None = None
    at: int | None = None
    multiword: bool = False
    comments: Mapping[str, str] = {}
    translation: str | None = None


def save(project: Project, old: Record, edit: Edit, fill: Fill) -> int:
    """Store an edit of a sentence, and give the changeset's id."""
    new = edited(old, edit, fill, annotated_columns(project.options))
    return commit(project, Changeset(action_of(edit, new), [Step([old], [new])]))


def action_of(edit: Edit, new: Record) -> Action:
    return "check" if new.checked and (edit.words or edit.checked) else "edit"


def edited(old: Record, edit: Edit, fill: Fill, columns: Collection[str]) -> Record:
    """The edited record. A check accepts the tree, and the cells of `columns` that were sent."""
    new = replace(old, checked=old.checked if edit.checked is None else edit.checked).after(old)
    if edit.words is not None:
        sentence, words = with_words(old.sentence, edit.words, edit.at, edit.multiword)
        accepted = [c.name for c in optional() if edit.checked and c.name in columns]
        new.sentence, changed = with_cells(sentence, words, accepted)
        new.edits += sum(name in columns for name in changed) if new.edits >= 0 else 0
    comments = dict(edit.comments)
    if edit.translation not in (None, old.sentence.translation or ""):
        comments[next(iter(old.sentence.translations), "translation")] = edit.translation or ""
    new.sentence = with_comment_values(new.sentence, comments)
    if new.checked:
        new.sentence = _accepted_tree(new.sentence)
    return completed([new], [old], fill)[0]


def _accepted_tree(sentence: Sentence) -> Sentence:
    if faults := tree_faults(sentence):
        cause = f"This cannot be checked: {faults[0].cause}"
        raise InputError(cause, "Mend that, or save the sentence as a draft.", field="words")
    return with_guesses_accepted(sentence)


def save_as_draft(project: Project, old: Record, sentence: Sentence, fill: Fill) -> int:
    """Store a sentence that has gained or lost a word, and so is no longer checked."""
    new = replace(old, sentence=sentence, checked=False).after(old)
    return commit(project, Changeset("edit", [Step([old], completed([new], [old], fill))]))


def split(project: Project, old: Record, word: int, fill: Fill) -> int:
    (label,) = unique_names([old.sent_id], project.has_sent_id)
    first, second = split_sentence(old.sentence, word, label)
    new = [Record(first, False, old.edits, old.text, old.id), Record(second, text=old.text)]
    return commit(project, Changeset("split", [_redivision([old], new, fill)]))


def merge(project: Project, number: int, fill: Fill) -> int:
    """Merge a sentence with the one that follows it."""
    if number == project.count():
        raise InputError("This is the last sentence, and so has none to merge with.")
    first, second = old = [project.get(at).record for at in (number, number + 1)]
    edits = -1 if min(first.edits, second.edits) < 0 else first.edits + second.edits
    new = Record(
        merge_sentences(first.sentence, second.sentence), False, edits, first.text, first.id
    )
    return commit(project, Changeset("merge", [_redivision(old, [new], fill)]))


def _redivision(old: list[Record], new: list[Record], fill: Fill) -> Step:
    share_spans(old, new)
    return Step(old, completed([record.after(*old) for record in new], old, fill))


def remove(project: Project, records: Sequence[Record], subject: str = "") -> int:
    return commit(project, Changeset("remove", [Step(records, [])], subject))
