"""The sources that have translations, as texts of any size whose spelling is hidden."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.random import Generator

from ilps.corpus import Sentence, gold_heads
from ilps.corpus.translations import translations_in
from ilps.features import Ints, Words
from ilps.features.glosses import Glosses
from ilps.models.languages import known_code, treebank_code
from ilps.training.data.disguise import with_letters_swapped
from ilps.translations.choosing import is_within_limits

_LEAST_SENTENCES = 20
# Each size of text, in words, with its probability. Users send anything from one sentence up.
_SIZES = {1: 0.3, 40: 0.15, 150: 0.15, 500: 0.13, 1_500: 0.12, 4_000: 0.1, 10_000: 0.05}
# A language counts by the root of its size, up to this.
_LARGE_LANGUAGE = 6_000
_GLOSSED = 0.4  # the share of texts that keep any glosses


@dataclass(frozen=True)
class TranslatedText:
    """The sentences of a treebank that are translated into one language, with any glosses."""

    language: str
    translation_lang: str
    words: Words
    heads: Ints
    translations: Sequence[str]

    @classmethod
    def read(cls, language: str, sentences: Sequence[Sentence]) -> list[Self]:
        """One for each language that many of them are translated into."""
        found: dict[str, dict[int, str]] = {}
        for number, sentence in enumerate(sentences):
            for _, lang, text in translations_in(sentence.comments):
                if known_code(lang) and is_within_limits(len(sentence), text):
                    found.setdefault(treebank_code(lang), {}).setdefault(number, text)
        texts = []
        for lang, translations in sorted(found.items()):
            if len(chosen := [sentences[number] for number in translations]) >= _LEAST_SENTENCES:
                heads = np.array([head for sentence in chosen for head in gold_heads(sentence)])
                words = Words.encode(chosen, glosses=True)
                texts.append(cls(language, lang, words, heads, list(translations.values())))
        return texts

    def take(self, sentences: Ints) -> Self:
        return replace(
            self,
            words=self.words.take(sentences),
            heads=self.heads[self.words.positions(sentences)],
            translations=[self.translations[number] for number in sentences],
        )


def stretches(
    texts: Sequence[TranslatedText], count: int, random: Generator, *, disguised: bool = True
) -> Iterator[TranslatedText]:
    """Runs of sentences, with or without their glosses."""
    sizes = Counter[str]()
    for text in texts:
        sizes[text.language] += len(text.words)
    weights = np.array(
        [
            min(sizes[t.language], _LARGE_LANGUAGE) ** 0.5 * len(t.words) / sizes[t.language]
            for t in texts
        ]
    )
    for number in random.choice(len(texts), count, p=weights / weights.sum()):
        whole, size = texts[number].words, random.choice(list(_SIZES), p=list(_SIZES.values()))
        first = whole.starts.searchsorted(random.integers(max(1, len(whole) - size)), "right") - 1
        end = whole.starts.searchsorted(whole.starts[first] + size)
        text = texts[number].take(np.arange(first, end))
        forms = _disguised(text, random) if disguised else text.words.forms
        keeps_glosses = text.words.has([Glosses]) and random.random() < _GLOSSED
        layers = text.words.layers if keeps_glosses else {}
        yield replace(text, words=replace(text.words, forms=forms, layers=layers))


def _disguised(text: TranslatedText, random: Generator) -> list[str]:
    """Names stay, since they are spelt alike in a text and its translation in any language."""
    forms, shared = text.words.forms, set(" ".join(text.translations).split())
    swapped = with_letters_swapped(forms, 1, random)
    return [old if old in shared else new for old, new in zip(forms, swapped, strict=True)]
