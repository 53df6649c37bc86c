"""Toolbox's and Shoebox's texts, and any others whose lines start with backslash markers."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ilps.corpus.limits import MAX_HELD, too_long
from ilps.errors import InputError
from ilps.reading.formats import InputFormat, TextInput, from_phrases
from ilps.reading.interlinear.alignment import Line, resembles, spaced
from ilps.reading.interlinear.phrases import Phrase
from ilps.reading.interlinear.words import GLOSS, LABELS, tier_key
from ilps.reading.tables.cells import is_blank
from ilps.reading.tiers import (
    check_count,
    check_named,
    listing,
    named_roles,
    short_code,
    usual_role,
)
from ilps.reading.unsupported import refuse_latex

_FIELD = re.compile(r"\s{0,20}\\(\w[\w@.+-]{0,60})(?:\s|$)")
_SHORT = {"t": "text", "w": "word", "m": "morph", "g": "gloss", "p": "pos", "speaker": "speaker"}
_SHORT |= dict.fromkeys(["mr", "mo"], "morph") | dict.fromkeys(["gr", "gs", "gf"], "gloss")
_SHORT |= dict.fromkeys(["f", "l", "fe", "fn", "te", "tn", "tr", "trans"], "translation")
_ENGLISH = ("ge", "fte", "fe", "te")
_KEYS = {"gloss": GLOSS, "pos": LABELS}
_WORDS = ("text", "word", "morph")


class Field(NamedTuple):
    line: int
    marker: str
    value: str
    after_gap: bool


def _detect(text: TextInput) -> bool:
    refuse_latex(text.head)
    marked = [found[1] for line in text.data if (found := _FIELD.match(line))]
    if not marked:
        return False
    has_words = any(_usual(marker) in _WORDS for marker in marked)
    return marked[0] == "_sh" or len(marked) > len(text.data) / (4 if has_words else 2)


def _usual(marker: str) -> str:
    return _SHORT.get(marker.lower().partition("@")[0]) or usual_role(marker)


def _phrases(text: TextInput) -> Iterator[Phrase]:
    refuse_latex(text.head)
    return _Reader(text).phrases()


def _fields(lines: Iterable[str]) -> Iterator[Field]:
    """A line with no marker goes on with the field above it, or else is the file's title."""
    field, parts, size, gap = Field(1, "title", "", False), list[str](), 0, False
    for number, line in enumerate(lines, 1):
        if found := _FIELD.match(line):
            if parts:
                yield field._replace(value=" ".join(parts).strip())
            field, parts, size = Field(number, found[1], "", gap), [line[found.end() :]], 0
        elif not is_blank(line):
            parts.append(line)
            if (size := size + len(line) + 32) > MAX_HELD:
                raise too_long(field.line)
        gap = not line.strip()
    yield field._replace(value=" ".join(parts).strip())


class _Reader:
    def __init__(self, text: TextInput) -> None:
        self.text, self.named = text, named_roles(text.options.tiers)
        self.roles: dict[str, str] = {}
        head = [field for field in _fields(text.head) if not field.marker.startswith("_")]
        markers = Counter(field.marker for field in head if field.marker != "title")
        # A record starts at its reference, or at a first marker that recurs and is no tier.
        first = next(iter(markers), "")
        recurs = markers[first] > 1 and self.role(first) not in (*_WORDS, "translation")
        refs = [marker for marker in markers if self.role(marker) == "ref"]
        self.record = max(reversed(refs), key=markers.__getitem__, default=first * recurs)
        self.has_records = markers[self.record] > 1 or self.record not in ("", "id")
        self.wraps = self.has_records or "\\_sh" in text.start[:100]

    def role(self, marker: str) -> str:
        if marker not in self.roles:
            usual, named = _usual(marker), self.named.get(marker.casefold())
            taken = {*self.named.values()} - {"translation"}
            self.roles[marker] = named or ("" if usual in taken else usual)
        return self.roles[marker]

    def phrases(self) -> Iterator[Phrase]:
        for record in self._records():
            yield self._phrase(record)
        markers = [marker for marker in self.roles if marker != "title"]
        check_named(self.named, markers, "marker")
        remedy = 'Name the markers with $tiers, as in "word=tx,morph=mb,gloss=ge,pos=ps".'
        if not any(role in _WORDS for role in self.roles.values()):
            cause = f"none of the markers is known to hold a text's words: {listing(markers)}."
            raise InputError(cause, remedy, line=self.text.line)
        glosses = [marker for marker in markers if self.roles[marker] == "gloss"]
        unknown = [marker for marker in markers if not self.roles[marker] and marker != self.record]
        if unknown and not glosses:
            self.text.warnings.add(
                f"Found no glosses among the markers {listing(unknown)}.", remedy
            )
        elif len({marker.partition("@")[0] for marker in glosses}) > 1:
            cause = f"The markers {listing(glosses)} hold glosses. Used English, or else the first."
            self.text.warnings.add(cause, remedy)

    def _records(self) -> Iterator[list[Field]]:
        """The fields of each sentence. Those of a record with no words go to the next."""
        record: list[Field] = []
        size, top, translated = 0, None, False
        for field in _fields(self.text.lines()):
            if field.marker.startswith("_"):
                continue
            role = self.role(field.marker)
            check_count(len(self.roles), field.line)
            starts = field.marker == self.record or (role == "ref" and field.after_gap)
            if top and role in _WORDS and not starts:
                ended = field.after_gap or top.value.endswith((".", "?", "!"))
                again = field.marker == top.marker or field.after_gap
                starts = again and (translated or (ended and not self.wraps))
            if top and starts:
                yield record
                record, size, top, translated = [], 0, None, False
            if role in _WORDS and field.value and (not top or top.marker == field.marker):
                top = field
            translated |= role == "translation" and top is not None
            record.append(field)
            if (size := size + len(field.value) + 32) > MAX_HELD:
                raise too_long(record[0].line)
        if top or any(self.role(field.marker) not in ("ref", "note") for field in record):
            yield record

    def _phrase(self, record: list[Field]) -> Phrase:
        record = [field for field in record if field.value]
        phrase = Phrase(next((f.line for f in record if self.role(f.marker) in _WORDS), 0))
        phrase.line = phrase.line or (record[0].line if record else 1)
        groups: list[dict[str, Field]] = []
        closed = False
        for field in record:
            role = self.role(field.marker)
            if role in (*_WORDS, *_KEYS) or (not role and groups and not closed):
                if not groups or field.marker in groups[-1]:
                    groups.append({})
                groups[-1][field.marker] = field
            elif role == "translation":
                closed = bool(groups)
                self._translate(phrase, field)
            elif field.marker == self.record and role in ("ref", ""):
                phrase.notes.append((field.marker, phrase.ref))
                phrase.ref = field.value
            else:
                is_fixed = role in ("speaker", "start", "end")
                phrase.notes.append((role if is_fixed else field.marker, field.value))
        tops = {next(iter(group)) for group in groups}
        groups = [_unwrapped(groups)] if len(tops) > 1 else groups
        for group in groups:
            self._add(phrase, group)
        return phrase

    def _translate(self, phrase: Phrase, field: Field) -> None:
        if field.marker in _ENGLISH:
            phrase.translate(field.value, "en")
        elif any(key == "translation" for key, _ in phrase.notes[:50]):
            phrase.notes.append((f"translation_{field.marker}", field.value))
        else:
            phrase.translate(field.value)

    def _add(self, phrase: Phrase, group: dict[str, Field]) -> None:
        """Add a group's words and its line of text."""
        lines: dict[str, Line] = {}
        tiers: dict[str, Line] = {}
        english = short_code(self.text.options.gloss_lang or "en") == "en"
        place = next(iter(group.values())).line
        # Toolbox's own convention is \ge for English, and \gn for the national language.
        for marker in sorted(
            group, key=lambda m: self.role(m) == "gloss" and (m == "ge") != english
        ):
            role, field = self.role(marker), group[marker]
            if role == "text" and role in lines and resembles(lines[role].text, field.value):
                role = "word"  # The text again, split into words for glossing.
            if role in _WORDS and role not in lines:
                lines[role] = spaced(field.value)
            elif role in _KEYS and _KEYS[role] not in tiers:
                tiers[_KEYS[role]] = spaced(field.value)
                place = field.line if role == "gloss" else place
            else:
                tiers[tier_key(marker)] = spaced(field.value)
        words = lines.get("word") or lines.get("text")
        phrase.text += f" {lines['text'].text}" if "text" in lines else ""
        phrase.add_lines(words, lines.get("morph"), tiers, place, self.text.options)


def _unwrapped(groups: list[dict[str, Field]]) -> dict[str, Field]:
    """One group of whole lines, where the markers do not wrap together."""
    fields: dict[str, list[Field]] = {}
    for group in groups:
        for marker, field in group.items():
            fields.setdefault(marker, []).append(field)
    return {
        marker: parts[0]._replace(value=" ".join(part.value for part in parts))
        for marker, parts in fields.items()
    }


FORMAT = InputFormat("Toolbox text, with backslash markers", from_phrases(_phrases), _detect)
