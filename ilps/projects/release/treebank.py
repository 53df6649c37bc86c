"""A project's checked sentences as a treebank: cleaned, labelled and divided into splits."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain
from typing import NamedTuple

from ilps.corpus import Sentence, Warnings
from ilps.corpus.cells import NO_SPACE, cell_of, items_of
from ilps.corpus.characters import nfc
from ilps.corpus.conllu.writer import to_conllu
from ilps.corpus.notes import is_flagged
from ilps.corpus.sentence import join_comments
from ilps.corpus.warnings import counted
from ilps.models.languages import described_language, treebank_code
from ilps.projects.release.details import Details
from ilps.projects.release.ids import document_ids, sent_ids, text_digest
from ilps.projects.release.privacy import Privacy, speakers_of
from ilps.projects.release.provenance import Provenance, always_annotated, provenance
from ilps.projects.release.sentences import public_sentences
from ilps.projects.release.splits import SPLITS, assign_splits
from ilps.projects.release.stored import (
    PastRelease,
    ReleaseEntry,
    checksum_of,
    past_releases,
    past_sentences,
    stored_details,
)
from ilps.projects.storage.columns import without_unwanted_guesses
from ilps.projects.storage.database import Project
from ilps.projects.storage.record import Record


class Released(NamedTuple):
    """The sentence of this `number` in the project, as it goes out. `block` is its CoNLL-U."""

    number: int
    sentence: Sentence
    block: str
    entry: ReleaseEntry


@dataclass(frozen=True)
class SplitSize:
    name: str
    texts: int
    sentences: int
    words: int


@dataclass(frozen=True)
class Treebank:
    """A release's content. `code` and `language` are as in UD's file names, or empty if unknown."""

    details: Details
    code: str
    language: str
    sentences: list[Released]
    sizes: list[SplitSize]
    columns: list[Provenance]
    privacy: Privacy
    warnings: Warnings
    past: list[PastRelease]
    last_entries: list[ReleaseEntry]

    @property
    def words(self) -> int:
        return sum(size.words for size in self.sizes)

    @property
    def folder(self) -> str | None:
        name = self.details.treebank
        return f"UD_{self.language}-{name}" if self.code and self.language and name else None

    @property
    def release(self) -> PastRelease:
        """The record of releasing it now. That is the latest one, if no sentence has changed."""
        old = {entry.id: (entry.split, entry.checksum) for entry in self.last_entries}
        new = {s.entry.id: (s.entry.split, s.entry.checksum) for s in self.sentences}
        if self.past and (old, self.past[-1].folder) == (new, self.folder):
            return self.past[-1]
        return PastRelease(
            len(self.past) + 1,
            date.today().isoformat(),
            self.folder or "",
            len(new),
            self.words,
            added=len(new.keys() - old.keys()),
            changed=sum(old[id] != new[id] for id in old.keys() & new.keys()),
            removed=len(old.keys() - new.keys()),
        )


def make_treebank(
    project: Project, change: Details | None = None, *, resplit: bool = False
) -> Treebank:
    """The treebank, with the remembered details and any `change` to them. It stores nothing."""
    with project.transaction():
        details = stored_details(project).updated(change or Details())
        checked, options = project.page(status="checked"), project.options
        records = [record for _, record in checked]
        past, held = past_releases(project), past_sentences(project)
        privacy = Privacy(details, speakers_of(project))
        annotated = always_annotated(project)
        conflicts = len(project.open_conflicts())
    warnings, earlier = Warnings(), list(chain.from_iterable(held))
    if flagged := sum(is_flagged(record.sentence) for record in records):
        warnings.add(f"The release has {counted(flagged, 'sentence')} still flagged.")
    if conflicts:
        warnings.add(f"The project has {counted(conflicts, 'conflict')} still open.")
    for record in records:
        record.sentence = without_unwanted_guesses(record.sentence, options)
    columns = provenance(records, annotated, details)
    splits = assign_splits(records, [] if resplit else earlier, warnings)
    sentences = list(public_sentences([r.sentence for r in records], details, privacy, warnings))
    labels = sent_ids(records, earlier, privacy)
    if any(privacy.masked(name) != nfc(name) for r in records for name in (r.sent_id, r.text)):
        warnings.add('Speakers\' names in the ids of sentences and texts go out as "speaker".')
    _add_headers(sentences, records, splits, labels, privacy)
    released = []
    for (number, record), sentence, split, label in zip(
        checked, sentences, splits, labels, strict=True
    ):
        block = to_conllu(sentence)
        spans, letters = list(record.spans), text_digest(record)
        entry = ReleaseEntry(
            record.id, record.sent_id, label, split, spans, letters, checksum_of(block)
        )
        released.append(Released(number, sentence, block, entry))
    code, language = _language(details, options["lang"])
    sizes, last = _sizes(records, splits), held[-1] if held else []
    return Treebank(
        details, code, language, released, sizes, columns, privacy, warnings, past, last
    )


def _add_headers(
    sentences: list[Sentence],
    records: Sequence[Record],
    splits: Sequence[str],
    labels: Sequence[str],
    privacy: Privacy,
) -> None:
    documents = document_ids((record.text for record in records), privacy)
    for at, sentence in enumerate(sentences):
        text, lines = records[at].text, sentence.comment_lines
        opening = [line for line in lines if line.startswith("# newpar")]
        if not at or (text, splits[at]) != (records[at - 1].text, splits[at - 1]):
            opening.insert(0, f"# newdoc id = {documents[text]}")
        rest = [line for line in lines if line not in opening]
        sentence.comments = join_comments([*opening, f"# sent_id = {labels[at]}", *rest])
        if at and opening:
            sentences[at - 1] = _with_final_space(sentences[at - 1])


def _with_final_space(sentence: Sentence) -> Sentence:
    """The sentence with a space after its last token, which UD wants before a new paragraph."""
    rows = sentence.rows()
    for row in rows:
        if "." not in row["ID"] and row.span[1] == len(sentence):
            row["MISC"] = cell_of(item for item in items_of(row["MISC"]) if item != NO_SPACE)
    return sentence.with_rows(rows)


def _sizes(records: Sequence[Record], splits: Sequence[str]) -> list[SplitSize]:
    sizes = []
    for name in (name for name in SPLITS if name in splits):
        own = [record for record, split in zip(records, splits, strict=True) if split == name]
        words = sum(len(record.sentence) for record in own)
        sizes.append(SplitSize(name, len({record.text for record in own}), len(own), words))
    return sizes


def _language(details: Details, of_project: str | None) -> tuple[str, str]:
    if not (language := described_language(details.lang or of_project)):
        return "", ""
    # A code for private use has no name of its own.
    known = "" if language["name"] == language["code"] else language["name"].partition(" (")[0]
    name = unicodedata.normalize("NFKD", details.language_name or known).replace("-", " ")
    plain = "".join(c for c in name if c.isascii() and (c.isalpha() or c in " _"))
    return treebank_code(language["code"]), "_".join(plain.split())
