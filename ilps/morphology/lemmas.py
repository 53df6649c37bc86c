"""A word that has been seen keeps its lemma. For any other, a regression ranks the candidates."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, Self

import numpy as np

from ilps.corpus.inventory import BLANK
from ilps.features import Floats
from ilps.features.regression import Schedule, fit, softmax
from ilps.morphology.candidates import EVIDENCE, MOST_CANDIDATES, Candidates
from ilps.morphology.examples import Example, Word

_PRIOR = np.array(list(EVIDENCE.values()), np.float32)
_SCHEDULE, _STEPS = Schedule(rate=0.5, damping=1, l2=0.3, momentum=0.7), 60
# The regression learns from the last so many words of a lexicon of at most so many.
_RANKED_WORDS, _LEXICON_WORDS = 400, 1_000
_OTHER_LEMMA = 0.03  # what a word's known lemmas leave to all others, counted in uses
_NO_CANDIDATE = 0.1  # the chance that a new word's lemma is none of the candidates

# A word, one of its lemmas, and the number of its uses with that lemma.
_Entry = tuple[Word, str, int]


class Lemmatizer:
    def __init__(self, entries: Sequence[_Entry], text: Sequence[str], weights: Floats) -> None:
        self._entries, self._text, self._weights = entries, text, weights
        self._known: dict[str, dict[str, int]] = {}
        for word, lemma, uses in reversed(entries):  # of equally common lemmas, the later wins
            counts = self._known.setdefault(word.key, {})
            counts[lemma] = counts.get(lemma, 0) + uses
        self.best = lru_cache(maxsize=50_000)(self._best)

    @classmethod
    def learn(cls, examples: Sequence[Example], text: Iterable[str]) -> Self | None:
        """Each word is ranked before it joins the lexicon, and so stands for a new word."""
        uses = Counter((word, lemma) for word, lemma, *_ in examples if lemma and lemma != BLANK)
        if not uses:
            return None
        lexicon = list(uses)[-_LEXICON_WORDS:]
        forms = sorted({*text, *(each.word.form for each in examples)})
        candidates = Candidates(lexicon, forms)
        evidence = np.zeros((min(len(uses), _RANKED_WORDS), MOST_CANDIDATES, len(_PRIOR)), "f")
        prior, targets = np.full(evidence.shape[:2], -50, "f"), np.zeros(evidence.shape[:2], "f")
        for row, (word, lemma) in enumerate(lexicon, len(evidence) - len(lexicon)):
            if row >= 0 and lemma.lower() in (found := candidates.of(word)):
                evidence[row, : len(found)], prior[row, : len(found)] = list(found.values()), 0
                targets[row, list(found).index(lemma.lower())] = 1
            candidates.add(word, lemma)
        matrix = evidence.reshape(-1, len(_PRIOR))
        weights = fit(matrix, prior + evidence @ _PRIOR, targets, _SCHEDULE, _STEPS)
        entries = [(*pair, count) for pair, count in uses.items()]
        return cls(entries, forms, _PRIOR + weights[:, 0])

    @cached_property
    def _candidates(self) -> Candidates:
        candidates = Candidates((entry[:2] for entry in self._entries), self._text)
        for word, lemma, _ in self._entries:
            candidates.add(word, lemma)
        return candidates

    def likeliest(self, word: Word) -> dict[str, float]:
        """Lemmas with their probabilities, in no order."""
        known = self._seen(word)
        left = 1 - sum(known.values())
        return {lemma: left * chance for lemma, chance in self._ranked(word).items()} | known

    def _best(self, word: Word) -> tuple[str, float]:
        """The likeliest lemma, and its probability."""
        return max((self._seen(word) or self._ranked(word)).items(), key=lambda item: item[1])

    def _seen(self, word: Word) -> dict[str, float]:
        counts = self._known.get(word.key, {})
        total = sum(counts.values()) + _OTHER_LEMMA
        return {lemma: count / total for lemma, count in counts.items()}

    def _ranked(self, word: Word) -> dict[str, float]:
        if word.form == BLANK:
            return {BLANK: 1}
        found = self._candidates.of(word)
        chances = (1 - _NO_CANDIDATE) * softmax(np.array(list(found.values())) @ self._weights)
        spellings = (self._candidates.spelling(lemma, word) for lemma in found)
        return dict(zip(spellings, chances.tolist(), strict=True))

    def arrays(self) -> dict[str, Any]:
        lexicon = np.frombuffer(json.dumps([self._entries, self._text]).encode(), np.uint8)
        return {"lemma_lexicon": lexicon, "lemma_weights": self._weights}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> Self | None:
        if "lemma_lexicon" not in arrays:
            return None
        rows, text = json.loads(arrays["lemma_lexicon"].tobytes())
        entries = [(Word(*word), lemma, uses) for word, lemma, uses in rows]
        return cls(entries, text, arrays["lemma_weights"])
