"""What each marker or column holds: as an option names it, or as its name and values show."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from ilps.reading.interlinear.abbreviations import grammatical
from ilps.reading.interlinear.alignment import resembles
from ilps.reading.interlinear.tier_languages import named_language
from ilps.reading.interlinear.words import letters, vocabulary
from ilps.reading.options import ReadOptions
from ilps.reading.tagsets.usual_labels import usual_upos
from ilps.reading.tiers import named_roles, short_code, usual_role

Value = TypeVar("Value")

WORDS = ("text", "word", "morph")
_LEMMAS = re.compile("cf|l|lm|lx|lem|lex|lemma(s|ta)?|lexeme|citationform")
_NUMBER = re.compile(r"[\W\d]*\d\W*|\S+[._ -]\d+[a-z]?")
# So many records, names and characters of a value are looked at.
_SAMPLED, _JUDGED, _PREFIX = 200, 60, 300


class LineRoles:
    """The roles of one file's lines, judged by its first `records`, which have values by name.

    `usual` gives the role that a name suggests. Of two names, the one that comes first wins.
    """

    def __init__(
        self,
        usual: Callable[[str], str],
        records: Sequence[Mapping[str, str]],
        options: ReadOptions,
    ) -> None:
        self.usual, self.named = usual, named_roles(options.tiers)
        self.wanted = short_code(options.gloss_lang or "")
        self.records = [
            {
                name: " ".join(value[: 4 * _PREFIX].split())[:_PREFIX]
                for name, value in record.items()
            }
            for record in records[:_SAMPLED]
        ]
        names = list(dict.fromkeys(name for record in self.records for name in record))[:_JUDGED]
        self.roles = {name: self._by_name(name) for name in names}
        self.filled = {name: len(self._cells(name)) for name in names}
        judged = [name for name in names if self.filled[name] and name.casefold() not in self.named]
        for name in judged:
            self.roles[name] = self._confirmed(name)
        # Morphemes are known by the text, and so are sought again once that is found.
        for role in ("gloss", "morph", "lemma", "text", "morph", "pos", "translation"):
            for name in judged:
                if self.roles[name] in ("", "note") and self._fits(name, role):
                    self.roles[name] = role

    def __getitem__(self, name: str) -> str:
        if name not in self.roles:
            self.roles[name] = self._by_name(name)
        return self.roles[name]

    def names(self, *roles: str) -> list[str]:
        return [name for name, role in self.roles.items() if role in roles]

    def choose(self, role: str, record: Mapping[str, str]) -> str | None:
        """The record's line with this role. A mostly blank analysis gives way to a filled one."""
        filled = {name: len(_cells(value)) for name, value in record.items() if self[name] == role}
        names = list(filled)
        if role == "gloss":
            names.sort(key=lambda name: named_language(name) != "en")
            # A line that does not name its language may be in the one that is wanted.
            for language in (self.wanted, "") if self.wanted else ():
                names = [name for name in names if named_language(name) == language] or names
        for counts in (self.filled, filled) if role in ("morph", "gloss", "pos") else ():
            most = max((counts.get(name, 0) for name in names), default=0)
            names.sort(key=lambda name: 2 * counts.get(name, 0) < most)
        return next(iter(names), None)

    def _by_name(self, name: str) -> str:
        usual = self.usual(name) or ("translation" if named_language(name) else "")
        is_taken = usual in self.named.values() and usual != "translation"
        return self.named.get(name.casefold()) or ("" if is_taken else usual)

    def _confirmed(self, name: str) -> str:
        """The role that its name suggests, unless its values are of another kind."""
        role = self[name]
        has_rival = any(self.filled[other] for other in self.names(*WORDS) if other != name)
        if role in WORDS and has_rival and self._records(name, _is_number) > 0.9:
            return "other" if self.names("ref") else "ref"
        if role == "morph" and has_rival and self._repeats(name) < 0.3:
            # Beside glosses, these may yet be morphemes in another script, with some capitals.
            return "" if self._grammar(name) > (0.7 if self.names("gloss") else 0.3) else role
        if role in ("gloss", "pos") and self._repeats(name) > 0.6 and self._grammar(name) < 0.1:
            return "other"
        if role == "translation" != usual_role(name):
            return "" if self._records(name, self._spells) > 0.5 or self._is_gloss(name) else role
        return role

    def _fits(self, name: str, role: str) -> bool:
        """Whether a line with no role is what the file lacks."""
        if role == "lemma":
            is_named = bool(_LEMMAS.fullmatch(letters(name)))
            return is_named and (len(name) > 3 or self._repeats(name) > 0.5)
        rivals = self.names("text", "word") if role == "text" else self.names(role)
        most = max((self.filled[rival] for rival in rivals), default=0)
        if self[name] or role in self.named.values() or (most and role != "gloss"):
            return False
        if role in ("gloss", "pos") and self._records(name, self._is_as_long) <= 0.5:
            return False
        if role == "gloss":
            return self.filled[name] > 2 * most and self._is_gloss(name)
        if role == "pos":
            return _share(self._cells(name), usual_upos) > 0.6
        if role == "translation":
            return self._records(name, self._translates) > 0.5 and not self._is_gloss(name)
        is_segmented = _share(self._cells(name), re.compile("[-=]").search) > 0.1
        if self.names(*WORDS):
            return self._records(name, self._spells) > 0.5 and is_segmented == (role == "morph")
        return role == "text" and self._records(name, self._is_glossed) > 0.5

    def _cells(self, name: str) -> list[str]:
        return [cell for record in self.records for cell in _cells(record.get(name, ""))]

    def _records(self, name: str, test: Callable[[Mapping[str, str], str], object]) -> float:
        """The share of the records with this line that pass the test."""
        filled = [record for record in self.records if _cells(record.get(name, ""))]
        return _share(filled, lambda record: test(record, name))

    def _lines(self, record: Mapping[str, str], name: str, *roles: str) -> list[str]:
        return [record[other] for other in self.names(*roles) if other != name and other in record][
            :5
        ]

    def _grammar(self, name: str) -> float:
        return _share(self._cells(name), lambda cell: grammatical(cell.replace("+", ".")))

    def _is_gloss(self, name: str) -> bool:
        """Glosses mix abbreviations and words, unlike translations and lists of features."""
        cells = self._cells(name)
        lexical = _share(
            cells, lambda cell: re.match(r"[^\W\d_]{3}", cell) and not cell[1].isupper()
        )
        return self._grammar(name) > 0.15 and lexical > 0.15 and _share(cells, usual_upos) < 0.5

    def _repeats(self, name: str) -> float:
        """The share of its words that begin as one of the sentence's words does."""
        found: list[bool] = []
        for record in self.records:
            starts = set(_starts(" ".join(self._lines(record, name, *WORDS))))
            found += [start in starts for start in _starts(record.get(name, ""))]
        return _share(found, bool)

    def _spells(self, record: Mapping[str, str], name: str) -> bool:
        return any(resembles(record[name], line) for line in self._lines(record, name, *WORDS))

    def _is_as_long(self, record: Mapping[str, str], name: str) -> bool:
        """Whether it could have a cell for each word or morpheme."""
        counts = [len(_cells(line)) for line in self._lines(record, name, *WORDS)]
        return not counts or any(0.5 * n < len(_cells(record[name])) <= 4 * n for n in counts)

    def _is_glossed(self, record: Mapping[str, str], name: str) -> bool:
        count = len(_cells(record[name]))
        return any(1 < count <= len(_cells(line)) for line in self._lines(record, name, "gloss"))

    def _translates(self, record: Mapping[str, str], name: str) -> bool:
        """Whether it is a sentence that uses the words of the glosses."""
        value, glosses = record[name], " ".join(self._lines(record, name, "gloss"))
        is_sentence = " " in value and (value[0].isupper() or value[-1] in ".?!’”'\"")
        return is_sentence and bool(vocabulary(value) & vocabulary(glosses))


def _cells(line: str) -> list[str]:
    """Without punctuation and placeholders."""
    return [cell for cell in line.split() if any(map(str.isalnum, cell))]


def _starts(line: str) -> list[str]:
    return [word[:3] for word in map(letters, line.split()) if len(word) > 2]


def _is_number(record: Mapping[str, str], name: str) -> bool:
    return bool(_NUMBER.fullmatch(record[name])) and len(record[name].split()) < 3


def _share(values: Sequence[Value], test: Callable[[Value], object]) -> float:
    return sum(bool(test(value)) for value in values) / max(1, len(values))
