"""The taggers, in the order in which they revise the n-gram tagger's guess."""

from collections.abc import Sequence

import numpy as np

from ilps.bundle import Bundle
from ilps.features import CancelCheck, Words
from ilps.tagging.distribution import DISTRIBUTION_TAGGER
from ilps.tagging.gloss import GLOSS_TAGGER
from ilps.tagging.guess import Guess, Tagger, agree_across_uses, load_tagger, with_given_tags
from ilps.tagging.local import UserTagger, learn_from_input
from ilps.tagging.multilingual import MultilingualTagger
from ilps.tagging.own_labels import LABEL_RIGHT, LabelMap


def guess_tags(
    bundle: Bundle,
    words: Words,
    of_layers: Sequence[Tagger],
    is_source: bool | None,
    check: CancelCheck,
) -> Guess | None:
    """By the pretrained taggers, as if no word had a tag or an own label.

    None if the bundle has no tagger.
    """
    if not (ngram_tagger := load_tagger(bundle, MultilingualTagger)):
        return None
    ngram, glossed = ngram_tagger(words, check), np.zeros(len(words), bool)
    guess = Guess(bundle, words, is_source, check, ngram, ngram.probabilities, 0, glossed)
    for tagger in [DISTRIBUTION_TAGGER, GLOSS_TAGGER, *of_layers]:
        if words.has(tagger.reads):
            guess.probabilities = tagger.revise(guess)
    return guess


def add_labels(guess: Guess, labels: LabelMap) -> None:
    """Revise the guess by the tags and own labels that its words have, and by their other uses."""
    words, tagged = guess.words, labels.tagged(guess.words)
    agreed = agree_across_uses(with_given_tags(guess.probabilities, tagged), words)
    labelled = tagged.tags != words.tags
    agreed[labelled] += (1 - LABEL_RIGHT) * (guess.probabilities - agreed)[labelled]
    guess.probabilities = labels.pooled(words, agreed)


def add_user_knowledge(guess: Guess, labels: LabelMap, local: UserTagger | None) -> None:
    """A profile's tagger has the last word. Without one, the input's own tags may train one."""
    words = guess.words
    if not local and (own := learn_from_input(labels.tagged(words), guess.probabilities)):
        guess.probabilities, guess.training_words = own.revise(words, guess.probabilities), own.size
    add_labels(guess, labels)
    if local:
        guess.probabilities = with_given_tags(local.revise(words, guess.probabilities), words)
        guess.training_words = local.size
