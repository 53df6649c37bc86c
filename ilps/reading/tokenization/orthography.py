"""A language's orthography, as its known words show it: which marks are letters."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from ilps.corpus.characters import compiled, nfc

_MARK = r"[\p{P}\p{S}]"
_APOSTROPHES = str.maketrans("’‘`´", "''''")
# A mark is a letter of unknown words too, once this many known words have it in one position.
_MIN_WORDS = 3
_NEVER_LETTERS = r"[.,…\p{Ps}\p{Pe}]"
_LONGEST = 40


class Letters(NamedTuple):
    """The marks that are letters at the start of a word, inside it, and at its end."""

    initial: str = ""
    inner: str = ""
    final: str = ""


@dataclass(frozen=True)
class Orthography:
    """A language's codes, its sentences as CoNLL-U, and its listed words.

    It learns when it is first asked, so input that is already split pays nothing.
    """

    codes: Collection[str] = ()
    sentences: bytes = b""
    listed: Collection[str] = ()

    def knows(self, form: str) -> bool:
        """Whether this is a known word, perhaps in capitals or with other apostrophes."""
        form, known = form.translate(_APOSTROPHES), self._counts
        return form in known or form.lower() in known or (form.isupper() and form.title() in known)

    @cached_property
    def longest(self) -> int:
        """The length of the longest known word that has a mark."""
        return max(map(len, self._marked), default=0)

    @cached_property
    def letters(self) -> Letters:
        """The marks that are part of words more often than they stand alone."""
        found = []
        for span in (slice(1), slice(1, -1), slice(-1, None)):
            words, uses = Counter[str](), Counter[str]()
            for form in self._marked:
                for mark in set(compiled(rf"[{_MARK}--{_NEVER_LETTERS}]").findall(form[span])):
                    words[mark] += 1
                    uses[mark] += self._counts[form]
            marks = [m for m in words if words[m] >= _MIN_WORDS and uses[m] > self._counts[m]]
            found.append("".join(sorted(marks)))
        initial, inner, final = found
        return Letters(initial, inner, compiled(r"\p{Sentence_Terminal}").sub("", final))

    @cached_property
    def _counts(self) -> Counter[str]:
        return _forms(self.sentences) + Counter(map(_spelling, self.listed))

    @cached_property
    def _marked(self) -> list[str]:
        return [
            form
            for form in self._counts
            if not form.isalnum() and len(form) <= _LONGEST and compiled(_MARK).search(form)
            if any(map(str.isalpha, form)) and not re.search(r"\s|://|.@.*\.", form)
        ]


def _spelling(form: str) -> str:
    return nfc(form).translate(_APOSTROPHES)


@lru_cache(maxsize=8)
def _forms(conllu: bytes) -> Counter[str]:
    """Count the forms, but for a last word with a full stop, which was not split off."""
    rows = re.findall(r"(?m)^\d+\t([^\t\n]+)[^\n]*\n(\n?)", conllu.decode())
    return Counter(_spelling(form) for form, last in rows if not (last and form[-1] in ".?!"))


UNKNOWN = Orthography()
