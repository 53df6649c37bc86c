"""What a profile's tagger reads of each word, as hashes of which 0 is none."""

from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np

from ilps.corpus.cells import gloss_of, misc_value
from ilps.corpus.inventory import BLANK
from ilps.features import Floats, Words
from ilps.features.arrays import Hashes
from ilps.features.glosses import Glosses, split_morphemes
from ilps.features.own_labels import OwnLabels
from ilps.features.projection import ProjectedTags
from ilps.features.spelling import ngram_hashes, normalize, word_types

_LETTER_SLOTS, _GLOSS_SLOTS = 8, 14


def word_features(words: Words, guesses: Floats) -> Hashes:
    """`[word, slot]`. `guesses` are the probabilities of the pretrained taggers."""
    forms, types = words.types
    spelling = ngram_hashes(forms)[types]
    form, last_letter, last_two, *_, shape = spelling.T
    guessed = guesses.argmax(1).astype(np.uint32) + np.uint32(1)
    own = [
        spelling,
        np.array(list(map(_letter_keys, forms)), np.uint32)[types],
        _salted("guess", guessed),
        _salted("guess and ending", guessed + last_letter),
        _salted("guess and shape", guessed + shape),
    ]
    of_neighbours = [form, last_two, shape, guessed]
    if words.has([Glosses]):
        cells, at = word_types(words.layer(Glosses).cells.tolist())
        keys = [_gloss_keys(gloss_of(cell), misc_value(cell, "MSeg")) for cell in cells]
        own.append(np.array(keys, np.uint32)[at])
        of_neighbours.append(own[-1][:, 0])
    if words.has([OwnLabels]):
        own.append(words.layer(OwnLabels).hashes())
        of_neighbours.append(own[-1])
    if words.has([ProjectedTags]):
        layer = words.layer(ProjectedTags)
        projected = ((layer.tags.argmax(1) + 1) * (layer.trust > 0)).astype(np.uint32)
        own.append(_salted("projected", projected))
    before, after = (np.roll(np.column_stack(of_neighbours), shift, 0) for shift in (1, -1))
    before[words.starts] = after[words.starts - 1] = 0
    return np.column_stack([*own, _salted("before", before), _salted("after", after)])


def entry_keys(words: Words) -> Hashes:
    """One hash for the words that have the same form, gloss and own label."""
    blank = [BLANK] * len(words)
    cells = words.layer(Glosses).cells if words.has([Glosses]) else blank
    labels = words.layer(OwnLabels).labels if words.has([OwnLabels]) else blank
    distinct, types = word_types(list(zip(words.forms, cells, labels, strict=True)))
    keys = [f"{normalize(form)}\t{gloss_of(cell)}\t{label}" for form, cell, label in distinct]
    return np.array(_hashes(keys, len(keys)), np.uint32)[types]


@lru_cache(maxsize=20_000)
def _letter_keys(form: str) -> list[int]:
    """Of its long stems, and of its first trigrams wherever they stand."""
    word = normalize(form)
    stems = [f"^{word[:size]}" for size in (5, 6) if len(word) >= size]
    trigrams = [f"~{word[at : at + 3]}" for at in range(min(len(word) - 2, _LETTER_SLOTS))]
    return _hashes([*stems, *trigrams], _LETTER_SLOTS)


@lru_cache(maxsize=20_000)
def _gloss_keys(gloss: str, segmented: str) -> list[int]:
    """The first is that of all its abbreviations together."""
    keys = []
    if gloss:
        morphemes = split_morphemes(gloss)
        stems = [normalize(stem) for each in morphemes for stem in each.stems]
        abbreviations = [name for each in morphemes for name in each.abbreviations]
        # An abbreviation alone is not what it is on a stem.
        kind = "affix" if stems else "word"
        keys += [f"{kind} {abbreviations}", f"gloss {gloss}"]
        keys += [f"first {morphemes[0]}", f"last {morphemes[-1]}"]
        keys += [f"stem {stem}" for stem in stems[:3]]
        keys += [f"{kind} {name}" for name in abbreviations[-5:]]
    morphs = normalize(segmented).replace("=", "-").split("-")
    keys += [f"morph {morph}" for morph in morphs if morph]
    return _hashes(list(dict.fromkeys(keys)), _GLOSS_SLOTS)


def _hashes(keys: Sequence[str], slots: int) -> list[int]:
    hashes = [crc32(key.encode("utf-8", "replace")) for key in keys[:slots]]
    return hashes + [0] * (slots - len(hashes))


def _salted(name: str, hashes: Hashes) -> Hashes:
    return hashes * np.uint32(crc32(name.encode()) | 1)
