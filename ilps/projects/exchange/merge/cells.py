"""The three-way merge of one run of words, cell by cell."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from ilps.corpus import Sentence
from ilps.corpus.annotation import annotated
from ilps.corpus.cells import GUESSED, Origin, cell_of, items_of
from ilps.corpus.characters import nfc
from ilps.corpus.columns import COLUMNS, predicted
from ilps.corpus.graphs import arcs_of
from ilps.corpus.inventory import BLANK
from ilps.projects.storage.values import (
    cell_value,
    column_values,
    comment_pairs,
    comment_values,
    extra_values,
)

Value = TypeVar("Value")

UNKNOWN = "\0"  # in a base: a cell that has since changed, and whose value is unknown
# What the analysis of interlinear text gives, and a corrected file of it may therefore change.
_ANALYSIS = ("XPOS", "MISC")
# These follow from the words or merely name them, so they never conflict.
_LABELS = ("sent_id", "orig_sent_id", "text", "text_orig", "ref")


@dataclass
class CellMerge:
    """Merges sentences of one length, and notes whether that met a conflict.

    Only a file that is `traced` is known to descend from the base. In any other, blanks erase
    nothing and rival values are conflicts. A conflict goes to theirs if they are `preferred`.
    """

    traced: bool
    preferred: bool = False
    has_conflict: bool = False

    def words(
        self,
        base: Sentence | None,
        ours: Sentence,
        theirs: Sentence,
        newly_checked: Sequence[bool],
    ) -> Sentence:
        """The merged cells. `newly_checked` says of each word if we checked it since the base."""
        # One who checks a draft as it stands has judged all of it. One who corrects it may have
        # overlooked what another corrects.
        is_corrected = base is not None and _has_corrections(base, ours)
        cells, origins = {}, {}
        for column in predicted():
            merged = [
                self._predicted_cell(old, own, other, is_checked and column.required, is_corrected)
                for old, own, other, is_checked in zip(
                    _cells(base, column.name) if base else [None] * len(ours),
                    _cells(ours, column.name),
                    _cells(theirs, column.name),
                    newly_checked,
                    strict=True,
                )
            ]
            cells[column.name], origins[column.name] = map(list, zip(*merged, strict=True))
        merged_tree = annotated(ours, cells, origins)
        others = {
            name: self._column(name, base, ours, theirs)
            for name in COLUMNS
            if name not in cells and name != "DEPS"
        }
        others["DEPS"] = self._graph(base, ours, theirs, merged_tree)
        rows = (extra_values(each) if each else None for each in (base, ours, theirs))
        extras = theirs.extras if self._takes(*rows, empty=[]) else ours.extras
        return replace(merged_tree.with_columns(others), extras=extras)

    def comments(self, base: Sentence | None, ours: Sentence, theirs: Sentence) -> str:
        """The comments, merged by key. Other editors drop some, and cut some at an equals sign."""
        before, own = comment_values(base) if base else None, comment_values(ours)
        merged, pairs = replace(ours), comment_pairs(theirs)
        known = {pair for each in (ours, base) if each for pair in comment_pairs(each)}
        uses = Counter(key for key, _ in pairs)
        for key, value in dict.fromkeys(pair for pair in pairs if pair not in known):
            old = None if before is None else before.get(key, "")
            if key in _LABELS and (not self.traced or old != own.get(key, "")):
                continue
            if _is_cut(value, old or "") or _is_cut(value, own.get(key, "")):
                continue
            is_removed = not value and self.traced and bool(old) and key not in _LABELS
            if not (value or is_removed) or (uses[key] > 1 and key not in _LABELS):
                if value or key not in own:
                    merged.comments += f"# {key} = {value}\n" if value else f"# {key}\n"
                continue
            if key == "text" and _has_true_text(ours) and not _has_true_text(theirs):
                continue
            if self._takes(old, own.get(key, ""), value, empty="", is_analysis=True):
                merged.set_comment(key, value)
        return merged.comments

    def _takes(
        self,
        base: Value | None,
        ours: Value,
        theirs: Value,
        *,
        empty: Value,
        is_analysis: bool = False,
    ) -> bool:
        """Whether theirs goes into the result."""
        if theirs in (ours, base) or (theirs == empty and (base is None or not self.traced)):
            return False
        if (ours == empty and base in (None, empty)) or (
            ours == base and (self.traced or is_analysis)
        ):
            return True
        return self._conflict()

    def _conflict(self) -> bool:
        self.has_conflict = True
        return self.preferred

    def _predicted_cell(
        self,
        base: tuple[str, Origin] | None,
        ours: tuple[str, Origin],
        theirs: tuple[str, Origin],
        is_newly_checked: bool,
        is_corrected: bool,
    ) -> tuple[str, Origin]:
        (value, origin), (their_value, their_origin) = ours, theirs
        old = None if base is None or base[1].is_guess else base[0]
        if their_origin.is_guess:
            is_given_back = (
                self.traced and value == old and not (origin.is_guess or is_newly_checked)
            )
            return (BLANK, GUESSED) if is_given_back else ours
        if their_value == old or (their_value == value and not origin.is_guess):
            return ours
        if origin.is_guess:
            return theirs
        if their_value == BLANK and not self.traced:
            return ours
        if value == old and self.traced and (is_corrected or not is_newly_checked):
            return theirs
        kinds = origin.kind, their_origin.kind
        if kinds == ("set", "accepted"):
            return ours
        if kinds == ("accepted", "set") and is_corrected and old is None:
            return theirs
        return theirs if self._conflict() else ours

    def _column(
        self, name: str, base: Sentence | None, ours: Sentence, theirs: Sentence
    ) -> list[str]:
        before = column_values(base, name) if base else [None] * len(ours)
        sides = zip(before, column_values(ours, name), column_values(theirs, name), strict=True)
        cells = list(ours.column(name))
        for word, (old, own, other) in enumerate(sides):
            if other in (old, own):
                continue
            old = None if old == UNKNOWN else old
            if name == "MISC":
                cells[word] = self._misc(old, cells[word], theirs.column(name)[word])
            elif self._takes(old, own, other, empty=BLANK, is_analysis=name in _ANALYSIS):
                cells[word] = theirs.column(name)[word]
        return cells

    def _misc(self, base: str | None, ours: str, theirs: str) -> str:
        before = None if base is None else _by_key(base)
        merged, other = _by_key(ours), _by_key(theirs)
        for key in {**merged, **other}:
            sides = (
                None if each is None else cell_value("MISC", each.get(key, BLANK))
                for each in (before, merged, other)
            )
            if self._takes(*sides, empty=BLANK, is_analysis=True):
                merged[key] = other.get(key, BLANK)
        return cell_of(items for items in merged.values() if items != BLANK)

    def _graph(
        self, base: Sentence | None, ours: Sentence, theirs: Sentence, tree: Sentence
    ) -> list[str]:
        """The merged DEPS. Copies of basic arcs follow the `tree`, so only others are merged."""
        cells = list(tree.column("DEPS"))
        if (others := column_values(theirs, "DEPS")) == (own := column_values(ours, "DEPS")):
            return cells
        before = column_values(base, "DEPS") if base else [None] * len(ours)
        followed = annotated(theirs, {"HEAD": tree.heads, "DEPREL": tree.deprels}).column("DEPS")
        for word, other in enumerate(others):
            sides = (_added_arcs(each, word) if each else None for each in (base, ours, theirs))
            if other not in (before[word], own[word]) and self._takes(*sides, empty=[BLANK]):
                cells[word] = followed[word]
        return cells


def _is_cut(value: str, whole: str) -> bool:
    return whole.startswith(value) and whole[len(value) :].lstrip().startswith("=")


def _has_true_text(sentence: Sentence) -> bool:
    """Whether its words spell its `# text`, spaces aside."""
    text, spelt = ("".join(nfc(each).split()) for each in (sentence.text, sentence.surface()))
    return text == spelt


def _cells(sentence: Sentence, name: str) -> list[tuple[str, Origin]]:
    return list(zip(column_values(sentence, name), sentence.origins(name), strict=True))


def _has_corrections(base: Sentence, ours: Sentence) -> bool:
    return any(
        origin.kind == "set" and (old_origin.is_guess or old != value)
        for column in predicted()
        for (old, old_origin), (value, origin) in zip(
            _cells(base, column.name), _cells(ours, column.name), strict=True
        )
    )


def _by_key(misc: str) -> dict[str, str]:
    """The items of each key, of which a cell may have several."""
    items: dict[str, list[str]] = {}
    for item in items_of(misc):
        items.setdefault(item.partition("=")[0], []).append(item)
    return {key: "|".join(found) for key, found in items.items()}


def _added_arcs(sentence: Sentence, word: int) -> list[str]:
    """What DEPS says beyond a word's basic arc. A lone arc with another head is a stale copy."""
    cell, head = sentence.column("DEPS")[word], sentence.heads[word]
    arcs = [
        arc for arc in arcs_of(cell) if arc[0] != BLANK and arc != (head, sentence.deprels[word])
    ]
    is_stale = "|" not in cell and not cell.startswith(f"{head}:") and "." not in cell
    return [BLANK] if cell == BLANK else [] if is_stale else sorted(map(":".join, arcs))
