"""Made-up glosses for treebanks that have none.

A word's FEATS give its abbreviations, and its stem is any word of the gloss language with the same
tag. The result means nothing, but shows the gloss tagger every source's word order and morphology.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate
from random import Random

from ilps.corpus.abbreviations import FEATURE_OF, VERBAL, WHOLE_GLOSSES
from ilps.corpus.inventory import BLANK, TAGS
from ilps.features import Words
from ilps.features.glosses import NO_GLOSS, Gloss
from ilps.training.data.treebank import TaggedText

_ABBREVIATION_OF = {f"{name}={value}": each for each, (name, value) in FEATURE_OF.items()}
_UNGLOSSED = ("PUNCT", "SYM", "X", BLANK)
_OFTEN_UNSTATED = ("SG", "NOM", "IND")
_PERSONS = ("1", "2", "3")
# How readily each tag is glossed by an abbreviation alone, where it is not 0.8.
_ABBREVIATED = {
    "NOUN": 0.01, "ADV": 0.03, "PRON": 0.3, "CCONJ": 0.3, "ADP": 0.4, "INTJ": 0.4, "PART": 1.5,
}  # fmt: skip
# How often that abbreviation is a non-standard one, where it is not 0.08.
_INVENTED = {"PART": 0.4}
# The share of stems that are a phrase, and also the share that are of another class.
_IRREGULAR = 0.1
# In a phrase, * is a word with the tag itself.
_PHRASES = {
    "NOUN": ["ADJ *", "NOUN *", "ADP *", "* NOUN"],
    "VERB": ["* ADP", "* ADV", "* NOUN", "PRON *", "to *", "be ADJ", "AUX *"],
    "ADV": ["ADP NOUN", "ADP *", "DET NOUN"],
    "PRON": ["ADP *", "* PRON"],
    "ADP": ["* ADP"],
    "ADJ": ["ADV *", "* ADJ"],
}
_TRANSLATED_AS = {
    "NOUN": "VERB ADJ ADV", "VERB": "ADJ NOUN AUX", "ADJ": "NOUN VERB ADV", "ADV": "ADJ NOUN ADP",
    "DET": "PRON ADJ", "PRON": "DET", "AUX": "VERB", "PART": "ADV", "SCONJ": "ADP ADV",
    "CCONJ": "ADV", "ADP": "ADV NOUN",
}  # fmt: skip


class GlossLanguage:
    """The words of a language that glosses are written in, by tag."""

    def __init__(self, texts: Sequence[TaggedText]) -> None:
        counts: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        for text in texts:
            for form, lemma, tag in zip(
                text.words.forms, text.lemmas, text.words.tags, strict=True
            ):
                spelt = form if TAGS[tag] == "PROPN" or form == "I" else form.lower()
                counts[TAGS[tag]][spelt if lemma == BLANK else lemma, spelt] += 1
        # Rare words are drawn a little more often than they occur, so that they are learnt.
        self._words = {
            tag: (list(words), list(accumulate(count**0.75 for count in words.values())))
            for tag, words in counts.items()
        }

    def draw(self, tag: str, inflected: bool, random: Random) -> str:
        """A lemma or form with the tag. What is not one of its tags stands for itself."""
        if tag not in self._words:
            return tag.lower()
        words, totals = self._words[tag]
        return random.choices(words, cum_weights=totals)[0][inflected]


class Glosser:
    """Glosses words by one set of conventions, which is drawn at random."""

    def __init__(self, language: GlossLanguage, random: Random) -> None:
        self._language, self._random = language, random
        self._inflects = random.random() < 1 / 3
        self._states_features = random.choice([0, 0.5, 0.9, 0.9])
        self._abbreviates_words = random.choice([0.05, 0.5, 0.9])
        self._skips = random.choice([0, 0, 0.05, 0.4])

    def __call__(self, words: Words) -> list[Gloss]:
        """Equal words get equal glosses."""
        keys = list(zip(words.forms, words.tags.tolist(), words.feats.tolist(), strict=True))
        glosses = {
            (form, tag, feats): self._gloss(TAGS[tag], words.feat_cells[feats])
            for form, tag, feats in dict.fromkeys(keys)
        }
        return [NO_GLOSS if self._happens(self._skips) else glosses[key] for key in keys]

    def _gloss(self, tag: str, feats: str) -> Gloss:
        if tag in _UNGLOSSED:
            return NO_GLOSS
        random = self._random
        features = [_ABBREVIATION_OF[pair] for pair in feats.split("|") if pair in _ABBREVIATION_OF]
        stated = [
            each
            for each in features
            if self._happens(self._states_features / (2 if each in _OFTEN_UNSTATED else 1))
        ]
        if tag == "VERB" and self._happens(self._states_features / 3):
            stated.append(random.choice(WHOLE_GLOSSES["AUX"] + VERBAL))
        is_personal = tag == "PRON" and any(each in _PERSONS for each in features)
        if is_personal and self._happens(self._abbreviates_words):
            always = (*_PERSONS, "SG", "PL")
            return Gloss((), tuple(each for each in features if each in always or each in stated))
        abbreviates = self._abbreviates_words * _ABBREVIATED.get(tag, 0.8)
        if tag in WHOLE_GLOSSES and self._happens(abbreviates):
            invented = self._happens(_INVENTED.get(tag, 0.08))
            whole = f"X{random.getrandbits(20)}" if invented else random.choice(WHOLE_GLOSSES[tag])
            return Gloss((), tuple(dict.fromkeys([whole, *stated])))
        return Gloss(self._stems(tag), tuple(stated))

    def _stems(self, tag: str) -> tuple[str, ...]:
        random = self._random
        if tag in _TRANSLATED_AS and self._happens(_IRREGULAR):
            tag = random.choice(_TRANSLATED_AS[tag].split())
        is_phrase = tag in _PHRASES and self._happens(_IRREGULAR)
        tags = random.choice(_PHRASES[tag]).replace("*", tag).split() if is_phrase else [tag]
        return tuple(self._language.draw(each, self._inflects, random) for each in tags)

    def _happens(self, probability: float) -> bool:
        return self._random.random() < probability
