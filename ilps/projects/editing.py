"""What a person does to a project. Each function runs within one writing transaction."""

import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import deepcopy
from itertools import count
from typing import NamedTuple

from ilps.corpus.inventory import BLANK
from ilps.errors import InputError
from ilps.projects.database import ConflictError, NotFoundError, Project
from ilps.projects.segmentation import (
    complete_graph,
    merge_sentences,
    respell,
    split_sentence,
)
from ilps.projects.sentence import ProjectSentence, Row
from ilps.projects.violations import tree_faults

# Guesses the blank cells of sentences.
Fill = Callable[[Sequence[ProjectSentence]], None]


class WordEdit(NamedTuple):
    """`cells` are those of `TREE_CELLS` that were sent. `own` names all that a person has set.

    Without `own`, those are the cells that were set before, and those that now differ.
    """

    form: str
    cells: Mapping[str, str]
    own: Collection[str] | None = None


def save(
    project: Project,
    number: int,
    words: Sequence[WordEdit] | None,
    checked: bool | None,
    fill: Fill,
    *,
    at: int | None = None,
    multiword: bool = False,
) -> int:
    """Change a sentence's words, its status or both. Gives the edit's id."""
    old = project.get(number)
    new = deepcopy(old)
    if words is not None:
        # Another program may send an untouched word in another normal form.
        known = {word.form: word.form for word in old.words}
        forms = [known.get(w.form) or unicodedata.normalize("NFC", w.form) for w in words]
        respell(new, forms, at, multiword)
        changed = sum(map(_change, new.words, words))
        new.edits += changed if new.edits >= 0 else 0
    new.checked = old.checked if checked is None else checked
    if new.checked:
        if faults := tree_faults(new.words):
            remedy = "Mend that, or save the sentence as a draft."
            raise InputError(f"This cannot be checked. {faults[0].message}", remedy, field="words")
        for word in new.words:
            word.guessed, word.confidence = frozenset(), 1
    elif new.has_blanks:
        fill([new])
    if [word.form for word in new.words] != [word.form for word in old.words]:
        complete_graph(new, [old])
    return project.replace("check" if new.checked else "edit", number, [old], [new])


def _change(word: Row, edit: WordEdit) -> int:
    """Gives the number of cells that a person changed."""
    changed = {name for name, value in edit.cells.items() if value != getattr(word, name)}
    for name in changed:
        setattr(word, name, edit.cells[name])
    own = changed | (edit.cells.keys() - word.guessed) if edit.own is None else set(edit.own)
    own -= {name for name, value in edit.cells.items() if value == BLANK}
    word.guessed = (word.guessed | edit.cells.keys()) - (own & edit.cells.keys())
    return len(changed & own)


def split(project: Project, number: int, word: int, fill: Fill) -> int:
    old = project.get(number)
    names = (f"{old.sent_id}-{suffix}" for suffix in count(2))
    parts = split_sentence(old, word, next(name for name in names if not project.find(name)))
    return project.replace("split", number, [old], _completed(parts, [old], fill))


def merge(project: Project, number: int, fill: Fill) -> int:
    """With the sentence that follows."""
    if number == project.count():
        raise InputError("This is the last sentence, and so has none to merge with.")
    old = [project.get(number), project.get(number + 1)]
    return project.replace("merge", number, old, _completed([merge_sentences(*old)], old, fill))


def _completed(
    new: list[ProjectSentence], old: list[ProjectSentence], fill: Fill
) -> list[ProjectSentence]:
    fill(new)
    for sentence in new:
        complete_graph(sentence, old)
    return new


def undo(project: Project, id: int) -> tuple[int, int]:
    """Take back an edit, or an undoing. Gives the sentence's number, and the new edit's id."""
    edit = next(project.history("WHERE id = ?", id), None)
    if edit is None:
        raise NotFoundError(f"There is no edit {id}.")
    if not edit.old or not edit.new:
        raise ConflictError("A sentence that an import added cannot be taken back.")
    first = project.find(edit.new[0].sent_id)
    number = first.number if first else 0
    now = [found.sentence for found in project.page(after=max(0, number - 1), limit=len(edit.new))]
    if [(s.sent_id, s.revision) for s in now] != [(s.sent_id, s.revision) for s in edit.new]:
        cause = "The sentence has been changed since, so this edit cannot be undone."
        raise ConflictError(cause, "Undo the later edits first.")
    if any(project.find(s.sent_id) for s in edit.old[len(edit.new) :]):
        raise ConflictError("Another sentence has taken the sent_id of the one to bring back.")
    return number, project.replace("undo", number, now, edit.old)
