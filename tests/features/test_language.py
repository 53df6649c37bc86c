"""What a generalist is told, against word-by-word counting."""

import math
import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from ilps.corpus.inventory import TAGS
from ilps.features import Words
from ilps.features.contexts import WordContexts
from ilps.features.language import tag_statistics
from ilps.reading import read

SYMBOLS = [*TAGS, "edge"]


def language(seed):
    chance = random.Random(seed)
    forms, tags = ["ka", "aka", "mi", "tomi", "su"], ["NOUN", "VERB", "ADP"]
    text = [
        [(chance.choice(forms), chance.choice(tags)) for _ in range(chance.randint(1, 12))]
        for _ in range(1 + seed)
    ]
    return text, Words.encode(list(read(" ".join(map("/".join, words)) for words in text)))


@pytest.mark.parametrize("seed", range(8))
def test_which_tag_comes_first(seed):
    text, words = language(seed)
    wanted = []
    for window in (1, 3, 8):
        pairs = Counter(
            (first, second)
            for sentence in text
            for (i, first), (j, second) in combinations(
                enumerate(["edge", *(tag for _, tag in sentence), "edge"]), 2
            )
            if j - i <= window
        )
        prior = 1 + pairs.total() / 2000
        for a, b in combinations(SYMBOLS, 2):
            wanted.append((pairs[a, b] - pairs[b, a]) / (pairs[a, b] + pairs[b, a] + 2 * prior))
    found = tag_statistics(words.tags, words.lengths)
    assert found[-len(wanted) :] == pytest.approx(wanted, abs=1e-6)


def usage_by_counting(text, spell):
    edge = ("", "edge")
    places = []
    for sentence in text:
        keys = [edge, *((spell(form), tag) for form, tag in sentence), edge]
        places += zip(keys[1:], keys, keys[2:], strict=False)
    for key, _, _ in places:
        own = [place for place in places if place[0] == key]
        alike = [place for place in places if place[0][1] == key[1]]
        row = [math.log1p((len(own) - 1) * 1000 / (len(places) + 300)) / 3]
        for side in (1, 2):
            for symbol in SYMBOLS:
                usual = sum(place[side][1] == symbol for place in alike) / len(alike)
                count = sum(place[side][1] == symbol for place in own)
                row.append(2 * (((count + 3 * usual) / (len(own) + 3)) ** 0.5 - usual**0.5))
            row.append(math.log(len({place[side] for place in own}) / len(own)) / 2)
        yield np.array(row) * (len(own) > 1)


@pytest.mark.parametrize("seed", range(8))
def test_usage(seed):
    text, words = language(seed)
    wanted = np.hstack(
        [list(usage_by_counting(text, spell)) for spell in (str, lambda form: form[-2:])]
    )
    found = WordContexts(words.spelt, words.tags, words.lengths)(
        words.spelt, words.tags, words.starts
    )
    assert found[:, :-2] == pytest.approx(wanted, abs=1e-5)
