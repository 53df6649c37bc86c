"""Taking back any changeset whose cells have not changed since."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ilps.corpus.annotation import annotated
from ilps.corpus.columns import COLUMNS, predicted
from ilps.corpus.sentence import Sentence, join_comments
from ilps.corpus.warnings import quoted
from ilps.errors import ConflictError
from ilps.projects.history.changesets import Changeset, Step, commit, stored_changeset
from ilps.projects.history.placing import place_again
from ilps.projects.storage.database import NotFoundError, Project
from ilps.projects.storage.entries import MEMBERS, Entry
from ilps.projects.storage.record import Record, is_checkable, places
from ilps.projects.storage.values import cell_value, content, extra_values


def last_action(project: Project) -> int:
    """The latest changeset that is neither undone nor itself an undoing."""
    sql = "SELECT max(id) FROM changesets WHERE NOT undone AND action != 'undo'"
    if (id := project.db.execute(sql).fetchone()[0]) is None:
        raise NotFoundError(f'There is nothing to undo in "{project.name}".')
    return int(id)


def undo(project: Project, id: int) -> int:
    """Undo a changeset within a writing transaction, and give the new one's id. This redoes too."""
    db, done = project.db, stored_changeset(project, id)
    if db.execute("SELECT undone FROM changesets WHERE id = ?", (id,)).fetchone()[0]:
        raise ConflictError(f"Edit {id} has been undone already.")
    undoing = Changeset("undo", [_reversed(project, step) for step in done.steps], done.subject)
    _check_no_word_twice(project, undoing.steps)
    place_again(project, [step for step in undoing.steps if step.new and not step.old])
    for conflict, old, new in done.conflicts:
        if db.execute("SELECT state FROM conflicts WHERE id = ?", (conflict,)).fetchone()[0] != new:
            cause = "One of its conflicts has been dealt with since, so this edit cannot be undone."
            raise ConflictError(cause, "Undo that first.")
        undoing.conflicts.append((conflict, new, old))
    for name, (old, new) in done.settings.items():
        if project.options.get(name) != new:
            raise _changed_since(f"The setting {name}")
        undoing.settings[name] = [new, old]
    undoing.entries = list(_reversed_entries(project, done.entries))
    undoing.undoes = id
    mark_undone(project, id)
    return commit(project, undoing)


def mark_undone(project: Project, id: int) -> None:
    """Mark a changeset as undone. If it was an undoing, what it undid is in force again."""
    while id:
        project.db.execute("UPDATE changesets SET undone = NOT undone WHERE id = ?", (id,))
        id = project.db.execute("SELECT undoes FROM changesets WHERE id = ?", (id,)).fetchone()[0]


def _reversed_entries(
    project: Project, changes: Sequence[tuple[Entry, Entry]]
) -> Iterator[tuple[Entry, Entry]]:
    """The changes that undo these. An entry keeps what has been set in its other members since."""
    lexicon = project.lexicon(entry.form for entry, _ in changes)
    for old, new in changes:
        now = lexicon.own_values(new.key)
        changed = [each for each in MEMBERS if old.values.get(each) != new.values.get(each)]
        if any(now.get(each) != new.values.get(each) for each in changed):
            raise _changed_since(f"The entry {quoted(new.form)}")
        values = {each: (old.values if each in changed else now).get(each) for each in MEMBERS}
        restored = {each: cells for each, cells in values.items() if cells}
        yield new._replace(values=now), old._replace(values=restored)


def _reversed(project: Project, step: Step) -> Step:
    found = [each for record in step.new for each in project.select("id = ?", record.id)]
    now = [each.record for each in found]
    is_whole = [record.places for record in now] == [record.places for record in step.new]
    if not is_whole or (found and step.old and found[-1].number - found[0].number >= len(found)):
        raise _changed(step.new[0])
    restored = step.old
    if [*map(content, now)] != [*map(content, step.new)]:
        if not len(step.old) == len(now) == 1:
            raise _changed(now[0])
        restored = [_with_cells_restored(step.old[0], step.new[0], now[0])]
    # Another copy's versions go with the import that brought them, so that it can be repeated.
    brought = {version for record in step.new for version in record.versions[1:]}
    brought -= {version for record in step.old for version in record.versions}
    kept = [replace(r, versions=[v for v in r.versions if v not in brought]) for r in now]
    if now and step.old and step.old[0].text == step.new[0].text:  # it may have been moved since
        restored = [replace(record, text=now[0].text) for record in restored]
    elif now and step.old:
        restored = [replace(record, text=step.old[0].text) for record in restored]
    return replace(step, old=now, new=[each.after(*kept, each) for each in restored])


def _with_cells_restored(old: Record, new: Record, now: Record) -> Record:
    """The sentence as it is `now`, with the changes from `old` to `new` taken back."""
    versions = before, after, current = old.sentence, new.sentence, now.sentence
    if len({*map(len, versions)}) > 1 or extra_values(before) != extra_values(after):
        raise _changed(now)
    cells = {name: list(current.column(name)) for name in COLUMNS}
    origins = {column.name: list(current.origins(column.name)) for column in predicted()}
    for name in COLUMNS:
        for word, (was, became, has) in enumerate(
            zip(*(_values(s, name) for s in versions), strict=True)
        ):
            if was == became:
                continue
            # A later check vouches for the tree as this edit left it.
            if has != became or (COLUMNS[name].required and now.checked > new.checked):
                raise _changed(now)
            cells[name][word] = before.column(name)[word]
            if name in origins:
                origins[name][word] = before.origins(name)[word]
    if cells["DEPS"] == current.column("DEPS"):
        del cells["DEPS"]  # so that it follows the arcs
    sentence = annotated(current, cells, origins)
    sentence.comments = _comments(before, after, current, now)
    checked = old.checked if old.checked != new.checked else now.checked
    if checked and not is_checkable(sentence):
        raise _changed(now)
    edits = now.edits - new.edits + old.edits if min(old.edits, new.edits, now.edits) >= 0 else -1
    return replace(now, sentence=sentence, checked=checked, edits=edits)


def _values(sentence: Sentence, name: str) -> Iterator[str | None]:
    """A column's values, with None for a guess, which may change at any time."""
    may_be_guessed = COLUMNS[name].predicted_as or name == "DEPS"
    origins = sentence.origins("HEAD" if name == "DEPS" else name)
    for cell, origin in zip(sentence.column(name), origins, strict=True):
        yield None if origin.is_guess and may_be_guessed else cell_value(name, cell)


def _comments(before: Sentence, after: Sentence, current: Sentence, now: Record) -> str:
    added = [line for line in after.comment_lines if line not in before.comment_lines]
    dropped = [line for line in before.comment_lines if line not in after.comment_lines]
    if not set(added) <= set(current.comment_lines):
        raise _changed(now)
    if after.comments == current.comments:
        return before.comments
    return join_comments([*(line for line in current.comment_lines if line not in added), *dropped])


def _check_no_word_twice(project: Project, steps: Sequence[Step]) -> None:
    """Refuse to bring back removed sentences that have been imported again."""
    back = [record for step in steps if not step.old for record in step.new]
    if back and not set(places(back)).isdisjoint(places(project.snapshot())):
        cause = "Some of these sentences are back in the project, so this edit cannot be undone."
        raise ConflictError(cause, "Undo the later edits first.")


def _changed(record: Record) -> ConflictError:
    return _changed_since(f"Sentence {quoted(record.sent_id)}")


def _changed_since(what: str) -> ConflictError:
    cause = f"{what} has been changed since, so this edit cannot be undone."
    return ConflictError(cause, "Undo the later edits first.")
