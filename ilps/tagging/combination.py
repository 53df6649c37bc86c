"""The taggers, in the order in which they revise the n-gram tagger's guess."""

from collections.abc import Sequence

import numpy as np

from ilps.bundle import Bundle
from ilps.features import CancelCheck, Words
from ilps.tagging.distribution import DISTRIBUTION_TAGGER
from ilps.tagging.gloss import GLOSS_TAGGER
from ilps.tagging.guess import Guess, Tagger, agree_across_uses, load_tagger, with_given_tags
from ilps.tagging.local import LocalTagger, learn_from_input
from ilps.tagging.multilingual import MultilingualTagger


def guess_tags(
    bundle: Bundle,
    words: Words,
    local: LocalTagger | None,
    of_layers: Sequence[Tagger],
    is_source: bool | None,
    check: CancelCheck,
) -> Guess | None:
    """None if the bundle has no tagger. Without a `local` one, the words' own tags may train it."""
    if not (ngram_tagger := load_tagger(bundle, MultilingualTagger)):
        return None
    ngram = ngram_tagger(words, check)
    local = local or learn_from_input(words, ngram.probabilities)
    size, glossed = local.size if local else 0, np.zeros(len(words), bool)
    guess = Guess(bundle, words, is_source, check, ngram, ngram.probabilities, size, glossed)
    taggers = [
        DISTRIBUTION_TAGGER,
        Tagger(local.revise) if local else None,
        GLOSS_TAGGER,
        *of_layers,
        Tagger(local.smooth) if local else None,
    ]
    for tagger in taggers:
        if tagger and words.has(tagger.reads):
            guess.probabilities = tagger.revise(guess)
    guess.probabilities = agree_across_uses(with_given_tags(guess.probabilities, words), words)
    return guess
