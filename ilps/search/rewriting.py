"""Applying the commands to all the matches of a sentence.

Each match's changes are worked out on the sentence as it was, so they are the same whichever other
matches are taken. A match is skipped if it contradicts an earlier one, or spoils the tree.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from ilps.corpus import Sentence
from ilps.corpus.annotation import annotated
from ilps.corpus.cells import GUESSED, USER_SET, Origin, cell_of, items_of, misc_item, with_gloss
from ilps.corpus.characters import nfc
from ilps.corpus.columns import COLUMNS
from ilps.corpus.editing.words import with_renewed_text
from ilps.corpus.feats import sorted_feats
from ilps.corpus.inventory import BLANK
from ilps.corpus.trees import arc_fault
from ilps.search.commands import HEAD, CannotApply, Changes, Commands, column_of
from ilps.search.graph import Graph, conllu_key
from ilps.search.pattern import Nodes


class CellChange(NamedTuple):
    """A cell's new value. `word` counts from 1, and `column` is such as `upos`."""

    word: int
    column: str
    old: str
    new: str


class Rewriting(NamedTuple):
    """A plan: the changes of each match that is `taken`, and why each other is `skipped`."""

    taken: dict[Nodes, Changes]
    skipped: dict[Nodes, str]

    @property
    def changes(self) -> Changes:
        return {key: value for each in self.taken.values() for key, value in each.items()}


def plan_rewriting(
    graph: Graph,
    matches: Iterable[Nodes],
    commands: Commands,
    check: Callable[[], None] = lambda: None,
    *,
    keeps_tags: bool = False,
) -> Rewriting:
    """Work out each match's changes. With `keeps_tags`, no word may lose its tag."""
    taken, skipped = plan = Rewriting({}, {})
    merged: Changes = {}
    for words in matches:
        check()
        try:
            changes = commands.changes(graph, words)
        except CannotApply as reason:
            skipped[words] = str(reason)
            continue
        if conflicts := [key for key, new in changes.items() if merged.get(key, new) != new]:
            skipped[words] = f"An earlier match changes word {conflicts[0][0]} in another way."
        elif keeps_tags and any(key[1] == "upos" and not new for key, new in changes.items()):
            skipped[words] = "A word would have no tag."
        else:
            taken[words] = changes
            merged |= changes
    # Matches may make a tree only together, as when each attaches one of several roots.
    if _tree_fault(graph.sentence, merged):
        merged = {}
        for words, changes in list(taken.items()):
            check()
            if fault := _tree_fault(graph.sentence, merged | changes):
                skipped[words] = f"The result is no tree: {fault}"
                del taken[words]
            else:
                merged |= changes
    return plan


def applied(old: Sentence, rewriting: Rewriting) -> Sentence:
    """The rewritten sentence. Cells that the commands set are a person's, even if unchanged."""
    cells, origins = _cells(old, rewriting.changes), dict[str, list[Origin]]()
    for (name, word), cell in list(cells.items()):
        is_predicted, is_new = COLUMNS[name].predicted_as, cell != old.column(name)[word - 1]
        if is_predicted and (is_new or old.origins(name)[word - 1].is_guess):
            origin = GUESSED if cell == BLANK and COLUMNS[name].required else USER_SET
            origins.setdefault(name, list(old.origins(name)))[word - 1] = origin
        elif not is_new:
            del cells[name, word]
    if not cells:
        return old
    new = annotated(old, _columns(old, cells), origins)
    return with_renewed_text(new, old) if old.comment("text") else new


def cell_changes(sentence: Sentence, changes: Changes) -> list[CellChange]:
    """The changes that give a cell another value, by word and column."""
    cells = _cells(sentence, changes)
    return [
        CellChange(word, column.member, old, cells[name, word])
        for word in sorted({word for _, word in cells})
        for name, column in COLUMNS.items()
        if cells.get((name, word), old := sentence.column(name)[word - 1]) != old
    ]


def _tree_fault(sentence: Sentence, changes: Changes) -> str | None:
    """Why the result is no tree. It is not tested if no arc changes."""
    if all(feature != HEAD for _, feature in changes):
        return None
    fault = arc_fault(sentence.with_columns(_columns(sentence, _cells(sentence, changes))))
    # Without a line, its cause begins with the sentence's name.
    return fault.cause.removeprefix(f"in sentence {sentence.sent_id}, ") if fault else None


def _columns(sentence: Sentence, cells: Mapping[tuple[str, int], str]) -> dict[str, list[str]]:
    columns = {name: list(sentence.column(name)) for name in {name for name, _ in cells}}
    for (name, word), cell in cells.items():
        columns[name][word - 1] = cell
    return columns


def _cells(sentence: Sentence, changes: Changes) -> dict[tuple[str, int], str]:
    """The cells that the changes name, by column and word."""
    cells: dict[tuple[str, int], str] = {}
    for (word, feature), value in changes.items():
        name = column_of(sentence, word, feature)
        cell = cells.get((name, word)) or sentence.column(name)[word - 1]
        if feature == "gloss":
            cells[name, word] = with_gloss(cell, nfc(value or ""))
        elif name in ("FEATS", "MISC"):
            cells[name, word] = _with_feature(cell, conllu_key(feature), nfc(value or ""), name)
        else:
            cells[name, word] = nfc(value or BLANK)
    return cells


def _with_feature(cell: str, key: str, value: str, column: str) -> str:
    """The cell with a feature set or removed. A new one is sorted into FEATS, or last in MISC."""
    items = items_of(cell)
    keys = [item.partition("=")[0] for item in items]
    item = sorted_feats(f"{key}={value}") if column == "FEATS" else misc_item(key, value)
    new = [item] if value else []
    if key in keys:
        at = keys.index(key)
        return cell_of([*items[:at], *new, *items[at + 1 :]])
    at = sum(column == "MISC" or item.lower() < f"{key}=".lower() for item in items)
    return cell_of([*items[:at], *new, *items[at:]])
