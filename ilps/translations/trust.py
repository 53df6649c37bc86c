"""How far to trust a projected arc: a logistic regression that is fitted on the sources."""

import numpy as np

from ilps.corpus.inventory import RELATIONS, TAGS
from ilps.decoding.trees import of_arcs
from ilps.features import CancelCheck, Floats, LanguageStatistics, Words
from ilps.features.projection import ProjectedTree
from ilps.parsers import Parser
from ilps.translations.alignment import Aligner

TRUST = "trust"  # the name of its weights in a manifest
# An input of this many words counts as half short.
_SHORT = 100


def trust_features(
    aligner: Aligner, words: Words, tree: ProjectedTree, parser: Parser, check: CancelCheck
) -> Floats:
    """`[word, feature]`, of its likeliest projected arc.

    They say how well its two ends are aligned, how well the whole sentence and the input are, and
    how far the projected trees agree there with the `parser`'s.
    """
    pairs, text, (heads, weights) = aligner.pairs, aligner.pairs.text, tree.likeliest_heads()
    named = _link_features(aligner, words, tree)
    of_links = (tree.label_weights[:, :1] > 0) * np.column_stack(list(named.values()))
    agreement, statistics = np.zeros(len(words), np.float32), LanguageStatistics(words)
    for batch in words.batches(np.flatnonzero(aligner.trust[text.starts])):
        check()
        scores, at = parser.score(batch, statistics), batch.positions
        agreement[at] = of_arcs(scores.arcs, heads[at]) * (weights[at] > 0)

    names, own = [*named, "same head"], np.column_stack([of_links, agreement])
    above = text.starts[text.sentences] + np.maximum(heads - 1, 0)
    # Its own agreement is left out, since the parsers will have their own say on this arc.
    lengths = text.lengths[text.sentences, None]
    of_sentence = (pairs.by_sentence(own)[text.sentences] - own + 0.5) / lengths
    used = aligner.trust > 0
    means = (own[used].sum(0) + _SHORT / 2) / (used.sum() + _SHORT)
    of_input = [means[names.index(name)] for name in ("association", "same tag", "same head")]
    others = [
        weights,
        tree.head_weights[:, : tree.links.shape[1]].max(1),
        np.abs(np.log((pairs.widths + 1) / (lengths[:, 0] + 1))),
        np.log(lengths[:, 0]) - 2,
        aligner.trust,
    ]
    return np.column_stack(
        [
            of_links,
            of_links[above] * (heads > 0)[:, None],
            of_sentence,
            np.broadcast_to(of_input, (len(words), len(of_input))),
            *others,
            np.eye(len(RELATIONS), dtype=np.float32)[tree.labels[:, 0]],
            np.eye(len(TAGS), dtype=np.float32)[words.tags],
        ]
    ).astype(np.float32)


def _link_features(aligner: Aligner, words: Words, tree: ProjectedTree) -> dict[str, Floats]:
    """Of each word's strongest link. They mean nothing for a word that has none."""
    pairs, translations = aligner.pairs, aligner.pairs.translations
    pair = np.minimum(pairs.rows + tree.links[:, 0], len(pairs) - 1)
    other = pairs.other[pair]
    return {
        "link": tree.label_weights[:, 0],
        "association": aligner.association[pair] / 3,
        "gloss": pairs.glossed_as[pair],
        "spelling": np.maximum(pairs.same_spelling[pair], pairs.like_spelling[pair]),
        "same tag": words.tag_distributions[np.arange(len(words)), translations.tags[other]],
        "confidence": translations.confidences[other],
    }
