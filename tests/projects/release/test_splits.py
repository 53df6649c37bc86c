from collections import Counter

import pytest

from ilps.corpus import Sentence, Warnings
from ilps.projects.release.ids import text_digest
from ilps.projects.release.splits import assign_splits
from ilps.projects.release.stored import ReleaseEntry
from ilps.projects.storage.record import Record

WORDS = 500  # in a sentence


def text(name, thousands):
    blank = ["_"] * WORDS
    return [
        Record(Sentence([f"{name}.{number}"] * WORDS, blank, blank, blank, blank), text=name)
        for number in range(2 * thousands)
    ]


def texts(*sizes, prefix="t"):
    return [each for at, size in enumerate(sizes) for each in text(f"{prefix}{at}", size)]


def divided(records, past=()):
    splits = assign_splits(records, past, Warnings())
    return [
        ReleaseEntry(r.id, "", "", split, r.spans, text_digest(r), "")
        for r, split in zip(records, splits, strict=True)
    ]


def thousands(held):
    counts = Counter(each.split for each in held)
    return [counts[split] * WORDS / 1000 for split in ("test", "dev", "train")]


@pytest.mark.parametrize(
    "sizes, wanted",
    [
        ([9, 9, 2], [20, 0, 0]),
        ([8, 7, 3, 3], [10, 0, 11]),
        ([7, 7, 7], [14, 0, 7]),
        ([9, 6, 5, 4, 8], [10, 5, 17]),
        ([12, 25, 6], [12, 6, 25]),
        ([2] * 50, [10, 10, 80]),
    ],
)
def test_whole_texts_fill_the_splits_to_uds_sizes(sizes, wanted):
    held = divided(records := texts(*sizes))
    assert thousands(held) == wanted
    assert len({(r.text, h.split) for r, h in zip(records, held, strict=True)}) == len(sizes)


def test_one_long_text_is_cut_into_stretches_as_it_grows():
    records = text("all", 40)
    first = divided(records[:30])
    assert [thousands(divided(records)), thousands(first)] == [[10, 5, 25], [15, 0, 0]]
    assert thousands(divided(records, first)) == [15, 5, 20]


def test_a_sentence_stays_in_its_split_and_a_new_one_follows_its_text():
    records = texts(8, 7, 4, 4, 6)
    first = divided(records[::2] + texts(4, 5, prefix="removed"))
    second = divided(texts(6, 9, prefix="new") + records, first)
    splits = {held.id: held.split for held in second}
    assert all(splits.get(held.id, held.split) == held.split for held in first)
    assert len({(r.text, splits[r.id]) for r in records}) == 5


def test_a_text_that_is_added_again_returns_to_its_split():
    first = divided(texts(10, 12))
    again = divided(texts(10, prefix="other") + texts(10, 12), first)
    assert [held.split for held in again[20:]] == [held.split for held in first]
