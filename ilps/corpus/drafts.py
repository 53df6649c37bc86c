"""The comment that tells a parser's draft from a person's tree.

    # ilps_status = draft 5f0c27e1 tags:1-3,7 heads:1-9 labels:1-9
    # ilps_status = checked
    # ilps_deps = draft 90be21c4 1-9

A draft lists its guessed cells after a checksum of its words, tags, heads and labels, by which any
later edit of these shows. It is one `key = value` line, which editors keep as they find it.
Guessed lemmas and FEATS have checksums of their own (`cell_sums.py`), also after a check.
A guessed graph has its own line, since a tree may be corrected while its DEPS goes stale.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Literal
from zlib import crc32

from ilps.corpus import annotation
from ilps.corpus.cell_sums import cell_sums, unchanged_guesses
from ilps.corpus.cells import GIVEN, GUESSED, USER_SET, Cells, Origin
from ilps.corpus.columns import Column, optional, predicted, required
from ilps.corpus.inventory import BLANK
from ilps.corpus.sentence import Sentence

Status = Literal["unmarked", "draft", "edited", "checked"]

KEY, GRAPH_KEY = "ilps_status", "ilps_deps"
CHECKED = f"{KEY} = checked"
_NO_TREE_GUESS = "heads:none"
_MARK = re.compile(rf"(?m)^#[ \t]*{KEY}[ \t]*=(.*)\n")
_GRAPH_MARK = re.compile(rf"(?m)^#[ \t]*{GRAPH_KEY}[ \t]*=[ \t]*draft[ \t]+(\w+)(.*)\n")
_SPAN = re.compile(r"(\d{1,9})(?:-(\d{1,9}))?")


def draft_comment(sentence: Sentence) -> str | None:
    """The `key = value` that lists the sentence's guessed cells, or None if it has none."""
    if not any(_listed_guesses(sentence, column) for column in predicted()):
        return None
    mark, old = tree_mark(sentence), status(sentence)
    if mark.endswith(_NO_TREE_GUESS) and old != "draft" and BLANK not in sentence.heads:
        # Guessed lemmas and FEATS do not turn a person's tree into a draft.
        mark = CHECKED if old == "checked" else f"{KEY} = edited"
    return " ".join([mark, *optional_marks(sentence)])


def tree_mark(sentence: Sentence) -> str:
    """The start of a draft's comment, which concerns its tags, heads and labels."""
    listed = [word for column in required() for word in _listed_guesses(sentence, column)]
    return f"{KEY} = draft {_tree_checksum(sentence)} {' '.join(listed) or _NO_TREE_GUESS}"


def optional_marks(sentence: Sentence, *, always: bool = False) -> list[str]:
    """The words of a mark for lemmas and FEATS. With `always`, it has sums without a guess."""
    words = []
    for column in optional():
        words += (listed := _listed_guesses(sentence, column))
        if listed or (always and set(sentence.column(column.name)) != {BLANK}):
            words.append(f"{column.noun}_sums:{cell_sums(sentence.column(column.name))}")
        cells = zip(sentence.column(column.name), sentence.origins(column.name), strict=True)
        if blanks := spans([cell == BLANK and not origin.is_guess for cell, origin in cells]):
            words.append(f"{column.noun}_blanks:{blanks}/{len(sentence)}")
    return words


def _listed_guesses(sentence: Sentence, column: Column) -> list[str]:
    """The word of a mark that lists a column's guesses. Blanks are left out, as they need none."""
    cells = zip(sentence.column(column.name), sentence.origins(column.name), strict=True)
    guessed = [origin.is_guess and cell != BLANK for cell, origin in cells]
    return [f"{column.noun}s:{spans(guessed)}"] * any(guessed)


def with_marks_renewed(new: Sentence, old: Sentence) -> Sentence:
    """The mass edit's result with new checksums, so that a draft which nobody read stays one."""

    def renewed(mark: re.Match[str]) -> str:
        others = [word for word in mark[1].split() if not re.fullmatch(own_words, word)]
        return f"# {' '.join([tree_mark(new), *others])}\n"

    own_words = "|".join(["draft", "[0-9a-f]{8}", *(f"{c.noun}s:.*" for c in required())])
    comments = _MARK.sub(renewed, new.comments) if status(old) == "draft" else new.comments
    was, now = (f"{GRAPH_KEY} = draft {_checksum(each.column('DEPS'))}" for each in (old, new))
    return replace(new, comments=comments.replace(was, now))


def is_marked(sentence: Sentence) -> bool:
    return KEY in sentence.comments and bool(_status_comments(sentence))


def status(sentence: Sentence) -> Status:
    """The sentence's status. A `draft` is untouched, or is called a draft with no checksum."""
    marks = _status_comments(sentence)
    if not marks:
        return "unmarked"
    if any("checked" in mark for mark in marks):
        return "checked"
    if not any("draft" in mark for mark in marks):  # a person wrote that
        return "edited"
    sums = [word for mark in marks for word in mark if re.fullmatch("[0-9a-f]{8}", word)]
    return "edited" if sums and _tree_checksum(sentence) not in sums else "draft"


def is_corrected(sentence: Sentence) -> bool:
    return status(sentence) in ("edited", "checked")


def with_origins(sentence: Sentence) -> Sentence:
    """The sentence with the origins in its mark. An edited or checked tree has no guesses."""
    if status(sentence) == "draft":
        return with_listed_origins(sentence)
    origins = _optional_origins(sentence)
    return sentence.with_columns({}, origins) if origins else sentence


def with_listed_origins(sentence: Sentence) -> Sentence:
    """The sentence with the origins that its cells had when it was marked as a draft."""
    listed = dict(word.partition(":")[::2] for mark in _status_comments(sentence) for word in mark)
    if not any(f"{column.noun}s" in listed for column in predicted()):
        listed = dict.fromkeys(("heads", "labels"), f"1-{len(sentence)}")
    origins = _optional_origins(sentence)
    for column in required():
        kept = blanked(sentence.column(column.name), listed.get(f"{column.noun}s", ""))
        origins[column.name] = [GUESSED if cell == BLANK else GIVEN for cell in kept]
    return sentence.with_columns({}, origins)


def _optional_origins(sentence: Sentence) -> dict[str, list[Origin]]:
    """The origins of the lemmas and FEATS that a mark lists. An edited guess is a person's."""
    origins: dict[str, list[Origin]] = {}
    for column in optional():
        cells, pattern = sentence.column(column.name), rf"{column.noun}s:(\S+) \w+_sums:(\d+)"
        # There are several where another editor has joined sentences and their comments.
        found = [
            unchanged_guesses(cells, sums, _indices(listed, len(sums)))
            for listed, sums in re.findall(pattern, " ".join(marks(sentence)))
        ]
        emptied = _user_set_blanks(sentence, column)
        if found or emptied:
            origins[column.name] = [
                GUESSED if cell == BLANK or any(guesses[at] for guesses in found) else GIVEN
                for at, cell in enumerate(cells)
            ]
            for at in emptied:
                origins[column.name][at] = USER_SET
    return origins


def _user_set_blanks(sentence: Sentence, column: Column) -> set[int]:
    """The words whose blank is a person's: it is marked so, or they have deleted a guess.

    Marks count only if the sentence still has as many words.
    """
    words, cells = " ".join(marks(sentence)), sentence.column(column.name)
    if not words:
        return set()
    listed = re.findall(rf"{column.noun}_blanks:(\S+)/{len(cells)}\b", words)
    # A column that was cleared, by a person or by `without_guesses`, waits for new guesses.
    if set(cells) != {BLANK} and column.name not in sentence.known_origins:
        size = len(cell_sums(cells))
        listed += re.findall(rf"{column.noun}s:(\S+) \w+_sums:\d{{{size}}}\b", words)
    return {at for at in _indices(",".join(listed), len(cells)) if cells[at] == BLANK}


def _indices(listed: str, most: int) -> list[int]:
    return [at for at, cell in enumerate(blanked([""] * most, listed)) if cell]


def without_guesses(sentence: Sentence, *names: str) -> Sentence:
    """The sentence without the guesses that its mark lists, in these columns or in all."""
    if (draft := with_origins(sentence)) is sentence:
        return sentence
    return annotation.without_guesses(draft, *names)


def graph_comment(given: Sentence, deps: Cells, *, kept: bool = True) -> str | None:
    """The `key = value` for DEPS that fill or replace those of `given`, if any is a guess."""
    old = given.column("DEPS")
    # An arc from an empty node is always a person's.
    listed = spans([cell == BLANK for cell in old] if kept else ["." not in cell for cell in deps])
    return f"{GRAPH_KEY} = draft {_checksum(deps)} {listed}" if listed else None


def without_guessed_graph(sentence: Sentence) -> Sentence:
    """The sentence without a graph's mark, and without its guessed DEPS unless some are edited."""
    if not (mark := _GRAPH_MARK.search(sentence.comments)):
        return sentence
    if mark[1] == _checksum(deps := sentence.column("DEPS")):
        sentence = sentence.with_columns({"DEPS": blanked(deps, mark[2])})
    return replace(sentence, comments=_GRAPH_MARK.sub("", sentence.comments))


def had_forms(sentence: Sentence, forms: Cells) -> bool:
    """Whether it is an untouched draft, but for having been respelt from these."""
    return len(forms) == len(sentence) and status(replace(sentence, forms=forms)) == "draft"


def marks(sentence: Sentence) -> list[str]:
    """The words of its status comments."""
    return [word for mark in _status_comments(sentence) for word in mark]


def without_status(comments: str) -> str:
    """A sentence's comment lines, without those that mark it as a draft or as checked."""
    return _MARK.sub("", comments)


def _status_comments(sentence: Sentence) -> list[list[str]]:
    return [value.lower().split() for value in _MARK.findall(sentence.comments)]


def _tree_checksum(sentence: Sentence) -> str:
    return _checksum(sentence.forms, sentence.tags, sentence.heads, sentence.deprels)


def _checksum(*columns: Cells) -> str:
    text = unicodedata.normalize("NFC", "\n".join(map("\t".join, columns)))
    return f"{crc32(text.encode('utf-8', 'replace')):08x}"


def blanked(column: Cells, listed: str) -> list[str]:
    """The column with blanks at the listed numbers, such as `1-3,7`."""
    cells = list(column)
    for first, last in _SPAN.findall(listed):
        span = slice(max(0, int(first) - 1), int(last or first))
        cells[span] = [BLANK] * len(cells[span])
    return cells


def spans(chosen: Sequence[bool]) -> str:
    """The numbers of the chosen words, from 1, as in `1-3,7`."""
    runs = groupby(enumerate(chosen, 1), key=lambda word: word[1])
    words = ([number for number, _ in run] for is_chosen, run in runs if is_chosen)
    return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in words)
