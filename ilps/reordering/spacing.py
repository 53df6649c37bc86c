"""A sentence's tokens, and where spaces go between them in a new order."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ilps.corpus import Sentence
from ilps.corpus.cells import NO_SPACE, misc_value
from ilps.corpus.characters import is_nfc
from ilps.reading.tokenization.scripts import has_unspaced_letters

_HYPHENS = ("-", "‐", "‑")


class Token(NamedTuple):
    """A word or a multiword token. Its `words` count from 1."""

    id: str
    words: range
    form: str
    misc: str
    is_punctuation: bool

    @property
    def joins_next(self) -> bool:
        return NO_SPACE in self.misc.split("|")


def tokens(sentence: Sentence) -> list[Token]:
    multiword = {row.span[0]: row for row in sentence.multiword_tokens}
    found, word, miscs = [], 1, sentence.column("MISC")
    while word <= len(sentence):
        if row := multiword.get(word):
            words = range(word, row.span[1] + 1)
            token = Token(row["ID"], words, row["FORM"], row["MISC"], False)
        else:
            words, at = range(word, word + 1), word - 1
            is_punctuation = sentence.tags[at] == "PUNCT"
            token = Token(str(word), words, sentence.forms[at], miscs[at], is_punctuation)
        found.append(token)
        word = words.stop
    return found


def hyphens(sentence: Sentence) -> Iterator[int]:
    """The hyphens with no space on either side."""
    for before, token in pairwise(tokens(sentence)[:-1]):
        if token.form in _HYPHENS and before.joins_next and token.joins_next:
            yield token.words[0]


def joins(old: Sequence[Token], order: Sequence[int]) -> list[bool]:
    """Whether no space follows each token, once they stand in the `order` of these indices.

    Neighbours that stay together keep their spacing, and so does the sentence's end. Punctuation
    still clings to the side that it clung to, and a script without spaces gets none.
    """
    before, after = _clings(old, range(len(old))), _clings(old, range(len(old))[::-1])
    gaps = [a.joins_next for a, b in pairwise(old) if not (a.is_punctuation or b.is_punctuation)]
    text = "".join(token.form for token in old)
    unspaced = 2 * sum(gaps) > len(gaps) and has_unspaced_letters(text)

    def is_joined(first: int, second: int | None) -> bool:
        token = old[first]
        if second == first + 1:
            return token.joins_next
        if misc_value(token.misc, "SpacesAfter"):
            return False
        if second is None:
            return old[-1].joins_next
        clings = (token.is_punctuation and after[first]) or (
            old[second].is_punctuation and before[second]
        )
        # A token that begins with an accent would combine with the one before it.
        return (clings or unspaced) and is_nfc(token.form + old[second].form)

    return list(map(is_joined, order, [*order[1:], None]))


def _clings(old: Sequence[Token], indices: range) -> list[bool]:
    """For each token, whether no space parts it from some word before it in `indices`."""
    clings = [False] * len(old)
    for previous, at in pairwise(indices):
        joined = old[min(previous, at)].joins_next
        clings[at] = joined and (clings[previous] or not old[previous].is_punctuation)
    return clings
