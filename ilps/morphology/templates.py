"""What the regressions of FEATS read of a word and of its neighbours, as hashes."""

import re
from collections.abc import Iterable, Sequence
from zlib import crc32

import numpy as np

from ilps.features.arrays import Hashes
from ilps.features.gloss_feats import GlossMap, stated_feats
from ilps.features.glosses import split_gloss
from ilps.features.spelling import normalize, word_types
from ilps.morphology.examples import Example, Word

BITS = 22
_PARTS = 10  # the most abbreviations, morphemes and stated features of one word
_JOINED = 9  # the first so many of a word's own slots also count together with its tag
_SLOTS = _JOINED + 4 + _PARTS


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
        self.own = _folded(np.hstack([own, _joined(own[:, :_JOINED], tags)]))
        others, places = word_types([word for e in examples for word in (e.before, e.after)])
        neighbours, tags = _hashes(map(_as_neighbour, others), 4), tags[self.types]
        sides = [
            _joined(neighbours[places[side::2]], tags + np.uint32(side + 1)) for side in (0, 1)
        ]
        self.context = _folded(np.hstack(sides))


def _own(word: Word, lemma: str, stated: str) -> list[str]:
    form, gloss = normalize(word.form), split_gloss(word.gloss)
    morphemes = re.split("[-=]", normalize(word.morphemes)) if word.morphemes else []
    grammar = ".".join(gloss.abbreviations)
    parts = [f"F{pair}" for pair in stated.split("|") if "=" in pair]
    parts += [f"A{each}" for each in gloss.abbreviations]
    parts += [f"M{each}" for each in morphemes if morphemes[1:]]
    return [
        "bias",
        f"={form}",
        f"1{form[-1:]}",
        f"2{form[-2:]}",
        f"3{form[-3:]}",
        f"^{form[:1]}",
        f"^^{form[:2]}",
        f"L{lemma}",
        grammar and f"G{grammar}",
        f"4{form[-4:]}",
        f"^^^{form[:3]}",
        word.gloss and f"g{word.gloss}",
        f"S{gloss.stems[0]}" if gloss.stems else "",
        *parts[:_PARTS],
    ]


def _as_neighbour(word: Word) -> list[str]:
    form, grammar = normalize(word.form), ".".join(split_gloss(word.gloss).abbreviations)
    return [f"T{word.tag}", f"={form}", f"2{word.tag}{form[-2:]}", grammar and f"G{grammar}"]


def _hashes(rows: Iterable[list[str]], slots: int) -> Hashes:
    """An empty string gives 0, which is no feature."""
    texts = [text for row in rows for text in (*row, *[""] * (slots - len(row)))]
    encoded = "\n".join(texts).encode("utf-8", "replace").split(b"\n")
    return np.fromiter(map(crc32, encoded), np.uint32, len(texts)).reshape(-1, slots)


def _joined(hashes: Hashes, others: Hashes) -> Hashes:
    return np.where(hashes > 0, hashes * np.uint32(2_654_435_761) + others, 0)


def _folded(hashes: Hashes) -> Hashes:
    return ((hashes ^ (hashes >> BITS)) % (1 << BITS)).astype(np.uint32)
