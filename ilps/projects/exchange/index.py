"""A project's sentences, indexed by their places and by their letters."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from itertools import accumulate

from ilps.projects.storage.record import Place, Record

_COMPARED_LETTERS = 500


class SentenceIndex:
    """The sentences, from 0. `text` has the letters of all, and `starts` where each begins."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.records, self.letters = records, [record.letters for record in records]
        self.text, self.starts = "".join(self.letters), [0, *accumulate(map(len, self.letters))]
        self.by_label = {record.sent_id: at for at, record in enumerate(records)}
        self.text_sizes = Counter(record.text for record in records)
        self._alphabetical = sorted(range(len(records)), key=self.letters.__getitem__)
        self._holders: dict[Place, list[int]] = {}
        for at, record in enumerate(records):
            for place in record.places:
                self._holders.setdefault(place, []).append(at)

    def holding(self, record: Record) -> list[int]:
        """The sentences that have any of its places."""
        return sorted({at for place in record.places for at in self._holders.get(place, ())})

    def starts_like(self, letters: str) -> list[int]:
        """The starts of the sentences that share the longest beginning with these letters."""
        near = bisect_left(self._alphabetical, letters, key=self.letters.__getitem__)
        return [self.starts[at] for at in self._alphabetical[max(0, near - 1) : near + 1]]

    def places_of(self, start: int, end: int) -> Iterator[Place]:
        """The places of the words that begin within this stretch of the text."""
        for at in range(bisect_right(self.starts, start) - 1, bisect_left(self.starts, end)):
            record, offsets = self.records[at], self._word_starts(at)
            first, last = (bisect_left(offsets, edge - self.starts[at]) for edge in (start, end))
            own = record.places
            first, last = (word * len(own) // len(offsets) for word in (first, last))
            yield from own[min(first, len(own) - 1) : max(last, first + 1)]

    def _word_starts(self, at: int) -> list[int]:
        sentence = self.records[at].sentence
        forms = list(sentence.forms)
        for token in sentence.multiword_tokens:
            first, last = token.span
            forms[first - 1 : last] = [*[""] * (last - first), token["FORM"]]
        return [0, *accumulate(len("".join(form.split())) for form in forms[:-1])]

    @cached_property
    def words(self) -> list[tuple[Place, str]]:
        """Each place in order, with its word, or a near one where words were split or merged."""
        return [
            (place, record.sentence.forms[at * len(record.sentence) // len(own)])
            for record in self.records
            for own in [record.places]
            for at, place in enumerate(own)
        ]

    @cached_property
    def bounds(self) -> set[int]:
        """Where sentences start or end among the `words`."""
        return {0, *accumulate(len(record.places) for record in self.records)}

    @cached_property
    def order(self) -> dict[Place, int]:
        return {place: at for at, (place, _) in enumerate(self.words)}


def similarity(first: str, second: str) -> float:
    """How similar two sentences' letters are, from 0 to 1."""
    first, second = first[:_COMPARED_LETTERS], second[:_COMPARED_LETTERS]
    return SequenceMatcher(None, first, second, autojunk=False).ratio()
