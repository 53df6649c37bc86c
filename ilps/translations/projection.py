"""Projecting a translation's tree onto the sentence, through the links (Hwa et al. 2005)."""

import numpy as np

from ilps.features import Floats, Ints
from ilps.features.projection import ProjectedTree
from ilps.translations.pairs import Pairs

_LINKS = 2  # of each word
_LEVELS = 3  # a head that nothing translates passes its dependents up, this far at most


def project_tree(pairs: Pairs, links: Floats, trust: Floats) -> ProjectedTree:
    """A word's head is the word that is linked to the head of its own translation."""
    text, translated, translations = pairs.text, pairs.translated, pairs.translations
    above = np.where(
        translations.heads > 0, translated.starts[translated.sentences] + translations.heads - 1, -1
    )
    # For each word of a translation: the word that it is most strongly linked to, and how strongly.
    best_pairs, covered = _strongest(pairs.other, links, len(translated), 1)
    # The last entry is for the root, which stands above itself.
    counterparts = np.append(text.places[pairs.word[best_pairs]] + 1, 0)
    above, covered = np.append(above, -1), np.append(covered, np.float32(1))

    chosen, weights = _strongest(pairs.word, links, len(text), _LINKS)
    others = ancestors = pairs.other[chosen]
    heads, head_weights, left = [], [], weights
    for _ in range(_LEVELS):
        ancestors = above[ancestors]
        heads.append(counterparts[ancestors])
        head_weights.append(left * covered[ancestors] * (heads[-1] != text.places[:, None] + 1))
        left = left - head_weights[-1]
    texts = np.fromiter(translations.texts, object, len(translations.texts))
    return ProjectedTree(
        np.where(np.hstack(head_weights) > 0, np.hstack(heads), 0),
        np.hstack(head_weights),
        translations.labels[others],
        weights,
        trust,
        translated.places[others],
        texts[text.sentences],
    )


def _strongest(groups: Ints, links: Floats, size: int, count: int) -> tuple[Ints, Floats]:
    """`[group, rank]`: the pairs with the strongest links, and those links, or 0 for none."""
    chosen, weights = np.zeros((size, count), np.int64), np.zeros((size, count), np.float32)
    left = np.flatnonzero(links > 0.02)
    left = left[np.argsort(-links[left], kind="stable")]
    for rank in range(count):
        found, first = np.unique(groups[left], return_index=True)
        chosen[found, rank], weights[found, rank] = left[first], links[left[first]]
        left = np.delete(left, first)
    return chosen, weights
