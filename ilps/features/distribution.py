"""How words, endings and beginnings are distributed in a text, which shows their classes.

A short, frequent word with varied neighbours is a function word; an ending that closes sentences
marks verbs. The features hold no spelling, so they mean the same in every language.
"""

import unicodedata

import numpy as np

from ilps.corpus.inventory import UPOS
from ilps.features.arrays import Floats, Ints
from ilps.features.groups import group_sums
from ilps.features.spelling import has_letter, normalize, word_types
from ilps.features.words import Words

# Word types are grouped by their last 1, 2 and 3 letters, and by their first 2 and 4.
_AFFIXES = (slice(-1, None), slice(-2, None), slice(-3, None), slice(2), slice(4))
_USUAL_LOG_LENGTH = 1.4
# A word's features start with the probabilities of its tags.
GUESS_FEATURES = slice(len(UPOS))
# A type's start with the means of a word's 33, over its uses and its neighbours on each side.
OWN_MEANS = slice(3 * 33)


class Distribution:
    """One text's features. Offsets and factors only bring each feature near the range from -1 to 1.

    `types` gives each word's type, in which letter case is ignored.
    """

    def __init__(self, words: Words) -> None:
        forms, cased = words.types
        spellings, folded = word_types(list(map(normalize, forms)))
        self.types = folded[cased]
        self._uses = np.bincount(self.types)
        self._affixes = [word_types([word[cut] for word in spellings])[1] for cut in _AFFIXES]

        places = np.arange(len(words)) - np.repeat(words.starts, words.lengths)
        lengths = np.repeat(words.lengths, words.lengths)
        self._first, self._last = places == 0, places == lengths - 1
        shapes = np.array(list(map(_shape, forms))).take(cased, 0)
        lettered, _, signs, capital = shapes.T[:4]
        log_lengths = np.log(np.maximum(1, list(map(len, forms))))[cased] - _USUAL_LOG_LENGTH
        usual_length = log_lengths[lettered].sum() / max(1, lettered.sum())
        self._of_words = np.column_stack(
            [
                shapes,
                capital & ~self._first,
                log_lengths,
                log_lengths - usual_length,
                _frequency(self._uses, len(words), 1000)[self.types],
                self._uses[self.types] == 1,
                self._first,
                self._last,
                (places + 0.5) / lengths - 0.5,
            ]
        ).astype(np.float32)
        self._of_types = np.column_stack([*self._varieties(), _derivations(spellings)]).astype("f")
        self._of_text = [
            np.log(len(words)) / 4 - 1.5,
            np.log(len(words) / len(words.lengths)) - 2.5,
            np.log(len(spellings) / len(words)) + 0.7,
            usual_length,
            4 * capital.mean(),
            4 * signs.mean(),
        ]

    def features(self, guesses: Floats, known: Floats, trust: list[float]) -> tuple[Floats, Floats]:
        """Those of the words and of the types, given another tagger's guesses `[word, UPOS]`.

        `known` says how well that tagger knows each word, and `trust` the whole text.
        A type's features are the means of the words' over its uses and their neighbours, and the
        same over the other types with each of its affixes.
        """
        of_words = np.column_stack([guesses, known, self._of_words]).astype(np.float32)
        centred = of_words - of_words.mean(0)
        before, after = np.roll(centred, 1, 0), np.roll(centred, -1, 0)
        before[self._first] = after[self._last] = 0
        totals = group_sums(self.types, np.hstack([centred, before, after]))
        uses = self._uses[:, None].astype(np.float32)
        # Each mean is drawn towards zero where few words show it.
        means = [2 * totals / (uses + 1)]
        # A few frequent words must not dominate the mean of an ending.
        weights = np.sqrt(uses)
        weighted = totals / weights
        for groups in self._affixes:
            others = group_sums(groups, weighted).take(groups, 0)
            others -= weighted
            others *= 3
            others /= group_sums(groups, weights)[groups] - weights + 3
            means.append(others)
        confidence = 3 * guesses.max(1).mean() - 2.2
        text = [*self._of_text, *trust, 2 * known.mean() - 1, confidence, *3 * guesses.mean(0)]
        everywhere = np.broadcast_to(np.array(text, np.float32), (len(uses), len(text)))
        return of_words, np.hstack([*means, self._of_types, everywhere])

    def _varieties(self) -> list[Floats]:
        """For each type and each of its affixes: its frequency, and its variety of neighbours."""
        types = self.types
        features = [np.log(self._uses) / 3, *self._variety(types, types)]
        features += self._variety(types, self._affixes[1][types])
        for groups in self._affixes:
            features.append(_frequency(np.bincount(groups), len(groups), 300)[groups])
            features += [side[groups] for side in self._variety(groups[types], types)]
        return features

    def _variety(self, groups: Ints, kinds: Ints) -> list[Floats]:
        """On the left and on the right: the log of each group's kinds of neighbour per use."""
        sides, count = [], kinds.max() + 2
        for shift, at_edge in ((1, self._first), (-1, self._last)):
            pairs = np.sort(groups * count + np.where(at_edge, 0, np.roll(kinds, shift) + 1))
            # Several times as fast as `np.unique`, which hashes.
            distinct = pairs[np.append(True, pairs[1:] != pairs[:-1])]
            sides.append(np.log(np.bincount(distinct // count) / np.bincount(groups)))
        return sides


def _shape(form: str) -> tuple[bool, ...]:
    lettered, others = has_letter(form), "" if form.isalpha() else form
    digits = any(map(str.isdigit, others))
    joined = lettered and "P" in [unicodedata.category(sign)[0] for sign in others]
    return lettered, digits, not (lettered or digits), form[:1].isupper(), form.isupper(), joined


def _frequency(counts: Ints, total: int, per: int) -> Floats:
    """The log of further uses in `per`, damped for a short text."""
    frequency: Floats = np.log1p((counts - 1) * per / (total + per / 3)) / 2
    return frequency


def _derivations(spellings: list[str]) -> Floats:
    """Whether each word is another of the text with a suffix of 1 to 3 letters, or a prefix."""
    known = {word for word in spellings if len(word) > 1}
    stems = (slice(-1), slice(-2), slice(-3), slice(1, None), slice(2, None))
    found = np.array([[word[stem] in known for word in spellings] for stem in stems])
    return np.column_stack([*found[:3], found[3:].any(0)]).astype(np.float32)
