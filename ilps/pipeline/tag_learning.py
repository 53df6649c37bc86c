"""Training a profile's tagger, on top of what a method's own taggers make of the user's words."""

import sys
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ilps.corpus import Sentence
from ilps.corpus.window import Window
from ilps.features import Words
from ilps.pipeline.run import Run
from ilps.pipeline.samples import bare, is_mostly_tagged, run_for_learning, sample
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
    tagged, parts = sample(list(filter(is_mostly_tagged, sentences)), most_words), []
    size = sum(map(len, tagged))
    context = sample(text, max(0, _CONTEXT_WORDS - size))
    if tagged and (guess := _guess_to_improve(run, [*tagged, *context])):
        words = replace(guess.words.take(np.arange(len(tagged))), tags=Words.encode(tagged).tags)
        parts.append(Examples.tagged(words, guess.probabilities[:size]))
    entries = list(word_list)[:: 1 + len(word_list) // most_words]
    if guess := _guess_to_improve(run, list(map(as_sentence, entries))):
        parts.append(Examples.listed(guess.words, guess.probabilities, word_list))
    if not parts:
        return None
    return LocalTagger.learn(parts, Words.encode(sentences, glosses=True), word_list)


def _guess_to_improve(run: Run, sentences: Sequence[Sentence]) -> Guess | None:
    """What a profile's tagger would have to improve, if the sentences had no tags."""
    run = run_for_learning(run, None)
    words = run.words(Window([bare(each, "UPOS", "FEATS") for each in sentences]))
    if guess := run.pretrained_guess(words) if words else None:
        add_labels(guess, run.label_map)
    return guess
