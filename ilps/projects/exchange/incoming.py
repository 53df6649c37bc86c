"""A file's sentences as records, in which a person's cells are told from guesses."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ilps.corpus import Sentence, drafts
from ilps.corpus.annotation import annotated, with_guesses_accepted, without_guesses
from ilps.corpus.build import SKIPPED
from ilps.corpus.cells import GUESSED, USER_SET, misc_item, with_item
from ilps.corpus.columns import COLUMNS, CONLLU, predicted, required
from ilps.corpus.earlier_parse import without_figures
from ilps.corpus.inventory import BLANK, RELATIONS, universal
from ilps.corpus.sentence import COLUMNS_HEADER, join_comments
from ilps.corpus.trees import tree_faults
from ilps.corpus.warnings import quoted
from ilps.errors import InputError
from ilps.projects.exchange.marks import Mark
from ilps.projects.storage.record import Record
from ilps.projects.storage.values import derived_version

UNMARKED = "u"  # begins the version of a sentence that came with no id
_LABELS = {*RELATIONS, BLANK, "subj", "comp", "mod", "udep", "unk"}  # with those of SUD
_UNRESOLVED = re.compile(r"unresolved:(\d{1,9}):(\d{1,9}):(\S+)")


@dataclass
class Incoming:
    """A sentence of a file. `source` is as it was read, and `changed` what differs from its mark.

    Its record is `traced` if that has the true versions. Where `origins_unknown`, the cells that
    it calls given may be guesses.
    """

    source: Sentence
    record: Record
    marks: list[Mark] = field(default_factory=list)
    changed: set[str] = field(default_factory=set)
    traced: bool = False
    origins_unknown: bool = False
    has_odd_label: bool = False


def read_incoming(sentences: Iterable[Sentence], *, checked: bool) -> list[Incoming]:
    """A file's sentences, with the skipped ones as comments of the others.

    `checked` is the status of whole trees that have no mark.
    """
    found, skipped = [], ""
    versions: dict[tuple[str, ...], str] = {}
    for sentence in sentences:
        if sentence.problem is not None:
            lines = (SKIPPED + line.removeprefix(SKIPPED) for line in sentence.raw.split("\n"))
            skipped += join_comments(map(str.rstrip, lines)) if sentence.raw else ""
            continue
        record = (incoming := _incoming_sentence(sentence, checked=checked)).record
        if incoming.traced and not incoming.origins_unknown:
            if (key := (record.id, record.sent_id, record.letters)) not in versions:
                versions[key] = record.version
            elif versions[key] == record.version:
                continue
            else:
                cause = f"sentence {quoted(record.sent_id)} stands here twice, in two versions."
                raise sentence.fault(InputError(cause, "Import one export at a time."))
        found.append(incoming)
        record.sentence.comments = skipped + record.sentence.comments
        skipped = ""
    if found:
        found[-1].record.sentence.comments += skipped
    return found


def _incoming_sentence(source: Sentence, *, checked: bool = False) -> Incoming:
    sentence = _in_ten_columns(without_figures(drafts.without_guessed_graph(source)))
    incoming = Incoming(source, Record(sentence), Mark.read(source))
    record, status = incoming.record, drafts.status(sentence)
    if len(incoming.marks) == 1 and len(incoming.marks[0].word_sums) == len(sentence):
        # `ilps rewrite` edits a draft, and marks it as one again.
        is_edited = _read_origins(incoming, incoming.marks[0])
        is_vouched_for = (is_edited and status != "draft") or status == "checked"
    else:
        record.sentence = drafts.with_origins(sentence)
        is_vouched_for = drafts.is_corrected(sentence) or (checked and status == "unmarked")
        incoming.origins_unknown = bool(incoming.marks) or status == "edited"
    record.checked = is_vouched_for and not tree_faults(record.sentence)
    record.edits = -1 if record.checked else 0
    if record.checked:
        record.sentence = without_guesses(with_guesses_accepted(record.sentence))
    else:
        record.sentence = _with_unresolved_arcs(without_guesses(record.sentence), source)
    record.sentence.comments = drafts.without_status(record.sentence.comments)
    if record.sentence.comment("text") is None:
        record.sentence.set_comment("text", record.sentence.surface())
    _identify(incoming)
    return incoming


def is_respelt(incoming: Incoming, original: Record) -> bool:
    """Whether it is a draft with no id, whose one checksum shows that only its spelling changed."""
    is_edited = not incoming.marks and drafts.status(incoming.source) == "edited"
    return is_edited and drafts.had_forms(incoming.source, original.sentence.forms)


def respelt(incoming: Incoming, original: Record) -> Incoming:
    """A respelt draft as a new version of the `original`."""
    draft = _incoming_sentence(replace(incoming.source, forms=original.sentence.forms))
    record = draft.record
    record.sentence.forms, record.spans = incoming.source.forms, original.spans
    record.versions = [derived_version(original.version, record), *original.versions]
    return replace(draft, source=incoming.source, traced=True)


def _read_origins(incoming: Incoming, mark: Mark) -> bool:
    """Set the cells' origins by the mark, and give whether a person has edited the tree."""
    sentence = incoming.record.sentence
    listed = (
        drafts.with_listed_origins(sentence)
        if was_draft(sentence)
        else drafts.with_origins(sentence)
    )
    origins = {
        c.name: list(mark.origins.get(c.name) or listed.origins(c.name)) for c in predicted()
    }
    incoming.changed = mark.changed(sentence)
    edited = [name for name in origins if name in incoming.changed]
    for name in edited:
        cells, changed = sentence.column(name), mark.changed_cells(sentence, name)
        # A blank says that there is no value, unless a program has dropped the whole column.
        means_none = not (COLUMNS[name].required or (set(cells) == {BLANK} and sum(changed) > 1))
        for word in (word for word, is_changed in enumerate(changed) if is_changed):
            origins[name][word] = USER_SET if cells[word] != BLANK or means_none else GUESSED
    incoming.record.sentence = sentence.with_columns({}, origins)
    # A replacement of letters throughout the file makes labels such as `auä` of `aux`.
    labels = zip(sentence.deprels, mark.changed_words(sentence), strict=True)
    incoming.has_odd_label = "DEPREL" in edited and any(
        is_changed and universal(label) not in _LABELS for label, is_changed in labels
    )
    return any(COLUMNS[name].required for name in edited) and not incoming.has_odd_label


def _identify(incoming: Incoming) -> None:
    """Give the record its id, spans and versions."""
    record, marks = incoming.record, incoming.marks
    ancestors = [*dict.fromkeys(version for mark in marks for version in mark.versions)]
    own = derived_version(ancestors[:1], record)
    record.versions, incoming.traced = [own if marks else UNMARKED + own, *ancestors], bool(marks)
    if marks:
        record.id, record.spans = marks[0].id, [*dict.fromkeys(s for m in marks for s in m.spans)]
        has_new_status = record.checked == was_draft(incoming.source)
        if not (incoming.changed or incoming.origins_unknown or has_new_status):
            record.versions = ancestors


def was_draft(sentence: Sentence) -> bool:
    """Whether it was exported as a draft. Its mark then lists guesses, even beside `checked`."""
    signs = tuple(f"{column.noun}s:" for column in required())
    return any(word.startswith(signs) for word in drafts.marks(sentence))


def _with_unresolved_arcs(sentence: Sentence, source: Sentence) -> Sentence:
    """The sentence with the person's arcs that an export had to leave out of its tree."""
    cells = {name: list(sentence.column(name)) for name in ("HEAD", "DEPREL")}
    origins = {name: list(sentence.origins(name)) for name in cells}
    for word, head, label in _UNRESOLVED.findall(source.comments):
        if 0 < int(word) <= len(sentence) >= int(head) != int(word):
            for name, cell in zip(cells, (head, label), strict=True):
                if origins[name][at := int(word) - 1].is_guess:
                    cells[name][at], origins[name][at] = cell, USER_SET
    return annotated(sentence, cells, origins)


def _in_ten_columns(sentence: Sentence) -> Sentence:
    """The sentence as plain CoNLL-U, with any further columns in MISC."""
    rows, comments = sentence.rows(), sentence.comments
    for row in rows:
        if row["HEAD"].isdecimal() and len(row["HEAD"]) < 10:
            row["HEAD"] = str(int(row["HEAD"]))
        for name in sentence.columns:
            if name not in CONLLU and row[name] != BLANK:
                row["MISC"] = with_item(row["MISC"], misc_item(name, row[name]))
    if sentence.columns != CONLLU:
        comments = re.sub(f"{COLUMNS_HEADER}\n", "", comments)
    plain = replace(sentence, comments=comments, columns=CONLLU, other_columns={}, tokenlist=None)
    return plain.with_rows(rows)
