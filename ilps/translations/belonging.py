"""Whether a translation belongs to its sentence, which a shifted or shuffled one does not."""

import numpy as np

from ilps.features import Floats
from ilps.translations.counts import Counts, Groups
from ilps.translations.pairs import Pairs, Side

# The lengths of sentences and of their translations correlate about this well.
_CORRELATION = 0.8
_NEIGHBOURS = 6  # on each side
# The whole input and a profile's text count as this many sentences at most.
_MOST_SENTENCES, _MOST_EARLIER = 100, 15


def belonging_features(pairs: Pairs, counts: Counts) -> Floats:
    """`[sentence, feature]`: the evidence in it, in those before and after it, and in the input."""
    translated = pairs.is_translated
    evidence = np.column_stack(
        [*_length_fits(pairs), _recurrence(pairs), *_shared_words(pairs), translated]
    ).astype(np.float32)
    evidence *= translated[:, None]
    sums = np.cumsum(np.pad(evidence, [(_NEIGHBOURS + 1, _NEIGHBOURS), (0, 0)]), 0, np.float64)
    windows = sums[_NEIGHBOURS:] - sums[:-_NEIGHBOURS]
    before, after = windows[: len(evidence)], windows[-len(evidence) :]
    own = evidence.sum(0)
    (both,) = counts.sums("evidence", Groups(np.zeros(len(evidence), int), size=1), evidence)
    whole = _capped(own + _capped(both - own, _MOST_EARLIER), _MOST_SENTENCES)[None]
    # Evidence grows with the root of the number of sentences, as a z-score does.
    scales: list[Floats] = [evidence, before + after, whole.repeat(len(evidence), 0)]
    scaled = [each / np.sqrt(each[:, -1:] + 1) for each in scales]
    return np.column_stack([*scaled, np.ones(len(evidence))]).astype(np.float32)


def _capped(evidence: Floats, sentences: int) -> Floats:
    """Summed evidence, scaled down to that of so many sentences. Its last entry counts them."""
    scaled: Floats = evidence * (sentences / max(sentences, evidence[-1]))
    return scaled


def _length_fits(pairs: Pairs) -> list[Floats]:
    """How a sentence's length fits its translation's, and how much better the two adjacent ones.

    A fit is the log-odds that two lengths in letters are correlated rather than independent.
    """
    translated = pairs.is_translated

    def standard(side: Side) -> Floats:
        logs = np.log1p(np.bincount(side.sentences, side.letters, len(translated)))
        scores: Floats = (logs - logs[translated].mean()) / (logs[translated].std() + 0.05)
        return scores

    def fit(theirs: Floats, r: float = _CORRELATION) -> Floats:
        odds = (2 * r * ours * theirs - r**2 * (ours**2 + theirs**2)) / (2 * (1 - r**2))
        fits: Floats = (odds - np.log(1 - r**2) / 2).clip(-3, 3)
        return fits * min(1, (int(translated.sum()) - 1) / 5)

    ours, theirs = standard(pairs.text), standard(pairs.translated)
    own = fit(theirs)
    return [own, *((fit(np.roll(theirs, n)) - own) * np.roll(translated, n) for n in (-1, 1))]


def _recurrence(pairs: Pairs) -> Floats:
    """How much more often than by chance a sentence's pairs of stems occur in other sentences."""
    (stems, both), count = pairs.stems[0], max(1, int(pairs.is_translated.sum()) - 1)

    def once(side: Side, groups: Groups, counted: Floats | int) -> tuple[Floats, Floats]:
        """Each word's share of its stem's uses in the sentence, and the other sentences with it."""
        uses = Groups(side.sentences * len(groups.keys) + groups.of_items)
        share = (counted / np.bincount(uses.of_items)[uses.of_items]).astype(np.float32)
        return share, groups.sums(share)[groups.of_items] - 1

    our_share, ours = once(pairs.text, stems, (pairs.widths > 0).astype(np.float32))
    their_share, theirs = once(pairs.translated, pairs.translated_stems, 1)
    shares = pairs.spread(our_share) * their_share[pairs.other]
    expected = pairs.spread(ours / count) * theirs[pairs.other]
    found = both.sums(shares)[both.of_items] - 1
    # Long sentences share many words by chance, so only a large excess counts.
    surprise = shares * np.log1p(np.maximum(found - 2 * expected, 0) / (expected + 0.5))
    sizes = pairs.text.lengths * pairs.translated.lengths.clip(1)
    excess: Floats = np.tanh(pairs.by_sentence(pairs.by_word(surprise)) / sizes**0.75)
    return excess


def _shared_words(pairs: Pairs) -> list[Floats]:
    """The shares of a sentence's words whose spelling, and whose gloss, is in the translation.

    Last is the share of those whose gloss is not.
    """

    def share(of_words: Floats) -> Floats:
        return 3 * pairs.by_sentence(of_words) / (pairs.text.lengths + 2)

    is_long = (pairs.text.letters > 2) & ~pairs.text.is_mark
    spelt = is_long * pairs.by_word(pairs.same_spelling + pairs.like_spelling**4).clip(max=1)
    glossed = pairs.by_word(pairs.glossed_as).clip(max=1)
    return [share(spelt), share(glossed), share(pairs.has_gloss_stem() * (1 - glossed))]
