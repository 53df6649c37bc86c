"""Gold annotation made to look like what users send: guessed tags, and FEATS from glosses."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from ilps.corpus.inventory import BLANK, TAG_INDEX, TAGS
from ilps.features import Floats, Ints, Words
from ilps.features.columns import FEATS, FIRST_FEAT

# Taggers confuse the members of each group more often than other tags.
_ALIKE = (
    "NOUN PROPN ADJ VERB ADV NUM X", "NOUN PROPN", "VERB AUX", "ADP SCONJ CCONJ PART AUX DET PRON",
    "PRON DET", "ADV PART INTJ SCONJ", "ADJ DET NUM",
)  # fmt: skip
_GROUPS = np.array([[tag in group.split() for group in _ALIKE] for tag in TAGS], float)
_POINTS = np.hstack([np.eye(len(TAGS)), 0.6 * _GROUPS])
_POINTS[TAG_INDEX["PUNCT"]] *= 8  # no tagger mistakes punctuation

# Glosses seldom spell out a default, or what the stem already says.
_UNGLOSSED = np.array(
    [
        feat.startswith(("PronType", "NumType", "Foreign", "Abbr"))
        or feat in ("VerbForm=Fin", "Mood=Ind", "Voice=Act")
        for feat in FEATS
    ]
)
_DEFAULTS = np.isin(FEATS, ["Case=Nom", "Case=Abs", "Number=Sing", "Tense=Pres", "Definite=Ind"])
_FEAT_NAMES = np.unique([feat.partition("=")[0] for feat in FEATS], return_inverse=True)[1]


def guessed_tags(tags: Ints, spellings: Ints, random: Generator) -> Floats:
    """Probabilities `[word, tag]` from a made-up tagger of any quality.

    It sees each tag as a point with noise, most of it the same for every use of a word, and
    gives the true posterior. As with the real taggers, a share goes to the blank tag.
    """
    points = _POINTS * random.uniform(1.0, 2.8)
    _, types = np.unique(spellings * len(TAGS) + tags, return_inverse=True)
    by_type, by_use = random.normal(size=(2, len(tags), points.shape[1]))
    seen = points[tags] + 0.8 * by_type[types] + 0.6 * by_use
    prior = np.bincount(tags, minlength=len(TAGS)) + len(tags) / 100
    prior[TAG_INDEX[BLANK]] = 1e-9
    logits = seen @ points.T - (points**2).sum(1) / 2 + np.log(prior)
    probabilities: Floats = np.exp(logits - logits.max(1, keepdims=True), dtype=np.float32)
    blank_share = random.choice([0, 0.1, 0.3])
    probabilities *= (1 - blank_share) / probabilities.sum(1, keepdims=True)
    probabilities[:, TAG_INDEX[BLANK]] += blank_share
    return probabilities


def hide_features(words: Words, guessed: bool, random: Generator) -> Words:
    """Hide some FEATS, all of them, or those that glosses lack; and at times the marks."""
    rows, feats = np.unique(words.feats, return_inverse=True)
    table = words.feat_table[rows]
    blank, glossed = (0.55, 0.45) if guessed else (0.27, 0.08)
    draw = random.random()
    rate = 1 if draw < blank else random.choice([0, 0, 0.15, 0.4])
    table[:, FIRST_FEAT:] *= (random.random(len(FEATS)) >= rate)[_FEAT_NAMES]
    if blank <= draw < blank + glossed:
        table[:, FIRST_FEAT:] *= ~(_UNGLOSSED | _DEFAULTS & (random.random(len(FEATS)) < 0.6))
        table *= random.random((len(table), 1)) < 0.85
    marks = np.full_like(words.marks, -1) if random.random() < 0.1 else words.marks
    return replace(words, feats=feats, feat_table=table, marks=marks)
