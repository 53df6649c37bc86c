"""From sentences in any input format to those of a project."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import count, repeat

from ilps.corpus import Sentence, Warnings, drafts
from ilps.corpus.annotation import cleared, without_guesses
from ilps.corpus.build import SKIPPED
from ilps.corpus.cells import misc_item, with_item
from ilps.corpus.columns import CONLLU
from ilps.corpus.inventory import BLANK
from ilps.corpus.sentence import COLUMNS_HEADER, join_comments
from ilps.corpus.trees import arc_fault, tree_faults
from ilps.corpus.validity import with_original
from ilps.errors import InputError, OptionError
from ilps.features import CancelCheck
from ilps.features.glosses import with_gloss_feats
from ilps.layers.encoder import Encoder
from ilps.library.pipeline import Pipeline
from ilps.profiles.adaptation import learn_profile
from ilps.projects.database import Record
from ilps.projects.drafting import PARSING, Drafter
from ilps.projects.options import ProjectOptions
from ilps.projects.store import ProjectStore


def create(
    pipeline: Pipeline,
    name: str,
    sentences: Iterable[Sentence],
    options: ProjectOptions,
    warnings: Warnings,
    check: CancelCheck = lambda: None,
) -> None:
    """Draft every sentence, and store the project."""
    store = ProjectStore(pipeline.profiles)
    store.check_free(name)
    if pipeline.method(options, Warnings()).name in Encoder.methods:
        raise OptionError(
            'The method "lexical" is too slow to redo a project\'s drafts after every check.',
            "Choose another $method. To start from its trees, parse the text with it and "
            "$mark_drafts, and make the project from the result.",
        )
    _name_uniquely(records := _records(sentences, options, warnings), warnings)
    if not records:
        fault = warnings.skipped[0]
        cause = ": ".join(filter(None, [fault.place, fault.cause]))
        raise InputError(f"Every sentence was skipped. {cause}", fault.remedy)

    first = pipeline.profile(options.profile)
    lang = options.lang or (first.stored.lang if first else None)
    tag_map = {**(first.stored.tag_map if first else {}), **(options.tag_map or {})}
    kept = {name: getattr(options, name) for name in (*PARSING, "tune")}
    kept |= {"lang": lang, "tag_map": tag_map}
    Drafter(pipeline, kept, first).redraft(records, warnings, check)
    if first:
        warnings.add(
            f'The profile "{options.profile}" gives the first drafts. Later ones are learnt from '
            "the checked sentences alone."
        )
        profile = replace(first.stored, name=name)
    else:
        text = [without_guesses(record.sentence) for record in records]
        profile = learn_profile(pipeline, name, [], text, lang=lang, tag_map=tag_map)
    check()
    store.create(name, kept, records, profile)


def _records(
    sentences: Iterable[Sentence], options: ProjectOptions, warnings: Warnings
) -> list[Record]:
    """Sentences that were skipped become comments of the next one, or of the last."""
    records, skipped = [], ""
    for sentence in sentences:
        if sentence.problem is not None:
            lines = (SKIPPED + line.removeprefix(SKIPPED) for line in sentence.raw.split("\n"))
            skipped += join_comments(map(str.rstrip, lines)) if sentence.raw else ""
            continue
        given = with_gloss_feats(sentence) if options.gloss_feats else sentence
        records.append(record := import_sentence(given, options))
        record.sentence.comments, skipped = skipped + record.sentence.comments, ""
        if set(record.sentence.heads) != {BLANK} and not record.checked:
            record.sentence = _with_keepable_arcs(record.sentence, sentence, warnings)
    if records:
        records[-1].sentence.comments += skipped
    return records


def import_sentence(source: Sentence, options: ProjectOptions) -> Record:
    """An untouched draft loses its guesses. A whole tree that was edited is checked."""
    status = drafts.status(source)
    sentence = _in_ten_columns(drafts.without_guesses(drafts.without_guessed_graph(source)))
    sentence = sentence if options.keep else cleared(sentence, "HEAD", "DEPREL")
    if sentence.comment("text") is None:
        sentence.set_comment("text", sentence.surface())
    checked = status in ("checked", "edited") or (options.checked and status == "unmarked")
    checked = checked and not tree_faults(sentence)
    return Record(sentence, checked, edits=-1 if checked else 0)


def _with_keepable_arcs(sentence: Sentence, source: Sentence, warnings: Warnings) -> Sentence:
    if arc_fault(sentence) is None:
        if drafts.status(source) == "unmarked":
            warnings.count("Kept the input's heads, in drafts", "sentence", source.line)
            warnings.add(
                "The input's trees teach nothing until they are checked, and are never redone.",
                "To change that, make the project with $checked if they are right, or without "
                "$keep if they are a parser's.",
            )
        return sentence
    warnings.count("Moved arcs that fit no tree to MISC", "sentence", source.line)
    misc = sentence.column("MISC")
    for name in ("HEAD", "DEPREL"):
        misc = list(map(with_original, misc, repeat(name), sentence.column(name)))
    return cleared(sentence.with_columns({"MISC": misc}), "HEAD", "DEPREL")


def _in_ten_columns(sentence: Sentence) -> Sentence:
    """The further columns of CoNLL-U Plus go to MISC."""
    rows, comments = sentence.rows(), drafts.without_status(sentence.comments)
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


def _name_uniquely(records: list[Record], warnings: Warnings) -> None:
    """Give each a `sent_id` of its own, by which an import finds it again."""
    used, seen = {record.sent_id for record in records}, set()
    for number, record in enumerate(records, 1):
        if not (old := record.sent_id) or old in seen:
            names = (f"{old or number}-{n}" if n > 1 else old or str(number) for n in count(1))
            record.sentence.set_comment("sent_id", next(name for name in names if name not in used))
            used.add(record.sent_id)
            if old:
                record.sentence.set_comment("orig_sent_id", old)
                warnings.count("Renamed a repeated sent_id", "sentence")
        seen.add(record.sent_id)
