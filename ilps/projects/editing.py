"""What a person does to a project. Each function runs within one writing transaction."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ilps.corpus import Sentence
from ilps.corpus.annotation import (
    annotated,
    awaits_guesses,
    has_graph,
    with_guesses_accepted,
    with_whole_graph,
)
from ilps.corpus.cells import GUESSED, USER_SET
from ilps.corpus.characters import nfc
from ilps.corpus.columns import COLUMNS, predicted
from ilps.corpus.editing.sentences import merge_sentences, split_sentence
from ilps.corpus.editing.words import retokenize
from ilps.corpus.inventory import BLANK
from ilps.corpus.trees import tree_faults
from ilps.errors import InputError
from ilps.projects.database import Project
from ilps.projects.history import Changeset, Step, commit
from ilps.projects.naming import unique_names
from ilps.projects.record import Record, share_spans

# Guesses the blank cells of sentences.
Fill = Callable[[Sequence[Record]], None]


class WordEdit(NamedTuple):
    """`cells` are those that were sent, by column. None asks for a guess.

    `user_set` names all that a person has set: by default, those set before or now changed.
    `guesses` are those that the person was shown, which may be older than the stored ones.
    """

    form: str
    cells: Mapping[str, str | None]
    user_set: Collection[str] | None = None
    guesses: Mapping[str, str] = {}


class Edit(NamedTuple):
    """A change to a sentence's words, its status or both. `at` and `multiword` guide a split."""

    words: Sequence[WordEdit] | None = None
    checked: bool | None = None
    at: int | None = None
    multiword: bool = False


def save(project: Project, old: Record, edit: Edit, fill: Fill) -> int:
    """Gives the changeset's id."""
    new = edited(old, edit, fill)
    return commit(project, Changeset("check" if new.checked else "edit", [Step([old], [new])]))


def edited(old: Record, edit: Edit, fill: Fill) -> Record:
    new = replace(old, checked=old.checked if edit.checked is None else edit.checked).after(old)
    if edit.words is not None:
        # Another program may send an untouched word in another normal form.
        known = set(old.sentence.forms)
        forms = [word.form if word.form in known else nfc(word.form) for word in edit.words]
        sentence = retokenize(old.sentence, forms, edit.at, edit.multiword)
        new.sentence, changed = _with_edits(sentence, edit.words)
        new.edits += changed if new.edits >= 0 else 0
    if new.checked:
        new.sentence = _vouched_for(new.sentence)
    return completed([new], [old], fill)[0]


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
            is_set = not origin.is_guess or (differs and value != word.guesses.get(name))
            is_set = is_set if word.user_set is None else name in word.user_set
            is_set &= value is not None and not (value == BLANK and COLUMNS[name].required)
            if differs or is_set == origin.is_guess:
                guess = origin if origin.is_guess else GUESSED
                cells[name][at], origins[name][at] = value or BLANK, USER_SET if is_set else guess
            changed += differs and is_set
    return annotated(sentence, cells, origins), changed


def _vouched_for(sentence: Sentence) -> Sentence:
    if faults := tree_faults(sentence):
        cause = f"This cannot be checked: {faults[0].cause}"
        raise InputError(cause, "Mend that, or save the sentence as a draft.", field="words")
    return with_guesses_accepted(sentence)


def split(project: Project, old: Record, word: int, fill: Fill) -> int:
    (label,) = unique_names([old.sent_id], project.has_sent_id)
    first, second = split_sentence(old.sentence, word, label)
    new = [Record(first, False, old.edits, old.text, old.id), Record(second, text=old.text)]
    return commit(project, Changeset("split", [_divided([old], new, fill)]))


def merge(project: Project, number: int, fill: Fill) -> int:
    """With the sentence that follows."""
    if number == project.count():
        raise InputError("This is the last sentence, and so has none to merge with.")
    first, second = old = [project.get(at).record for at in (number, number + 1)]
    edits = -1 if min(first.edits, second.edits) < 0 else first.edits + second.edits
    new = Record(
        merge_sentences(first.sentence, second.sentence), False, edits, first.text, first.id
    )
    return commit(project, Changeset("merge", [_divided(old, [new], fill)]))


def _divided(old: list[Record], new: list[Record], fill: Fill) -> Step:
    share_spans(old, new)
    return Step(old, completed([record.after(*old) for record in new], old, fill))


def completed(new: list[Record], old: Sequence[Record], fill: Fill) -> list[Record]:
    """With guesses in their blanks, and with any enhanced graph that they had made whole."""
    if blank := [record for record in new if awaits_guesses(record.sentence)]:
        fill(blank)
    mend_graphs(new, old)
    return new


def mend_graphs(new: Sequence[Record], old: Sequence[Record]) -> None:
    is_redivided = [len(r.sentence) for r in new] != [len(r.sentence) for r in old]
    for record in new if is_redivided and any(has_graph(r.sentence) for r in old) else ():
        record.sentence = with_whole_graph(record.sentence)


def remove(project: Project, records: Sequence[Record], subject: str = "") -> int:
    return commit(project, Changeset("remove", [Step(records, [])], subject))
