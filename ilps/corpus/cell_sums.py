"""How a status comment marks guessed lemmas and FEATS, which may outlast a check of the tree.

    lemmas:1-2 lemma_sums:120345988761

The guessed words are listed, and every word has a checksum of its cell, by which an edit shows.
"""

from collections.abc import Sequence
from textwrap import wrap
from zlib import crc32

from ilps.corpus.cells import Cells, items_of
from ilps.corpus.characters import nfc

_DIGITS = 4


def cell_sums(cells: Cells) -> str:
    return "".join(map(_sum, cells))


def unchanged_guesses(cells: Cells, sums: str, listed: Sequence[int]) -> list[bool]:
    """Which cells are still the guesses that the words at the `listed` indices had."""
    old, new, guessed = wrap(sums, _DIGITS), list(map(_sum, cells)), set(listed)
    if len(old) == len(new):
        return [at in guessed and old[at] == own for at, own in enumerate(new)]
    # Another editor has moved the words, so a guess is known by its value alone.
    guesses = {own for at, own in enumerate(old) if at in guessed}
    guesses -= {own for at, own in enumerate(old) if at not in guessed}
    return [own in guesses for own in new]


def changed_cells(cells: Cells, sums: str) -> list[bool]:
    """Which cells differ from their `sums`. If those do not fit, the column was blank."""
    old = wrap(sums, _DIGITS)
    old = old if len(old) == len(cells) else [_sum("_")] * len(cells)
    return list(map(str.__ne__, old, map(_sum, cells)))


def had_cell(sums: str, word: int, cell: str) -> bool:
    return sums[word * _DIGITS :][:_DIGITS] == _sum(cell)


def _sum(cell: str) -> str:
    """A checksum in decimal digits, which a replacement of letters in a file cannot touch."""
    value = nfc("|".join(sorted(items_of(cell))))
    return f"{crc32(value.encode('utf-8', 'replace')) % 10**_DIGITS:0{_DIGITS}}"
