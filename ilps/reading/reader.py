"""`read`, which gives the sentences of files, pipes, request bodies and Python objects."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from io import BufferedIOBase, RawIOBase
from itertools import islice
from pathlib import Path
from typing import Any, cast

import numpy as np

from ilps.corpus.columns import CONLLU
from ilps.corpus.conllu.block import ConlluBlock, Part, sentences_of
from ilps.corpus.conllu.skipping import with_skipped_carried
from ilps.corpus.conllu.writer import skipped
from ilps.corpus.editing.words import split_clitics
from ilps.corpus.limits import too_many_words
from ilps.corpus.sentence import Sentence
from ilps.corpus.trees import with_ud_root
from ilps.corpus.validity import Conformer
from ilps.corpus.warnings import Warnings
from ilps.corpus.window import Sentences
from ilps.errors import InputError
from ilps.reading.formats import FORMATS, TextInput, detect
from ilps.reading.formats.table import read_workbook
from ilps.reading.objects.values import as_sentences, listed
from ilps.reading.options import DEFAULTS, ReadOptions
from ilps.reading.streams import Source, checking, lines, open_source
from ilps.reading.tagsets.mapping import Tagset, unknown_tags
from ilps.reading.tagsets.own_labels import XposMapper
from ilps.reading.tokenization.orthography import UNKNOWN, Orthography
from ilps.reading.translation_file import translation_lines, with_translations

# A file, the content of one, or sentences: Sentences, TokenLists, word/TAG strings or mappings.
Input = Source | Iterable[Any]

# How far to read on, so that one message lists all the tags that a tag map needs.
_SURVEYED_SENTENCES = 5000
# The formats that a file of translations follows line for line.
LINE_FORMATS = ("text", "lines", "horizontal", "slash")


def read(
    source: Input,
    options: ReadOptions = DEFAULTS,
    warnings: Warnings | None = None,
    *,
    name: str | None = None,
    check: Callable[[], None] = lambda: None,
    orthography: Orthography = UNKNOWN,
) -> Sentences:
    """Stream the sentences of `source`, which messages call `name`. A string is never a path.

    `check` runs now and then, and may raise to stop the reading. `orthography` is for plain text.
    """
    warnings = Warnings() if warnings is None else warnings
    if isinstance(source, Path | bytes | str | BufferedIOBase | RawIOBase):
        name = name or (str(source) if isinstance(source, Path) else None)
        found = _from_file(cast(Source, source), options, warnings, name, check, orthography)
        parts = _checked(found, options, warnings, check)
    else:
        items = as_sentences(listed(source), options, warnings)
        if (translations := translation_lines(options)) is not None:
            items = with_translations(items, translations, warnings)
        parts = _checked(items, options, warnings, check, items=True)
    return Sentences(with_skipped_carried(parts, warnings) if options.skip_bad else parts)


def format_of(path: Path, options: ReadOptions) -> str:
    """The name of the format that a file's content shows."""
    if isinstance(content := open_source(path, options, Warnings()), bytes):
        return "table"
    kind = detect(TextInput(content, options, Warnings(), Warnings()))
    return next(name for name in FORMATS if FORMATS[name] is kind)


def _from_file(
    source: Source,
    options: ReadOptions,
    warnings: Warnings,
    name: str | None,
    check: Callable[[], None],
    orthography: Orthography,
) -> Iterator[Part]:
    part, tagset = None, Tagset(options.tag_map)
    translations, line_count = translation_lines(options), None
    try:
        content = open_source(source, options, recoding := Warnings())
        if isinstance(content, bytes):
            parts: Iterable[Part] = read_workbook(content, options, warnings, check, orthography)
        else:
            if translations is not None:
                pieces = list(checking(content, check))
                content, line_count = iter(pieces), sum(1 for _ in lines(pieces))
            text = TextInput(checking(content, check), options, warnings, recoding, orthography)
            kind = FORMATS.find(options.format) if options.format else detect(text)
            parts = kind.read(text)
            parts = parts if kind.verbatim else map(Conformer(warnings), sentences_of(parts))
            if line_count and not any(kind is FORMATS[each] for each in LINE_FORMATS):
                line_count = None
        if translations is not None:
            parts = with_translations(sentences_of(parts), translations, warnings, line_count)
        for part in parts:
            part.source = ", ".join(filter(None, [name, part.source])) or None
            if isinstance(part, Sentence):
                part.problem = part.problem and part.problem.at(part.source)
            elif not _is_clean(part, options, tagset):
                yield from part.sentences()
                continue
            yield part
    except InputError as error:
        raise error.at(", ".join(filter(None, [name, error.source])) or None) from None
    if part is None:
        remedy = 'Give CoNLL-U, a table, plain text, or tagged words such as "Dogs/NOUN bark/VERB".'
        raise InputError("the input is empty: it holds no sentences.", remedy, source=name)


def _is_clean(block: ConlluBlock, options: ReadOptions, tagset: Tagset) -> bool:
    labels = block.edges[:, CONLLU.index("DEPREL")] + 1
    may_have_root = ord("R") in np.frombuffer(block.data, np.uint8)[labels]  # as in ROOT
    is_short = max(block.lengths) <= options.max_words
    is_tidy = is_short and tagset.is_clean(block.tags) and not may_have_root
    return is_tidy and not XposMapper.may_fill(block)


def _with_clitics(sentence: Sentence, options: ReadOptions, warnings: Warnings) -> Sentence:
    is_default = options.split_clitics is None and options.SPLITS_INTERLINEAR
    if not (options.split_clitics or (is_default and warnings.reading)):
        return sentence
    split = split_clitics(sentence)
    warnings.reading.clitics += len(split) - len(sentence)
    if is_default and split is not sentence:
        warnings.add(
            "Clitics, which = marks, became words of their own, as UD has them.",
            "To keep the words whole, turn off $split_clitics.",
        )
    return split


def _checked(
    parts: Iterator[Part],
    options: ReadOptions,
    warnings: Warnings,
    check: Callable[[], None],
    *,
    items: bool = False,
) -> Iterator[Part]:
    """Check each sentence's length and tags. Errors in `items` name an index, and not a line."""
    tagset = Tagset(options.tag_map)
    xpos_mapper = XposMapper(tagset, warnings)
    for position, sentence in enumerate(sentences_of(parts) if options.split_clitics else parts):
        check()
        if not isinstance(sentence, Sentence):  # a block has no fault
            yield sentence
            continue
        problem, fault, word = sentence.problem, None, None
        if len(sentence) <= options.max_words:
            sentence = _with_clitics(sentence, options, warnings)
        if len(sentence) > options.max_words:
            fault = too_many_words(len(sentence), options.max_words)
        elif len(sentence.extras) > 2 * options.max_words:  # nearly all are empty nodes
            fault = too_many_words(len(sentence) + len(sentence.extras), options.max_words)
        elif (unknown := tagset.repair(sentence, warnings)) and not options.any_tags:
            counts = Counter(sentence.tags[index] for index in unknown)
            surveyed = 0 if options.skip_bad else _SURVEYED_SENTENCES
            with suppress(InputError):
                for later in islice(sentences_of(parts), surveyed):
                    counts.update(tag for tag in later.tags if tagset.upos(tag) is None)
            fault, word = unknown_tags(counts, options.tag_map), unknown[0]
        if fault and items:
            member = "" if word is None else f".words[{word}].upos"
            fault.field = f"sentences[{position}]{member}"
            problem = fault.at(fault.field)
        elif fault:
            problem = sentence.fault(fault, word)
        if problem is None:
            sentence.raw = ""
            yield xpos_mapper.fill(with_ud_root(sentence, warnings))
        elif options.skip_bad:
            yield skipped(sentence, problem, warnings)
        else:
            raise problem
