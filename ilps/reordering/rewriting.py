"""A sentence with its words in a new order, and everything that refers to their places."""

import re
from collections.abc import Sequence
from itertools import chain

from ilps.corpus import Sentence, drafts
from ilps.corpus.build import from_cells
from ilps.corpus.conllu.writer import with_cells
from ilps.corpus.inventory import BLANK
from ilps.corpus.sentence import NO_SPACE, with_item
from ilps.corpus.warnings import quoted
from ilps.errors import InputError
from ilps.reordering.spacing import joins, tokens

Row = dict[str, str]

_TEXT = re.compile(r"(?m)^#[^\S\n]*text[^\S\n]*=.*\n")
# The keys of MISC whose values are IDs, or lists of `ID:name`.
_REFERENCE = re.compile(r"(?<![^|])(CopyOf|CopiedFrom|CxnElt)=([^|]*)")
_REFERRED = re.compile(r"(?<![^,])[\d.]+(?![^:,])")


def check_references(sentence: Sentence) -> None:
    """Refuse enhanced dependencies that could not be given their new numbers."""
    rows = _rows(sentence)
    ids = {"0", *(row["ID"] for row in rows if "-" not in row["ID"])}
    for row in rows:
        for arc in () if row.get("DEPS", BLANK) == BLANK else row["DEPS"].split("|"):
            if arc.partition(":")[0] not in ids:
                cause = f"node {row['ID']} has {quoted(arc)} in DEPS, which names no node."
                error = InputError(cause, "Write each arc as head:relation, or DEPS as _.")
                raise sentence.fault(error, int(row["ID"]) - 1 if row["ID"].isdigit() else None)


def permuted(sentence: Sentence, order: Sequence[int]) -> Sentence:
    """The sentence with these words, counted from 1. Multiword tokens must be whole in `order`."""
    sentence = with_cells(sentence)
    if list(order) == sorted(order):
        return sentence
    result = _with_rows_moved(sentence, order)
    if sentence.comment("text") is not None:
        text = f"# text = {result.surface()}\n"
        if sentence.comment("text_orig") is None:
            text += f"# text_orig = {sentence.text}\n"
        result.comments = _TEXT.sub(lambda _: text, sentence.comments)
    if drafts.status(sentence) == "draft":
        # With its old checksum, a parser's draft would pass for a tree that somebody has edited.
        given = _with_rows_moved(drafts.without_guesses(sentence), order)
        if mark := drafts.draft_comment(given, result.tags, result.heads, result.deprels):
            result.comments = f"{drafts.without_status(result.comments)}# {mark}\n"
    return result


def _rows(sentence: Sentence) -> list[Row]:
    """Those of the words, then the others. All have an ID, even if the file has no such column."""
    words = zip(*map(sentence.column, sentence.columns), strict=True)
    cells = chain(words, (cells for _, cells in sentence.extras))
    return [
        {"ID": str(number), **dict(zip(sentence.columns, row, strict=True))}
        for number, row in enumerate(cells, 1)
    ]


def _with_rows_moved(sentence: Sentence, order: Sequence[int]) -> Sentence:
    """An empty node moves with the word that it follows."""
    rows, numbers = _rows(sentence), {"0": "0"}
    numbers |= {str(word): str(place) for place, word in enumerate(order, 1)}
    _respace(sentence, order, {row["ID"]: row for row in rows})
    for row in rows[len(sentence) :]:
        first, sign, last = re.split("([-.])", row["ID"])
        last = numbers[str(int(last))] if sign == "-" else last
        numbers[row["ID"]] = numbers[str(int(first))] + sign + last
    for row in rows:
        _renumber(row, numbers)
    rows.sort(key=lambda row: _position(row["ID"]))
    cells = [row[name] for row in rows for name in sentence.columns]
    result = from_cells(cells, sentence.columns)
    result.comments = sentence.comments
    return result


def _respace(sentence: Sentence, order: Sequence[int], rows: dict[str, Row]) -> None:
    old = tokens(sentence)
    starting_at = {token.words[0]: index for index, token in enumerate(old)}
    new = [starting_at[word] for word in order if word in starting_at]
    for index, is_joined in zip(new, joins(old, new), strict=True):
        token = old[index]
        if is_joined != token.joins_next:
            others = "|".join(item for item in token.misc.split("|") if item != NO_SPACE)
            rows[token.id]["MISC"] = with_item(others or BLANK, NO_SPACE * is_joined)


def _renumber(row: Row, numbers: dict[str, str]) -> None:
    row["ID"], row["HEAD"] = numbers[row["ID"]], numbers.get(row["HEAD"].lstrip("0"), row["HEAD"])
    if row.get("DEPS", BLANK) != BLANK:
        arcs = [arc.partition(":") for arc in row["DEPS"].split("|")]
        arcs.sort(key=lambda arc: _position(numbers[arc[0]]))
        row["DEPS"] = "|".join(numbers[head] + colon + label for head, colon, label in arcs)

    def renumbered(item: re.Match[str]) -> str:
        return f"{item[1]}={_REFERRED.sub(lambda old: numbers.get(old[0], old[0]), item[2])}"

    row["MISC"] = _REFERENCE.sub(renumbered, row.get("MISC", BLANK))


def _position(node: str) -> tuple[int, int]:
    """Sorts IDs as a file has them: 4-5, 4, 4.1."""
    word, _, empty = node.partition(".")
    return (int(node.partition("-")[0]), -1) if "-" in node else (int(word), int(empty or 0))
