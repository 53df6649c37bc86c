"""How an export marks the FEATS that it took from glosses, and how an import knows them again.

    features:1-2,5 feature_sums:120345988761

The words are listed, and each has a checksum of its cell, by which a person's edit shows.
"""

from dataclasses import replace
from textwrap import wrap

from ilps.corpus import Sentence, drafts
from ilps.corpus.abbreviations import FEATURE_OF
from ilps.corpus.cells import items_of, misc_value
from ilps.corpus.columns import COLUMNS
from ilps.corpus.inventory import BLANK
from ilps.features.glosses import split_morphemes
from ilps.projects.record import digest

_DIGITS = 4


def feats_marks(given: Sentence, shown: Sentence) -> list[str]:
    """The words of the status comment, for a sentence that is exported as `shown`."""
    if not any(guessed := [*map(str.__ne__, shown.feats, given.feats)]):
        return []
    sums = (_sum(cell) for cell, is_guess in zip(shown.feats, guessed, strict=True) if is_guess)
    return [f"features:{drafts.spans(guessed)}", f"feature_sums:{''.join(sums)}"]


def guessed_feats(source: Sentence) -> str:
    """The words whose FEATS an export took from the glosses."""
    return _marks(source).get("features", "")


def without_guessed_feats(sentence: Sentence, source: Sentence, is_edited: bool) -> Sentence:
    """Those that the glosses gave, unless the project predicts them like any other column."""
    if not (listed := guessed_feats(source)) or COLUMNS["FEATS"].predicted_as:
        return sentence
    ids = drafts.blanked(sentence.column("ID"), listed)
    words = [word for word, id in enumerate(ids) if id == BLANK]
    misc, feats = sentence.column("MISC"), list(sentence.feats)
    sums = wrap(_marks(source).get("feature_sums", ""), _DIGITS)
    if len(sums) != len(words):
        sums = [_sum(_earlier_feats(misc_value(misc[word], "Gloss"))) for word in words]
    for word, exported in zip(words, sums, strict=True):
        if not is_edited or _sum(feats[word]) == exported:
            feats[word] = BLANK
    return replace(sentence, feats=feats)


def _marks(source: Sentence) -> dict[str, str]:
    return dict(word.partition(":")[::2] for word in drafts.marks(source))


def _sum(cell: str) -> str:
    return digest("|".join(sorted(items_of(cell))), _DIGITS)


def _earlier_feats(gloss: str) -> str:
    """What a gloss stated in the releases whose exports have no checksums, whatever the tag."""
    morphemes = split_morphemes(gloss)
    has_stem = any(morpheme.stems for morpheme in morphemes)
    values: dict[str, set[str]] = {}
    for morpheme in morphemes:
        of_possessor = has_stem and not morpheme.stems and "POSS" in morpheme.abbreviations
        for name, value in filter(None, map(FEATURE_OF.get, morpheme.abbreviations)):
            if name == "Case":
                values[name] = {value}
            elif of_possessor and name in ("Gender", "Number", "Person"):
                values.setdefault(f"{name}[psor]", set()).add(value)
            elif not (of_possessor and name == "Poss"):
                values.setdefault(name, set()).add(value)
    pairs = [f"{name}={min(found)}" for name, found in values.items() if len(found) == 1]
    return "|".join(pairs) or BLANK
