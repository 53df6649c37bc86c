"""Which lemmas and FEATS of a user's sentences are true, and so may be learnt from."""

from collections.abc import Sequence

from ilps.corpus import Sentence
from ilps.corpus.cells import ACCEPTED, GIVEN
from ilps.corpus.drafts import status
from ilps.corpus.inventory import BLANK
from ilps.features.gloss_feats import GlossMap
from ilps.morphology.first_drafts import first_drafts


def known_cells(sentence: Sentence, column: str) -> list[str | None]:
    """The cells, with None for each blank that waits for a value. Any other means "none"."""
    cells, origins = sentence.column(column), sentence.origins(column)
    if set(cells) == {BLANK} and set(origins) == {GIVEN}:  # the column is not annotated
        return [None] * len(cells)
    if not sentence.known_origins and set(cells) != {BLANK} and status(sentence) == "checked":
        return list(cells)
    return [
        None if cell == BLANK and origin.is_guess else cell
        for cell, origin in zip(cells, origins, strict=True)
    ]


def true_cells(sentence: Sentence, column: str) -> list[str | None]:
    """The `known_cells`, less guesses."""
    cells = zip(known_cells(sentence, column), sentence.origins(column), strict=True)
    return [None if cell != BLANK and origin.is_guess else cell for cell, origin in cells]


def as_one_file(sentences: Sequence[Sentence], gloss_map: GlossMap) -> list[Sentence]:
    """In a file with FEATS, a tagged word that has none is known to have none.

    Unmarked FEATS that only repeat the glosses throughout are taken for those of `gloss_feats`.
    """
    unmarked = list(filter(_is_unmarked, sentences))
    if any(set(s.feats) != {BLANK} for s in unmarked) and all(
        list(s.feats) == first_drafts(s, gloss_map)["FEATS"] for s in unmarked
    ):
        sentences = [
            s.with_columns({"FEATS": [BLANK] * len(s)}) if _is_unmarked(s) else s for s in sentences
        ]
    has_feats = any(set(true_cells(s, "FEATS")) - {None, BLANK} for s in sentences)
    return list(map(_with_blanks_accepted, sentences) if has_feats else sentences)


def _with_blanks_accepted(sentence: Sentence) -> Sentence:
    """Except those that are recorded as guesses."""
    is_recorded = "FEATS" in sentence.known_origins
    origins = [
        origin if tag == BLANK or (is_recorded and origin.is_guess) else ACCEPTED
        for tag, origin in zip(sentence.tags, sentence.origins("FEATS"), strict=True)
    ]
    return sentence.with_columns({}, {"FEATS": origins})


def _is_unmarked(sentence: Sentence) -> bool:
    return "FEATS" not in sentence.known_origins and status(sentence) != "checked"
