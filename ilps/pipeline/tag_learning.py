"""Teaching a profile's tagger, on top of what a method's own taggers make of the user's words."""

import sys
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ilps.corpus import Sentence
from ilps.corpus.window import Window
from ilps.features import Words
from ilps.pipeline.run import Run
from ilps.pipeline.samples import bare, quiet, sample, teaches_tags
from ilps.tagging.combination import add_labels
from ilps.tagging.guess import Guess
from ilps.tagging.local import Examples, LocalTagger
from ilps.tagging.word_lists import WordList, as_sentence

# Few sentences are tagged amid the text, up to this many words, to show how words are distributed.
_CONTEXT_WORDS = 3_000


def learn_tagger(
    run: Run,
    sentences: Sequence[Sentence],
    word_list: WordList,
    text: Sequence[Sentence] = (),
    most_words: int = sys.maxsize,
) -> LocalTagger | None:
    """None if there is nothing to learn from. Beyond `most_words`, tags are only remembered."""
    taught, parts = sample(list(filter(teaches_tags, sentences)), most_words), []
    size = sum(map(len, taught))
    context = sample(text, max(0, _CONTEXT_WORDS - size))
    if taught and (guess := _untaught_guess(run, [*taught, *context])):
        words = replace(guess.words.take(np.arange(len(taught))), tags=Words.encode(taught).tags)
        parts.append(Examples.tagged(words, guess.probabilities[:size]))
    entries = list(word_list)[:: 1 + len(word_list) // most_words]
    if guess := _untaught_guess(run, list(map(as_sentence, entries))):
        parts.append(Examples.listed(guess.words, guess.probabilities, word_list))
    if not parts:
        return None
    return LocalTagger.learn(parts, Words.encode(sentences, glosses=True), word_list)


def _untaught_guess(run: Run, sentences: Sequence[Sentence]) -> Guess | None:
    """What a profile's tagger would have to improve, if the sentences had no tags."""
    run = quiet(run, None)
    words = run.words(Window([bare(each, "UPOS", "FEATS") for each in sentences]))
    if guess := run.untaught_guess(words) if words else None:
        add_labels(guess, run.label_map)
    return guess
