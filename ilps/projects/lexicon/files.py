"""Adding a LIFT file or a word list to the lexicon, and exporting that as a table."""

from collections.abc import Iterable
from dataclasses import dataclass

from ilps.corpus import Warnings
from ilps.corpus.warnings import counted
from ilps.errors import InputError
from ilps.projects.lexicon.changing import change_entries, checked_entry, some_names
from ilps.projects.storage.database import Project
from ilps.projects.storage.entries import Entry, Key, Lexicon
from ilps.reading.tagsets.entry_tables import ListedWord, write_table


@dataclass(frozen=True)
class AddedEntries:
    """So many of the file's entries have `changed` the lexicon, or left it `unchanged`.

    In the `kept` ones, the lexicon's own value has stayed in place of the file's. `edit` is the
    changeset, if there is one.
    """

    changed: int
    unchanged: int
    kept: int
    edit: int | None


def entries_of(listed: Iterable[ListedWord], source: str, warnings: Warnings) -> list[Entry]:
    """One entry for each word, with the tags of all its rows. Rival lemmas or FEATS stay open."""
    found: dict[Key, Entry] = {}
    for word in listed:
        members = {"upos": word.tags, "lemma": word.lemma or None, "feats": word.feats or None}
        try:
            entry = checked_entry(word.form, word.gloss, members, "")
        except InputError as error:
            raise InputError(error.cause, error.remedy).at(source, word.line) from None
        old = found.setdefault(entry.key, entry)
        values = {m: [*dict.fromkeys([*old.values[m], *new])] for m, new in entry.values.items()}
        found[entry.key] = old._replace(values=values)
    entries, doubtful = [], []
    for entry in found.values():
        clear = {m: each for m, each in entry.values.items() if m == "upos" or len(each) < 2}
        doubtful += [entry] * (clear != entry.values)
        entries.append(entry._replace(values={m: each for m, each in clear.items() if each}))
    if doubtful:
        warnings.add(
            f"Left open the lemmas or features of words that have several: {some_names(doubtful)}."
        )
    return entries


def add_entries(
    project: Project, entries: list[Entry], source: str, warnings: Warnings, *, overwrite: bool
) -> AddedEntries:
    """Add entries within a writing transaction. Only `overwrite` replaces values that are set."""
    lexicon, taken, kept = project.lexicon(entry.form for entry in entries), [], []
    for entry in entries:
        own = lexicon.own_values(entry.key)
        values = {m: new for m, new in entry.values.items() if set(new) != set(own.get(m, ()))}
        if not overwrite and values.keys() & own.keys():
            kept.append(entry)
            values = {member: new for member, new in values.items() if member not in own}
        taken.append(entry._replace(values=values))
    if kept:
        warnings.add(
            f"Kept your own entries for {counted(len(kept), 'word')} of which the file says "
            f"something else: {some_names(kept)}.",
            "To take the file's, add it again with $overwrite.",
        )
    edit, changed = change_entries(project, taken, source)
    return AddedEntries(changed, len(entries) - changed, len(kept), edit)


def as_table(lexicon: Lexicon) -> bytes:
    """The lexicon as a table, in alphabetical order. What an entry leaves open is blank."""
    words = []
    for _, (form, gloss, values) in sorted(lexicon.entries.items()):
        lemma, feats = ("".join(values.get(member, ())) for member in ("lemma", "feats"))
        words.append(ListedWord(form, values.get("upos", ()), gloss, lemma, feats))
    return write_table(words)
