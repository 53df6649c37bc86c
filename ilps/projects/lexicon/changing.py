"""Setting and unsetting entries. Each function runs within one writing transaction."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ilps.corpus.characters import nfc
from ilps.corpus.columns import COLUMNS
from ilps.corpus.inventory import BLANK
from ilps.corpus.warnings import counted, quoted
from ilps.errors import InputError
from ilps.projects.history.changesets import Changeset, commit
from ilps.projects.storage.database import Project
from ilps.projects.storage.entries import MEMBERS, Entry, Key


class Outcome(NamedTuple):
    """The changeset's id, if there is one, and the number of entries that have `changed`."""

    edit: int | None
    changed: int


def checked_entry(
    form: str, gloss: str, members: Mapping[str, str | Sequence[str] | None], field: str
) -> Entry:
    """An entry, checked and normalized. A member that is None unsets the stored entry's."""
    form, values = _checked("FORM", form, f"{field}.form"), {}
    for member, given in members.items():
        cells = [given] if isinstance(given, str) else given or ()
        checked = (_checked(MEMBERS[member], cell, f"{field}.{member}") for cell in cells)
        values[member] = list(dict.fromkeys(checked))
    gloss = " ".join(gloss.split())
    return Entry(form, gloss and _checked("MISC", gloss, f"{field}.gloss"), values)


def _checked(name: str, cell: str, field: str) -> str:
    column, cell = COLUMNS[name], nfc(cell.strip())
    if not column.accepts(cell) or (cell == BLANK and name in ("FORM", "UPOS")):
        cause = f"An entry cannot have {quoted(cell)} in {name}."
        raise InputError(cause, f"Give {column.wanted}.", field=field)
    return column.normalize(cell)


def change_entries(project: Project, wanted: Sequence[Entry], subject: str = "") -> Outcome:
    """Set just the members that these name. The `subject` is for the history."""
    lexicon = project.lexicon(entry.form for entry in wanted)
    new: dict[Key, Entry] = {}
    for entry in wanted:
        old = new.get(entry.key) or lexicon.entries.get(entry.key, entry._replace(values={}))
        values = {
            member: cells for member, cells in {**old.values, **entry.values}.items() if cells
        }
        new[entry.key] = old._replace(values=values)
    changes = [
        (entry._replace(values=lexicon.own_values(key)), entry)
        for key, entry in new.items()
        if entry.values != lexicon.own_values(key)
    ]
    if not changes:
        return Outcome(None, 0)
    subject = subject or _described([entry for _, entry in changes])
    return Outcome(
        commit(project, Changeset("lexicon", subject=subject, entries=changes)), len(changes)
    )


def _described(entries: Sequence[Entry]) -> str:
    if len(entries) > 1:
        return counted(len(entries), "word")
    values = " ".join("/".join(entries[0].values.get(member, ())) for member in MEMBERS)
    return f"{_name_of(entries[0])} → {' '.join(values.split()) or 'no entry'}"


def _name_of(entry: Entry) -> str:
    return f"{entry.form} ‘{entry.gloss}’" if entry.gloss else entry.form


def some_names(entries: Iterable[Entry], most: int = 10) -> str:
    names = [quoted(_name_of(entry)) for entry in entries]
    return ", ".join(names[:most]) + f" and {len(names) - most:,} more" * (len(names) > most)
