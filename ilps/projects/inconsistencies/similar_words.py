"""How the other checked words of the same kind are annotated."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

from ilps.corpus import Sentence
from ilps.corpus.inventory import BLANK


class SimilarWords:
    """The values of one column in some whole trees, counted for each kind of word."""

    def __init__(self, sentences: Sequence[Sentence], column: str) -> None:
        self._sentences, self._column = sentences, column
        self._kinds = [_kinds(sentence, column) for sentence in sentences]
        self._counts = defaultdict[Hashable, Counter[str | int]](Counter)
        for number, kinds in enumerate(self._kinds):
            for word, kind in enumerate(kinds):
                self._counts[kind][self._value(number, word)] += 1

    def others(self, number: int, word: int) -> dict[str, int]:
        """The values that similar words suggest for a cell, with counts. Indices are from 0."""
        if (kind := self._kinds[number][word]) is None:
            return {}
        own, size = self._value(number, word), len(self._sentences[number])
        return {
            value if isinstance(value, str) else str(word + value): count - (value == own)
            for value, count in self._counts[kind].items()
            if count > (value == own) and (isinstance(value, str) or 0 < word + value <= size)
        }

    def _value(self, number: int, word: int) -> str | int:
        """A cell, or for a head its distance from the word."""
        cell = self._sentences[number].column(self._column)[word]
        return int(cell) - word if self._column == "HEAD" and cell != "0" else cell


def _kinds(sentence: Sentence, column: str) -> list[Hashable]:
    """Each word's kind: its form, its gloss, and the tags that matter for this column.

    None is for a word that has no form, or whose cell is still a guess.
    """
    tags, origins = [None, *sentence.tags, None], sentence.origins(column)
    kinds: list[Hashable] = []
    for word, (form, gloss) in enumerate(zip(sentence.forms, sentence.glosses, strict=True), 1):
        head = int(sentence.heads[word - 1])
        context = {
            "UPOS": (),
            "HEAD": tags[word - 1 : word + 2],
            "DEPREL": (tags[word], tags[head], head < word),
        }.get(column, [tags[word]])
        is_unknown = form == BLANK or origins[word - 1].is_guess
        kinds.append(None if is_unknown else (form.casefold(), gloss, *context))
    return kinds
