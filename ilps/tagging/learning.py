"""Gathering what a profile's tagger learns from."""

from collections.abc import Sequence

import numpy as np

from ilps.corpus import Sentence
from ilps.corpus.inventory import BLANK, TAGS, UPOS
from ilps.parsers.arrays import Floats
from ilps.parsers.words import Words
from ilps.tagging.local import LocalTagger, WordList, learn_tagger, tag_set
from ilps.tagging.multilingual import MultilingualTagger

_MOST_WORDS = 60_000
# Where only some words are tagged, say the verbs, they give a false picture of the others.
_MOST_BLANK = 0.2
_TARGETS = np.eye(len(TAGS), len(UPOS), dtype=np.float32)


def learn_to_tag(
    sentences: Sequence[Sentence], word_list: WordList, tagger: MultilingualTagger | None
) -> bytes:
    """The weights of a `LocalTagger`, or nothing where there are no words to learn from."""
    sentences = [
        sentence
        for sentence in sentences
        if set(sentence.forms) != {BLANK}
        and sentence.tags.count(BLANK) <= _MOST_BLANK * len(sentence)
    ]
    sentences = sentences[:: 1 + sum(map(len, sentences)) // _MOST_WORDS]
    forms = list(word_list)[:: 1 + len(word_list) // _MOST_WORDS]
    if tagger is None or not (sentences or forms):
        return b""
    blank = [BLANK]
    words = Words.encode(
        [*sentences, *(Sentence([form], blank, blank, blank, blank) for form in forms)]
    )
    targets = _TARGETS[words.tags]
    for row, form in enumerate(forms, len(words) - len(forms)):
        listed = tag_set(word_list[form])
        targets[row] = listed / max(1, listed.sum())
    guesses, _ = tagger(words, lambda: None)
    return learn_tagger(words, guesses, targets, len(sentences))


def learn_from_input(words: Words, guesses: Floats) -> LocalTagger | None:
    """An input that is partly tagged teaches the tags of its other words, if it shows enough."""
    tagged = np.add.reduceat(words.tags < len(UPOS), words.starts, dtype=np.int64)
    tagged[words.lengths - tagged > _MOST_BLANK * words.lengths] = 0
    if tagged.sum() < 100:
        return None
    chosen = np.flatnonzero(tagged)[:: 1 + tagged.sum() // 4_000]
    sample = words.take(chosen)
    weights = learn_tagger(
        sample, guesses[words.positions(chosen)], _TARGETS[sample.tags], len(chosen)
    )
    return LocalTagger(weights, {})
