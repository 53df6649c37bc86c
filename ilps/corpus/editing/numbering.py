"""Numbering rows anew, with everything that refers to them."""

import re
from collections.abc import Mapping, Sequence

from ilps.corpus.cells import GUESSED
from ilps.corpus.graphs import arcs_of, deps_cell
from ilps.corpus.inventory import BLANK
from ilps.corpus.sentence import Row
from ilps.corpus.warnings import quoted
from ilps.errors import InputError

# The keys of MISC whose values are IDs, or lists of `ID:name`.
_REFERENCE = re.compile(r"(?<![^|])(CopyOf|CopiedFrom|CxnElt)=([^|]*)")
_REFERRED = re.compile(r"(?<![^,])[\d.]+(?![^:,])")


def renumber(
    rows: Sequence[Row], aliases: Mapping[str, str] = {}, *, words: int = 0, nodes: int = 0
) -> None:
    """Number the rows in order. Arcs follow their heads, and are cleared where those are gone.

    `aliases` names the row that stands for a gone one. So many `words` precede the rows, and so
    many empty `nodes` follow the last of those.
    """
    ids = {"0": "0", BLANK: BLANK}
    for row in rows:
        if not row.is_token:
            words, nodes = (words + 1, 0) if row.is_word else (words, nodes + 1)
            ids[row["ID"]] = f"{words}.{nodes}" if nodes else str(words)
    ids |= {old: ids[new] for old, new in aliases.items()}

    def renumbered(item: re.Match[str]) -> str:
        return f"{item[1]}={_REFERRED.sub(lambda old: ids.get(old[0], old[0]), item[2])}"

    for row in rows:
        row["ID"] = id = "-".join(
            ids[end.lstrip("0") if row.is_token else end] for end in row["ID"].split("-")
        )
        if row.is_word and (head := ids.get(row["HEAD"].lstrip("0") or "0", id)) != id:
            row["HEAD"] = head
        elif row.is_word:
            clear_arc(row)
        arcs = ((ids.get(head, id), label) for head, label in arcs_of(row["DEPS"]))
        row["DEPS"] = deps_cell(arc for arc in arcs if arc[0] != id)
        row["MISC"] = _REFERENCE.sub(renumbered, row["MISC"])


def clear_arc(word: Row) -> None:
    """Leave its head and label to be guessed."""
    for name in ("HEAD", "DEPREL"):
        word[name], word.origins[name] = BLANK, GUESSED


def token_of(rows: Sequence[Row], word: int) -> Row | None:
    """The multiword token that holds the word of this number."""
    return next((row for row in rows if row.is_token and row.span[0] <= word <= row.span[1]), None)


def first_row(rows: Sequence[Row], word: int) -> int:
    """Where a word's row is, or that of the multiword token which it opens."""
    places = (at for at, row in enumerate(rows) if row["ID"].partition("-")[0] == str(word))
    return next(places, len(rows))


def inside_token(token: Row) -> InputError:
    cause = f"That would cut through the multiword token {quoted(token['FORM'])}."
    return InputError(cause, "Merge its words first.", field="words")
