"""Each word paired with each word of its sentence's translation, and how alike the two are."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ilps.features import Floats, Ints, Words
from ilps.features.glosses import Glosses
from ilps.features.spelling import word_types
from ilps.translations.counts import Groups, Keys, keys_of
from ilps.translations.parsing import ParsedTranslations

_STEM, _TRANSLATED_STEM = 4, 5  # letters
_LETTER, _ACCENT = re.compile(r"[^\W_]"), re.compile("[\u0300-\u036f]")


class Side:
    """The words of a text or of its translations, without case and accents."""

    def __init__(self, forms: Sequence[str], lengths: Ints) -> None:
        distinct, self.types = word_types(forms)
        self.spellings = list(map(_plain, distinct))
        self.lengths, self.starts = lengths, lengths.cumsum() - lengths
        self.sentences = np.repeat(np.arange(len(lengths)), lengths)
        self.places = np.arange(len(forms)) - self.starts[self.sentences]
        self.is_mark = ~np.array(list(map(bool, map(_LETTER.search, distinct))))[self.types]
        self._sizes = np.array(list(map(len, self.spellings)))
        self.letters = self._sizes[self.types]

    def __len__(self) -> int:
        return len(self.types)

    @cached_property
    def whole_keys(self) -> Keys:
        return keys_of(self.spellings)[self.types]

    def keys(self, letters: slice) -> Keys:
        return keys_of([word[letters] for word in self.spellings])[self.types]

    def relative_lengths(self) -> Floats:
        """In standard deviations of their logarithm. That of a mark is 0."""
        logs, words = np.log1p(self.letters, dtype=np.float32), ~self.is_mark
        if not words.any():
            return np.zeros(len(logs), np.float32)
        lengths: Floats = words * (logs - logs[words].mean()) / (logs[words].std() + 0.1)
        return lengths

    def bigrams(self) -> NDArray[np.uint64]:
        """Each word's pairs of letters, as a set of 64 bits. Its start counts as a letter."""
        letters = np.frombuffer("^".join(["", *self.spellings]).encode("utf-32-le"), np.uint32)
        hashes = (np.roll(letters, 1) * np.uint32(8191) + letters) * np.uint32(2654435761) >> 26
        bits, starts = np.uint64(1) << hashes, (self._sizes + 1).cumsum() - self._sizes - 1
        bits[starts] = 0
        sets: NDArray[np.uint64] = np.bitwise_or.reduceat(bits, starts)[self.types]
        return sets


class Pairs:
    """Flat arrays with an entry for each pair, in the order of the text's words.

    `word` is the place of a pair's word in the `text`, and `other` that of its word in the
    `translated` text.
    """

    def __init__(self, words: Words, translations: ParsedTranslations) -> None:
        self.words, self.translations = words, translations
        self.text = text = Side(words.forms, words.lengths)
        self.translated = translated = Side(translations.forms, translations.lengths)
        self.widths = translated.lengths[text.sentences]  # how many pairs each word has
        self.rows = self.widths.cumsum() - self.widths  # where they begin
        self.word = np.repeat(np.arange(len(text)), self.widths)
        shifts = translated.starts[text.sentences] - self.rows
        self.other = np.arange(len(self.word)) + self.spread(shifts)
        self.is_translated = translated.lengths > 0  # for each sentence
        self.gloss_stems: list[list[str]] = []
        if words.has([Glosses]):
            glosses = words.layer(Glosses).split()
            distinct, types = word_types([each.stems for each in glosses])
            stems = [[_plain(stem)[:_STEM] for stem in each] for each in distinct]
            self.gloss_stems = [stems[number] for number in types.tolist()]

    def __len__(self) -> int:
        return len(self.word)

    def spread(self, of_words: np.ndarray) -> np.ndarray:
        """The value of each pair's word."""
        return np.repeat(of_words, self.widths)

    def by_word(self, values: Floats) -> Floats:
        return np.bincount(self.word, values, len(self.text)).astype(np.float32)

    def by_other(self, values: Floats) -> Floats:
        return np.bincount(self.other, values, len(self.translated)).astype(np.float32)

    def by_sentence(self, of_words: Floats) -> Floats:
        return np.add.reduceat(of_words, self.text.starts)

    def has_gloss_stem(self) -> NDArray[np.bool]:
        """For each word."""
        return np.array(list(map(bool, self.gloss_stems)) or [False] * len(self.text))

    @cached_property
    def translated_stems(self) -> Groups:
        return Groups(self.translated.keys(slice(_TRANSLATED_STEM)))

    @cached_property
    def stems(self) -> list[tuple[Groups, Groups]]:
        """For each of two guesses at a word's stem: the words by it, and the pairs by both stems.

        The first guess is the word's start. The second is its gloss's stem, or else its end.
        """
        start, end = self.text.keys(slice(_STEM)), self.text.keys(slice(-_STEM, None))
        if self.gloss_stems:
            glossed = keys_of([f"={stems[0]}" if stems else "" for stems in self.gloss_stems])
            end = np.where(glossed > 0, glossed, end)
        translated = self.translated_stems.keys[self.translated_stems.of_items][self.other]
        return [
            (Groups(keys), Groups(self.spread(keys << 31) | translated)) for keys in (start, end)
        ]

    @cached_property
    def same_spelling(self) -> Floats:
        return self._equal(self.text.whole_keys, self.translated.whole_keys)

    @cached_property
    def like_spelling(self) -> Floats:
        """From 0 to 1, by the share of pairs of letters that the two have in common."""
        ours, theirs = self.text.bigrams(), self.translated.bigrams()
        shared = np.bitwise_count(self.spread(ours) & theirs[self.other]).astype(np.float32)
        sizes = self.spread(np.bitwise_count(ours)) + np.bitwise_count(theirs)[self.other]
        likeness: Floats = (5 * shared / (sizes + np.float32(2)) - 0.75).clip(0, 1)
        return likeness

    @cached_property
    def glossed_as(self) -> Floats:
        """1 where one of the first stems of the word's gloss is that of the other word."""
        found = np.zeros(len(self), np.float32)
        if not self.gloss_stems:
            return found
        theirs = self.translated.keys(slice(_STEM))
        for place in range(min(3, max(map(len, self.gloss_stems)))):
            ours = keys_of(["".join(stems[place : place + 1]) for stems in self.gloss_stems])
            found = np.maximum(found, self._equal(ours, theirs))
        return found

    def _equal(self, ours: Keys, theirs: Keys) -> Floats:
        equal: Floats = (self.spread(ours) == theirs[self.other]).astype(np.float32)
        return equal

    def beside(self, step: int, others: Ints) -> Ints:
        """For each pair (i, j), the number of the pair (i + step, others[j]), or else `len(self)`.

        `others` has a place in the sentence, or -1, for each word of the translations.
        """
        text, translated = self.text, self.translated
        places = text.places + step
        has_word = (places >= 0) & (places < text.lengths[text.sentences])
        has_other = (others >= 0) & (others < translated.lengths[translated.sentences])
        rows = np.where(has_word, self.rows + step * self.widths, len(self))
        columns = np.where(has_other, others, len(self))
        found: Ints = np.minimum(self.spread(rows) + columns[self.other], len(self))
        return found


def _plain(form: str) -> str:
    return _ACCENT.sub("", unicodedata.normalize("NFD", form.casefold())) or form
