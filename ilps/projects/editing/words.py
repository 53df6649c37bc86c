"""A sentence's words as a person sends them, and what that changes in its cells."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ilps.corpus import Sentence
from ilps.corpus.annotation import annotated
from ilps.corpus.cells import ACCEPTED, GUESSED, USER_SET, Origin, gloss_of, with_gloss
from ilps.corpus.characters import nfc
from ilps.corpus.columns import COLUMNS, Column, optional, predicted
from ilps.corpus.editing.words import host_of, retokenize
from ilps.corpus.inventory import BLANK
from ilps.errors import InputError


class WordEdit(NamedTuple):
    """A word as a client sent it. `cells` is by column, and None there asks for a guess.

    `user_set` names all that a person has set: by default, those set before or now changed.
    `guesses` are those that the person was shown, which may be older than the stored ones.
    `gloss` is None if it was not sent, and "" for none.
    """

    form: str
    cells: Mapping[str, str | None]
    user_set: Collection[str] | None = None
    guesses: Mapping[str, str] = {}
    gloss: str | None = None


def with_words(
    old: Sentence, words: Sequence[WordEdit], at: int | None, multiword: bool
) -> tuple[Sentence, list[WordEdit]]:
    """The sentence with the forms of these words, and the words' edits that remain to be made."""
    # Another program may send an untouched word in another normal form.
    known = set(old.forms)
    forms = [word.form if word.form in known else nfc(word.form) for word in words]
    sentence, words = retokenize(old, forms, at, multiword), list(words)
    if len(words) == len(old):
        return sentence, words
    if at and at <= len(old) < len(words):
        words = _moved_to_host(old, words, at - 1)
    return sentence, _without_copies(old, words)


def _moved_to_host(old: Sentence, words: list[WordEdit], first: int) -> list[WordEdit]:
    """Move a split word's cells to its host. A client cannot know that, and uses the first part."""
    parts = words[first : first + 1 + len(words) - len(old)]
    host = first + host_of(old, first, [part.form for part in parts])
    is_open = all(words[host].cells.get(name, "") is None for name in ("UPOS", "HEAD", "DEPREL"))
    if host == first or not is_open or parts[0].cells.get("UPOS") not in (None, old.tags[first]):
        return words
    words[first], words[host] = (
        words[other]._replace(form=words[own].form) for own, other in ((first, host), (host, first))
    )

    def moved(cells: Mapping[str, str | None]) -> dict[str, str]:
        return {"HEAD": str(host + 1)} if cells.get("HEAD") == str(first + 1) else {}

    return [word._replace(cells={**word.cells, **moved(word.cells)}) for word in words]


def _without_copies(old: Sentence, words: list[WordEdit]) -> list[WordEdit]:
    """Drop the lemmas, FEATS and glosses that a client copied to split or merged words.

    Those of the old words are then divided or joined.
    """
    known, kept = set(old.forms), {word.form for word in words}
    gone = [at for at, form in enumerate(old.forms) if form not in kept] or range(len(old))
    copies = {(column.name, cell) for column in optional() for cell in (None, BLANK)}
    copies |= {(c.name, old.column(c.name)[at]) for c in optional() for at in gone}
    glosses = {"", *(gloss_of(old.column("MISC")[at]) for at in gone)}

    def cleaned(word: WordEdit) -> WordEdit:
        cells = {name: cell for name, cell in word.cells.items() if (name, cell) not in copies}
        return word._replace(cells=cells, gloss=None if word.gloss in glosses else word.gloss)

    return [word if word.form in known else cleaned(word) for word in words]


def with_cells(
    sentence: Sentence, words: Sequence[WordEdit], accepted: Collection[str] = ()
) -> tuple[Sentence, list[str]]:
    """The sentence with the words' cells, and the column of each cell that a person changed.

    In the `accepted` columns, the guesses that were sent count as accepted.
    """
    cells = {column.name: list(sentence.column(column.name)) for column in predicted()}
    origins, changed = {name: list(sentence.origins(name)) for name in cells}, []
    misc = list(sentence.column("MISC"))
    for at, word in enumerate(words):
        if (head := word.cells.get("HEAD")) and not at + 1 != int(head) <= len(words):
            remedy = "Give the number of another word of the sentence, or 0 for the root."
            cause = f"Word {at + 1} cannot have the head {head}."
            raise InputError(cause, remedy, field=f"words[{at}].head")
        for name, value in word.cells.items():
            column, stored, origin = COLUMNS[name], cells[name][at], origins[name][at]
            if not (column.required or value in (None, stored, word.guesses.get(name))):
                value = _as_stored(column, value or "", stored, at)
            differs, is_set = value != stored, _is_set(column, word, value, stored, origin)
            if differs or is_set == origin.is_guess:
                guess = origin if origin.is_guess else GUESSED
                cells[name][at], origins[name][at] = value or BLANK, USER_SET if is_set else guess
            if name in accepted and value is not None and not is_set:
                origins[name][at] = ACCEPTED
            changed += [name] * (differs and is_set)
        if word.gloss not in (None, gloss_of(misc[at])):
            misc[at] = with_gloss(misc[at], nfc(" ".join((word.gloss or "").split())))
    return annotated(sentence, cells | {"MISC": misc}, origins), changed


def _is_set(column: Column, word: WordEdit, value: str | None, stored: str, origin: Origin) -> bool:
    if value is None or (value == BLANK and column.required):
        return False
    is_set = not origin.is_guess or value not in (stored, word.guesses.get(column.name))
    if word.user_set is None:
        return is_set
    # A program that knows only trees lists no lemma, and must not give one up by that.
    return column.name in word.user_set or (is_set and not column.required)


def _as_stored(column: Column, value: str, stored: str, at: int) -> str:
    """A new value, checked and normalized. Old ones are not checked, as an input's may be odd."""
    if not column.accepts(value := nfc(value.strip())):
        cause = f"Word {at + 1} cannot have {value!r:.60} in {column.name}."
        raise InputError(cause, f"Give {column.wanted}.", field=f"words[{at}].{column.member}")
    value = column.normalize(value)
    return stored if value == column.normalize(stored) else value
