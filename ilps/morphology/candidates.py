"""The lemmas that a new word may have, each with the evidence for it."""

import math
import re
import unicodedata
from bisect import bisect, insort
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import takewhile
from operator import eq

from ilps.features.glosses import split_gloss
from ilps.morphology.edits import Edits
from ilps.morphology.examples import Word

# The kinds of evidence, each with the weight that it has before anything is learnt.
EVIDENCE = {
    "edit of the form": 5.0,
    "edit of the stem": 5.0,
    "is the form": 0.5,
    "is the stem": 0.5,
    "is the gloss": 2.0,
    "is known": 0.5,
    "is known with the tag": 2.5,
    "has another gloss": -2.0,
    "same form": 4.0,
    "same form and tag": 0.5,
    "same stem": 3.0,
    "same gloss": 1.0,
    "same gloss and alike": 5.0,
    "neighbour in the alphabet": 1.0,
    "likeness": 2.0,
    "ending": 2.0,
    "is a word of the text": 1.0,
    "is new and short": -1.0,
    "morphemes that stay": 3.0,
}
MOST_CANDIDATES = 12
_UNLIKELY = 10.0  # an edit's evidence falls from 1 to 0 as its logarithm falls by this much
_EDITED = 4
_NOTHING: dict[str, int] = {}

_Counts = defaultdict[str, dict[str, int]]


class Candidates:
    """A lexicon that grows word by word. It holds spellings in lower case."""

    def __init__(self, pairs: Iterable[tuple[Word, str]], text: Iterable[str]) -> None:
        """The `pairs` of a word and its lemma only show which accents lemmas lack.

        `text` has forms of the language, annotated or not.
        """
        self._accents = _dropped_accents(pairs)
        self._text = set(map(self._plain, text))
        self._stays: Counter[str] = Counter()  # by morpheme: its uses in lemmas, less others
        self._form_edits, self._stem_edits = Edits(), Edits()
        self._by_form: _Counts = defaultdict(dict)
        self._by_stem: _Counts = defaultdict(dict)
        self._by_gloss: _Counts = defaultdict(dict)
        self._tags: _Counts = defaultdict(dict)  # by lemma
        self._endings: _Counts = defaultdict(dict)  # by tag
        self._glossed: set[str] = set()
        self._sorted_forms: list[str] = []
        self._spellings: dict[tuple[str, str], str] = {}
        self._capitals: Counter[str] = Counter()  # by tag: how much more often they stay than go

    def add(self, word: Word, spelling: str) -> None:
        form, stem, gloss = self._keys(word)
        lemma, tag = _lower(spelling), word.tag
        self._form_edits.add(form, tag, lemma)
        if form not in self._by_form:
            insort(self._sorted_forms, form)
        for counts, key, value in (
            (self._by_form, form, lemma),
            (self._by_form, f"{form}\t{tag}", lemma),
            (self._by_stem, stem, lemma),
            (self._by_gloss, gloss, lemma),
            (self._tags, lemma, tag),
            (self._endings, tag, lemma[-2:]),
            (self._endings, tag, ""),
        ):
            if key:
                counts[key][value] = counts[key].get(value, 0) + 1
        if stem:
            self._stem_edits.add(stem, tag, lemma)
            for morpheme in self._morphemes(word):
                self._stays[morpheme] += 1 if morpheme in lemma.split("-") else -1
        if gloss:
            self._glossed.add(lemma)
        self._spellings[lemma, tag] = spelling
        if word.form[:1].isupper():
            self._capitals[tag] += 1 if spelling[:1].isupper() else -1

    def of(self, word: Word) -> dict[str, list[float]]:
        """Each in lower case, with its `EVIDENCE`."""
        form, stem, gloss = self._keys(word)
        tag = word.tag
        from_form = self._form_edits.lemmas(form, tag)
        from_stem = self._stem_edits.lemmas(stem, tag) if stem else {}
        same_form, same_tag, same_stem, same_gloss = (
            _shares(counts.get(key, _NOTHING))
            for counts, key in (
                (self._by_form, form),
                (self._by_form, f"{form}\t{tag}"),
                (self._by_stem, stem),
                (self._by_gloss, gloss),
            )
        )
        neighbours = self._neighbours(form)
        edited = sorted((from_form | from_stem).items(), key=lambda item: -item[1])
        morphemes = self._morphemes(word)
        staying = "-".join(m for m in morphemes if self._stays[m] + (m == stem) / 2 > 0)
        lemmas = [stem, form, staying, *same_form, *same_stem]
        lemmas += [lemma for lemma, _ in edited if lemma in self._tags]
        lemmas += sorted(same_gloss, key=lambda lemma: -_likeness(form, lemma))[:3]
        lemmas += [*(lemma for lemma, _ in edited[:_EDITED]), *neighbours]
        lemmas += [gloss] * (_likeness(form, gloss) > 0.5)
        endings = self._endings.get(tag, _NOTHING)
        found = {}
        for lemma in list(dict.fromkeys(filter(None, lemmas)))[:MOST_CANDIDATES]:
            tags, likeness = self._tags.get(lemma, _NOTHING), _likeness(stem or form, lemma)
            found[lemma] = [
                max(0, 1 + from_form.get(lemma, -_UNLIKELY) / _UNLIKELY),
                max(0, 1 + from_stem.get(lemma, -_UNLIKELY) / _UNLIKELY),
                lemma == form,
                lemma == stem,
                lemma == gloss,
                bool(tags),
                tag in tags,
                bool(gloss) and lemma in self._glossed and lemma not in same_gloss,
                same_form.get(lemma, 0),
                same_tag.get(lemma, 0),
                same_stem.get(lemma, 0),
                same_gloss.get(lemma, 0),
                likeness * (lemma in same_gloss),
                neighbours.get(lemma, 0),
                likeness,
                math.sqrt(endings.get(lemma[-2:], 0) / (endings.get("", 0) + 2)),
                lemma != form and lemma in self._text,
                not tags and len(lemma) < min(3, len(form)),
                lemma == staying,
            ]
        return found

    def spelling(self, lemma: str, word: Word) -> str:
        """A candidate with the capitals that it is known with, or that words of its tag keep."""
        if known := self._spellings.get((lemma, word.tag)):
            return known
        keeps_capitals = self._capitals[word.tag] + (word.tag == "PROPN") > 0
        for source in (word.stem, word.form) if keeps_capitals else ():
            if source != _lower(source):
                return source if _lower(source) == lemma else lemma.capitalize()
        return lemma

    def _keys(self, word: Word) -> tuple[str, str, str]:
        """Its form, its stem and its gloss's stems."""
        form, stem = map(self._plain, (word.form, word.stem))
        return form, stem, " ".join(split_gloss(word.gloss).stems).lower()

    def _morphemes(self, word: Word) -> list[str]:
        return re.split("[-=~]", self._plain(word.morphemes)) if word.morphemes else []

    def _plain(self, text: str) -> str:
        if self._accents:
            text = self._accents.sub("", unicodedata.normalize("NFD", text)) or text
        return _lower(text)

    def _neighbours(self, form: str) -> dict[str, float]:
        """The lemmas of the forms that begin most like this one, with the share that is alike."""
        at = bisect(self._sorted_forms, form)
        found: dict[str, float] = {}
        for other in self._sorted_forms[max(0, at - 1) : at + 1]:
            if (shared := sum(takewhile(bool, map(eq, form, other)))) > 2:
                found |= dict.fromkeys(self._by_form[other], shared / max(len(form), len(other)))
        return found


def _lower(text: str) -> str:
    return unicodedata.normalize("NFC", text.lower())


def _shares(counts: dict[str, int]) -> dict[str, float]:
    total = sum(counts.values())
    return {value: count / total for value, count in counts.items()}


def _likeness(one: str, other: str) -> float:
    """The share of their letters that stand in the same order, roughly."""
    at = shared = 0
    for letter in other:
        if (found := one.find(letter, at)) >= 0 and (not shared or found - at < 3):
            at, shared = found + 1, shared + 1
    return shared / max(1, len(other)) * math.sqrt(min(1, (shared + 2) / max(1, len(one))))


def _dropped_accents(pairs: Iterable[tuple[Word, str]]) -> re.Pattern[str] | None:
    """Those that forms have and lemmas mostly lack, such as tones or Hebrew's vowel points."""
    pairs = list(pairs)
    in_forms, in_lemmas = (
        Counter(unicodedata.normalize("NFD", "".join(texts)))
        for texts in ([word.form for word, _ in pairs], [lemma for _, lemma in pairs])
    )
    accents = [
        accent
        for accent, count in in_forms.items()
        if unicodedata.category(accent) == "Mn" and 5 * in_lemmas[accent] < count
    ]
    return re.compile(f"[{''.join(accents)}]") if accents else None
