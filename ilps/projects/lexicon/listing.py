"""A project's word types, commonest first, with their entries, their guesses and some uses."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from ilps.corpus.inventory import BLANK
from ilps.features.spelling import normalize
from ilps.projects.storage.database import Project
from ilps.projects.storage.entries import Key, Use, Values, unpack_use

Only = Literal["open", "set", "disputed"]


class Place(NamedTuple):
    """Where a use stands: the numbers of its sentence and of its word, from 1."""

    number: int
    word: int


@dataclass
class WordType:
    """A form with a gloss or none. `values` are what the lexicon says of it."""

    key: Key
    values: Values
    uses: dict[Use, int] = field(default_factory=dict)  # with how often the text has each
    count: int = 0

    @cached_property
    def disagreeing(self) -> list[Use]:
        """The uses with a cell that is no guess, and that the entry rules out."""
        uses = self.uses if self.values else ()
        return [use for use in uses if use.differences(self.values, guessed=False)]

    def cells(self, name: str, tags: Collection[str] = ()) -> list[tuple[str, int]]:
        """Its uses' values, commonest first. Only those with one of the `tags`, if any has."""
        counts = Counter[str]()
        for use in [use for use in self.uses if use.upos in tags] or self.uses:
            counts[getattr(use, name)] += self.uses[use]
        return counts.most_common()


class Concordance:
    """All the words of a project, as they stand within one transaction."""

    def __init__(self, project: Project) -> None:
        self.lexicon, self._sentences = project.lexicon(), project.uses()
        self.types: dict[Key, WordType] = {}
        for use, count in use_counts(self._sentences.values()).items():
            if not (found := self.types.get(key := use.key)):
                found = self.types[key] = WordType(key, self.lexicon.values(key))
            found.uses[use] = count
            found.count += count
        # An entry that no word has is listed too, after all that the text has.
        forms = {(form, "") for form, _ in self.types}
        for key in sorted(self.lexicon.entries.keys() - self.types.keys() - forms):
            self.types[key] = WordType(key, self.lexicon.values(key))

    def listed(self, only: Only | None = None, text: str = "") -> list[WordType]:
        """The word types with `text` in their form or gloss. An exact match comes first."""
        found, text = list(self.types.values()), normalize(text.strip())
        if text:
            found = [each for each in found if text in normalize("\t".join(each.key))]
        if only == "disputed":
            found = [each for each in found if each.disagreeing]
        elif only:
            found = [each for each in found if bool(each.values) == (only == "set")]
        return sorted(found, key=lambda each: (text not in ("", each.key[0]), -each.count))

    def places(self, uses: Iterable[Use]) -> dict[Use, list[Place]]:
        """Where each of these uses stands, in the text's order."""
        wanted, found = {"\t".join(use): use for use in uses}, defaultdict(list)
        for number, packed in self._sentences.items():
            for word, line in enumerate(packed.split("\n"), 1):
                if line in wanted:
                    found[wanted[line]].append(Place(number, word))
        return found


def use_counts(sentences: Iterable[str]) -> dict[Use, int]:
    """How often each use occurs in these packed sentences. Words with no form are left out."""
    lines = Counter("\n".join(sentences).split("\n"))
    uses = ((unpack_use(line), count) for line, count in lines.items())
    return {use: count for use, count in uses if use.form != BLANK}


def spread(places: Sequence[Place], count: int) -> list[Place]:
    """At most `count` of the places, spread evenly over the text."""
    ordered, count = sorted(places), min(count, len(places))
    return [ordered[step * len(ordered) // count] for step in range(count)]
