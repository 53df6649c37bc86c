"""Dividing sentences into test, dev and train, along texts and as earlier releases did."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from ilps.corpus import Warnings
from ilps.projects.release.ids import text_digest
from ilps.projects.release.stored import ReleaseEntry
from ilps.projects.storage.record import Record, places_in

SPLITS = TRAIN, DEV, TEST = "train", "dev", "test"
# UD's sizes, in words.
LEAST, LEAST_DEV, TRAIN_ABOVE, DEV_ABOVE = 10_000, 5_000, 20_000, 30_000


def least_sizes(words: int) -> dict[str, int]:
    """What UD's checks demand of a treebank of this size."""
    return {
        TEST: min(words, LEAST),
        TRAIN: LEAST * (words > TRAIN_ABOVE),
        DEV: LEAST_DEV * (words > DEV_ABOVE),
    }


def assign_splits(
    records: Sequence[Record], past: Sequence[ReleaseEntry], warnings: Warnings
) -> list[str]:
    """Each sentence's split. `past` has those of all earlier releases, oldest first."""
    sizes = [len(record.sentence) for record in records]
    texts = [list(text) for _, text in groupby(range(len(records)), lambda at: records[at].text)]
    earlier = _earlier_splits(records, texts, past, warnings)
    whole = _by_texts(texts, sizes, earlier)
    # A text that is longer than a whole split is probably a collection, and may be cut.
    long = [at for text in texts if sum(sizes[at] for at in text) > LEAST for at in text]
    cut = _by_stretches([at for at in long if at not in earlier], sizes, whole)
    if _shortfall(cut, sizes) < _shortfall(whole, sizes):
        warnings.add("A long text was cut between splits, since whole texts miss UD's sizes.")
        whole = cut
    return [whole[at] for at in range(len(records))]


def _earlier_splits(
    records: Sequence[Record],
    texts: list[list[int]],
    past: Sequence[ReleaseEntry],
    warnings: Warnings,
) -> dict[int, str]:
    """The splits that sentences had, found by their places, which outlast splitting and merging."""
    by_place = {place: entry.split for entry in past for place in places_in(entry.spans)}
    by_id = {entry.id: entry.split for entry in past}
    by_letters = {entry.letters: entry.split for entry in past}
    earlier = {}
    for at, record in enumerate(records):
        if found := [by_place[place] for place in record.places if place in by_place]:
            earlier[at] = by_id.get(record.id, found[0])
            if len(set(found)) > 1:
                warnings.count("Words of two splits were merged, and go into one", "sentence")
    # A text that was removed and added again has new places, but mostly the same sentences.
    for text in (text for text in texts if earlier.keys().isdisjoint(text)):
        known = {at: split for at in text if (split := by_letters.get(text_digest(records[at])))}
        if 2 * len(known) > len(text):
            earlier |= known
    return earlier


def _by_texts(
    texts: list[list[int]], sizes: Sequence[int], earlier: Mapping[int, str]
) -> dict[int, str]:
    """Splits of whole texts. New texts fill up test, and then dev if train has enough."""
    splits, free = dict[int, str](), list[list[int]]()
    for text in texts:
        if split := next((earlier[at] for at in text if at in earlier), None):
            for at in text:
                splits[at] = split = earlier.get(at, split)
        else:
            free.append(text)
    words, have = sum(sizes), _totals(splits, sizes)
    lengths = {text[0]: sum(sizes[at] for at in text) for text in free}
    test = _fewest_words(lengths, _wanted(TEST, words) - have[TEST])
    rest = {first: length for first, length in lengths.items() if first not in test}
    dev = _fewest_words(rest, _wanted(DEV, words) - have[DEV])
    if have[TRAIN] + sum(rest[first] for first in rest.keys() - dev) < LEAST:
        dev = set()
    for text in free:
        splits |= dict.fromkeys(text, TEST if text[0] in test else DEV if text[0] in dev else TRAIN)
    return splits


def _by_stretches(free: list[int], sizes: Sequence[int], whole: dict[int, str]) -> dict[int, str]:
    """The `whole` splits, with the `free` sentences assigned anew in their order."""
    splits = {at: whole[at] for at in whole.keys() - free}
    words, have = sum(sizes), _totals(splits, sizes)
    wanted = {TEST: _wanted(TEST, words), DEV: _wanted(DEV, words)}
    left = sum(sizes[at] for at in free)
    for at in free:
        left -= sizes[at]
        split = next((split for split in wanted if have[split] < wanted[split]), TRAIN)
        splits[at] = TRAIN if split == DEV and have[TRAIN] + left < LEAST else split
        have[splits[at]] += sizes[at]
    return splits


def _wanted(split: str, words: int) -> int:
    if split == TEST:
        return LEAST if words > TRAIN_ABOVE else words
    return max(LEAST_DEV, (words - LEAST) // 10) if words > DEV_ABOVE else 0


def _fewest_words(lengths: Mapping[int, int], wanted: int) -> set[int]:
    """The texts that come nearest to `wanted` from above (subset sum), or else all."""
    if wanted <= 0 or sum(lengths.values()) <= wanted:
        return set(lengths) if wanted > 0 else set()
    # Bit n of `sums[k]` is set if some of the first k texts have n words.
    sums, mask = [1], (1 << (wanted + max(lengths.values()))) - 1
    for length in lengths.values():
        sums.append((sums[-1] | sums[-1] << length) & mask)
        if sums[-1] >> wanted & 1:
            break
    left = next(total for total in range(wanted, mask.bit_length()) if sums[-1] >> total & 1)
    chosen = set()
    for (first, length), before in reversed(list(zip(lengths.items(), sums[:-1], strict=False))):
        if not before >> left & 1:
            chosen.add(first)
            left -= length
    return chosen


def _totals(splits: Mapping[int, str], sizes: Sequence[int]) -> Counter[str]:
    totals = Counter[str]()
    for at, split in splits.items():
        totals[split] += sizes[at]
    return totals


def _shortfall(splits: Mapping[int, str], sizes: Sequence[int]) -> int:
    return (Counter(least_sizes(sum(sizes))) - _totals(splits, sizes)).total()
