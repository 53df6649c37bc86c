"""Translations split into words, as the treebanks of their language split them."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ilps.corpus import Warnings
from ilps.corpus.characters import compiled, nfc
from ilps.reading.tokenization.clitics import RULES, Clitics
from ilps.reading.tokenization.orthography import Orthography
from ilps.reading.tokenization.words import Token

# Translations are in languages with a settled orthography, so this is all that they need.
_TOKEN = r"\w+(?:(?:['’]|(?<=\d)[.,:](?=\d))\w+)*|[.?!]+|-+|[^\s\p{C}]\p{M}*"
_SAMPLED = 100  # translations that show whose clitics they have, if no language is named


class SplitText(NamedTuple):
    """A translation and its words. `parts` has the words of each of its tokens."""

    text: str = ""
    words: Sequence[str] = ()
    parts: Sequence[Sequence[str]] = ()

    def spans(self) -> Iterator[tuple[int, int]]:
        """Where in the text each word's token stands."""
        for token, words in zip(compiled(_TOKEN).finditer(self.text), self.parts, strict=False):
            yield from [token.span()] * len(words)


def split_texts(texts: Sequence[str], codes: Collection[str]) -> list[SplitText]:
    """`codes` are those of their language, if it is known."""
    clitics = Clitics(Orthography(codes or _likely_codes(texts)), Warnings())

    @cache
    def words_of(form: str) -> list[str]:
        tokens = clitics.split([Token(nfc(form), "", 0)], "")
        return [word for token in tokens for word in token.words or [token.form]]

    def split(text: str) -> SplitText:
        parts = list(map(words_of, compiled(_TOKEN).findall(text)))
        return SplitText(text, [word for words in parts for word in words], parts)

    return list(map(split, texts))


def _likely_codes(texts: Sequence[str]) -> list[str]:
    text = nfc(" ".join([*filter(None, texts)][:_SAMPLED])).lower().replace("’", "'")
    signs = {
        code: min(len(re.findall(sign, text)) for sign in rules.indicators)
        for code, rules in RULES.items()
    }
    return [max(signs, key=signs.__getitem__) if any(signs.values()) else "und"]
