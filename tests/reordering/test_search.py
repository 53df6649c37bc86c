"""States against whole sentences, and the chart against enumeration."""

from itertools import combinations, permutations, product

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ilps.corpus import Sentence
from ilps.corpus.inventory import RELATION_INDEX, RELATIONS, TAG_INDEX
from ilps.features import Words
from ilps.models.kl import trigram_counts
from ilps.models.kneser_ney import KneserNey, log_probabilities
from ilps.reordering.chart import Search, best_order
from ilps.reordering.directions import DirectionModel, direction_counts
from ilps.reordering.phrases import phrases
from ilps.reordering.states import StateModel
from tests.reordering.trees import ORDERED, TAGS, UNBROKEN, is_projective, trees

# Texts so short leave many n-grams unseen, and the last tag is never seen.
TEXTS = st.lists(st.lists(st.sampled_from(TAGS[:-1]), min_size=1), min_size=1)
DIRECTIONS = st.builds(
    DirectionModel,
    st.integers(0, 999).map(
        lambda seed: np.random.default_rng(seed).choice([0, 1, 5, 200], (len(RELATIONS), 2))
    ),
    weight=st.sampled_from([1, 0.3, 4, 0]),
    smoothing=st.sampled_from([0.25, 3]),
)


def encode(text):
    return Words.encode(Sentence(tags, tags, *[["_"] * len(tags)] * 3) for tags in text)


def model_of(text):
    return KneserNey(trigram_counts(encode(text)))


def indices(tags):
    return np.array([TAG_INDEX[tag] for tag in tags])


def direction_score(directions, sentence, order):
    total = 0
    for word, (head, deprel) in enumerate(zip(sentence.heads, sentence.deprels, strict=True), 1):
        if head != "0":
            counts = directions.counts[RELATION_INDEX[deprel.split(":")[0]]] + directions.smoothing
            follows = order.index(word) > order.index(int(head))
            total += directions.weight * np.log(counts[int(follows)] / counts.sum())
    return total


def scores(model, directions, sentence, orders):
    text = [[sentence.tags[word - 1] for word in order] for order in orders]
    of_sides = [direction_score(directions, sentence, order) for order in orders]
    return log_probabilities(model.trigrams, encode(text)) + np.array(of_sides)


def search(model, directions, sentence, swap_cost):
    unpruned = Search(10**6, 10**6, swap_cost)
    tags, costs = indices(sentence.tags), directions.side_costs(sentence.deprels)
    return best_order(StateModel(model), tags, costs, phrases(sentence), unpruned)


def joined(states, fragments, chance):
    """The fragments as one, by joining neighbours in a random order."""
    fragments = list(fragments)
    while len(fragments) > 1:
        at = chance.randrange(len(fragments) - 1)
        fragments[at : at + 2] = [states.join(*fragments[at : at + 2])]
    return fragments[0]


def single_words(states, tags):
    words = states.words(indices(tags))
    return [words.take(slice(at, at + 1)) for at in range(len(tags) + 2)]


@given(TEXTS, st.lists(st.sampled_from(TAGS), min_size=1, max_size=12), st.randoms())
def test_joined_scores_equal_whole_sentence_scores(text, tags, chance):
    states = StateModel(model := model_of(text))
    whole = joined(states, single_words(states, tags), chance)
    assert whole.scores == pytest.approx(log_probabilities(model.trigrams, encode([tags])))


def test_a_state_drops_a_tag_only_where_no_trigram_can_use_it():
    states = StateModel(model_of([["DET", "NOUN", "VERB"], ["ADP", "NOUN", "ADP"]]))

    def pair(*tags):
        return states.join(*single_words(states, tags)[1:3])

    assert pair("DET", "VERB").left == pair("DET", "ADP").left != pair("DET", "NOUN").left
    assert pair("VERB", "NOUN").right == pair("NOUN", "NOUN").right != pair("DET", "NOUN").right


def keeps_uds_orders(sentence, order):
    place = {word: at for at, word in enumerate(order)}
    arcs = [
        (int(head), word, deprel)
        for word, (head, deprel) in enumerate(zip(sentence.heads, sentence.deprels, strict=True), 1)
    ]
    for head, word, deprel in arcs:
        if deprel in UNBROKEN:
            span = range(min(head, word), max(head, word))
            if any(place[inside] + 1 != place[inside + 1] for inside in span):
                return False
        if deprel in ORDERED:
            chain = [head, *(w for h, w, label in arcs if h == head and label in ORDERED)]
            if sorted(chain, key=place.get) != sorted(chain):
                return False
    return True


@given(TEXTS, DIRECTIONS, trees(6, tags=[tag for tag in TAGS if tag != "PUNCT"], projective=True))
def test_the_search_finds_the_best_of_all_projective_permutations(text, directions, sentence):
    model, words = model_of(text), range(1, len(sentence) + 1)
    allowed = [
        list(order)
        for order in permutations(words)
        if keeps_uds_orders(sentence, order) and is_projective(sentence, order)
    ]
    assert (found := search(model, directions, sentence, 0)) in allowed
    totals = scores(model, directions, sentence, allowed)
    assert totals[allowed.index(found)] == pytest.approx(totals.max())


def enumerated(sentence):
    """Each order that the phrases allow, with the number of blocks that changed places."""
    of_subtree = {}
    for phrase in phrases(sentence):
        of_subtree[phrase.head], found = [((phrase.head,), 0)], []
        for blocks in permutations(range(len(phrase.blocks))):
            swapped = [(first, second) for first, second in combinations(blocks, 2)]
            if any(phrase.needs[first] >> second & 1 for first, second in swapped):
                continue
            swaps = sum(first > second for first, second in swapped)
            for parts in product(*(of_subtree[w] for at in blocks for w in phrase.blocks[at])):
                words, inner = zip(*parts, strict=True)
                found.append((sum(words, ()), swaps + sum(inner)))
        of_subtree[phrase.head] = found
    assert all((order[0], order[-1]) == (0, len(sentence) + 1) for order, _ in found)
    return {order[1:-1]: swaps for order, swaps in found}


# Word 2 would part `flat`, so crossing arcs are lifted. Word 1's side is still that of word 5.
LIFTED = Sentence(
    [*"abcde"], ["NOUN"] * 5, ["_"] * 5, [*"54033"], ["nmod", "dep", "root", "flat", "case"]
)


@given(TEXTS, DIRECTIONS, trees(5), st.sampled_from([0, 0.3, 1]))
@example(
    [["NOUN"]], DirectionModel(direction_counts([0, 1, 1], ["root", "nmod", "case"])), LIFTED, 0.3
)
def test_with_punctuation_crossing_arcs_and_a_cost_for_each_swap(
    text, directions, sentence, swap_cost
):
    model, swaps = model_of(text), enumerated(sentence)
    assert all(keeps_uds_orders(sentence, order) for order in swaps)
    totals = scores(model, directions, sentence, swaps) - swap_cost * np.array([*swaps.values()])
    found = list(swaps).index(tuple(search(model, directions, sentence, swap_cost)))
    assert totals[found] == pytest.approx(totals.max())


def test_directions_are_counted_by_uds_relations():
    counts = direction_counts([2, 0, 2, 3, 2], ["nmod:poss", "root", "nmod", "case", "unknown"])
    found = {RELATIONS[at]: row for at, row in enumerate(counts.tolist()) if any(row)}
    assert found == {"nmod": [1, 1], "case": [0, 1]}
    costs = DirectionModel(counts, weight=2, smoothing=1).side_costs(["case:x", "obj", "unknown"])
    assert costs == pytest.approx(np.array([[2 * np.log(2), 0], [0, 0], [0, 0]]))


@pytest.mark.parametrize("heads", [[0] + [1] * 299, range(1500)], ids=["flat", "deep"])
def test_extreme_trees_are_searched_in_bounds(heads):
    tags = [TAGS[word % 3] for word in range(len(heads))]
    sentence = Sentence(tags, tags, ["_"] * len(tags), [*map(str, heads)], ["dep"] * len(tags))
    states = StateModel(model_of([TAGS[2::-1]] * 20))
    order = best_order(states, indices(tags), np.zeros((len(tags), 2)), phrases(sentence))
    assert sorted(order) == list(range(1, len(tags) + 1)) != order
