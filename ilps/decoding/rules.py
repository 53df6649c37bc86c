"""UD's universal rules, as its validator checks them at level 3.

A set of relations is a bit mask. Labels are chosen from the leaves upwards, so that a word's
label can fit the dependents that it has.
"""

import numpy as np

from ilps.corpus.inventory import BLANK, RELATION_INDEX, RELATIONS, TAG_INDEX, TAGS
from ilps.features import Batch, Floats, Ints, Kernel


def _mask(relations: str) -> int:
    return sum(1 << RELATION_INDEX[relation] for relation in relations.split())


_ANY = (1 << len(RELATIONS)) - 1
# The only tags that a word with the relation may have.
TAGS_OF = {
    "advmod": "ADV ADJ CCONJ DET PART SYM",
    "aux": "AUX",
    "case": "ADP ADV CCONJ INTJ NOUN PART SCONJ SYM VERB X",
    "cc": "ADP ADV CCONJ PART SCONJ SYM X",
    "cop": "AUX PRON DET SYM",
    "det": "DET PRON",
    "expl": "PRON DET PART",
    "fixed": " ".join(tag for tag in TAGS if tag != "PROPN"),
    "mark": "ADP ADV CCONJ PART SCONJ SYM VERB X",
    "nummod": "NUM NOUN SYM",
    "punct": "PUNCT",
    # Tags cannot show typing errors or ellipsis, and both come with further rules.
    "goeswith": "",
    "orphan": "",
    "root": "",
}
_FOR_TAG = np.array(
    [_mask(" ".join(r for r in RELATIONS if tag in TAGS_OF.get(r, tag).split())) for tag in TAGS]
)
_FOR_TAG[TAG_INDEX["PUNCT"]] = _mask("punct")
_FOR_TAG[TAG_INDEX[BLANK]] = _ANY & ~_mask("goeswith orphan root")

_ALWAYS = "goeswith reparandum conj punct"
# The only relations that may depend on a word with the relation.
DEPENDENTS_OF = {
    "aux": f"{_ALWAYS} fixed cc",
    "cop": f"{_ALWAYS} fixed cc",
    "case": f"{_ALWAYS} fixed cc advmod obl",
    "mark": f"{_ALWAYS} fixed cc advmod obl",
    "clf": f"{_ALWAYS} fixed cc advmod obl",
    "det": f"{_ALWAYS} fixed cc advmod obl det case clf flat compound discourse parataxis",
    "cc": f"{_ALWAYS} fixed",
    "fixed": _ALWAYS,
    "punct": "punct",
}
_DEPENDENTS = np.array([_mask(DEPENDENTS_OF[r]) if r in DEPENDENTS_OF else _ANY for r in RELATIONS])
_LEFT_HEADED = _mask("conj fixed flat appos")
_SUBJECTS, _OBJECT, _FIXED = _mask("nsubj csubj"), _mask("obj"), _mask("fixed")
_CLAUSAL = _mask("cop nsubj csubj")
_NOMINAL_ROLES = _mask("nsubj obj iobj obl vocative dislocated expl nmod")
_NOMINAL_TAGS = sum(1 << TAG_INDEX[tag] for tag in ("NOUN", "PROPN", "PRON"))
_PROPN = TAG_INDEX["PROPN"]
_OBL, _NMOD, _DEP = (RELATION_INDEX[relation] for relation in ("obl", "nmod", "dep"))

# What an arc's probability loses when its head is a function word. Punctuation is never a head.
_HEAD_COSTS = {"PUNCT": 100, "ADP": 0.5, "CCONJ": 0.5, "SCONJ": 0.5, "AUX": 0.3, "DET": 0.3}
_HEAD_COST = np.array([_HEAD_COSTS.get(tag, 0) for tag in TAGS], np.float32)


def head_costs(tags: Ints) -> Floats:
    """`[sentence, 1, head]`, to subtract from arc probabilities."""
    costs = np.zeros((len(tags), 1, tags.shape[1] + 1), np.float32)
    costs[:, 0, 1:] = _HEAD_COST[tags]
    return costs


def valid_labels(
    probabilities: Floats, relations: Ints, batch: Batch, heads: Ints, labels: Ints
) -> None:
    """Fill the entries of `labels` that are -1 with the likeliest that break no rule.

    `relations` gives each label's universal relation. The first labels are those relations.
    """
    flat = np.ascontiguousarray(probabilities.reshape(-1, probabilities.shape[2]).T)
    tags = np.stack([batch.words.external_tags[batch.positions], batch.tags], 1)
    _KERNEL.for_work(probabilities.size)(flat, probabilities.max(2), relations, tags, heads, labels)


def _label_batch(
    probabilities: Floats, certainty: Floats, relations: Ints, tags: Ints, heads: Ints, labels: Ints
) -> None:
    length = heads.shape[1]
    priority, order = np.empty(length), np.empty(length, np.int64)
    below = np.empty(length + 1, np.int64)  # the relations of each word's dependents
    for sentence in range(len(heads)):
        tag, upos = tags[sentence, 0], tags[sentence, 1]  # the first is ExtPos, where there is one
        head, label = heads[sentence], labels[sentence]
        _order_words(head, certainty[sentence], priority, order)
        below[:] = 0
        for word in range(length):
            if label[word] >= 0:
                below[head[word]] |= 1 << relations[label[word]]
        for step in range(length):
            word = order[step]
            if label[word] < 0:
                allowed = _allowed(word, tag, head, below[head[word]])
                column = probabilities[:, sentence * length + word]
                label[word] = _likeliest(column, relations, allowed, below[word + 1])
                below[head[word]] |= 1 << relations[label[word]]
            else:
                priority[word] = -1
        for word in range(length):
            # A nominal's oblique is its modifier, unless the nominal heads a clause.
            above = head[word] - 1
            if (
                priority[word] >= 0
                and relations[label[word]] == _OBL
                and _NOMINAL_TAGS >> upos[above] & 1
                and _NOMINAL_ROLES >> relations[label[above]] & 1
                and not below[above + 1] & _CLAUSAL
            ):
                label[word] = _NMOD


def _order_words(heads: Ints, certainty: Floats, priority: Floats, order: Ints) -> None:
    """Deepest first; of sisters, the most confident first, since only one can be the subject."""
    for word in range(len(heads)):
        priority[word] = certainty[word]
        above = heads[word]
        while above:
            priority[word] += 2
            above = heads[above - 1]
        place = word
        while place and priority[order[place - 1]] < priority[word]:
            order[place] = order[place - 1]
            place -= 1
        order[place] = word


def _allowed(word: int, tags: Ints, heads: Ints, sisters: int) -> int:
    allowed: int = _FOR_TAG[tags[word]]
    head = heads[word] - 1
    if head > word:
        allowed &= ~_LEFT_HEADED
    if tags[head] == _PROPN or (head != word - 1 and heads[word - 1] != heads[word]):
        allowed &= ~_FIXED
    if sisters & _SUBJECTS:
        allowed &= ~_SUBJECTS
    return allowed & ~(sisters & _OBJECT)


def _likeliest(probabilities: Floats, relations: Ints, allowed: int, dependents: int) -> int:
    best, most = _DEP, -1.0
    for label in range(len(probabilities)):
        if probabilities[label] > most:
            relation = relations[label]
            if allowed >> relation & 1 and not dependents & ~_DEPENDENTS[relation]:
                best, most = label, probabilities[label]
    return best


_KERNEL = Kernel(_label_batch)
