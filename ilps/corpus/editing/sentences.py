"""Splitting a sentence, and merging two."""

import re

from ilps.corpus.editing.numbering import clear_arc, first_row, inside_token, renumber, token_of
from ilps.corpus.sentence import OWN_LABELS, Sentence, join_comments, split_comment
from ilps.errors import InputError

# Comments that hold only for the start of a sentence, and those that hold for any part of it.
_OPENING = r"sent_id|parallel_id|newdoc|newpar|global\."
_INHERITED = f"{OWN_LABELS}|# gloss_lang"


def split_sentence(sentence: Sentence, word: int, sent_id: str) -> list[Sentence]:
    """Two sentences, of which the second starts at `word`. The first keeps the comments."""
    if not 1 < word <= len(sentence):
        cause = f"The sentence cannot be split before word {word}."
        raise InputError(cause, "Choose one of its words, after the first.", field="word")
    rows = sentence.rows()
    if (token := token_of(rows, word)) and token.span[0] < word:
        raise inside_token(token)
    at, parts = first_row(rows, word), []
    for half in (rows[:at], rows[at:]):
        renumber(half)
        parts.append(sentence.with_rows(half))
    inherited = [line for line in sentence.comment_lines if re.match(_INHERITED, line)]
    parts[1].comments = join_comments([f"# sent_id = {sent_id}", *inherited])
    for part in parts:
        part.set_comment("text", part.surface())
    return parts


def merge_sentences(first: Sentence, second: Sentence) -> Sentence:
    """Comments of one key, such as translations, are joined."""
    rows, added = first.rows(), second.rows()
    # Empty nodes that end the one and start the other must not share a number.
    nodes = sum(id.startswith(f"{len(first)}.") for id in first.empty_nodes)
    renumber(added, words=len(first), nodes=nodes)
    # Of two roots, one that a person chose outranks a guess.
    roots = [row for row in rows + added if row.is_word and row["HEAD"] == "0"]
    for root in sorted(roots, key=lambda word: word.origins["HEAD"].is_guess)[1:]:
        clear_arc(root)
    merged = first.with_rows(rows + added)
    for line in second.comment_lines:
        key, value = split_comment(line)
        if re.match(_OPENING, key):
            merged.comments += f"# merged_{line[1:].lstrip()}\n"
        elif line not in first.comment_lines and value and (own := merged.comment(key)):
            merged.set_comment(key, f"{own} {value}")
        elif line not in first.comment_lines:
            merged.comments += f"{line}\n"
    merged.set_comment("text", merged.surface())
    return merged
