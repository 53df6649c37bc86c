"""A project's texts. Each has a name, and its sentences stand together."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import PurePath

from ilps.corpus import Sentence, Warnings
from ilps.projects.storage.database import Project, not_found
from ilps.projects.storage.naming import unique_names
from ilps.projects.storage.record import Record

NEWDOC = re.compile(r"(?m)^#[ \t]*newdoc(?:[ _]id[ \t]*=(.*))?[ \t]*\n")
_LONGEST_NAME = 200


@dataclass(frozen=True)
class Text:
    """A text of a project. `first` is the number of its first sentence."""

    name: str
    first: int
    sentences: int
    checked: int


def texts(project: Project) -> list[Text]:
    rows = project.db.execute(
        "SELECT text, min(number) AS first, count(*), sum(status = 'checked') "
        "FROM sentences GROUP BY text ORDER BY first"
    )
    return [Text(*row) for row in rows]


def sentences_of_text(project: Project, name: str) -> list[Record]:
    if not (found := project.select("text = ? ORDER BY number", name)):
        raise not_found("text", name, [text.name for text in texts(project)])
    return [record for _, record in found]


def by_text(records: Sequence[Record]) -> list[list[int]]:
    """The indices of each text's sentences in a file. A text begins with `# newdoc`."""
    groups: list[list[int]] = []
    for at, record in enumerate(records):
        if not groups or NEWDOC.search(record.sentence.comments):
            groups.append([])
        groups[-1].append(at)
    return groups


def name_texts(records: Sequence[Record], default: str, taken: Container[str]) -> None:
    """Name the records' texts by their `# newdoc`, which is changed where that name is taken."""
    groups = by_text(records)
    given = [declared_name(records[group[0]].sentence) for group in groups]
    wanted = [name or " ".join(default.split()) for name in given]
    # In an address, "." and ".." would name the project in place of its text.
    names = unique_names(
        [name if name.strip(".") else "text" for name in wanted], taken.__contains__
    )
    for group, old, name in zip(groups, given, names, strict=True):
        if old and name != old:
            records[group[0]].sentence = with_newdoc(records[group[0]].sentence, name)
        for at in group:
            records[at].text = name


def text_name(file: str | None) -> str | None:
    """The name that a file gives a text."""
    return PurePath(file.removesuffix(".gz")).stem.strip()[:_LONGEST_NAME] if file else None


def declared_name(sentence: Sentence) -> str:
    found = NEWDOC.search(sentence.comments)
    return ((found and found[1]) or "").strip()[:_LONGEST_NAME]


def with_newdoc(sentence: Sentence, name: str | None) -> Sentence:
    """The sentence as the first of the text of this name, or with None as a later one."""
    comments = NEWDOC.sub("", sentence.comments)
    copy = sentence.with_columns({})
    copy.comments = f"# newdoc id = {name}\n{comments}" if name else comments
    return copy


def label_sentences(records: Sequence[Record], project: Project | None, warnings: Warnings) -> None:
    """Give each record a `sent_id` of its own, as UD demands.

    If any of a text's ids is taken, all of them get the text's name as a prefix.
    """
    used: set[str] = set()

    def is_taken(label: str) -> bool:
        return label in used or (project is not None and project.has_sent_id(label))

    for name, group in groupby(records, key=lambda record: record.text):
        text = list(group)
        labels = [record.sent_id or str(number) for number, record in enumerate(text, 1)]
        if any(map(is_taken, labels)):
            labels = [f"{re.sub(r'[ /]', '_', name)}-{label}" for label in labels]
        for record, label in zip(text, list(unique_names(labels, is_taken)), strict=True):
            used.add(label)
            if (old := record.sent_id) != label:
                record.sentence.set_comment("sent_id", label)
            if old and old != label:
                record.sentence.set_comment("orig_sent_id", old)
                warnings.count("Renamed a sent_id that another sentence has", "sentence")
