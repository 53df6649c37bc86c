"""From sentences in any input format to those of a project."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count

from ilps.corpus import Sentence, Warnings, drafts, partial_heads
from ilps.corpus.build import misc_item
from ilps.corpus.conllu.writer import with_cells
from ilps.corpus.inventory import BLANK
from ilps.corpus.sentence import COLUMNS, COLUMNS_HEADER, with_item
from ilps.errors import InputError, OptionError
from ilps.features import CancelCheck
from ilps.features.glosses import with_gloss_feats
from ilps.library.pipeline import Pipeline
from ilps.profiles.adaptation import learn_profile
from ilps.projects.drafting import PARSING, Drafter
from ilps.projects.options import ProjectOptions
from ilps.projects.sentence import TREE_CELLS, ProjectSentence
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
    if pipeline.method(options, Warnings()).needs_encoder:
        raise OptionError(
            'The method "lexical" is too slow to redo a project\'s drafts after every check.',
            "Choose another $method. To start from its trees, parse the text with it and "
            "$mark_drafts, and make the project from the result.",
        )
    taken = list(_named(_taken(sentences, options, warnings), warnings))
    if not taken:
        fault = warnings.skipped[0]
        cause = ": ".join(filter(None, [fault.place, fault.cause]))
        raise InputError(f"Every sentence was skipped. {cause}", fault.remedy)

    first = pipeline.profile(options.profile)
    lang = options.lang or (first.stored.lang if first else None)
    tag_map = {**(first.stored.tag_map if first else {}), **(options.tag_map or {})}
    kept = {name: getattr(options, name) for name in (*PARSING, "tune")}
    kept |= {"lang": lang, "tag_map": tag_map}
    Drafter(pipeline, kept, first).redraft(taken, warnings, check)
    if first:
        warnings.add(
            f'The profile "{options.profile}" gives the first drafts. Later ones are learnt from '
            "the checked sentences alone."
        )
        profile = replace(first.stored, name=name)
    else:
        text = [sentence.to_sentence(guesses=False) for sentence in taken]
        profile = learn_profile(pipeline, name, [], text, lang=lang, tag_map=tag_map)
    check()
    store.create(name, kept, taken, profile)


def _taken(
    sentences: Iterable[Sentence], options: ProjectOptions, warnings: Warnings
) -> Iterator[ProjectSentence]:
    """Sentences that were skipped become comments of the next one, or of the last."""
    skipped: list[str] = []
    taken = None
    for sentence in sentences:
        if sentence.problem is not None:
            lines = (line.removeprefix("# skipped = ") for line in sentence.raw.split("\n"))
            skipped += [f"# skipped = {line}".rstrip() for line in lines if sentence.raw]
            continue
        if taken:
            yield taken
        taken = take(with_gloss_feats(sentence) if options.gloss_feats else sentence, options)
        taken.comments[:0], skipped = skipped, []
        if any("head" not in word.guessed for word in taken.words) and not taken.checked:
            _keep_arcs(taken, sentence, warnings)
    if taken:
        taken.comments += skipped
        yield taken


def take(sentence: Sentence, options: ProjectOptions) -> ProjectSentence:
    """An untouched draft loses its guesses. A whole tree that was edited is checked."""
    status, given = drafts.status(sentence), with_cells(drafts.without_guesses(sentence))
    given = drafts.without_guessed_graph(given)
    taken = ProjectSentence.from_conllu(_in_ten_columns(given))
    if not options.keep:
        for word in taken.words:
            word.clear("head", "deprel")
    if status in ("checked", "edited") or (options.checked and status == "unmarked"):
        taken.checked = not taken.has_blanks and tree_fault(given) is None
    # Nobody knows how many edits it took.
    taken.edits = -1 if taken.checked else 0
    if taken.comment("text") is None:
        taken.set_comment("text", given.surface())
    return taken


def tree_fault(sentence: Sentence) -> InputError | None:
    """Why no tree can have the sentence's heads and labels."""
    try:
        partial_heads(sentence)
    except InputError as fault:
        return fault
    return None


def _keep_arcs(taken: ProjectSentence, sentence: Sentence, warnings: Warnings) -> None:
    if tree_fault(taken.to_sentence()) is None:
        if drafts.status(sentence) == "unmarked":
            warnings.count("Kept the input's heads, in drafts", "sentence", sentence.line)
            warnings.add(
                "The input's trees teach nothing until they are checked, and are never redone.",
                "To change that, make the project with $checked if they are right, or without "
                "$keep if they are a parser's.",
            )
        return
    warnings.count("Moved arcs that fit no tree to MISC", "sentence", sentence.line)
    for word in taken.words:
        for name in TREE_CELLS[1:]:
            if (cell := getattr(word, name)) != BLANK:
                word.misc = with_item(word.misc, misc_item(f"Orig{name.title()}", cell))
            word.clear(name)


def _in_ten_columns(sentence: Sentence) -> str:
    """The further columns of CoNLL-U Plus go to MISC."""
    width, comments = len(sentence.columns), drafts.without_status(sentence.comments)
    rows = [sentence.cells[at : at + width] for at in range(0, len(sentence.cells), width)]
    named = [dict(zip(sentence.columns, row, strict=True)) for row in rows]
    for number, word in enumerate(named, 1):
        at = number - 1
        word |= {"ID": str(number), "UPOS": sentence.tags[at], "FEATS": sentence.feats[at]}
        word |= {"HEAD": _numeral(sentence.heads[at]), "DEPREL": sentence.deprels[at]}
    for above, cells in reversed(sentence.extras):
        named.insert(above, dict(zip(sentence.columns, cells, strict=True)))
    lines = comments.split("\n")[:-1]
    if sentence.columns != COLUMNS:
        lines = [line for line in lines if not re.match(COLUMNS_HEADER, line)]
    for row in named:
        for name in sentence.columns:
            if name not in COLUMNS and row[name] != BLANK:
                row["MISC"] = with_item(row.get("MISC", BLANK), misc_item(name, row[name]))
        lines.append("\t".join(row.get(name, BLANK) for name in COLUMNS))
    return "\n".join(lines)


def _numeral(head: str) -> str:
    return str(int(head)) if head.isdecimal() and len(head) < 10 else head


def _named(sentences: Iterable[ProjectSentence], warnings: Warnings) -> Iterator[ProjectSentence]:
    """Each with a `sent_id` of its own, by which an import finds it again."""
    listed, seen = list(sentences), set[str]()
    used = {sentence.sent_id for sentence in listed}
    for number, sentence in enumerate(listed, 1):
        if not (old := sentence.sent_id) or old in seen:
            names = (f"{old or number}-{n}" if n > 1 else old or str(number) for n in count(1))
            sentence.set_comment("sent_id", next(name for name in names if name not in used))
            used.add(sentence.sent_id)
            if old:
                sentence.set_comment("orig_sent_id", old)
                warnings.count("Renamed a repeated sent_id", "sentence")
        seen.add(sentence.sent_id)
        yield sentence
