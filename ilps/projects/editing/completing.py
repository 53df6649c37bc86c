"""Completing changed sentences: guessing their blank cells, and reconnecting their graphs."""

from collections.abc import Callable, Hashable, Sequence

from ilps.corpus import Sentence
from ilps.corpus.annotation import (
    has_blank_guesses,
    has_graph,
    with_whole_graph,
)
from ilps.corpus.columns import optional, required
from ilps.corpus.inventory import BLANK
from ilps.projects.storage.record import Record

# Guesses the blank cells of sentences.
Fill = Callable[[Sequence[Record]], None]


def complete(changes: Sequence[tuple[Sequence[Record], Sequence[Record]]], fill: Fill) -> None:
    """Complete the new sentences of each pair of old and new ones.

    All are guessed at once, since many sentences are tagged better than few.
    """
    if blank := [record for old, new in changes for record in _awaiting_guesses(new, old)]:
        fill(blank)
    for old, new in changes:
        is_redivided = [len(r.sentence) for r in new] != [len(r.sentence) for r in old]
        if is_redivided and any(has_graph(record.sentence) for record in old):
            for record in new:
                record.sentence = with_whole_graph(record.sentence)


def completed(new: list[Record], old: Sequence[Record], fill: Fill) -> list[Record]:
    complete([(old, new)], fill)
    return new


def _awaiting_guesses(new: Sequence[Record], old: Sequence[Record]) -> list[Record]:
    """The new sentences that have cells to guess.

    It first clears the guessed lemma and FEATS of each word whose form, tag or gloss has changed.
    """
    words = {word for record in old for word in _words(record.sentence)}
    # A blank may be the guess itself, and is then not guessed again.
    blanks = {blank for record in old for blank in _blank_guesses(record.sentence)}
    awaiting = []
    for record in new:
        sentence, is_known = record.sentence, [word in words for word in _words(record.sentence)]
        for name in () if all(is_known) else [column.name for column in optional()]:
            cells = zip(sentence.column(name), sentence.origins(name), is_known, strict=True)
            kept = [cell if known or not o.is_guess else BLANK for cell, o, known in cells]
            record.sentence = sentence = sentence.with_columns(
                {name: kept}, {name: sentence.origins(name)}
            )
        has_gaps = any(has_blank_guesses(sentence, column.name) for column in required())
        if has_gaps or not _blank_guesses(sentence) <= blanks:
            awaiting.append(record)
    return awaiting


def _words(sentence: Sentence) -> list[Hashable]:
    return list(zip(sentence.forms, sentence.tags, sentence.glosses, strict=True))


def _blank_guesses(sentence: Sentence) -> set[Hashable]:
    words = _words(sentence)
    return {
        (column.name, word)
        for column in optional()
        for word, cell, origin in zip(
            words, sentence.column(column.name), sentence.origins(column.name), strict=True
        )
        if cell == BLANK and origin.is_guess
    }
