"""Aligning words with their translations by expectation maximisation, over the whole input.

As in IBM model 1 (Brown et al. 1993), words that keep occurring together are linked. A link also
gains from like spelling, from a gloss, and from the links of its neighbours. The links of a
sentence compete as in a one-to-one matching, whose marginals come from belief propagation.
"""

from dataclasses import dataclass

import numpy as np

from ilps.corpus.inventory import RELATIONS, TAG_INDEX, TAGS
from ilps.features import Floats
from ilps.translations.counts import Counts, Groups
from ilps.translations.pairs import Pairs

_CONTENT_TAGS = [TAG_INDEX[tag] for tag in ("NOUN", "PROPN", "VERB", "ADJ", "NUM", "INTJ")]
_ROUNDS = 2
_ZONES = 5  # equal parts of a sentence


@dataclass(frozen=True)
class Weights:
    """The weights of the terms in a link's score. They were chosen on the `tune` treebanks."""

    same_spelling: float = 4.2
    like_spelling: float = 1.5
    gloss: float = 4.0
    length: float = 0.3  # long words translate long ones
    frequency: float = 0.35  # and common words common ones
    diagonal: float = 0.4  # linked words have like places in their sentences
    content: float = 1.4  # content words are likelier to have a counterpart
    association: float = 2.25  # the two stems are linked elsewhere
    least_association: float = 0.013
    own_share: float = 0.9  # so much of a link is left out of the count that judges it
    zones: float = 0.6  # these two zones are often linked
    next_words: float = 1.0  # the words after the two are linked
    head: float = 2.7  # the word next to it translates the other word's head
    order: float = 1.8  # and the language puts such heads on that side
    dependent: float = 0.7  # the share of those two terms that the head's link gets too
    tag: float = 5.0
    unlinked: float = -12.0  # the score of having no link


WEIGHTS = Weights()


class Aligner:
    """`links` has the probability of each pair. `trust` says how far each word's links count."""

    def __init__(self, pairs: Pairs, trust: Floats, counts: Counts) -> None:
        self.pairs, self.trust, self.counts = pairs, trust, counts
        text, translated, translations = pairs.text, pairs.translated, pairs.translations
        self._trust = pairs.spread(trust)
        # Each word's place, as a share of its sentence.
        ours, theirs = (
            ((side.places + 0.5) / side.lengths[side.sentences]).astype(np.float32)
            for side in (text, translated)
        )
        zones = pairs.spread(_ZONES * (_ZONES * ours).astype(int))
        self._zones = Groups(zones + (_ZONES * theirs).astype(int)[pairs.other], size=_ZONES**2)
        self._labels = Groups(translations.labels, size=len(RELATIONS))
        self._next = pairs.beside(1, translated.places + 1)
        self._heads = [pairs.beside(step, translations.heads - 1) for step in (-1, 1)]

        their_trust = trust[text.starts][translated.sentences]
        their_uses = self._uses("translated", pairs.translated_stems, their_trust)
        uses = [self._uses(f"uses{n}", each[0], trust) for n, each in enumerate(pairs.stems)]
        self._scales = [pairs.spread(each**-0.5) * (their_uses**-0.5)[pairs.other] for each in uses]
        distance = np.abs(pairs.spread(ours) - theirs[pairs.other])
        rarity = np.abs(pairs.spread(np.log(uses[0])) - np.log(their_uses)[pairs.other])
        self._prior = _likeness(pairs) - WEIGHTS.diagonal * distance - WEIGHTS.frequency * rarity
        self.association = np.zeros(len(pairs), np.float32)
        self.links, self._free = match(pairs, self._prior, np.ones(len(pairs)))

    def _uses(self, name: str, stems: Groups, trust: Floats) -> Floats:
        return np.maximum(self.counts.sums(name, stems, trust), 1)[stems.of_items]

    def improve(self, tags: Floats | None = None) -> None:
        """One round. Any `tags`, `[word, tag]`, favour the links to words with the same tag."""
        pairs, counted = self.pairs, self.links * self._trust
        self.association = self._association(counted)
        scores = self._prior + WEIGHTS.association * self.association + self._word_order(counted)
        if tags is not None:
            cells = len(TAGS) * pairs.word + pairs.translations.tags[pairs.other]
            scores += (WEIGHTS.tag * np.log(tags + np.float32(0.03))).ravel()[cells]
        self.links, self._free = match(pairs, scores, self._free)

    def _association(self, counted: Floats) -> Floats:
        """How often the two stems are linked elsewhere for how common they are, on a log scale."""
        total, own = np.zeros_like(counted), WEIGHTS.own_share * counted
        for number, (_, both) in enumerate(self.pairs.stems):
            count = self.counts.sums(f"links{number}", both, counted)[both.of_items]
            total += (count - own) * self._scales[number]
        association: Floats = np.log1p(total / np.float32(2 * WEIGHTS.least_association))
        return association

    def _word_order(self, counted: Floats) -> Floats:
        """What the language's word order, as the links so far show it, says for each link."""
        pairs, links = self.pairs, np.append(self.links, np.float32(0))
        of_words, text = pairs.by_word(counted), pairs.text
        of_words /= (pairs.by_sentence(of_words) + 1e-3)[text.sentences]
        by_chance = np.append(pairs.spread(of_words) * pairs.by_other(counted)[pairs.other], 0)
        by_chance = by_chance.astype(np.float32)
        scores = WEIGHTS.zones * self._odds("zones", self._zones, counted, by_chance[:-1], 10)
        scores += WEIGHTS.next_words * links[self._next]
        passed_on = np.bincount(self._next, WEIGHTS.next_words * self.links, len(links))
        for side, heads in enumerate(self._heads):
            # How often the head of a word with this label is its neighbour on this side.
            found, expected = (pairs.by_other(counted * each[heads]) for each in (links, by_chance))
            odds = self._odds(f"heads{side}", self._labels, found, expected, 2)
            weights = (WEIGHTS.head + WEIGHTS.order * odds)[pairs.other]
            scores += weights * links[heads]
            passed_on += np.bincount(heads, WEIGHTS.dependent * weights * self.links, len(links))
        total: Floats = scores + passed_on[:-1].astype(np.float32)
        return total

    def _odds(
        self, name: str, groups: Groups, found: Floats, expected: Floats, smoothing: int
    ) -> Floats:
        """For each item, the log of its group's links over those expected by chance."""
        found = self.counts.sums(name, groups, found) + smoothing
        expected = self.counts.sums(f"{name}_by_chance", groups, expected) + smoothing
        odds: Floats = np.log(found / expected)[groups.of_items]
        return odds


def match(pairs: Pairs, scores: Floats, free: Floats) -> tuple[Floats, Floats]:
    """The links, after two steps of belief propagation, and its messages for the next call.

    A message says how `free` a pair's other word is of the claims of rival words.
    """
    weights, size = np.exp(scores - WEIGHTS.unlinked, dtype=np.float64), len(pairs.text)
    for _ in range(2):
        offers = weights * free
        rivals = pairs.spread(np.bincount(pairs.word, offers, size)) - offers
        claims = weights / (rivals + 1)
        free = 1 / (np.bincount(pairs.other, claims)[pairs.other] - claims + 1)
    offers = weights * free
    links = offers / pairs.spread(np.bincount(pairs.word, offers, size) + 1)
    return links.astype(np.float32), free


def aligned(pairs: Pairs, trust: Floats, counts: Counts) -> Aligner:
    """Without tags, so that the projected ones owe nothing to the other taggers."""
    aligner = Aligner(pairs, trust, counts)
    for _ in range(_ROUNDS):
        aligner.improve()
    return aligner


def _likeness(pairs: Pairs) -> Floats:
    """The terms of a link's score that depend on its two words alone."""
    text, translated, other = pairs.text, pairs.translated, pairs.other
    scores: Floats = np.maximum(
        WEIGHTS.same_spelling * pairs.same_spelling, WEIGHTS.like_spelling * pairs.like_spelling
    )
    scores += WEIGHTS.gloss * pairs.glossed_as
    lengths = pairs.spread(text.relative_lengths()) * translated.relative_lengths()[other]
    scores += WEIGHTS.length * lengths
    scores += np.float32(WEIGHTS.content) * np.isin(pairs.translations.tags, _CONTENT_TAGS)[other]
    scores -= np.float32(30) * (pairs.spread(text.is_mark) != translated.is_mark[other])
    return scores
