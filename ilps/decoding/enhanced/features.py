"""What the network sees of an offer: the three words, their dependents' labels, and their order."""

import numpy as np

from ilps.corpus.inventory import RELATIONS, TAGS
from ilps.decoding.enhanced.grammar import KINDS, BasicTrees, Offers
from ilps.features import Floats, Ints
from ilps.features.columns import FEATURES, FIRST_FEAT

_RELATIVE = [FEATURES.index(f"PronType={value}") for value in ("Rel", "Int")]
_FUNCTION_WORDS = [RELATIONS.index(relation) for relation in ("punct", "cc")]
_DEEPEST_PRONOUN = 3
_LABEL, _BEFORE, _AFTER, _FLAGS = (len(TAGS) + at * len(RELATIONS) for at in range(4))


class OfferFeatures:
    """For the offers of these trees. Trained networks index the columns."""

    def __init__(self, trees: BasicTrees) -> None:
        self._trees, words, parents = trees, trees.words, trees.parents
        self._feats = words.feat_table[:, FIRST_FEAT:].astype(np.uint8)
        self._table = table = np.zeros((len(words), _FLAGS + 3), np.uint8)
        each, below = np.arange(len(words)), np.flatnonzero(parents >= 0)
        table[each, words.tags] = table[each, _LABEL + trees.relations] = 1
        sides = np.where(below < parents[below], _BEFORE, _AFTER)
        table[parents[below], sides + trees.relations[below]] = 1

        # Whether it is its head's first or last dependent, and whether it holds a relative word.
        phrases = below[~np.isin(trees.relations[below], _FUNCTION_WORDS)]
        for flag, ordered in enumerate((phrases, phrases[::-1])):
            table[ordered[np.unique(parents[ordered], return_index=True)[1]], _FLAGS + flag] = 1
        relative = np.flatnonzero(words.feat_table[:, _RELATIVE].sum(1)[words.feats])
        for _ in range(_DEEPEST_PRONOUN):
            relative = parents[relative][parents[relative] >= 0]
            table[relative, _FLAGS + 2] = 1

    def __call__(self, offers: Offers) -> Floats:
        """`[offer, feature]`."""
        trees, table, word, node = self._trees, self._table, offers["word"], offers["node"]
        head, relation = trees.parents[word], offers["relation"]
        feats = [self._feats.take(trees.words.feats[at], 0) for at in (word, head, node)]
        pairs = (word, head), (word, node), (head, node)
        single = [
            offers["steps"] > 0,
            table[word, _BEFORE + relation],
            table[word, _AFTER + relation],
            *(trees.words.tags[one] == trees.words.tags[other] for one, other in pairs),
            *(one < other for one, other in pairs),
            *(np.log1p(np.abs(one - other)) / 2 for one, other in pairs),
        ]
        columns = [
            *(table.take(at, 0) for at in (word, head, node)),
            *feats,
            feats[0] & feats[1],
            feats[0] & feats[2],
            _one_hot(offers["kind"], len(KINDS)),
            _one_hot(relation, len(RELATIONS)),
            np.stack(single, 1),
        ]
        return np.concatenate(columns, 1, dtype=np.float32)


def _one_hot(values: Ints, size: int) -> Floats:
    return np.eye(size, dtype=np.float32).take(values, 0)
