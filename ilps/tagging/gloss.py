"""The gloss tagger, which reads a word's class from its interlinear gloss."""

from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

import numpy as np
import safetensors.numpy

from ilps.corpus.abbreviations import FEATURE_OF
from ilps.corpus.inventory import BLANK, UPOS
from ilps.features import CancelCheck, Floats, Ints, Words
from ilps.features.arrays import Hashes
from ilps.features.glosses import NO_GLOSS, Gloss, Glosses
from ilps.features.network import Network
from ilps.features.regression import normalized
from ilps.features.spelling import look_up, normalize, shape, word_types
from ilps.tagging.guess import Guess, Tagger, in_batches, load_tagger
from ilps.tagging.multilingual import MultilingualTagger

_KEYS = 20
# Beside a gloss, the form has this power.
_FORM_POWER = 0.35
# So that neither can rule out a tag in which the other is confident.
_FORM_FLOOR, _GLOSS_FLOOR = 1e-3, 1e-4


class GlossTagger:
    """A BiLSTM over each gloss's stems and abbreviations, and the n-gram tagger's view of them."""

    FILES = ("gloss_tagger.onnx", "gloss_tagger.safetensors")

    def __init__(self, model: bytes, vocabulary: bytes) -> None:
        self._network = Network(model)
        self._keys = safetensors.numpy.load(vocabulary)["keys"]

    def revise(self, guess: Guess) -> Floats:
        """The product of the guess and its own probabilities, for the words that have a gloss."""
        words, ngram = guess.words, load_tagger(guess.bundle, MultilingualTagger)
        assert ngram is not None
        glosses = words.layer(Glosses).split()
        guess.glossed = np.array([gloss != NO_GLOSS for gloss in glosses])
        if not guess.glossed.any():
            return guess.probabilities
        # In a text with a few glosses, the networks can skip most sentences.
        sentences = np.flatnonzero(np.logical_or.reduceat(guess.glossed, words.starts))
        some, places = words.take(sentences), words.positions(sentences)
        hashes, features = encode_glosses(some, [glosses[at] for at in places], ngram, guess.check)
        rows = look_up(self._keys, hashes)
        found = np.zeros((len(words), len(UPOS)), np.float32)
        found[places] = in_batches(
            some, guess.check, lambda at: self._network(keys=rows[at], cues=features[at])
        )
        of_forms = (guess.probabilities + _FORM_FLOOR) ** _FORM_POWER
        both = normalized(of_forms * (found + _GLOSS_FLOOR))
        return np.where(guess.glossed[:, None], both, guess.probabilities)


def _revise(guess: Guess) -> Floats:
    tagger = load_tagger(guess.bundle, GlossTagger)
    return tagger.revise(guess) if tagger else guess.probabilities


GLOSS_TAGGER = Tagger(_revise, reads=(Glosses,))


def encode_glosses(
    words: Words,
    glosses: Sequence[Gloss],
    ngram: MultilingualTagger,
    check: CancelCheck = lambda: None,
) -> tuple[Hashes, Floats]:
    """The hashes `[word, key]` of each gloss's parts, and its features `[word, feature]`."""
    # Punctuation and figures stand for themselves.
    distinct, types = word_types(
        [
            Gloss((form,)) if gloss == NO_GLOSS and not any(map(str.isalpha, form)) else gloss
            for form, gloss in zip(words.forms, glosses, strict=True)
        ]
    )
    hashes = np.array([_hashes(gloss) for gloss in distinct], np.uint32)[types]
    forms, cased = words.types
    shapes = [(f[:1].isupper(), f.isdigit(), not any(map(str.isalnum, f))) for f in forms]
    features = [_stem_features(words, distinct, types, ngram, check), np.array(shapes, "f")[cased]]
    return hashes, np.hstack(features)


def _stem_features(
    words: Words,
    glosses: Sequence[Gloss],
    types: Ints,
    ngram: MultilingualTagger,
    check: CancelCheck,
) -> Floats:
    """The n-gram tagger on each gloss's first and last stem alone, and on the first in context.

    Context shows it which language the glosses are in, but comes in a foreign word order.
    """
    ends = [gloss.stems[end] if gloss.stems else BLANK for gloss in glosses for end in (0, -1)]
    stems, numbers = word_types(ends)
    first, last = numbers.reshape(-1, 2)[types].T
    rows = ngram.rows(stems)
    alone = ngram.in_context(rows, replace(words, lengths=np.ones(len(rows), np.int64)), check)

    has_stem = np.array([bool(gloss.stems) for gloss in glosses])[types]
    lengths = np.add.reduceat(has_stem, words.starts, dtype=np.int64)
    sentences = replace(words, lengths=lengths[lengths > 0])
    in_context = np.zeros((len(words), len(UPOS)), np.float32)
    in_context[has_stem] = ngram.in_context(rows[first[has_stem]], sentences, check)
    features: Floats = np.hstack([alone[first], alone[last], in_context, rows[first, :1] > 0])
    features *= has_stem[:, None]
    return features


def _hashes(gloss: Gloss) -> list[int]:
    stems, abbreviations = [normalize(stem) for stem in gloss.stems], gloss.abbreviations
    case = shape(gloss.stems[0]).partition(".")[0] if stems else ""
    keys = [f"#{min(len(stems), 3)}{min(len(abbreviations), 2)}{case}"]
    if len(stems) == 1:
        keys += [f"={stems[0]}", f"^{stems[0][:4]}", *(f"${stems[0][-n:]}" for n in (2, 3, 4))]
    elif stems:
        first, last = stems[0], stems[-1]
        keys += [f"={first}", f"<{first}", f">{last}", f">${last[-3:]}", f"={' '.join(stems)}"]
    # Any case marks a nominal, whichever it is. And PST alone is not what it is on a stem.
    features = [FEATURE_OF[each][0] for each in abbreviations if each in FEATURE_OF]
    keys += [f"{'+' if stems else '!'}{key}" for key in dict.fromkeys([*abbreviations, *features])]
    return ([crc32(key.encode("utf-8", "replace")) for key in keys] + [0] * _KEYS)[:_KEYS]
