"""The one way in for files, pipes and request bodies."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from ilps.corpus.checks import checked
from ilps.corpus.decoding import Source, open_source, sample
from ilps.corpus.notes import Notes
from ilps.corpus.options import DEFAULTS, ReadOptions
from ilps.corpus.sentence import Sentence
from ilps.corpus.treebank import is_plain_conllu, read_conllu_parts
from ilps.errors import InputError

if TYPE_CHECKING:
    from ilps.corpus.passage import Part, Scan


def read(
    source: Source,
    options: ReadOptions = DEFAULTS,
    notes: Notes | None = None,
    *,
    name: str | None = None,
) -> Iterator[Sentence]:
    """Stream the sentences of `source`, which messages call `name`. A string is never a path."""
    notes = Notes() if notes is None else notes
    parts = _named(_parts(source, options, notes, None), source_name(source, name))
    return checked(cast(Iterator[Sentence], parts), options, notes)


def read_parts(
    source: Source, options: ReadOptions, notes: Notes, *, name: str | None = None
) -> Iterator["Part"]:
    """Like `read`, but flawless stretches of tagged CoNLL-U come as passages."""
    from ilps.corpus.passage import Passage

    scan = None if options.tag_map else partial(Passage.scan, max_words=options.max_words)
    parts = _named(_parts(source, options, notes, scan), source_name(source, name))
    return checked(parts, options, notes)


def source_name(source: Source, name: str | None = None) -> str | None:
    return name or (str(source) if isinstance(source, Path) else None)


def named(error: InputError, name: str | None) -> InputError:
    return type(error)(error.cause, source=name, line=error.line)


def _named(parts: Iterator["Part"], name: str | None) -> Iterator["Part"]:
    empty = True
    try:
        for part in parts:
            empty = False
            if isinstance(part, Sentence):
                sheet = part.source
                part.source = f"{name}, {sheet}" if name and sheet else name or sheet
                if part.problem is not None:
                    part.problem = named(part.problem, part.source)
            yield part
    except InputError as error:
        raise named(error, name) from None
    if empty:
        raise InputError(
            "the input is empty: it holds no sentences. Give CoNLL-U, a table, plain text, or "
            'tagged words such as "Dogs/NOUN bark/VERB".',
            source=name,
        )


def _parts(
    source: Source, options: ReadOptions, notes: Notes, scan: "Scan | None"
) -> Iterator["Part"]:
    # Encodings and line ends are worth a word only where the file itself is given back.
    recoded = Notes()
    content = open_source(source, options, recoded)
    # The other readers are imported on demand, so that CoNLL-U starts sooner.
    if isinstance(content, bytes):
        from ilps.corpus.layouts import read_workbook

        yield from read_workbook(content, options, notes)
        return
    head, pieces = sample(content)
    if options.format != "conllu" and (options.format or not is_plain_conllu(head)):
        from ilps.corpus.formats import read_other

        if (sentences := read_other(head, pieces, options, notes)) is not None:
            yield from sentences
            return
    yield from read_conllu_parts(pieces, notes, scan)
    for message in recoded.messages():
        notes.add(message)
