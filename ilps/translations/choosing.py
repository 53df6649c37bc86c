"""Which translation of each sentence to use, and in which language it is."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ilps.bundle import Bundle
from ilps.corpus import Warnings
from ilps.corpus.translations import Translation, translations_in
from ilps.corpus.warnings import quoted
from ilps.models.languages import known_code, treebank_codes
from ilps.reading.tokenization.scripts import is_unspaced

# Aligning costs the product of the two lengths. A far longer translation is a commentary.
_MOST_WORDS, _MOST_LETTERS = 150, 1_000
_LETTERS_PER_WORD, _FURTHER_LETTERS = 30, 150


class ChosenTranslations(NamedTuple):
    """A translation or "" for each sentence, and the codes of their main language, if named."""

    texts: list[str]
    codes: set[str]


def is_within_limits(words: int, translation: str) -> bool:
    most = min(_MOST_LETTERS, _LETTERS_PER_WORD * words + _FURTHER_LETTERS)
    return words <= _MOST_WORDS and len(translation) <= most


def in_language(translations: list[Translation], lang: str | None) -> list[Translation]:
    """Those in that language. If none is, the main one is taken to be, whatever its name."""
    if not (wanted := known_code(lang)):
        return translations
    named = [each for each in translations if known_code(each.lang) == wanted]
    return named or [each._replace(lang=wanted) for each in translations[:1]]


def choose_translations(
    comments: Sequence[str],
    lengths: Sequence[int],
    lang: str | None,
    bundle: Bundle,
    warnings: Warnings,
) -> ChosenTranslations:
    """Each sentence's main one that can be parsed, or the one in the language `lang`."""

    @cache
    def code_of(name: str) -> str | None:
        """The code under which the taggers know the language, or "" if none is named."""
        if not name:
            return ""
        return min(treebank_codes(name) & bundle.tagger_languages.keys(), default=None)

    texts, codes = [], Counter[str]()
    for lines, length in zip(comments, lengths, strict=True):
        found = in_language(translations_in(lines), lang) if lines else []
        usable = next((each for each in found if code_of(each.lang) is not None), None)
        if found and not usable:
            name = quoted(found[0].lang)
            warnings.count(
                f"Did not use translations into {name}, which no parser knows", "sentence"
            )
        elif usable and is_unspaced(usable.text[:_MOST_LETTERS]):
            warnings.count("Did not use translations that have no spaces between words", "sentence")
        elif usable and not is_within_limits(length, usable.text):
            warnings.count("Did not use translations that are too long to align", "sentence")
        elif usable:
            texts.append(usable.text)
            codes[code_of(usable.lang) or ""] += 1
            continue
        texts.append("")
    return ChosenTranslations(texts, {code for code, _ in codes.most_common(1) if code})
