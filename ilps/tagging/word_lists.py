"""Word lists: the tags that a user states for words, outside any sentence."""

from collections.abc import Mapping, Sequence

import numpy as np

from ilps.corpus import Sentence
from ilps.corpus.build import build
from ilps.corpus.cells import gloss_of, misc_item
from ilps.corpus.inventory import BLANK, TAG_INDEX, UPOS
from ilps.features import Floats, Words
from ilps.features.glosses import Glosses
from ilps.features.spelling import normalize

# Each entry's tags. An entry is a form, or what `entry` makes of a form and its gloss.
WordList = Mapping[str, Sequence[str]]


def entry(form: str, gloss: str = "") -> str:
    """With a gloss, it holds only for the words that have that gloss."""
    return f"{form}\t{gloss}" if gloss else form


def as_sentence(listed: str) -> Sentence:
    """An entry as an untagged sentence of one word."""
    form, _, gloss = listed.partition("\t")
    return build({"FORM": [form], "MISC": [misc_item("Gloss", gloss) if gloss else BLANK]})


class ListedTags:
    """A word list that finds words in any letter case, and by their stems."""

    def __init__(self, word_list: WordList) -> None:
        self._tags: dict[str, list[int]] = {}
        for listed, tags in word_list.items():
            form, _, gloss = listed.partition("\t")
            known = self._tags.setdefault(entry(normalize(form), gloss), [])
            known += [TAG_INDEX[tag] for tag in tags if tag in UPOS]

    def __call__(self, words: Words) -> Floats:
        """`[word, UPOS]`: 1 for the tags of its form and gloss, its form, or its longest stem."""
        found = np.zeros((len(words), len(UPOS)), np.float32)
        if not self._tags:
            return found
        blank = Glosses(np.full(len(words), BLANK, object))
        glosses = words.layer(Glosses) if words.has([Glosses]) else blank
        rows = zip(found, words.forms, glosses.cells, glosses.stems(), strict=True)
        for row, form, cell, stems in rows:
            spellings = list(map(normalize, [form, *sorted(stems, key=len, reverse=True)]))
            keys = [entry(spellings[0], gloss_of(cell)), *spellings]
            row[next((self._tags[key] for key in keys if key in self._tags), [])] = 1
        return found
