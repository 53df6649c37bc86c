"""Refusing to replace a profile with one that lacks its trees."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from ilps.corpus import Sentence
from ilps.corpus.inventory import BLANK
from ilps.corpus.warnings import counted, quoted
from ilps.errors import ConflictError, StorageError
from ilps.profiles.file import read_stored
from ilps.profiles.store import ProfileStore, UnknownProfileError

_LIKENESS = 0.75  # of the letters of a sentence that was respelt
_NEARBY = 20  # new sentences among which to look for it


def check_keeps_trees(store: ProfileStore, name: str, sentences: Iterable[Sentence]) -> None:
    """The sentences may have been corrected, respelt, split or merged since."""
    try:
        old = _trees(read_stored(store.get(name).sentences))
    except (UnknownProfileError, StorageError):  # there is nothing that could be lost
        return
    if lost := [old[letters] for letters in _missing(old, _trees(sentences))]:
        raise ConflictError(
            f'The profile "{name}" is unchanged, since it would lose {counted(len(lost), "tree")} '
            f"that this input lacks, first that of {quoted(' '.join(lost[0].forms))}.",
            "Give those sentences too, choose another name, or use $force to replace it.",
        )


def _trees(sentences: Iterable[Sentence]) -> dict[str, Sentence]:
    """By their letters, or by the tags of a sentence that has no words."""
    return {
        "".join("".join(each.forms).split()).strip(BLANK) or "".join(each.tags): each
        for each in sentences
        if set(each.heads) - {BLANK}
    }


def _missing(old: dict[str, Sentence], new: dict[str, Sentence]) -> Iterator[str]:
    changed, at = [letters for letters in new if letters not in old], 0
    text = "".join(changed)
    for letters in (letters for letters in old if letters not in new):
        nearby = changed[max(0, at - _NEARBY) : at + _NEARBY]
        if letters in text:
            continue
        if alike := get_close_matches(letters, nearby, 1, _LIKENESS):
            at = max(0, at - _NEARBY) + nearby.index(alike[0])
            del changed[at]
        else:
            yield letters
