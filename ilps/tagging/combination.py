"""All of a bundle's taggers and a profile's, each weighed by how far it can be trusted."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ilps.bundle import Bundle
from ilps.corpus import Sentence
from ilps.corpus.inventory import UPOS
from ilps.features import CancelCheck, Floats, Words
from ilps.features.glosses import NO_GLOSS, misc_values, split_gloss, stem_morphemes
from ilps.features.states import EncodedWords
from ilps.tagging.calibration import encoder_cues, tag_cues
from ilps.tagging.distribution import DistributionTagger
from ilps.tagging.gloss import GlossTagger
from ilps.tagging.lexical import with_encoder
from ilps.tagging.local import LocalTagger, learn_from_input
from ilps.tagging.multilingual import MultilingualTagger
from ilps.tagging.probabilities import agree_across_uses, normalized, with_given_tags

# A local tagger that has learnt from this many words weighs as much as the distribution tagger.
_EVEN_WITH_DISTRIBUTION = 120
# However few they are, the user's own words leave the distribution tagger at most this share.
_MOST_DISTRIBUTION = 0.6
# Beside a gloss, the form has this power. It rises towards 1 as a local tagger learns more words,
# and is half way there at this many.
_FORM_POWER, _WELL_TAUGHT = 0.35, 1_000
# No tagger may veto what another is sure of.
_FORM_FLOOR, _GLOSS_FLOOR = 1e-3, 1e-4
# How much of its share the encoder gives up to a gloss, to a well-taught local tagger, and to the
# n-gram tagger by the language's familiarity.
_DEFERENCE_TO_GLOSS, _DEFERENCE_TO_USER = 0.4, 0.2
_DEFERENCE_TO_SPELLING = (0.4, 0.65), (0, 0.4)


class Guess(NamedTuple):
    """What the taggers make of some words together."""

    probabilities: Floats  # [word, UPOS]
    cues: Floats  # [word, cue], for calibration
    familiarity: float  # of the language to the n-gram tagger, from 0 to 1
    taught: int  # the words that a local tagger learnt from


def guess_tags(
    bundle: Bundle,
    sentences: Sequence[Sentence],
    words: Words,
    local: LocalTagger | None = None,
    is_source: bool | None = None,
    check: CancelCheck = lambda: None,
) -> Guess:
    """The bundle needs an n-gram tagger. `is_source` is None unless the language was named."""
    ngram = ngram_tagger(bundle)
    assert ngram is not None
    guess = ngram(words, check)
    probabilities, general = guess.probabilities, bundle.load(_load, DistributionTagger)
    if general:
        probabilities = general(words, guess, is_source, check)

    untaught = np.zeros(len(UPOS)) if local else _withheld(words, probabilities)
    local = local or learn_from_input(words, guess.probabilities)
    taught = local.size if local else 0
    if local:
        own = local.guess(words, guess.probabilities, guess.familiarity, probabilities)
        probabilities = _mixed(own, probabilities, taught, untaught) if general else own

    glosses = [split_gloss(gloss) for each in sentences for gloss in misc_values(each, "Gloss")]
    glossed = np.array([gloss != NO_GLOSS for gloss in glosses])
    if glossed.any() and (reader := bundle.load(_load, GlossTagger)):
        power = _FORM_POWER + (1 - _FORM_POWER) * taught / (taught + _WELL_TAUGHT)
        by_gloss = reader(words, glosses, ngram, check) + _GLOSS_FLOOR
        both = normalized((probabilities + _FORM_FLOOR) ** power * by_gloss)
        probabilities = np.where(glossed[:, None], both, probabilities)
    else:
        glossed[:] = False

    if isinstance(words, EncodedWords):
        known = np.interp(guess.familiarity, *_DEFERENCE_TO_SPELLING)
        learnt = _DEFERENCE_TO_USER * taught / (taught + _EVEN_WITH_DISTRIBUTION)
        deference = np.maximum(_DEFERENCE_TO_GLOSS * glossed, max(known, learnt))
        probabilities = with_encoder(probabilities, words, deference)

    if local:
        stems = [stems for sentence in sentences for stems in stem_morphemes(sentence)]
        probabilities = local.smooth(words, probabilities, stems)
    probabilities = agree_across_uses(with_given_tags(probabilities, words), words)
    cues = tag_cues(probabilities, guess, glossed.astype(np.float32), is_source, taught)
    if isinstance(words, EncodedWords):
        cues = np.hstack([cues, encoder_cues(probabilities, words)])
    return Guess(probabilities, cues, guess.familiarity, taught)


def _withheld(words: Words, probabilities: Floats) -> Floats:
    """For each tag, from 0 to 1: how much more often than others the input leaves it blank.

    The blanks may be a whole class, such as punctuation, of which the input then teaches nothing.
    """
    blank = words.tags >= len(UPOS)
    expected = with_given_tags(probabilities, words) + _FORM_FLOOR
    given = expected[~blank].sum(0) / expected.sum(0)
    withheld: Floats = 1 - given / max(1 - blank.mean(), _FORM_FLOOR)
    return withheld.clip(0)


def _mixed(local: Floats, general: Floats, taught: int, untaught: Floats) -> Floats:
    """A local tagger counts by its size, and less for the tags that it was not taught."""
    share = min(_MOST_DISTRIBUTION, _EVEN_WITH_DISTRIBUTION / (_EVEN_WITH_DISTRIBUTION + taught))
    mixed = local + share * (general - local)
    left = general * untaught
    return normalized(mixed * (1 - left.sum(1, keepdims=True)).clip(0) + left)


def ngram_tagger(bundle: Bundle) -> MultilingualTagger | None:
    """The bundle's n-gram tagger, on which all others build."""
    tagger: MultilingualTagger | None = bundle.load(_load, MultilingualTagger)
    return tagger


def _load(bundle: Bundle, kind: Any) -> Any:
    """A tagger of a kind, or None if the bundle lacks its files."""
    return kind(*map(bundle.read, kind.FILES)) if kind.FILES[0] in bundle else None
