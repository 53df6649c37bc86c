"""Translations split into words, as the treebanks of their language split them."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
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

    tokens = list(map(compiled(_TOKEN).findall, texts))
    words_of: dict[str, list[str]] = {form: [] for form in chain.from_iterable(tokens)}
    # Each distinct token is split once, and its `line` tells which one it is.
    distinct = [Token(nfc(form), "", number) for number, form in enumerate(words_of)]
    found = list(words_of.values())
    for token in clitics.split(distinct, ""):
        found[token.line] += token.words or [token.form]
    parts = [list(map(words_of.__getitem__, forms)) for forms in tokens]
    return list(map(SplitText, texts, (list(chain.from_iterable(each)) for each in parts), parts))


def _likely_codes(texts: Sequence[str]) -> list[str]:
    text = nfc(" ".join([*filter(None, texts)][:_SAMPLED])).lower().replace("’", "'")
    signs = {
        code: min(len(re.findall(sign, text)) for sign in rules.indicators)
        for code, rules in RULES.items()
    }
    return [max(signs, key=signs.__getitem__) if any(signs.values()) else "und"]
