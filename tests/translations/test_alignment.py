"""The flat arrays of pairs, against loops over sentences."""

from itertools import product

import numpy as np
import pytest
import safetensors.numpy
from hypothesis import given
from hypothesis import strategies as st

from ilps.features import Words
from ilps.translations.alignment import WEIGHTS, match
from ilps.translations.counts import Counts, Groups
from ilps.translations.pairs import Pairs
from ilps.translations.parsing import ParsedTranslations
from ilps.translations.projection import project_tree
from ilps.translations.splitting import SplitText

SIZES = st.lists(st.tuples(st.integers(1, 4), st.integers(0, 4)), min_size=1, max_size=4).filter(
    lambda sizes: any(width for _, width in sizes)
)
SEEDS = st.integers(0, 10**6).map(np.random.default_rng)


def pairs_of(sizes, random):
    lengths, widths = np.array(sizes).T
    heads = []
    for width in widths:
        order = random.permutation(width) + 1
        above = {w: random.choice(order[:at]) if at else 0 for at, w in enumerate(order)}
        heads += [above[word] for word in sorted(above)]
    size = len(heads)
    tree = np.array(heads), random.integers(37, size=size), np.ones(size, np.float32)
    texts, tags = [SplitText()] * len(sizes), np.zeros(size, int)
    translations = ParsedTranslations(texts, widths, ["b"] * size, tags, *tree, 1)
    return Pairs(Words.untagged(["a"] * lengths.sum(), lengths), translations)


def places(sizes):
    return [(s, i, j) for s, (n, m) in enumerate(sizes) for i in range(n) for j in range(m)]


@given(SIZES, SEEDS, st.sampled_from([-1, 1]))
def test_the_pair_beside_each_pair(sizes, random, step):
    pairs, listed = pairs_of(sizes, random), places(sizes)
    heads = pairs.translations.heads - 1
    wanted = [(s, i + step, heads[pairs.translated.starts[s] + j]) for s, i, j in listed]
    found = pairs.beside(step, heads).tolist()
    assert found == [listed.index(each) if each in listed else len(listed) for each in wanted]


@given(SIZES, SEEDS)
def test_links_are_near_the_marginals_over_all_matchings(sizes, random):
    """Belief propagation is exact where either side has one word."""
    pairs = pairs_of(sizes, random)
    scores, free = random.normal(WEIGHTS.unlinked + 1, 1.5, len(pairs)), np.ones(len(pairs))
    for _ in range(20):
        links, free = match(pairs, scores, free)
    end = 0
    for length, width in sizes:
        span = slice(end, end := end + length * width)
        weights = np.exp(scores[span] - WEIGHTS.unlinked).reshape(length, width)
        marginals, total = np.zeros((length, width)), 0
        for chosen in product(range(-1, width), repeat=length):
            linked = [(i, j) for i, j in enumerate(chosen) if j >= 0]
            if len({j for _, j in linked}) == len(linked):
                total += (weight := np.prod([weights[link] for link in linked]))
                for link in linked:
                    marginals[link] += weight
        tolerance = 1e-4 if min(length, width) == 1 else 0.15
        assert links[span] == pytest.approx(marginals.ravel() / total, abs=tolerance)


@given(SIZES, SEEDS)
def test_a_word_takes_the_nearest_linked_head_of_its_translation(sizes, random):
    pairs = pairs_of(sizes, random)
    linked = [dict(zip(*map(random.permutation, size), strict=False)) for size in sizes]
    links = np.array([linked[s].get(i) == j for s, i, j in places(sizes)], np.float32)
    tree = project_tree(pairs, links, np.ones(len(pairs.text), np.float32))
    found = zip(*tree.likeliest_heads(), *tree.likeliest_labels(), strict=True)
    for s, (length, _) in enumerate(sizes):
        start, owners = pairs.translated.starts[s], {j + 1: i + 1 for i, j in linked[s].items()}
        for i in range(length):
            head, head_weight, label, label_weight = next(found)
            if i not in linked[s]:
                assert head_weight == label_weight == 0
                continue
            above, levels = pairs.translations.heads[start + linked[s][i]], 1
            while above and above not in owners:
                above, levels = pairs.translations.heads[start + above - 1], levels + 1
            assert (head, head_weight) == ((owners.get(above, 0), 1) if levels <= 3 else (0, 0))
            assert label == pairs.translations.labels[start + linked[s][i]]


@given(*[st.lists(st.integers(0, 6), min_size=1)] * 2, st.sampled_from([(), (2,)]))
def test_stored_counts_add_to_those_of_a_later_text(first, second, shape):
    earlier = Counts()
    earlier.sums("uses", Groups(np.array(first)), np.ones((len(first), *shape), np.float32))
    counts, groups = Counts(safetensors.numpy.load(earlier.pack())), Groups(np.array(second))
    sums = counts.sums("uses", groups, np.ones((len(second), *shape), np.float32))[groups.of_items]
    assert sums.reshape(len(second), -1)[:, 0].tolist() == [*map((first + second).count, second)]
