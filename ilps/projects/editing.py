"""What a person does to a project. Each function runs within one writing transaction."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from ilps.corpus import Sentence
from ilps.corpus.annotation import annotated, awaits_guesses, has_graph, with_whole_graph
from ilps.corpus.cells import GUESSED, USER_SET
from ilps.corpus.characters import nfc
from ilps.corpus.columns import COLUMNS, predicted
from ilps.corpus.editing.sentences import merge_sentences, split_sentence
from ilps.corpus.editing.words import retokenize
from ilps.corpus.inventory import BLANK
from ilps.corpus.trees import tree_faults
from ilps.errors import ConflictError, InputError
from ilps.projects.database import NotFoundError, Project, Record

# Guesses the blank cells of sentences.
Fill = Callable[[Sequence[Record]], None]


class WordEdit(NamedTuple):
    """`cells` are those that were sent, by column. None asks for a guess.

    `user_set` names all that a person has set: by default, those set before or now changed.
    """

    form: str
    cells: Mapping[str, str | None]
    user_set: Collection[str] | None = None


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
    new = replace(old, checked=old.checked if checked is None else checked)
    if words is not None:
        # Another program may send an untouched word in another normal form.
        known = set(old.sentence.forms)
        forms = [word.form if word.form in known else nfc(word.form) for word in words]
        new.sentence, changed = _with_edits(retokenize(old.sentence, forms, at, multiword), words)
        new.edits += changed if new.edits >= 0 else 0
    if new.checked:
        new.sentence = _vouched_for(new.sentence)
    elif awaits_guesses(new.sentence):
        fill([new])
    if new.sentence.forms != old.sentence.forms and has_graph(old.sentence):
        new.sentence = with_whole_graph(new.sentence)
    return project.replace("check" if new.checked else "edit", number, [old], [new])


def _with_edits(sentence: Sentence, words: Sequence[WordEdit]) -> tuple[Sentence, int]:
    """And the number of cells that a person changed."""
    cells = {column.name: list(sentence.column(column.name)) for column in predicted()}
    origins, changed = {name: list(sentence.origins(name)) for name in cells}, 0
    for at, word in enumerate(words):
        if (head := word.cells.get("HEAD")) and not at + 1 != int(head) <= len(words):
            remedy = "Give the number of another word of the sentence, or 0 for the root."
            cause = f"Word {at + 1} cannot have the head {head}."
            raise InputError(cause, remedy, field=f"words[{at}].head")
        for name, value in word.cells.items():
            differs, origin = value != cells[name][at], origins[name][at]
            is_set = differs or not origin.is_guess
            is_set = is_set if word.user_set is None else name in word.user_set
            is_set &= value is not None and not (value == BLANK and COLUMNS[name].required)
            if differs or is_set == origin.is_guess:
                cells[name][at], origins[name][at] = value or BLANK, USER_SET if is_set else GUESSED
            changed += differs and is_set
    return annotated(sentence, cells, origins), changed


def _vouched_for(sentence: Sentence) -> Sentence:
    if faults := tree_faults(sentence):
        cause = f"This cannot be checked: {faults[0].cause}"
        raise InputError(cause, "Mend that, or save the sentence as a draft.", field="words")
    return sentence.with_columns({}, {c.name: [USER_SET] * len(sentence) for c in predicted()})


def split(project: Project, number: int, word: int, fill: Fill) -> int:
    old = project.get(number)
    names = (f"{old.sent_id}-{suffix}" for suffix in count(2))
    first, second = split_sentence(
        old.sentence, word, next(n for n in names if not project.find(n))
    )
    new = [Record(first, edits=old.edits), Record(second)]
    return project.replace("split", number, [old], _completed(new, [old], fill))


def merge(project: Project, number: int, fill: Fill) -> int:
    """With the sentence that follows."""
    if number == project.count():
        raise InputError("This is the last sentence, and so has none to merge with.")
    first, second = old = [project.get(number), project.get(number + 1)]
    new = Record(merge_sentences(first.sentence, second.sentence), edits=first.edits + second.edits)
    return project.replace("merge", number, old, _completed([new], old, fill))


def _completed(new: list[Record], old: list[Record], fill: Fill) -> list[Record]:
    fill(new)
    for record in new if any(has_graph(each.sentence) for each in old) else ():
        record.sentence = with_whole_graph(record.sentence)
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
    now = [found.record for found in project.page(after=max(0, number - 1), limit=len(edit.new))]
    if [(s.sent_id, s.revision) for s in now] != [(s.sent_id, s.revision) for s in edit.new]:
        cause = "The sentence has been changed since, so this edit cannot be undone."
        raise ConflictError(cause, "Undo the later edits first.")
    if any(project.find(s.sent_id) for s in edit.old[len(edit.new) :]):
        raise ConflictError("Another sentence has taken the sent_id of the one to bring back.")
    return number, project.replace("undo", number, now, edit.old)
