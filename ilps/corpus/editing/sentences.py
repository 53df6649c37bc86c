"""Splitting a sentence, and merging two."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ilps.corpus.editing.numbering import clear_arc, first_row, inside_token, renumber, token_of
from ilps.corpus.sentence import OWN_LABELS, Row, Sentence, join_comments, split_comment
from ilps.corpus.translations import translations_in
from ilps.errors import InputError

# Comments that name a sentence or hold for its start, and those that hold for any part of it.
_NAMING = r"sent_id|orig_sent_id|parallel_id|newdoc|newpar|global\.|ref$|guid$"
_INHERITED = rf"{OWN_LABELS}|# (gloss_lang|speaker\w*|sound_url|media\w*|ref|start|end) ="


def split_sentence(sentence: Sentence, word: int, sent_id: str) -> list[Sentence]:
    """Two sentences, of which the second starts at `word`. Both keep the translation."""
    if not 1 < word <= len(sentence):
        cause = f"The sentence cannot be split before word {word}."
        raise InputError(cause, "Choose one of its words, after the first.", field="word")
    first, second = cut(sentence, [word - 1])
    inherited = [
        line
        for line in sentence.comment_lines
        if re.match(_INHERITED, line) or translations_in(line)
    ]
    second.comments = join_comments([f"# sent_id = {sent_id}", *inherited])
    for part in (first, second):
        part.set_comment("text", part.surface())
    with suppress(ValueError):  # it has no times, or not in seconds
        start, end = (float(sentence.comment(key) or "") for key in ("start", "end"))
        share = len("".join(first.forms)) / len("".join(sentence.forms))
        first.set_comment("end", middle := f"{start + share * (end - start):.3f}")
        second.set_comment("start", middle)
    return [first, second]


def cut(sentence: Sentence, places: Sequence[int]) -> list[Sentence]:
    """Its parts, with so many words before each cut. Arcs across a cut are cleared."""
    rows, parts = sentence.rows(), []
    for place in reversed([0, *places]):
        if (token := token_of(rows, place + 1)) and token.span[0] <= place:
            raise inside_token(token)
        at = first_row(rows, place + 1) if place else 0
        rows, part = rows[:at], rows[at:]
        renumber(part)
        parts.append(sentence.with_rows(part))
    return parts[::-1]


def joined_rows(sentences: Sequence[Sentence]) -> list[Row]:
    """The rows of these sentences as one, with a root for each of them."""
    rows: list[Row] = []
    words = nodes = 0
    for sentence in sentences:
        # Empty nodes that end the one and start the next must not share a number.
        renumber(added := sentence.rows(), words=words, nodes=nodes)
        rows, words = rows + added, words + len(sentence)
        nodes = sum(row["ID"].startswith(f"{words}.") for row in added)
    return rows


def merge_sentences(first: Sentence, second: Sentence) -> Sentence:
    rows = joined_rows([first, second])
    # Of two roots, one that a person chose outranks a guess.
    roots = [row for row in rows if row.is_word and row["HEAD"] == "0"]
    for root in sorted(roots, key=lambda word: word.origins["HEAD"].is_guess)[1:]:
        clear_arc(root)
    merged = with_comments_of(first.with_rows(rows), second)
    merged.set_comment("text", merged.surface())
    return merged


def with_comments_of(first: Sentence, second: Sentence) -> Sentence:
    """The first with the comments of both. Values of one key are joined, and times span both."""
    merged = replace(first, own_labels=first.own_labels or second.own_labels)
    for line in second.comment_lines:
        key, value = split_comment(line)
        old = merged.comment(key)
        is_repeated = line in first.comment_lines and key not in ("text", "text_orig")
        if is_repeated or (old and not value):
            continue
        if re.match(_NAMING, key):
            merged.comments += f"# merged_{line[1:].lstrip()}\n"
        elif old is None or not value or key.startswith("merged_"):
            merged.comments += f"{line}\n"
        elif key in ("start", "end"):
            merged.set_comment(key, _outer_time(key, old, value))
        elif key.startswith("speaker") or key == "gloss_lang":
            merged.comments += f"# merged_{key} = {value}\n"
        else:
            merged.set_comment(key, f"{old} {value}".lstrip())
    return merged


def _outer_time(key: str, first: str, second: str) -> str:
    with suppress(ValueError):  # speakers may overlap, where times are in seconds
        first, second = sorted((first, second), key=float)
    return first if key == "start" else second
