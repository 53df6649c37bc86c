"""Which lemmas and FEATS of a user's sentences are true, and so may be learnt from."""

from collections.abc import Sequence

from ilps.corpus import Sentence
from ilps.corpus.cells import ACCEPTED
from ilps.corpus.drafts import is_marked, status
from ilps.corpus.inventory import BLANK
from ilps.features.gloss_feats import GlossMap
from ilps.morphology.first_drafts import first_drafts


def known_cells(sentence: Sentence, column: str) -> list[str | None]:
    """The cells, with None for a guess or a blank that waits for one. Other blanks mean "none"."""
    cells, origins = sentence.column(column), sentence.origins(column)
    if column not in sentence.known_origins and set(cells) != {BLANK} and _is_checked(sentence):
        return list(cells)
    return [None if origin.is_guess else cell for cell, origin in zip(cells, origins, strict=True)]


def with_true_feats(sentences: Sequence[Sentence], gloss_map: GlossMap) -> list[Sentence]:
    """One file's sentences. If it has FEATS, a tagged word without any is known to have none.

    Unmarked FEATS that only repeat the glosses throughout were made by `gloss_feats`, and go.
    """
    unmarked = list(filter(_is_unmarked, sentences))
    if any(set(s.feats) != {BLANK} for s in unmarked) and all(
        list(s.feats) == first_drafts(s, gloss_map)["FEATS"] for s in unmarked
    ):
        sentences = [
            s.with_columns({"FEATS": [BLANK] * len(s)}) if _is_unmarked(s) else s for s in sentences
        ]
    has_feats = any(set(known_cells(s, "FEATS")) - {None, BLANK} for s in sentences)
    return list(map(_with_blanks_accepted, sentences) if has_feats else sentences)


def _with_blanks_accepted(sentence: Sentence) -> Sentence:
    """Blank FEATS become true, unless their origins are recorded or the sentence is a draft."""
    may_be_guessed = is_marked(sentence) and set(sentence.feats) == {BLANK}
    if "FEATS" in sentence.known_origins or (may_be_guessed and not _is_checked(sentence)):
        return sentence
    pairs = zip(sentence.tags, sentence.origins("FEATS"), strict=True)
    return sentence.with_columns(
        {}, {"FEATS": [o if tag == BLANK else ACCEPTED for tag, o in pairs]}
    )


def _is_unmarked(sentence: Sentence) -> bool:
    return "FEATS" not in sentence.known_origins and not _is_checked(sentence)


def _is_checked(sentence: Sentence) -> bool:
    return is_marked(sentence) and status(sentence) == "checked"
