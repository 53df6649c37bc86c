"""A sentence with its words in a new order, and everything that refers to their places."""

from collections.abc import Sequence

from ilps.corpus import Sentence, drafts
from ilps.corpus.cells import NO_SPACE, cell_of, items_of, with_item
from ilps.corpus.editing.numbering import renumber
from ilps.corpus.sentence import Row
from ilps.corpus.warnings import quoted
from ilps.errors import InputError
from ilps.reordering.spacing import joins, tokens


def check_references(sentence: Sentence) -> None:
    """Refuse enhanced dependencies that could not be given their new numbers."""
    nodes = dict(zip(sentence.column("ID"), sentence.column("DEPS"), strict=True))
    nodes |= sentence.empty_nodes
    for id, deps in nodes.items():
        for arc in items_of(deps):
            if (head := arc.partition(":")[0]) != "0" and head not in nodes:
                cause = f"node {id} has {quoted(arc)} in DEPS, which names no node."
                error = InputError(cause, "Write each arc as head:relation, or DEPS as _.")
                raise sentence.fault(error, int(id) - 1 if id.isdigit() else None)


def permuted(sentence: Sentence, order: Sequence[int]) -> Sentence:
    """The sentence with these words, counted from 1. Multiword tokens must be whole in `order`."""
    if list(order) == sorted(order):
        return sentence
    rows, places = drafts.with_origins(sentence).rows(), {word: at for at, word in enumerate(order)}
    _respace(sentence, order, {row["ID"]: row for row in rows})
    # A multiword token moves with its first word, and an empty node with the word that it follows.
    rows.sort(key=lambda row: places.get(int(row["ID"].partition("-")[0].partition(".")[0]), -1))
    renumber(rows)
    result = sentence.with_rows(rows)
    if sentence.comment("text") is not None:
        result.set_comment("text", result.surface())
        if sentence.comment("text_orig") is None:
            result.set_comment("text_orig", sentence.text, below="text")
    # With its old checksum, a parser's draft would pass for a tree that somebody has edited.
    if drafts.status(sentence) == "draft" and (mark := drafts.draft_comment(result)):
        result.comments = f"{drafts.without_status(result.comments)}# {mark}\n"
    return result


def _respace(sentence: Sentence, order: Sequence[int], rows: dict[str, Row]) -> None:
    old = tokens(sentence)
    starting_at = {token.words[0]: index for index, token in enumerate(old)}
    new = [starting_at[word] for word in order if word in starting_at]
    for index, is_joined in zip(new, joins(old, new), strict=True):
        token = old[index]
        if is_joined != token.joins_next:
            others = cell_of(item for item in items_of(token.misc) if item != NO_SPACE)
            rows[token.id]["MISC"] = with_item(others, NO_SPACE * is_joined)
