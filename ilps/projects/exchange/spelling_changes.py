"""Noticing that a replacement of letters throughout an export has changed its guesses."""

from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import product

from ilps.corpus import Sentence
from ilps.corpus.annotation import without_guesses
from ilps.corpus.cell_sums import had_cell
from ilps.corpus.cells import GUESSED
from ilps.corpus.columns import optional
from ilps.projects.exchange.incoming import Incoming
from ilps.projects.exchange.marks import marked_sums

# Some letters, and those that took their place. Either may be none.
Replacement = tuple[str, str]

# Fewer changes of the same letters may be a person's, who has mended a word and its lemma.
_FEWEST_WORDS = 3
# Each further spelling is a chance for a checksum to fit by accident.
_MOST_SPELLINGS = 100


def keep_respelt_guesses(incoming: Sequence[Incoming], current: Sequence[Sentence | None]) -> None:
    """Keep a lemma or FEATS a guess if it was only respelt, as the `current` words were."""
    marked = [
        (each, ours)
        for each, ours in zip(incoming, current, strict=True)
        if ours and len(each.marks) == 1
        if len(ours) == len(each.source) == len(each.marks[0].word_sums)
    ]
    forms = {
        pair
        for each, ours in marked
        if "FORM" in each.changed
        for pair in zip(ours.forms, each.source.forms, strict=True)
    }
    counts = Counter(pair for old, new in forms if old != new for pair in _replacements(old, new))
    if replacements := [pair for pair, count in counts.most_common() if count >= _FEWEST_WORDS]:
        for (each, _), column in product(marked, optional()):
            if column.name in each.changed:
                _keep_guesses(each, column.name, replacements)


def _keep_guesses(each: Incoming, name: str, replacements: Sequence[Replacement]) -> None:
    """Keep a cell a guess if undoing the replacements makes it fit the mark's checksum."""
    sentence, mark = each.record.sentence, each.marks[0]
    origins, cells = list(sentence.origins(name)), each.source.column(name)
    sums = marked_sums(each.source, name)
    for word, origin in enumerate(mark.origins.get(name, ())):
        if origin.is_guess and not origins[word].is_guess:
            spellings = _earlier_spellings(cells[word], replacements)
            if any(had_cell(sums, word, spelling) for spelling in spellings):
                origins[word] = GUESSED
    each.record.sentence = without_guesses(sentence.with_columns({}, {name: origins}), name)


def _replacements(old: str, new: str) -> set[Replacement]:
    changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return {(old[a:b], new[c:d]) for kind, a, b, c, d in changes if kind != "equal"}


def _earlier_spellings(cell: str, replacements: Sequence[Replacement]) -> list[str]:
    """What a cell may have been, by the fewest replacements first. Some letters may be its own."""
    spellings = [cell]
    for spelling in spellings:
        for (old, new), at in product(replacements, range(len(spelling) + 1)):
            earlier = spelling[:at] + old + spelling[at + len(new) :]
            if spelling.startswith(new, at) and earlier not in spellings:
                spellings.append(earlier)
            if len(spellings) == _MOST_SPELLINGS:
                return spellings
    return spellings
