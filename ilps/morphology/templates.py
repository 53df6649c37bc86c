"""What the regressions of FEATS read of a word and of its neighbours, as hashes."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import filterfalse
from zlib import crc32

import numpy as np

from ilps.corpus.cells import items_of
from ilps.features.arrays import Hashes
from ilps.features.gloss_feats import GlossMap, stated_feats
from ilps.features.glosses import split_gloss
from ilps.features.spelling import normalize, word_types
from ilps.morphology.examples import Example, Word

_PARTS = 10  # the most abbreviations, morphemes and stated features of one word
_JOINED = 12  # the first so many of a word's own slots also count together with its tag
_SLOTS = _JOINED + 1 + _PARTS


class Inputs:
    """Examples as hashed features `[row, slot]`: a word's `own`, and each use's `context`.

    `types` says which of the distinct `words` each example is. `stated` has their glosses' FEATS.
    """

    def __init__(self, examples: Sequence[Example], gloss_map: GlossMap) -> None:
        distinct, self.types = word_types([(each.word, each.lemma or "") for each in examples])
        self.words, lemmas = zip(*distinct, strict=True)
        self.stated = stated_feats([(word.gloss, word.tag) for word in self.words], gloss_map)
        own = _hashes(map(_own, self.words, lemmas, self.stated), _SLOTS)
        tags = _hashes(([word.tag] for word in self.words), 1)
        self.own = np.hstack([own, _joined(own[:, :_JOINED], tags)])
        others, places = word_types([word for e in examples for word in (e.before, e.after)])
        neighbours, tags = _hashes(map(_as_neighbour, others), 3), tags[self.types]
        sides = [
            _joined(neighbours[places[side::2]], tags + np.uint32(side + 1)) for side in (0, 1)
        ]
        self.context = np.hstack(sides)


def _own(word: Word, lemma: str, stated: str) -> list[str]:
    form, gloss = normalize(word.form), split_gloss(word.gloss)
    letters = unicodedata.normalize("NFD", form)
    plain = letters if letters.isalpha() else "".join(filterfalse(unicodedata.combining, letters))
    morphemes = re.split("[-=]", normalize(word.morphemes))
    parts = [f"stated {pair}" for pair in items_of(stated)]
    parts += [f"abbreviation {each}" for each in gloss.abbreviations]
    parts += [f"morpheme {each}" for each in morphemes if morphemes[1:]]
    grammar = ".".join(gloss.abbreviations)
    return [
        "bias",
        f"form {form}",
        f"plain {plain}",
        f"lemma {lemma}",
        f"inflection {_inflection(letters, lemma)}",
        f"end 1 {form[-1:]}",
        f"end 2 {form[-2:]}",
        f"end 3 {form[-3:]}",
        f"plain end {plain[-2:]}",
        f"start 1 {form[:1]}",
        f"start 2 {form[:2]}",
        grammar and f"grammar {grammar}",
        f"end 4 {form[-4:]}",
        *parts[:_PARTS],
    ]


def _inflection(letters: str, lemma: str) -> str:
    """The form with a star for each run of its lemma's letters: `ge*t` for `gesagt` and `sag`."""
    lemma, found, at = unicodedata.normalize("NFD", lemma.casefold()), "", 0
    for letter in letters:
        if lemma.startswith(letter, at):
            found, at = f"{found.removesuffix('*')}*", at + 1
        else:
            found += letter
    return found


def _as_neighbour(word: Word) -> list[str]:
    form = normalize(word.form)
    return [f"tag {word.tag}", f"form {form}", f"end {word.tag} {form[-2:]}"]


def _hashes(rows: Iterable[list[str]], slots: int) -> Hashes:
    """An empty string gives 0, which is no feature."""
    texts = [text for row in rows for text in (*row, *[""] * (slots - len(row)))]
    encoded = "\n".join(texts).encode("utf-8", "replace").split(b"\n")
    return np.fromiter(map(crc32, encoded), np.uint32, len(texts)).reshape(-1, slots)


def _joined(hashes: Hashes, others: Hashes) -> Hashes:
    return np.where(hashes > 0, hashes * np.uint32(2_654_435_761) + others, 0)
