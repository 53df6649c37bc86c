"""Changing a project's columns, tag map and gloss map."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ilps.corpus.cells import GIVEN, GUESSED
from ilps.corpus.inventory import BLANK
from ilps.projects.editing.completing import Fill, completed
from ilps.projects.history.changesets import Changeset, Step, commit
from ilps.projects.options import SettingsOptions
from ilps.projects.storage.columns import annotated_columns, chosen_columns
from ilps.projects.storage.database import Project
from ilps.projects.storage.record import Record
from ilps.reading.tagsets.mapping import Tagset


@dataclass(frozen=True)
class Settings:
    """A project's settings. `columns` are those that it annotates.

    `tag_map` gives the UPOS of your own labels, and `gloss_map` the FEATS of your abbreviations.
    """

    columns: list[str]
    tag_map: dict[str, str]
    gloss_map: dict[str, str]


def settings(project: Project) -> Settings:
    options = project.options
    columns = [name.lower() for name in annotated_columns(options)]
    return Settings(columns, options["tag_map"], options.get("gloss_map") or {})


def change_settings(project: Project, wanted: SettingsOptions, fill: Fill) -> int | None:
    """Change the settings within a writing transaction. Gives the changeset's id, if any."""
    old = settings(project)
    new = Settings(
        old.columns if wanted.columns is None else chosen_columns(wanted.columns),
        old.tag_map if wanted.tag_map is None else _normalized(wanted.tag_map),
        old.gloss_map if wanted.gloss_map is None else dict(wanted.gloss_map),
    )
    changes = {
        name: [was, now] for name, was in vars(old).items() if was != (now := vars(new)[name])
    }
    if not changes:
        return None
    steps, tagsets = [], (Tagset(old.tag_map), Tagset(new.tag_map))
    for record in project.snapshot("draft") if "tag_map" in changes else ():
        if retagged := _retagged(record, *tagsets):
            steps.append(Step([record], [retagged]))
    completed([step.new[0] for step in steps], [step.old[0] for step in steps], fill)
    return commit(project, Changeset("settings", steps, ", ".join(changes), settings=changes))


def _normalized(tag_map: Mapping[str, str]) -> dict[str, str]:
    return {label.strip(): tag.strip().upper() for label, tag in tag_map.items()}


def _retagged(record: Record, old: Tagset, new: Tagset) -> Record | None:
    """The draft with the new map's tags in place of the old map's, or None if none differs."""
    sentence = record.sentence
    tags, origins = list(sentence.tags), list(sentence.origins("UPOS"))
    for word, label in enumerate(sentence.column("XPOS")):
        if origins[word] == GIVEN and tags[word] == old.mapped(label) != new.mapped(label):
            tags[word] = new.mapped(label) or BLANK
            origins[word] = GUESSED if tags[word] == BLANK else GIVEN
    if tags == list(sentence.tags):
        return None
    retagged = sentence.with_columns({"UPOS": tags}, {"UPOS": origins})
    return replace(record, sentence=retagged).after(record)
